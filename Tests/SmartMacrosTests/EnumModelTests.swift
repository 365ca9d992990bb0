import Foundation
import SmartMacros
import Testing

/// Unions and raw-value enums under this package's coders.
@Suite struct EnumModelTests {
    struct Photo: SmartCodable {
        @SmartRequired var id = 0
        var width = 100
        var kind = ""

        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.width <--- "w"] }
        mutating func didFinishMapping() { width += 1 }
    }

    enum Level: Int, Codable { case low }

    @SmartUnion(tag: "kind", fallback: "other")
    enum Item {
        case photo(Photo)
        @SmartTag(2) case move(x: Int, y: Int = 5)
        case level(Level)
        case list(Set<Int>)
        case other(SmartValue)
    }

    @SmartUnion(tag: "eventType", payload: "data")
    indirect enum Event {
        case ping
        case photo(Photo)
        case count(Int?)
        case again(Event)
    }

    struct Feed: SmartCodable {
        var items: [Item] = []
        var events: [Event] = []
        var last = Event.ping
    }

    private func encoded(_ value: some Encodable) throws -> String {
        String(decoding: try SmartJSONEncoder().encode(value), as: UTF8.self)
    }

    @Test func payloadHasItsMappingsAndHooksAndTheTagIsWrittenOnce() throws {
        let feed = try #require(Feed.deserialize(from: #"{"items":[{"id":"1","w":"4","kind":"photo"}]}"#))
        let json = try #require(feed.toJSONString(useMappedKeys: true))
        let items = try SmartValue(parsing: #"[{"kind":"photo","id":1,"w":5}]"#)
        #expect(try SmartValue(parsing: json)["items"] == items)
        #expect(json.components(separatedBy: "kind").count == 2)
    }

    @Test func tagWinsOverAPayloadPropertyOfTheSameName() throws {
        let json = try encoded(Item.photo(Photo()))
        #expect(try SmartValue(parsing: json)["kind"]?.string == "photo")
        #expect(try SmartValue(parsing: foundationJSON(Item.photo(Photo())))["kind"]?.string == "photo")
    }

    @Test func eachBadElementCostsOnlyItself() throws {
        let json = #"[{"kind":2,"x":"1"},{"kind":"poll","n":1.50},{"kind":"photo"},7,null,{"kind":"2","x":3,"y":4}]"#
        let (items, report) = try reportedDecode([Item].self, json)
        #expect(try encoded(items) == #"[{"kind":2,"x":1,"y":5},{"kind":"poll","n":1.50},{"kind":2,"x":3,"y":4}]"#)
        #expect(Array(report.prefix(4)) == ["[0].x wrongType", "[0].y missing", "[1] unknownCase", "[2].id missing"])
        #expect(Array(report.suffix(2)) == ["[3] wrongType", "[4] null"])
    }

    @Test func cleanInputReportsNothing() throws {
        #expect(try reportedDecode([Item].self, #"[{"kind":2,"x":1,"y":2}]"#).report.isEmpty)
    }

    @Test func withoutFallbackAnUnknownTagFailsTheValue() throws {
        let json = #"{"items":[],"events":[{"eventType":"x"},{"eventType":"count","data":"3"}],"last":{"eventType":1}}"#
        let (feed, report) = try reportedDecode(Feed.self, json)
        #expect(try encoded(feed.events + [feed.last]) == #"[{"eventType":"count","data":3},{"eventType":"ping"}]"#)
        #expect(report == ["events[0] unknownCase", "events[1].data wrongType", "last unknownCase"])
    }

    @Test func keyStrategiesAndNulls() throws {
        let json = #"{"items":[],"events":[],"last":{"event_type":"count","data":null}}"#
        let feed = try #require(Feed.deserialize(from: json, options: [.key(.fromSnakeCase)]))
        #expect(feed.toJSONString(options: [.key(.toSnakeCase), .explicitNulls]) == json)
    }

    @Test(arguments: [0, 1]) func payloadThatIsNoObjectThrows(row: Int) {
        #expect(throws: EncodingError.self) { try encoded([Item.level(.low), .list([1])][row]) }
    }

    @Test func failureDeepInARecursiveUnionEnds() {
        let json =
            String(repeating: #"{"eventType":"again","data":"#, count: 40) + "1" + String(repeating: "}", count: 40)
        #expect(throws: DecodingError.self) { try SmartJSONDecoder().smartDecode(Event.self, from: json) }
    }

    @RawCodable enum Gear: Int { case low, mid, high }

    struct Bike: SmartCodable {
        var gear = Gear.low
        var grade = Grade.coarse
        var past: [Grade] = []
    }

    @Test func rawValuesConvertAndFallBack() throws {
        let (bike, report) = try reportedDecode(Bike.self, #"{"gear":"2","grade":"medium","past":["x","fine"]}"#)
        #expect(bike.toJSONString() == #"{"gear":2,"grade":"coarse","past":["fine"]}"#)
        #expect(report == ["gear wrongType", "grade unknownCase", "past[0] unknownCase"])
    }
}
