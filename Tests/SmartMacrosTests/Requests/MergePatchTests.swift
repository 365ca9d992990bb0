import Foundation
import SmartMacros
import Testing

@SmartUnion(tag: "t") private enum Mark: Equatable {
    case dot(x: Int, y: Int)
    case ring(x: Int, y: Int, r: Int?)
    case none
}
@SmartUnion(.external) private enum Size: Equatable {
    case fixed(width: Int, height: Int)
    case scaled(Int)
    case free
}
@SmartUnion(.untagged) private enum Owner: Equatable {
    case id(String)
    case user(name: String, age: Int?)
    case team(name: String, size: Int)
}

@SmartModel(keys: .snakeCase) private struct Sheet: Equatable {
    @SmartField(access: .readOnly) let id: Int
    var pageTitle: String
    var note: String? = "none"
    @SmartField("links.web") var web: String?
    @SmartField(access: .writeOnly) var secret: String?
    var tags: [Int?]
    var marks: [String: Mark]
    var size: Size?
    var owner: Owner
}

@Suite struct MergePatchTests {
    private func patch<Value: Encodable>(_ old: Value, _ new: Value) throws -> String {
        String(decoding: try SmartJSONEncoder().mergePatch(from: old, to: new), as: UTF8.self)
    }

    /// The examples of RFC 7396, appendix A: the original, the patch and the result.
    @Test(arguments: [
        (#"{"a":"b"}"#, #"{"a":"c"}"#, #"{"a":"c"}"#), (#"{"a":"b"}"#, #"{"b":"c"}"#, #"{"a":"b","b":"c"}"#),
        (#"{"a":"b"}"#, #"{"a":null}"#, "{}"), (#"{"a":"b","b":"c"}"#, #"{"a":null}"#, #"{"b":"c"}"#),
        (#"{"a":["b"]}"#, #"{"a":"c"}"#, #"{"a":"c"}"#), (#"{"a":"c"}"#, #"{"a":["b"]}"#, #"{"a":["b"]}"#),
        (#"{"a":{"b":"c"}}"#, #"{"a":{"b":"d","c":null}}"#, #"{"a":{"b":"d"}}"#),
        (#"{"a":[{"b":"c"}]}"#, #"{"a":[1]}"#, #"{"a":[1]}"#), (#"["a","b"]"#, #"["c","d"]"#, #"["c","d"]"#),
        (#"{"a":"b"}"#, #"["c"]"#, #"["c"]"#), (#"{"a":"foo"}"#, "null", "null"),
        (#"{"a":"foo"}"#, #""bar""#, #""bar""#),
        (#"{"e":null}"#, #"{"a":1}"#, #"{"e":null,"a":1}"#), ("[1,2]", #"{"a":"b","c":null}"#, #"{"a":"b"}"#),
        ("{}", #"{"a":{"bb":{"ccc":null}}}"#, #"{"a":{"bb":{}}}"#),
    ]) func theStandardsExamples(original: String, given: String, result: String) throws {
        let (old, new) = (try SmartValue(parsing: original), try SmartValue(parsing: result))
        for text in [given, try patch(old, new)] {
            var value = old
            try SmartJSONDecoder().update(&value, from: Data(text.utf8))
            #expect(value == new && text.count <= given.count)
        }
    }

    @Test func updateGivesTheNewValue() throws {
        var dice = Generator(state: 3)
        func pick<Value>(_ values: Value...) -> Value { values.randomElement(using: &dice)! }
        func mark() -> Mark? { pick(nil, Mark.none, .dot(x: 1, y: pick(1, 2)), .ring(x: 1, y: 1, r: pick(nil, 3))) }
        func sheet() -> Sheet {
            Sheet(
                id: 7, pageTitle: pick("a", "b"), note: pick(nil, "none", "x"), web: pick(nil, "w"), secret: nil,
                tags: pick([], [1, nil]), marks: ["a": mark(), "b": mark()].compactMapValues { $0 },
                size: pick(nil, .free, .scaled(2), .fixed(width: 1, height: pick(1, 2))),
                owner: pick(.id("u"), .user(name: "n", age: pick(nil, 3)), .team(name: "n", size: 2)))
        }
        for _ in 0..<500 {
            var (value, new) = (sheet(), sheet())
            let (old, text) = (value, try patch(value, new))
            try SmartJSONDecoder().update(&value, from: Data(text.utf8))
            #expect(value == new, "\(old) with \(text)")
            (new.pageTitle, value.secret) = ("c", "s")
            #expect(try patch(value, new) == #"{"page_title":"c","secret":null}"#)
        }
    }

    @Test func nullCannotBePutIntoADictionary() {
        #expect(throws: EncodingError.self) { try patch(["a": 1] as [String: Int?], ["a": nil]) }
        #expect(throws: EncodingError.self) { try patch([:] as SmartValue, ["a": ["b": .null]]) }
    }
}
