import Foundation
import SmartCodable
import Testing

struct UpdaterTests {
    struct Lamp: SmartCodableX, Equatable {
        var level = 1
        var on = false
        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.level <--- ["lv", "old", "power.level"]] }
    }

    struct Room: SmartCodableX, Equatable {
        var name = ""
        var lamp = Lamp()
        var spare: Lamp?
        var note: String? = "initial"
        var tags: [String] = []
        var scores: [String: Int] = [:]
        var lamps: [String: Lamp] = [:]
        var cleaned = Date(timeIntervalSince1970: 0)
        @SmartIgnored var visits = 0
    }

    static let room = Room(
        name: "den", lamp: Lamp(level: 9), spare: Lamp(level: 8), note: nil, tags: ["a", "b"],
        scores: ["a": 1, "b": 2],
        lamps: ["desk": Lamp(level: 7)], cleaned: Date(timeIntervalSinceReferenceDate: 0.123_456_789), visits: 3)

    private func check(_ json: String, at place: SourceLocation = #_sourceLocation, _ change: (inout Room) -> Void) {
        var (updated, expected) = (Self.room, Self.room)
        SmartUpdater.update(&updated, from: json)
        change(&expected)
        #expect(updated == expected, sourceLocation: place)
    }

    @Test func touchesOnlyWhatIsNamed() {
        check(#"{"name":"attic"}"#) { $0.name = "attic" }
        check(#"{"lamp":{"on":1},"visits":0}"#) { $0.lamp.on = true }
        check(#"{"spare":{"on":true}}"#) { $0.spare?.on = true }
        check(#"{"tags":["c"]}"#) { $0.tags = ["c"] }
        check(#"{"scores":{"b":"5","c":6}}"#) { $0.scores = ["a": 1, "b": 5, "c": 6] }
        check(#"{"lamps":{"desk":{"on":true}}}"#) { $0.lamps["desk"]?.on = true }
        check(#"{"cleaned":60}"#) { $0.cleaned = Date(timeIntervalSince1970: 60) }
    }

    @Test(arguments: [#"{"lv":2}"#, #"{"old":2}"#, #"{"power":{"level":2}}"#, #"{"lv":"x","old":2}"#])
    func everyCandidateUpdates(lamp: String) { check(#"{"lamp":\#(lamp)}"#) { $0.lamp.level = 2 } }

    @Test func nullResets() {
        check(#"{"name":null,"note":null}"#) { ($0.name, $0.note) = ("", "initial") }
        check(#"{"lamp":{"lv":null},"spare":null}"#) { ($0.lamp.level, $0.spare) = (1, nil) }
        check(#"{"scores":{"a":null,"z":null}}"#) { $0.scores = ["b": 2] }
    }

    @Test(arguments: [
        "", "{", "[]", "null", "3", "{}", #"{"name":"cut""#, #"{"name":[],"lamp":4,"tags":"x","spare":[]}"#,
        #"{"lamp":{"level":2,"power":{}}}"#, #"{"scores":{"a":"x"},"lamps":{"desk":1}}"#,
    ])
    func badInputChangesNothing(json: String) { check(json) { _ in } }

    @Test func takesDataDictionariesAndNil() {
        var lamp = Lamp(level: 9)
        SmartUpdater.update(&lamp, from: Data(#"{"on":true}"#.utf8))
        SmartUpdater.update(&lamp, from: nil as Data?)
        SmartUpdater.update(&lamp, from: nil as String?)
        SmartUpdater.update(&lamp, from: nil as [String: Any]?)
        #expect(lamp == Lamp(level: 9, on: true))
        SmartUpdater.update(&lamp, from: ["lv": "3"])
        #expect(lamp == Lamp(level: 3, on: true))
    }

    @Test func keepsWhatJSONCannotHold() {
        struct Probe: SmartCodableX {
            var id = UUID()
            var ratio = 0.0
            var count = 0
            var local = 0
            weak var peer: NSObject?
            enum CodingKeys: CodingKey { case id, ratio, count }
        }
        let peer = NSObject()
        var probe = Probe(ratio: .nan, local: 4, peer: peer)
        let id = probe.id
        SmartUpdater.update(&probe, from: #"{"count":1}"#)
        #expect(probe.id == id && probe.ratio.isNaN)
        #expect(probe.count == 1 && probe.local == 4)
        #expect(probe.peer === peer)
    }

    class Pet: SmartCodableX {
        var name = ""
        required init() {}
    }

    final class Cat: Pet {
        var lives = 9
        enum Keys: CodingKey { case lives }
        required init() { super.init() }
        required init(from decoder: any Decoder) throws {
            lives = try decoder.container(keyedBy: Keys.self).decode(Int.self, forKey: .lives)
            try super.init(from: decoder)
        }
    }

    @Test func classGetsANewInstanceOfItsRealType() {
        let cat = Cat()
        (cat.name, cat.lives) = ("Tom", 3)
        var pet: Pet = cat
        SmartUpdater.update(&pet, from: #"{"name":"Tim"}"#)
        #expect(cat.name == "Tom" && pet.name == "Tim")
        #expect((pet as? Cat)?.lives == 3)
    }

    struct Written: SmartCodableX, Equatable {
        var first = ""
        var age = 0
        var city = ""
        var shout = ""
        enum Keys: CodingKey { case given, age, address, town }

        init() {}
        init(from decoder: any Decoder) throws {
            let values = try decoder.container(keyedBy: Keys.self)
            first = try values.decode(String.self, forKey: .given)
            age = try values.decodeIfPresent(Int.self, forKey: .age) ?? 5
            city = try values.nestedContainer(keyedBy: Keys.self, forKey: .address).decode(String.self, forKey: .town)
            shout = first.uppercased()
        }
        func encode(to encoder: any Encoder) throws {
            var values = encoder.container(keyedBy: Keys.self)
            try values.encode(first, forKey: .given)
            try values.encode(age, forKey: .age)
            var address = values.nestedContainer(keyedBy: Keys.self, forKey: .address)
            try address.encode(city, forKey: .town)
        }
    }

    @Test func handWrittenCoding() throws {
        var model = try #require(Written.deserialize(from: #"{"given":"ann","age":30,"address":{"town":"Rome"}}"#))
        SmartUpdater.update(&model, from: #"{"given":"bo"}"#)
        #expect([model.first, model.shout, model.city, "\(model.age)"] == ["bo", "BO", "Rome", "30"])
        SmartUpdater.update(&model, from: #"{"address":{"town":"Oslo"}}"#)
        #expect([model.first, model.shout, model.city] == ["bo", "BO", "Oslo"])
    }

    struct Wrapped: SmartCodableX {
        @SmartAny var extra: [String: Any] = [:]
        @SmartDate var date: Date?
        @SmartKey("n") var count = 0
        @SmartCompact.Dictionary var map: [Int: Int] = [:]
        @SmartRequired var id = 0
        @SmartFlat var lamp: Lamp?
    }

    @Test func wrappersKeepTheirState() throws {
        let json = #"{"extra":{"a":{"x":1}},"date":"2023-11-14","n":2,"map":{"1":1},"id":7,"lv":9}"#
        var model = try #require(Wrapped.deserialize(from: json))
        SmartUpdater.update(&model, from: #"{"extra":{"a":{"y":2}},"on":true,"map":{"x":1}}"#)
        #expect(
            model.toJSONString()
                == #"{"extra":{"a":{"x":1,"y":2}},"date":"2023-11-14","count":2,"map":{"1":1},"id":7,"level":9,"on":true}"#
        )
    }

    @Test func nilFlatModelAppearsOnlyWhenNamed() {
        var model = Wrapped()
        SmartUpdater.update(&model, from: #"{"n":1}"#)
        #expect(model.count == 1 && model.lamp == nil)
        SmartUpdater.update(&model, from: #"{"old":1}"#)
        #expect(model.lamp == Lamp(level: 1))
    }

    @Test func transformersSeeOnlyWhatIsSent() {
        struct Doubled: SmartCodableX, Equatable {
            var a = 0
            var b = 0
            static func mappingForValue() -> [SmartValueTransformer]? {
                [CodingKeys.a, .b].map { $0 <--- FastTransformer<Int, Int> { $0.map { $0 * 2 } } }
            }
        }
        var model = Doubled(a: 1, b: 1)
        SmartUpdater.update(&model, from: #"{"b":2}"#)
        #expect(model == Doubled(a: 1, b: 4))
    }

    @Test func aValueThatHandWrittenCodeConvertsIsNotConvertedAgain() {
        struct Alarm: SmartCodableX, Equatable {
            enum CodingKeys: CodingKey { case name, delay, count, extra }
            var name = "", delay = 5.0, count = 1

            init() {}
            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: CodingKeys.self)
                name = try container.decode(String.self, forKey: .name)
                delay = try container.decode(Double.self, forKey: .delay) / 1000
                count = try container.decode(Int.self, forKey: .count)
                if container.contains(.extra) { count += try container.decode(Int.self, forKey: .extra) }
            }
            func encode(to encoder: any Encoder) throws {
                var container = encoder.container(keyedBy: CodingKeys.self)
                try container.encode(name, forKey: .name)
                try container.encode(delay * 1000, forKey: .delay)
                try container.encode(count, forKey: .count)
            }
        }
        var alarm = Alarm()
        SmartUpdater.update(&alarm, from: #"{"name":"x","count":1,"extra":2}"#)
        #expect(alarm.name == "x" && alarm.delay == 5 && alarm.count == 3)
        SmartUpdater.update(&alarm, from: #"{"delay":5}"#)
        #expect(alarm.delay == 0.005)
    }

    @Test func handWrittenCodeLosesNothingThatIsNotNamed() {
        struct Note: SmartCodableX { var text = "" }
        struct Item: SmartCodableX {
            var name = "", price = 0.0, tags: [String] = [], age = 5, note = Note()

            init() {}
            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: CodingKeys.self)
                name = try container.decode(String.self, forKey: .name)
                price = Double(try container.decode(Int.self, forKey: .price)) / 100
                tags = try container.decode(String.self, forKey: .tags).split(separator: ",").map(String.init)
                if container.contains(.age) { age = try container.decode(Int.self, forKey: .age) }
                if container.contains(.note) { note = try container.decode(Note.self, forKey: .note) }
            }
        }
        var item = Item.deserialize(from: #"{"price":435,"tags":"x,y","age":9,"note":{"text":"n"}}"#) ?? Item()
        SmartUpdater.update(&item, from: #"{"name":"b"}"#)
        #expect(item.toJSONString() == #"{"name":"b","price":4.35,"tags":["x","y"],"age":9,"note":{"text":"n"}}"#)
    }

    @Test func aFlatTransformerWhoseKeysAreAbsentChangesNothing() {
        struct Shop: SmartCodableX {
            var name = ""
            @SmartFlat var place = ["x": 5]
            static func mappingForValue() -> [SmartValueTransformer]? {
                [CodingKeys.place <--- FastTransformer<[String: Int], [String: Any]> { ["x": $0?["x"] as? Int ?? 0] }]
            }
        }
        var shop = Shop()
        SmartUpdater.update(&shop, from: #"{"name":"b"}"#)
        #expect(shop.place == ["x": 5])
        SmartUpdater.update(&shop, from: #"{"x":6}"#)
        #expect(shop.place == ["x": 6])
    }

    @Test func keysComeBackToAModelThatAnotherDecoderRead() throws {
        struct User: SmartCodableX { @SmartKey("user_name") var name = "" }
        var user = try JSONDecoder().decode(User.self, from: Data(#"{"name":"old"}"#.utf8))
        SmartUpdater.update(&user, from: #"{"user_name":"new"}"#)
        #expect(user.toJSONString(useMappedKeys: true) == #"{"user_name":"new"}"#)
    }

    @Test func anEnumThatIsNoUnionIsReplaced() {
        enum Shape: Codable, Equatable {
            case box(width: Int)
            case dot(size: Int)
        }
        struct Holder: SmartCodableX { var shape = Shape.box(width: 1) }
        var holder = Holder()
        SmartUpdater.update(&holder, from: #"{"shape":{"dot":{"size":3}}}"#)
        #expect(holder.shape == .dot(size: 3))
    }

    @Test func aValueThatIsNotNamedStaysThoughTheCodeWouldDeriveIt() {
        struct Point: Codable { var x = 0 }
        struct Gallery: SmartCodableX {
            var cover: Point?
            var all: [Point] = []

            init() {}
            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: CodingKeys.self)
                all = try container.decode([Point].self, forKey: .all)
                cover = try container.decodeIfPresent(Point.self, forKey: .cover) ?? all.first
            }
        }
        var gallery = Gallery()
        SmartUpdater.update(&gallery, from: #"{"all":[{"x":1}]}"#)
        #expect(gallery.cover == nil && gallery.all.map(\.x) == [1])
    }
}
