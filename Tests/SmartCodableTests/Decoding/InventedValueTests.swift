import Foundation
import SmartCodable
import Testing

private struct Member: Codable, Equatable {
    let id: Int
    let login: String
}
private struct Team: SmartCodableX, Equatable { var lead: Member?, members: [Member] = [], size = 3 }
private struct Strict: SmartCodableX, Equatable { @SmartRequired var id = 0 }

private enum Reply: Decodable, Equatable {
    case items([Int])
    case code(Int)
    enum CodingKeys: CodingKey { case items, code }

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        self =
            try (try? container.decode([Int].self, forKey: .items)).map(Self.items)
            ?? .code(container.decode(Int.self, forKey: .code))
    }
}

private let hookCalls = SharedList<String>()
private struct Hooked: SmartCodableX {
    var name = "", runs = 0
    mutating func didFinishMapping() {
        runs += 1
        hookCalls.append(name)
    }
}

struct InventedValueTests: DecodingSuite {
    @Test func aPlainTypeFailsOnAnObjectThatItDoesNotRecognise() throws {
        let stranger = #"{"message":"Not Found"}"#
        #expect(failure(Member.self, stranger) == "keyNotFound /id")
        #expect(try decode(Team.self, #"{"lead":{"id":"4"}}"#).lead == Member(id: 4, login: ""))
        #expect(try decode(Team.self, #"{"members":[\#(stranger),{"id":1}]}"#).members == [Member(id: 1, login: "")])
        #expect(try decode(Team.self, #"{"members":[\#(stranger)]}"#, [.badElements(.useDefault)]) == Team())
        #expect(try decode([String: Member].self, #"{"a":\#(stranger)}"#, [.badElements(.drop)]) == [:])
        #expect(try decode(Team.self, #"{"lead":\#(stranger),"members":[\#(stranger)]}"#) == Team())
        #expect(try decode(Team.self, #"{"lead":"{\"message\":1}"}"#) == Team())
        #expect(throws: DecodingError.self) { try decoder().smartDecode(Member.self, from: ["message": "x"]) }
        #expect(failure(Member.self, stranger, by: decoder([.key(.fromSnakeCase)])) == "keyNotFound /id")
    }

    @Test func anEnvelopeDoesNotHideIt() {
        struct Envelope: Decodable { let data: Member }
        #expect(failure(Envelope.self, #"{"data":{"message":"Not Found"}}"#) == "keyNotFound /data/id")
        #expect(failure(Envelope.self, #"{"error":"Not Found"}"#) == "keyNotFound /data")
    }

    @Test func aModelKeepsItsValuesAndSaysSoOnce() throws {
        #expect(try decode(Team.self, #"{"message":"Not Found"}"#) == Team())
        #expect(try events(Team.self, #"{"message":"Not Found"}"#) == [" unrecognized: kept the initial value"])
        #expect(try report(Team.self, "{}").diagnostics.map(\.kind) == [.missing, .missing, .missing])
    }

