import Foundation
import SmartMacros
import Testing

/// The same fields in each kind of model that can declare rules.
enum Requests {
    @SmartModel struct Line: Equatable {
        @SmartField(rules: .range(1..<100)) let count: Int
        let sku: String
    }

    @SmartModel(unknownKeys: .refuse) struct Order {
        @SmartField(rules: .length(1...5), .pattern("^[a-z]+$")) let name: String
        @SmartField(rules: .range(13...120)) let age: Int
        @SmartField(rules: .length(...2)) var lines: [Line] = []
        @SmartField(rules: .greaterThan(0), .range(...1)) let share: Double?
        var isGift = false
        var counts: [String: Int] = [:]
        @SmartField(access: .readOnly) let id: Int?
        @SmartField(ignored: true) var isAdmin = false
    }

    @SmartModel(unknownKeys: .refuse) class Base {
        @SmartField(rules: .length(1...5), .pattern("^[a-z]+$")) let name: String
        var isGift = false
        @SmartField(ignored: true) var isAdmin = false
    }

    @SmartModel final class Derived: Base {
        @SmartField(rules: .range(13...120)) let age: Int
        @SmartField(rules: .length(...2)) var lines: [Line] = []
        @SmartField(rules: .greaterThan(0), .range(...1)) let share: Double?
        var counts: [String: Int] = [:]
        @SmartField(access: .readOnly) let id: Int?
    }

    @SmartUnion(tag: "t") enum Tagged { case order(Order) }
}

@SmartModel private struct Custom {
    @SmartField(rules: .custom("Must be even") { $0.isMultiple(of: 2) }) var even = 0
    @SmartField(rules: .custom("Must not be blank") { !$0.allSatisfy(\.isWhitespace) }) var text: String?
    @SmartField(dateFormat: .iso8601, rules: .range(Date(timeIntervalSince1970: 0)...)) var at: Date?
    @SmartField(rules: .length(1...)) var note: SmartNullable<String> = .absent
    @SmartField(rules: .pattern("^(a+)+$")) var slow = "a"
}

@SmartModel private struct Span {
    struct Backwards: Error, CustomStringConvertible { let description = "The end is before the start" }
    let start: Int, end: Int
    func validate() throws { if end < start { throw Backwards() } }
}

private struct Plain: Codable { let a: Int, b: [Span], c: String }

@SmartModel private struct Login {
    @SmartField(access: .readOnly) let id: Int?
    @SmartField(access: .writeOnly) var password = ""
    @SmartField(writesNull: true) let referrer: String?
}

@Suite struct ValidationTests {
    private func refusal(_ type: (some Decodable).Type, _ json: String, limit: Int = 100) -> SmartValidationError? {
        do { _ = try SmartJSONDecoder().validate(type, from: Data(json.utf8), maxProblems: limit) } catch {
            #expect(error is SmartValidationError)
            return error as? SmartValidationError
        }
        return nil
    }

    private func problems(_ type: (some Decodable).Type, _ json: String) -> [String] {
        refusal(type, json)?.problems.map { "\($0.path) \($0.kind)" } ?? []
    }

