import SmartCodable
import Testing

/// Details of version 1 that are easy to lose: places in errors and summaries, the order of keys, and what merges.
@Suite struct ReleasedBehaviourTests {
    struct Inner: SmartCodableX { @SmartRequired var id = 0 }

    @Test func anErrorInsideAWrappedKeyNamesTheKeyThatWasSent() {
        struct Outer: SmartCodableX { @SmartKey("new", "old") var inner = Inner() }
        var path: [String] = []
        do { _ = try SmartJSONDecoder().decode(Outer.self, from: Data(#"{"old":{}}"#.utf8)) } catch {
            if case DecodingError.keyNotFound(_, let place) = error { path = place.codingPath.map(\.stringValue) }
        }
        #expect(path == ["old"])
    }

    struct Open: SmartCodableX {
        var first = 1
        @SmartFlat var rest: [String: Int] = [:]
        var last = 3
    }

    @Test func aFlatDictionaryIsWrittenWhereItIsDeclared() {
        var model = Open()
        model.rest = ["middle": 2]
        #expect(model.toJSONString() == #"{"first":1,"middle":2,"last":3}"#)
    }

    @Test func aSummaryNamesAPropertyBesideAFlatDictionaryButNoKeyOfIt() throws {
        let json = Data(#"{"first":"1","secret":"x","last":3}"#.utf8)
        let summary = "\(try SmartJSONDecoder().decodeWithReport(Open.self, from: json).report.summary)"
        #expect(summary.contains("first"))
        #expect(!summary.contains("secret"))
    }

    @propertyWrapper struct Own<Value: Codable>: Codable, PropertyWrapperable {
        var wrappedValue: Value
        init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
        init(from decoder: any Decoder) throws { wrappedValue = try Value(from: decoder) }
        func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
        static func createInstance(with value: Any) -> Self? { (value as? Value).map { Self(wrappedValue: $0) } }
        func wrappedValueDidFinishMapping() -> Self? { nil }
    }

    @Test func anUpdateMergesADictionaryInsideSomebodysWrapper() {
        struct Model: SmartCodableX { @Own var counts = ["a": 1] }
        var model = Model()
        SmartUpdater.update(&model, from: #"{"counts":{"b":2}}"#)
        #expect(model.counts == ["a": 1, "b": 2])
    }

    @Test func anUpdateReachesWrappedPropertiesThatAreReadByHand() {
        struct Part: SmartCodableX { var size = 1 }
        struct Model: SmartCodableX {
            @SmartIgnored var count = 5
            @SmartFlat var part = Part()
            init() {}
            init(from decoder: any Decoder) throws {
                count = try decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .count)
                part = try decoder.container(keyedBy: CodingKeys.self).decode(Part.self, forKey: .part)
            }
        }
        var model = Model()
        SmartUpdater.update(&model, from: #"{"count":7,"part":{"size":2}}"#)
        #expect(model.count == 7)
        #expect(model.part.size == 2)
    }
}
