import Foundation
import SmartCore
import Testing

struct ValueTests {
    let sample: SmartValue = ["b": [1, .null, [], [:]], "a": ["url": "x/y\n\"\u{1}"], "c": true]

    @Test func writing() throws {
        #expect(try sample.jsonString() == #"{"b":[1,null,[],{}],"a":{"url":"x/y\n\"\u0001"},"c":true}"#)
        let pretty = try sample.jsonString(options: [.prettyPrinted, .sortedKeys, .escapingSlashes])
        #expect(pretty.hasPrefix("{\n  \"a\" : {\n    \"url\" : \"x\\/y"))
        #expect(try SmartValue(parsing: pretty) == sample)
    }

    @Test func anyCharacterAtAnyPositionSurvives() throws {
        for length in 0..<20 {
            for scalar in ["\"", "\\", "/", "\0", "\u{1F}", "\u{7F}", "é", "🌉"] {
                let text = String(repeating: "a", count: length) + scalar + String(repeating: "b", count: length % 7)
                let data = try SmartValue.string(text).jsonData(options: .escapingSlashes)
                #expect(try JSONDecoder().decode(String.self, from: data) == text)
                #expect(try SmartValue(parsing: data).string == text)
            }
        }
    }

    @Test func notANumberIsRefusedByPath() {
        let value: SmartValue = ["a": [1, .number(SmartNumber(Double.nan))]]
        #expect(
            performing: { try value.jsonData() }, throws: { "\($0)" == "JSON has no NaN or infinity, but a[1] is one" })
    }

    @Test func equalityIgnoresKeyOrderButNotKinds() {
        #expect(Set<SmartValue>([["a": 1, "b": 2], ["b": 2.0, "a": 1]]).count == 1)
        #expect(Set<SmartValue>([1, true, "1", [1]]).count == 4)
    }

    @Test func objectsCanBeEdited() {
        var object = SmartObject((0..<100).map { ("k\($0)", .number(SmartNumber($0))) })
        object["k0"] = nil
        object["k1"] = "one"
        object["new"] = true
        #expect(object.keys.first == "k1" && object.keys.last == "new")
        #expect([object["k0"], object["k1"], object["k99"], object["new"]] == [nil, "one", 99, true])
    }

    @Test func paths() {
        #expect(sample[path: ["b", 0]] == 1)
        #expect(sample[path: ["b", 9]] == nil)
        #expect(SmartPath(dotted: "a.. .url") == ["a", "url"])
        #expect("\([2, "items", 0, "a.b", "x\ny"] as SmartPath)" == #"[2].items[0]["a.b"]["x\ny"]"#)
    }
}
