import Foundation
import SmartCompat
import Testing

struct ComparisonTests {
    /// The operators that hold for a pair.
    private func relations(_ a: JSON, _ b: JSON) -> String {
        let results = [("==", a == b), ("<", a < b), ("<=", a <= b), (">", a > b), (">=", a >= b)]
        return results.filter(\.1).map(\.0).joined(separator: " ")
    }

    @Test(arguments: [
        ("2", "2.0"), ("0", "-0.0"), ("1e2", "100"), ("0.1", "0.10000000000000001"), ("true", "true"), ("null", "null"),
        (#""a""#, #""a""#), ("[1,[2]]", "[1.0,[2]]"), (#"{"a":1,"b":[]}"#, #"{"b":[],"a":1}"#),
    ])
    func equal(a: String, b: String) throws { #expect(try relations(parsed(a), parsed(b)) == "== <= >=") }

    @Test(arguments: [
        ("1", "2"), ("-1.5", "1"), (#""B""#, #""a""#), ("9007199254740992", "9007199254740993"),
        ("-1", "18446744073709551615"), ("18446744073709551614", "18446744073709551615"),
        ("-100000000000000000000002", "-100000000000000000000001"),
    ])
    func ordered(a: String, b: String) throws {
        #expect(try relations(parsed(a), parsed(b)) == "< <=" && relations(parsed(b), parsed(a)) == "> >=")
    }

    @Test(arguments: [
        ("false", "true"), ("true", "1"), ("[true]", "[1]"), (#""2""#, "2"), ("null", "0"), ("[1]", "[2]"),
        ("[]", "{}"), (#"{"a":1}"#, #"{"b":1}"#),
    ])
    func unrelated(a: String, b: String) throws {
        #expect(try relations(parsed(a), parsed(b)) == "" && relations(parsed(b), parsed(a)) == "")
    }

    @Test func valuesThatAreNotJSON() {
        for json in [JSON(NSObject()), [NSObject()]] { #expect(relations(json, json) == "") }
        #expect(relations(JSON(Double.nan), 1) == "" && relations(JSON(Double.infinity), 1) == "> >=")
        #expect(JSON(Double.nan) == JSON(Double.nan) && JSON(0x1p63) == JSON(UInt64(1) << 63))
    }

    @Test(arguments: [
        ("1", "2", "2"), (#""a""#, #""b""#, #""b""#), ("null", "null", "null"), ("[1]", "[1,2]", "[1,1,2]"),
        ("{}", "{}", "{}"),
        (#"{"a":1,"b":{}}"#, #"{"a":null,"b":[2],"c":{"d":1}}"#, #"{"a":null,"b":[2],"c":{"d":1}}"#),
        (
            #"{"a":{"x":[1],"y":1},"b":{"k":1}}"#, #"{"a":{"x":[2]},"b":{},"c":3}"#,
            #"{"a":{"x":[1,2],"y":1},"b":{"k":1},"c":3}"#
        ),
    ])
    func merging(a: String, b: String, expected: String) throws {
        var json = try parsed(a)
        #expect(try json.merged(with: parsed(b)) == parsed(expected) && json == parsed(a))
        try json.merge(with: parsed(b))
        #expect(try json == parsed(expected))
    }

    @Test func mergingDifferentRootsThrows() {
        var json: JSON = ["a": 1]
        for other in [JSON.null, [1], "a"] {
            #expect(throws: SwiftyJSONError.wrongType) { try json.merge(with: other) }
        }
        #expect(json == ["a": 1])
    }
}
