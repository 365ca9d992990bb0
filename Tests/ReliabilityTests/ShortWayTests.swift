import SmartMacros
import Testing

/// Numbers, URLs, dates, classes, unions and dictionaries each have a short way, which has to end where Foundation does.
struct ShortWayTests {
    @SmartModel struct Holder<Value: Codable> { let value: Value }

    private func ours<Value: Codable>(_ type: Value.Type, _ json: [UInt8]) -> Value? {
        let decoder = SmartJSONDecoder()
        decoder.isStrict = true
        return try? decoder.decode(Holder<Value>.self, from: Data(#"{"value":"#.utf8 + json + "}".utf8)).value
    }

    private func agrees<Value: Codable & Equatable>(_ type: Value.Type, _ json: String) throws {
        let expected = try? JSONDecoder().decode(type, from: Data(json.utf8))
        #expect(ours(type, Array(json.utf8)) == expected, "\(json) as \(type)")
        if let expected {
            #expect(try SmartJSONEncoder().encode(expected) == JSONEncoder().encode(expected), "\(json)")
        }
    }

    @Test func numbersOfEveryWidthAreThoseOfFoundation() throws {
        var dice = Dice(seed: 1)
        for _ in 0..<300 * scale {
            let whole = dice.pick(["", "-"]) + String(dice.next() >> dice.below(64) | 1)
            let fraction = whole + dice.pick([".5", ".001", ".250", "e3", "e-9", "e-19", "000", "e18"])
            try agrees(Int8.self, whole)
            try agrees(UInt32?.self, whole)
            try agrees([Int64].self, "[1,\(whole)]")
            try agrees(UInt64.self, whole)
            try agrees([Float].self, "[\(whole),\(fraction)]")
            try agrees(CGFloat.self, fraction)
            try agrees([Decimal].self, "[\(whole),\(fraction),0]")
        }
    }

    @Test func uuidsAreThoseOfFoundation() throws {
        var dice = Dice(seed: 3)
        for round in 0..<300 * scale {
            var text = "........-....-....-....-............".map { $0 == "-" ? $0 : dice.pick(Array("0189afAF")) }
            if round % 3 == 0 { text[dice.below(text.count)] = dice.pick(["g", "/", ":", "@", "0"]) }
            try agrees(UUID.self, "\"\(String(text))\"")
        }
    }

    @Test func setsAndNumberedEntriesAreWhole() throws {
        #expect(ours(Set<String>.self, Array(#"["a","b","a"]"#.utf8)) == ["a", "b"])
        #expect(ours([Set<Int>].self, Array("[[1,2,1],[]]".utf8)) == [[1, 2], []])
        let holder = try SmartJSONDecoder().decode(
            Holder<[Int: String]>.self, from: Data(#"{"value":{"-1":"a"}}"#.utf8))
        #expect(try text(holder) == #"{"value":{"-1":"a"}}"#)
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
