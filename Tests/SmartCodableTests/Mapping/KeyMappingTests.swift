import Foundation
import SmartCodable
import Testing

struct KeyMappingTests {
    struct Shelf: SmartCodableX, Equatable {
        var title = "none"
        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.title <--- ["heading", "meta.caption"]] }
    }

    @Test(arguments: [
        (#"{"heading":null,"meta":{"caption":"Maps"}}"#, "Maps"),
        (#"{"meta":"oops"}"#, "none"),
        (#"{"title":"Atlases"}"#, "Atlases"), (#"{"title":"Atlases","x":1}"#, "none"),
        (#"{"meta":{"caption":"second"},"heading":"first"}"#, "first"),
        (#"{"heading":{},"meta":{"caption":"usable"}}"#, "usable"),
        (#"{"heading":7,"meta":{"caption":"later"}}"#, "7"),
        (#"{"meta":{"caption":null}}"#, "none"),
        (#"{"meta":[{"caption":"in an array"}]}"#, "none"),
        (#"{"he\u0061ding":"escaped"}"#, "escaped"),
        (#"{"heading":"one","heading":"two"}"#, "one"),
    ])
    func firstUsableAlternativeWins(json: String, title: String) {
        #expect(Shelf.deserialize(from: json)?.title == title)
    }

    @Test(arguments: [
        (#"{"app.run.mode":"fast"}"#, "fast"),
        (#"{"app":{"run":{"mode":"slow"}}}"#, "slow"),
        (#"{"app":{"run":{"mode":"slow"}},"app.run.mode":"fast"}"#, "fast"),
        (#"{"app":{"run":{"mode":"slow"}},"app.run.mode":null}"#, "slow"),
        (#"{"app":{"run":3}}"#, ""),
    ])
    func dotMayBePartOfKey(json: String, mode: String) {
        struct Env: SmartCodableX {
            var mode = ""
            static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.mode <--- "app.run.mode"] }
        }
        #expect(Env.deserialize(from: json)?.mode == mode)
    }

    @Test func digitsInAPathIndexAnArray() {
        struct First: SmartCodableX {
            var name = "none"
            static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.name <--- "list.0"] }
        }
        #expect(First.deserialize(from: #"{"list":["a"]}"#)?.name == "a")
        #expect(First.deserialize(from: #"{"list":[]}"#)?.name == "none")
        #expect(First.deserialize(from: #"{"list":{"0":"a"}}"#)?.name == "a")
    }

    @Test func keysCanBeSwappedOrShared() throws {
        struct Pair: SmartCodableX, Equatable {
            var left = 0
            var right = 0
            var text: String?
            static func mappingForKey() -> [SmartKeyTransformer]? {
                [CodingKeys.left <--- "right", CodingKeys.right <--- "left", CodingKeys.text <--- ["left", "text"]]
            }
        }
        #expect(Pair.deserialize(from: #"{"left":1,"right":2}"#) == Pair(left: 2, right: 1, text: "1"))
        #expect(Pair.deserialize(from: #"{"text":"own"}"#) == Pair(text: "own"))
    }

    @Test func rawValuesOfCodingKeysKeepInitialValuesAndRules() {
        struct Place: SmartCodableX, Equatable {
            var city = "Oslo"
            var town = "Hamar"
            var zip = 1
            enum CodingKeys: String, CodingKey {
                case city = "town"
                case town = "village"
                case zip = "post"
            }
            static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.zip <--- "code"] }
        }
        #expect(Place.deserialize(from: #"{"town":null,"post":5,"x":1}"#) == Place())
        #expect(Place.deserialize(from: #"{"town":"Rome","code":"5"}"#) == Place(city: "Rome", zip: 5))
    }

    @Test func mappingsHoldInEveryCollection() throws {
        struct Library: SmartCodableX, Equatable {
            var list: [Shelf?] = []
            var named: [String: Shelf] = [:]
            var title = "own"
        }
        let json = #"{"list":[{"heading":"a"},null],"named":{"k":{"heading":"b"}},"title":"c"}"#
        let library = try #require(Library.deserialize(from: json))
        #expect(library == Library(list: [Shelf(title: "a"), nil], named: ["k": Shelf(title: "b")], title: "c"))
        #expect(library.toJSONString(useMappedKeys: true) == json)
    }

    class Unaware: Codable {
        var id = 0
        required init() {}
        class func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.id <--- "base_id"] }
    }
    final class Inheriting: Unaware, SmartCodableX {}

    class Animal: SmartCodableX {
        var name = ""
        enum CodingKeys: CodingKey { case name }
        required init() {}
        class func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.name <--- "animal"] }
    }
    final class Dog: Animal {
        override class func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.name <--- "dog"] }
    }

    @Test func classesAreAskedByTheirDynamicType() {
        let json = #"{"animal":"a","dog":"d","base_id":4}"#
        #expect(Animal.deserialize(from: json)?.name == "a")
        let held: Animal? = Dog.deserialize(from: json)
        #expect(held?.name == "d")
        #expect(held.map { [$0] }?.toJSONString(useMappedKeys: true) == #"[{"dog":"d"}]"#)
        #expect(Inheriting.deserialize(from: json)?.toJSONString(useMappedKeys: true) == #"{"base_id":4}"#)
    }

    struct Counted: SmartCodableX {
        nonisolated(unsafe) static var asked: [String] = []
        var n = 0
        static func mappingForKey() -> [SmartKeyTransformer]? {
            asked.append("keys")
            return [CodingKeys.n <--- "m"]
        }
        static func mappingForValue() -> [SmartValueTransformer]? {
            asked.append("values")
            return nil
        }
    }

    @Test func typeIsAskedOncePerCall() throws {
        let models = try #require([Counted].deserialize(from: #"[{"m":1},{},{"m":"3"}]"#))
        #expect(Counted.asked == ["keys", "values"])
        #expect(models.toJSONString(useMappedKeys: true) == #"[{"m":1},{"m":0},{"m":3}]"#)
        #expect(Counted.asked == ["keys", "values", "keys", "values"])
    }

    struct Seen: SmartDecodable {
        enum CodingKeys: CodingKey { case title, count, absent }
        var facts: [Bool] = []
        var keys: Set<CodingKeys> = []
        var count = -1

        init() {}
        init(from decoder: any Decoder) throws {
            let values = try decoder.container(keyedBy: CodingKeys.self)
            keys = Set(values.allKeys)
            count = try values.decode(Int.self, forKey: .count)
            facts = [
                values.contains(.title), !values.contains(.count),
                (try? values.decodeNil(forKey: .absent)) == nil,
                (try? values.nestedContainer(keyedBy: CodingKeys.self, forKey: .absent)) == nil,
                (try? values.nestedUnkeyedContainer(forKey: .absent)) == nil,
            ]
        }
        static func mappingForKey() -> [SmartKeyTransformer]? {
            [CodingKeys.title <--- "a.b", CodingKeys.count <--- "n"]
        }
    }

    @Test func handWrittenCodeSeesKeysAfterMapping() throws {
        let seen = try #require(Seen.deserialize(from: #"{"a":{"b":"x"},"count":4}"#))
        #expect(seen.keys == [.title])
        #expect(seen.count == -1)
        #expect(seen.facts == [true, true, true, true, true])
    }

    @Test func smartKeyMeansTheSameAsAMapping() throws {
        struct Book: SmartCodableX {
            @SmartKey("heading", "meta.caption") var title = "none"
            @SmartKey("meta.pages") var pages: Int?
        }
        #expect(Book.deserialize(from: #"{"title":"own","x":1}"#)?.title == "none")
        #expect(Book().toJSONString(useMappedKeys: true) == #"{"heading":"none"}"#)
        let book = try #require(Book.deserialize(from: #"{"heading":[],"meta":{"caption":"Maps","pages":"9"}}"#))
        #expect(book.toJSONString() == #"{"title":"Maps","pages":9}"#)
        #expect(book.toJSONString(useMappedKeys: true) == #"{"heading":"Maps","meta":{"pages":9}}"#)
    }
}
