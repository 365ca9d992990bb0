import Foundation
import SmartCodable
import Testing

struct UnreadKeyTests: DecodingSuite {
    struct User: SmartCodableX { var userName = "", address = "" }

    private func unread(_ type: (some Decodable).Type, _ json: String, _ options: Set<SmartDecodingOption> = []) throws
        -> [String]
    {
        try report(type, json, options.union([.reportsUnreadKeys])).diagnostics.filter { $0.kind == .unreadKey }
            .map { $0.expected.isEmpty ? "\($0.path)" : "\($0.path) for \($0.expected)" }
    }

    @Test func keysAreListedOnlyOnRequest() throws {
        let json = #"[{"userName":"a","address":"b","extra":{"deep":1}}]"#
        #expect(try events([User].self, json) == [])
        #expect(try unread([User].self, json) == ["[0].extra"])
        #expect(try report([User].self, json, [.reportsUnreadKeys]).faults.isEmpty)
    }

    @Test(arguments: [
        (#"{"user_name":"a"}"#, "user_name for userName"), (#"{"USERNAME":"a"}"#, "USERNAME for userName"),
        (#"{"adress":"a"}"#, "adress for address"), (#"{"addrses":"a"}"#, "addrses for address"),
        (#"{"user":"a"}"#, "user"), (#"{"user_name":"a","userName":"b"}"#, "user_name"),
    ])
    func aKeyIsPairedWithAMissingPropertyOfNearlyThatName(json: String, expected: String) throws {
        #expect(try unread(User.self, json) == [expected])
    }

    @Test func thePairIsSpeltOut() throws {
        let report = try report(User.self, #"{"user_name":"a","address":""}"#, [.reportsUnreadKeys])
        #expect(report.description.contains("user_name was sent, userName is missing"))
        #expect(report.summary.description.contains("user_name: sent but not read, while userName is missing"))
    }

    @Test func pairsAreFoundInTypesThatAreOnlyCodable() throws {
        struct Plain: Codable { var userName: String? }
        let found = try unread(Plain.self, #"{"user_name":"a"}"#)
        #expect(found == ["user_name for userName"])
    }

    @Test func keysThatAStrategyAWrapperOrADictionaryTakesAreRead() throws {
        struct Page: SmartCodableX {
            @SmartFlat var user = User()
            @SmartAny var extra: [String: Any] = [:]
            var byName: [String: User] = [:], tree: SmartValue = .null, inside = User()
        }
        let json = """
            {"user_name":"a","extra":{"a":1},"by_name":{"k":{"x":1}},"tree":{"a":1},"inside":"{\\"y\\":1}","z":1}
            """
        #expect(try unread(Page.self, json, [.key(.fromSnakeCase)]).sorted() == ["by_name.k.x", "inside.y", "z"])
    }

    @Test func aPropertysOwnNameIsUnreadWhenItLooksElsewhere() throws {
        struct Shelf: SmartCodableX {
            @SmartKey("heading") var title = ""
            @SmartIgnored var cache = 0
            @SmartFlat var user = User()
        }
        #expect(try unread(Shelf.self, #"{"title":"a","heading":"b","user":{}}"#) == ["title", "user"])
    }

    @Test func keysBesideADottedKeyAreListed() throws {
        struct Shelf: SmartCodableX { @SmartKey("meta.caption") var title = "" }
        let found = try unread(Shelf.self, #"{"meta":{"caption":"a","lang":"x"}}"#)
        #expect(found == ["meta.lang"])
    }

    @Test func aDroppedModelsKeysAreNotListed() throws {
        struct Order: SmartCodableX {
            @SmartRequired var id = 0
            var note = ""
        }
        #expect(try unread([Order].self, #"[{"note":"a"},{"id":1,"x":1}]"#) == ["[1].x"])
    }

    class Craft: SmartCodableX {
        var id = 0
        required init() {}
    }

    @Test func aSubclassThatAddsNothingOrCodesItselfIsRead() {
        final class Alias: Craft {}
        final class Stateful: Craft {
            @SmartIgnored var cache = 0
            var onChange: (() -> Void)?
            weak var owner: Craft?
            lazy var label = "\(id)"
        }
        final class ByHand: Craft {
            var masts = 0
            required init() { super.init() }
            required init(from decoder: any Decoder) throws {
                enum Keys: String, CodingKey { case masts = "mast_count" }
                masts = try decoder.container(keyedBy: Keys.self).decode(Int.self, forKey: .masts)
                try super.init(from: decoder)
            }
        }
        let kinds: [Craft.Type] = [Craft.self, Alias.self, Stateful.self, ByHand.self]
        #expect(kinds.map { $0.deserialize(from: #"{"id":1}"#)?.id } == [1, 1, 1, 1])
    }
}
