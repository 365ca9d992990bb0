import Foundation
import SmartMacros
import Testing

/// Subclasses under this package's coders.
@Suite struct SubclassModelTests {
    class Craft: SmartCodable {
        var id = 0
        required init() {}
    }

    @SmartSubclass class Boat: Craft { var hulls = 1 }

    @SmartSubclass class Ferry: Boat {
        var seats = 80
        var route: String? = "north"
        var note: String?
    }

    @Test func everyLevelConvertsAndKeepsItsOwnInitialValues() throws {
        let (ferry, report) = try reportedDecode(Ferry.self, #"{"id":"6","hulls":[],"seats":null,"note":5}"#)
        #expect(ferry.toJSONString() == #"{"id":6,"hulls":1,"seats":80,"route":"north","note":"5"}"#)
        let expected = ["id wrongType", "hulls wrongType", "seats null", "route missing", "note wrongType"]
        #expect(report == expected)
    }

    @Test func dictionaryInput() {
        #expect(Boat.deserialize(from: ["id": 3, "hulls": "2"] as [String: Any])?.hulls == 2)
    }

    @Test func encodingFollowsTheRealClass() throws {
        let craft: Craft = try #require(Boat.deserialize(from: #"{"id":6,"hulls":2}"#))
        #expect(craft.toJSONString() == #"{"id":6,"hulls":2}"#)
        #expect([craft, Craft()].toJSONString() == #"[{"id":6,"hulls":2},{"id":0}]"#)
    }

    @Test func nullsOnRequest() {
        #expect(Ferry().toJSONString(options: [.explicitNulls])?.hasSuffix(#""note":null}"#) == true)
    }

    @Test func strictModeThrows() {
        let decoder = SmartJSONDecoder()
        decoder.isStrict = true
        #expect(throws: DecodingError.self) { try decoder.smartDecode(Boat.self, from: #"{"id":1,"hulls":null}"#) }
        #expect(throws: DecodingError.self) { try decoder.smartDecode(Boat.self, from: #"{"id":1}"#) }
    }

    @Test func updateTouchesOnlyWhatItNames() throws {
        var ferry = try #require(Ferry.deserialize(from: #"{"id":1,"hulls":2,"seats":3}"#))
        SmartUpdater.update(&ferry, from: #"{"hulls":9}"#)
        #expect(ferry.id == 1 && ferry.hulls == 9 && ferry.seats == 3)
    }

    struct Size: SmartCodable { var width = 0 }

    @SmartSubclass class Wrapped: Craft {
        @SmartRequired var serial = 0
        @SmartKey("heading", "meta.caption") var title = "none"
        @SmartIgnored var cache = 7
        @SmartAny var extra: [String: Any] = ["a": 1]
        @SmartFlat var size = Size()
        @SmartDate(encodeFormat: .timestampMilliseconds) var seen: Date? = nil
    }

    @Test func wrappersKeepTheirArguments() throws {
        let json = #"{"serial":"4","meta":{"caption":"Maps"},"cache":1,"width":640,"seen":"2023-11-14T22:13:20Z"}"#
        let value = try #require(Wrapped.deserialize(from: json))
        #expect(value.cache == 7)
        let written = #"{"id":0,"serial":4,"title":"Maps","extra":{"a":1},"width":640,"seen":1700000000000}"#
        #expect(value.toJSONString() == written)
    }

    @Test func requiredFieldFailsTheModel() {
        #expect([Wrapped].deserialize(from: #"[{"id":1},{"id":2,"serial":5}]"#)?.map(\.id) == [2])
        #expect(throws: DecodingError.self) { try foundationDecode(Wrapped.self, #"{"id":1}"#) }
    }

    @Test func wrappersUnderFoundationKeepTheirValues() throws {
        let value = try foundationDecode(Wrapped.self, #"{"id":1,"serial":2,"cache":3,"size":{"width":4}}"#)
        #expect(value.title == "none" && value.cache == 7 && value.size.width == 4)
        let copy = try foundationDecode(Wrapped.self, foundationJSON(value))
        #expect(copy.toJSONString() == value.toJSONString())
        #expect(try !foundationJSON(value).contains("cache"))
    }

    @SmartSubclass class Assigned: Craft {
        let serial: Int
        let label: String?

        required init() {
            (serial, label) = (7, "new")
            super.init()
        }
    }

    @Test func whatInitAssignsIsTheInitialValue() {
        #expect(Assigned.deserialize(from: #"{"serial":"x"}"#)?.toJSONString() == #"{"id":0,"serial":7,"label":"new"}"#)
    }

    class Hooked: SmartCodable {
        var log: [String] = []
        required init() {}
        func didFinishMapping() { log.append("base") }
        class func mappingForValue() -> [SmartValueTransformer]? { nil }
        class func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy? { nil }
    }

    @SmartSubclass final class Checked: Hooked, SmartValidatable {
        struct Empty: Error {}

        var shopName = ""

        override func didFinishMapping() {
            super.didFinishMapping()
            log.append(shopName)
        }

        override class func mappingForValue() -> [SmartValueTransformer]? {
            [CodingKeys.shopName <--- FastTransformer<String, String>(fromJSON: { $0?.uppercased() })]
        }

        override class func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy? { .fromSnakeCase }

        func validate() throws { if shopName.isEmpty { throw Empty() } }
    }

    @Test func everyHookOfASubclassRuns() {
        #expect([Checked].deserialize(from: #"[{"shop_name":"maps"},{}]"#)?.map(\.log) == [["base", "MAPS"]])
    }

    class Plain: Codable {
        var id = 0
        required init() {}
    }

    @SmartSubclass class StillPlain: Plain { var label = "own" }

    @SmartSubclass class Adopter: Plain, SmartCodable {
        var label = "own"

        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.label <--- "text"] }
    }

    @Test func baseThatIsNoModel() throws {
        #expect(try SmartJSONDecoder().smartDecode(StillPlain.self, from: #"{"id":"1"}"#).label == "own")
        #expect(Adopter.deserialize(from: #"{"id":"1","text":2}"#)?.toJSONString() == #"{"id":1,"label":"2"}"#)
    }

    @Test func genericSubclass() {
        #expect(OpenVessel<[Size]>.deserialize(from: #"{"load":[{"width":"4"},{}]}"#)?.load?.map(\.width) == [4, 0])
    }

    class PlainBase: Codable {
        var id = 0
        required init() {}
    }
    @SmartSubclass final class Bus: PlainBase { var seats = 80 }

    @Test(arguments: [#"{"id":1,"seats":null}"#, #"{"id":"1","seats":null}"#, #"{"id":1,"seats":"bad"}"#])
    func aSubclassOfAPlainClassKeepsItsInitialValues(json: String) throws {
        #expect(try reportedDecode(Bus.self, json).value.seats == 80)
    }
}
