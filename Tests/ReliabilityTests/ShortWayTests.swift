import SmartMacros
import Testing

/// URLs, dates, classes, unions and dictionaries each have a short way, which has to end where Foundation does.
struct ShortWayTests {
    @SmartModel struct Holder<Value: Codable> { let value: Value }

    private func ours<Value: Codable>(_ type: Value.Type, _ json: [UInt8]) -> Value? {
        let decoder = SmartJSONDecoder()
        decoder.isStrict = true
        return try? decoder.decode(Holder<Value>.self, from: Data(#"{"value":"#.utf8 + json + "}".utf8)).value
    }

    @Test func urlsAreThoseOfFoundation() throws {
        let pieces = [
            "https://", "a.example", "xn--bcher-kva", "/", "?", "#", ":80", "@", "[::1]", "é", "%20", "x", "|",
        ]
        var dice = Dice(seed: 2)
        for _ in 0..<600 * scale {
            let text = (0...dice.below(6)).map { _ in dice.pick(pieces) }.joined()
            guard let url = ours(URL.self, Array(try JSONEncoder().encode(text))) else { continue }
            #expect(text.contains("%") || url == URL(string: text), "\(text)")
        }
        #expect(ours(URL.self, Array(#""https:\/\/a.example""#.utf8))?.host == "a.example")
    }

    @SmartModel(dates: .iso8601) struct Declared { let value: Date }

    @Test(arguments: ["2024-03-01T08:00:00.25+01:00", "1500-03-01T00:00:00Z", "9999-12-31T23:59:59.9999999Z"])
    func datesAreTheSameWithAReport(text: String) throws {
        let (decoder, data) = (SmartJSONDecoder(), Data(#"{"value":"\#(text)"}"#.utf8))
        let general = try decoder.decodeWithReport(Holder<Date>.self, from: data).value.value
        #expect(try decoder.decode(Holder<Date>.self, from: data).value == general)
        #expect(try decoder.decode(Declared.self, from: data).value == general)
    }

    @SmartModel class Base { var id = 1 }
    @SmartModel final class Derived: Base { var name = "a" }
    @SmartModel struct Circle { var id = 1 }
    @SmartUnion(tag: "kind") enum Shape { case circle(Circle) }
    @SmartUnion(.untagged) enum Either {
        case shape(Shape)
        case circle(Circle)
        case text(String)
    }

    /// Adds a key of its own to the object of its value.
    struct Relabelled<Value: Encodable>: Encodable {
        enum CodingKeys: CodingKey { case id }
        let value: Value

        func encode(to encoder: any Encoder) throws {
            var single = encoder.singleValueContainer()
            try single.encode(value)
            var object = encoder.container(keyedBy: CodingKeys.self)
            try object.encode(2, forKey: .id)
        }
    }

    private func text(_ value: some Encodable) throws -> String {
        String(decoding: try SmartJSONEncoder().encode(value), as: UTF8.self)
    }

    @Test func aKeyThatIsAddedLaterIsNotWrittenTwice() throws {
        let derived = try SmartJSONDecoder().decode(Derived.self, from: Data("{}".utf8))
        #expect(try text(Relabelled(value: derived)) == #"{"id":2,"name":"a"}"#)
        #expect(try text(Relabelled(value: Shape.circle(Circle()))) == #"{"id":2,"kind":"circle"}"#)
        #expect(try text(Relabelled(value: ["id": 1])) == #"{"id":2}"#)
    }

    @Test func oneWriterServesEveryElement() throws {
        let list: [Either] = [.shape(.circle(Circle())), .text("a"), .circle(Circle()), .shape(.circle(Circle(id: 3)))]
        #expect(try text(list) == #"[{"id":1,"kind":"circle"},"a",{"id":1},{"id":3,"kind":"circle"}]"#)
        let bases: [Base] = try [Derived.self, Base.self].map {
            try SmartJSONDecoder().decode($0, from: Data("{}".utf8))
        }
        #expect(try text(bases) == #"[{"id":1,"name":"a"},{"id":1}]"#)
    }
}