    private static let good = #""name":"ada","age":36"#
    private static let rows: [(String, [String])] = [
        (good, []), (good + #","share":null,"id":1,"lines":[{"count":1,"sku":"a","new":0}]"#, []),
        (#""name":"ada\n","age":12"#, ["name brokenRule", "age brokenRule"]),
        (#""age":"36","name":7,"isGift":null"#, ["age wrongType", "name wrongType", "isGift null"]),
        (#""isGift":1"#, ["isGift wrongType", "name missing", "age missing"]),
        (#""name":"ada","share":0,"x":1"#, ["share brokenRule", "x unreadKey", "age missing"]),
        (good + #","isAdmin":true"#, ["isAdmin unreadKey"]), (good + #","age":200"#, ["age brokenRule"]),
        (good + #","counts":{"a":1,"a":2,"b":"x"}"#, ["counts.a brokenRule", "counts.b wrongType"]),
        (good + #","counts":{"a":1,"a":2}"#, ["counts.a brokenRule"]), (good + #","lines":"[]""#, ["lines wrongType"]),
        (
            good + #","lines":[{"count":0},null,{"sku":[],"count":1.5}]"#,
            [
                "lines[0].count brokenRule", "lines[0].sku missing", "lines[1] null", "lines[2].sku wrongType",
                "lines[2].count wrongType",
            ]
        ),
        (good + ",", [" invalid"]),
    ]

    @Test(arguments: rows) func everyProblemInOrder(members: String, expected: [String]) {
        #expect(problems(Requests.Order.self, "{\(members)}") == expected)
        #expect(problems(Requests.Tagged.self, #"{"t":"order",\#(members)}"#) == expected)
        #expect(problems(Requests.Derived.self, "{\(members)}").sorted() == expected.sorted())
    }

    @Test func hooksAndPlainTypes() {
        let json = #"{"a":"1","b":[{"start":2,"end":1},{"start":2},{"start":2,"end":"1"}]}"#
        #expect(
            problems(Plain.self, json) == [
                "a wrongType", "b[0] invalid", "b[1].end missing", "b[2].end wrongType", "c missing",
            ])
        #expect(refusal(Plain.self, json)?.description.contains("The end is before the start") == true)
    }

    @Test(arguments: [
        (#"{"even":2,"text":"a","at":"2024-01-01T00:00:00Z","note":null}"#, []),
        (#"{"at":1700000000}"#, ["at wrongType"]),
        (
            #"{"even":1,"text":" ","at":"1969-01-01T00:00:00Z","note":""}"#,
            ["even brokenRule", "text brokenRule", "at brokenRule", "note brokenRule"]
        ),
        (#"{"slow":""# + String(repeating: "a", count: 200) + #"!"}"#, ["slow brokenRule"]),
    ]) func rules(json: String, expected: [String]) { #expect(problems(Custom.self, json) == expected) }

    @Test func underDecodeABrokenRuleIsABadValue() throws {
        let json = #"{"even":3,"text":" ","slow":"\#(String(repeating: "a", count: 100_000))"}"#
        let (value, report) = try reportedDecode(Custom.self, json)
        #expect(
            value.even == 0 && value.text == nil && value.slow.count == 100_000 && report.contains("even brokenRule"))
        #expect(Custom.deserialize(from: json)?.toJSONString() == value.toJSONString())
        #expect(
            [Requests.Line].deserialize(from: #"[{"count":"100","sku":"a"},{"count":"9","sku":"b"}]"#)?.map(\.sku) == [
                "b"
            ])
        for members in [#""name":"ada","age":1"#, Self.good + #","x":1"#] {
            #expect(
                Requests.Order.deserialize(from: "{\(members)}") == nil
                    && Requests.Derived.deserialize(from: "{\(members)}") == nil)
            #expect(throws: DecodingError.self) { try foundationDecode(Requests.Order.self, "{\(members)}") }
        }
        #expect(try foundationDecode(Requests.Tagged.self, #"{"t":"order",\#(Self.good)}"#).toJSONString() != nil)
    }

    @Test func theErrorIsABodyThatQuotesNothing() throws {
        let json = #"{"name":"SECRET","age":"SECRET","lines":[1,2,3]}"#
        let error = try #require(refusal(Requests.Order.self, json, limit: 3))
        let body = try foundationJSON(error)
        #expect(error.problems.count == 3 && error.isTruncated && !body.contains("SECRET"))
        #expect(body.contains(#""path":["lines",0]"#) && body.contains("The length must be at least 1 and at most 5."))
        #expect(try foundationDecode(SmartValidationError.self, body).description == error.description)
        let decoder = SmartJSONDecoder()
        decoder.settings.showsValues = true
        let shown = thrown(SmartValidationError.self) {
            try decoder.validate(Requests.Order.self, from: Data(json.utf8))
        }
        #expect(shown?.problems.first?.value == #""SECRET""#)
    }

    @Test func access() throws {
        let json = #"{"id":1,"password":"a"}"#
        for var login in [try #require(Login.deserialize(from: json)), try foundationDecode(Login.self, json)] {
            #expect(login.id == 1 && login.password == "")
            login.password = "b"
            #expect(login.toJSONString() == #"{"password":"b","referrer":null}"#)
            #expect(try foundationJSON(login) == login.toJSONString())
        }
        let properties = try SmartSchema(Login.self).value["properties"]
        #expect(properties?["id"]?["readOnly"] == true && properties?["password"]?["writeOnly"] == true)
    }

    /// `Scripts/check-schemas` has another validator judge the same documents by the schema.
    @Test func verdictsOnGeneratedDocuments() throws {
        let anything: [SmartValue] = [
            .null, true, 0, 1, 0.5, 13, 36.0, 121, "", "ada", "Ada", "abcdef", "36", [], [:], ["a": 1], ["a": "1"],
        ]
        let line: SmartValue = ["count": 99, "sku": "a"]
        let usual: KeyValuePairs<String, [SmartValue]> = [
            "name": ["a", "abcde"], "age": [13, 120], "share": [1, 0.5, .null], "isGift": [true], "counts": [["a": 1]],
            "id": [1],
            "lines": [[line], [line, line], [line, line], [line, line, line], [["count": 100, "sku": "a"]]],
        ]
        var dice = Generator(state: 7)
        let verdicts: [SmartValue] = try (0..<600).map { _ in
            var object = SmartObject()
            for (key, values) in usual.shuffled(using: &dice) where Int.random(in: 0..<8, using: &dice) > 0 {
                object[key] = (Int.random(in: 0..<8, using: &dice) > 0 ? values : anything).randomElement(using: &dice)
            }
            if Int.random(in: 0..<10, using: &dice) == 0 {
                object[["x", "isAdmin"].randomElement(using: &dice)!] = true
            }
            let json = try SmartValue.object(object).jsonString()
            #expect(
                problems(Requests.Order.self, json).sorted() == problems(Requests.Derived.self, json).sorted(),
                "\(json)")
            return ["document": .object(object), "isValid": .bool(refusal(Requests.Order.self, json) == nil)]
        }
        #expect((60..<540).contains(verdicts.count { $0["isValid"] == true }))
        guard let folder = ProcessInfo.processInfo.environment["SCHEMA_SAMPLES_DIR"] else { return }
        let file: SmartValue = ["schema": try SmartSchema(Requests.Order.self).value, "verdicts": .array(verdicts)]
        try file.jsonData().write(to: URL(fileURLWithPath: "\(folder)/order.verdicts"))
    }
}