    @Test(arguments: [(#"{"lead":{}}"#, nil), (#"{"lead":{"x":1}}"#, nil), ("{}", nil), (#"{"lead":{"id":"2"}}"#, 2)])
    func aRequiredMemberIsNeverMadeUp(json: String, id: Int?) {
        struct Led: SmartDecodable { @SmartRequired var lead = Member(id: -1, login: "") }
        #expect(Led.deserialize(from: json)?.lead.id == id)
    }

    @Test func aUnionIsNeverWonByADefault() throws {
        struct Page: SmartDecodable, Equatable { var replies: [Reply] = [] }
        #expect(try decode(Reply.self, #"{"code":"403"}"#) == .code(403))
        #expect(try decode(Reply.self, #"{"items":["1"]}"#) == .items([1]))
        #expect(
            try decode(Page.self, #"{"replies":[{"code":"403"},{"x":1},{"items":[1,"x"]}]}"#, [.badElements(.drop)])
                .replies
                == [.code(403), .items([1])])
    }

    @Test func handWrittenCodeSeesOnlyDecodingErrors() throws {
        struct Catcher: SmartDecodable {
            var isDecodingError = false
            enum CodingKeys: CodingKey { case inner }
            init() {}
            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: CodingKeys.self)
                do { _ = try container.decode(Strict.self, forKey: .inner) } catch {
                    isDecodingError = error is DecodingError
                }
            }
        }
        for json in [#"{"inner":{}}"#, "{}", #"{"inner":null}"#, #"{"inner":{"id":"x"}}"#] {
            #expect(Catcher.deserialize(from: json)?.isDecodingError == true, "\(json)")
        }
    }

    @Test func aClassThatAVariableNamesIsTheOneDecoded() throws {
        class Craft: Decodable { var id = 0 }
        final class Boat: Craft {
            var hulls = 0
            enum Keys: CodingKey { case hulls }
            required init(from decoder: any Decoder) throws {
                hulls = try decoder.container(keyedBy: Keys.self).decode(Int.self, forKey: .hulls)
                try super.init(from: decoder)
            }
        }
        let (kind, data): (Craft.Type, Data) = (Boat.self, Data(#"{"id":1,"hulls":2}"#.utf8))
        #expect((try decoder().decode(kind, from: data) as? Boat)?.hulls == 2)
        #expect((try decoder().decodeWithReport(kind, from: data).value as? Boat)?.hulls == 2)
        #expect((try decoder().smartDecode(kind, from: data) as? Boat)?.hulls == 2)
    }

    @Test func aPropertyWinsOverAFlatDictionary() throws {
        struct First: SmartCodableX {
            var name = ""
            @SmartFlat var rest: [String: String] = [:]
        }
        struct Last: SmartCodableX {
            @SmartFlat var rest: [String: String] = [:]
            var name = ""
        }
        let json = #"{"name":"old","x":"1"}"#
        var (first, last) = (try #require(First.deserialize(from: json)), try #require(Last.deserialize(from: json)))
        (first.name, last.name) = ("new", "new")
        #expect(first.toJSONString() == #"{"name":"new","x":"1"}"#)
        #expect(last.toDictionary() as? [String: String] == ["name": "new", "x": "1"])
    }

    @Test(arguments: ["1", #""1""#, #""x""#])
    func aHookRunsOnceHoweverManyPassesThereAre(count: String) throws {
        struct Inner: Decodable { let one: Hooked, list: [Hooked], count: Int }
        struct Outer: Decodable {
            @SmartExtras var extras
            let inner: Inner, count: Int
        }
        let name = UUID().uuidString
        let hooked = #"{"name":"\#(name)"}"#
        let json = #"{"inner":{"one":\#(hooked),"list":[\#(hooked)],"count":\#(count)},"count":\#(count)}"#
        let (outer, report) = try inventing().decodeWithReport(Outer.self, from: Data(json.utf8))
        #expect(outer.inner.one.runs == 1 && outer.inner.list.map(\.runs) == [1])
        #expect(hookCalls.elements.filter { $0 == name }.count == 2)
        let counts = count == "1" ? [] : ["inner.count", "count"]
        #expect(report.diagnostics.map(\.path.description) == ["inner.one.runs", "inner.list[0].runs"] + counts)
    }

    @Test func theKeysOfAFlatModelCountAsRecognised() throws {
        struct Plain: Decodable {
            @SmartFlat var team: Team
            let id: Int
        }
        #expect(try inventing().decode(Plain.self, from: Data(#"{"size":5}"#.utf8)).team.size == 5)
    }

    @Test func typeDefaultsCanBeTurnedOff() throws {
        struct Visit: Decodable { let id: Int, day: Date }
        let decoder = SmartJSONDecoder()
        decoder.usesTypeDefaults = false
        #expect(failure(Member.self, #"{"id":"4"}"#, by: decoder) == "keyNotFound /login")
        #expect(failure(Member.self, #"{"id":4,"login":null}"#, by: decoder) == "valueNotFound /login")
        #expect(failure(Visit.self, #"{"id":4}"#, by: decoder) == "keyNotFound /day")
        let json = #"{"lead":{"id":1},"members":[{"id":1},{"id":"2","login":3}],"size":"x"}"#
        #expect(try decoder.decode(Team.self, from: Data(json.utf8)) == Team(members: [Member(id: 2, login: "3")]))
        var member = Member(id: 1, login: "a")
        #expect(throws: DecodingError.self) { try decoder.update(&member, from: Data(#"{"id":null}"#.utf8)) }
    }

    @Test(
        arguments: [
            ("5", [5]), (#""5""#, [5]), ("[5]", [5]), (#""[5,6]""#, [5, 6]), ("null", nil), (#""""#, nil),
            ("false", nil),
            (#""x""#, nil), ("{}", nil),
        ] as [(String, [Int]?)])
    func aSingleValueCanBeAList(sent: String, expected: [Int]?) throws {
        struct Lists: SmartDecodable { var list: [Int]?, set: Set<Int>? }
        let (decoder, data) = (SmartJSONDecoder(), Data(#"{"list":\#(sent),"set":\#(sent)}"#.utf8))
        #expect(try decoder.decode(Lists.self, from: data).list == (sent.contains("[") ? expected : nil))
        decoder.wrapsSingleValues = true
        let lists = try decoder.decode(Lists.self, from: data)
        #expect(lists.list == expected && lists.set == expected.map(Set.init))
    }

    @Test func aSingleObjectCanBeAList() throws {
        struct Tree: SmartDecodable, Equatable { var kids: [Tree] = [] }
        let decoder = SmartJSONDecoder()
        decoder.wrapsSingleValues = true
        #expect(
            try decoder.decode([Member].self, from: Data(#"{"id":1,"login":"a"}"#.utf8)) == [Member(id: 1, login: "a")])
        #expect(try decoder.decode([Bool].self, from: Data("false".utf8)) == [false])
        #expect(try decoder.decode(Tree.self, from: Data(#"{"kids":{"kids":[]}}"#.utf8)) == Tree(kids: [Tree()]))
        #expect(failure([Member].self, #"{"message":"x"}"#, by: decoder) == "typeMismatch /")
    }

    @Test func textWithoutAZoneIsReadInTheDefaultOne() throws {
        struct Times: SmartDecodable {
            var bare: Date?, transformed: Date?, zoned: Date?
            @SmartDate var wrapped: Date?
            static func mappingForValue() -> [SmartValueTransformer]? {
                [CodingKeys.transformed <--- SmartDateTransformer(strategy: .iso8601)]
            }
        }
        let decoder = SmartJSONDecoder()
        decoder.defaultTimeZone = TimeZone(secondsFromGMT: 9 * 3600)
        let text = "1970-01-02 09:00:00"
        let json = ["bare": text, "transformed": text, "wrapped": text, "zoned": "1970-01-02T00:00:00Z"]
        let times = try decoder.smartDecode(Times.self, from: json)
        let dates = [times.bare, times.transformed, times.wrapped, times.zoned]
        #expect(dates == Array(repeating: Date(timeIntervalSince1970: 86400), count: 4))
        #expect(try decoder.decode([Date].self, from: Data("[\"\(text)\"]".utf8)) == [dates[3]])
    }

    @Test func aCallCanStartAtAPath() throws {
        struct Hit: SmartDecodable, Equatable { var n = 0 }
        struct Best: SmartDecodable, Equatable {
            @SmartKey("hits.1.n") var n = 0
        }
        let json = #"{"hits":[{"n":3},{"n":"4"}],"byID":{"0":{"n":5}},"text":"{\"n\":6}"}"#
        let data = Data(json.utf8)
        for (path, n) in [("hits.0", 3), ("hits.1", 4), ("byID.0", 5), ("text", 6)] {
            #expect(try decoder().decode(Hit.self, from: data, at: path) == Hit(n: n))
            #expect(Hit.deserialize(from: json, designatedPath: path) == Hit(n: n))
        }
        for path in ["hits.2", "hits.-1", "hits.x", "none", "hits.0.n.x", "hits.99999999999999999999"] {
            #expect(throws: DecodingError.self) { try decoder().decode(Hit.self, from: data, at: path) }
        }
        #expect(try decoder().decode(Int.self, from: data, at: "hits.1.n") == 4)
        #expect(try decode(Best.self, json).n == 4)
        let report = try decoder([.reportsUnreadKeys]).decodeWithReport(Hit.self, from: data, at: "hits.1").report
        #expect(report.summary.entries.map(\.place) == ["hits[*].n"])
    }
}
