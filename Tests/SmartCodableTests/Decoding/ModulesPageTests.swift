import SmartCodable
import Testing

/// Keeps docs/modules.md true.
struct ModulesPageTests {
    @Test func core() throws {
        let order = try SmartValue(parsing: #"{"id": 98765432109876543210123, "lines": [{"sku": "A7"}]}"#)
        let sku = order[path: ["lines", 0, "sku"]]?.string  // "A7"
        let text = try order.jsonString()  // {"id":98765432109876543210123,"lines":[{"sku":"A7"}]}
        #expect(sku == "A7" && text == #"{"id":98765432109876543210123,"lines":[{"sku":"A7"}]}"#)
    }

    @Test func patcher() {
        let count = SmartValue.string(" 12 ").converted(to: Int.self)  // 12
        let width = SmartValue.string("12px").converted(to: Int.self)  // nil
        let rounded = Int.conversion(from: 7.6, policy: SmartPatchPolicy(numberStrategy: .rounded))  // .converted(8)
        let small = Int8.conversion(from: 300, policy: SmartPatchPolicy())  // .outOfRange
        #expect(count == 12 && width == nil)
        #expect(rounded == .converted(8) && small == .outOfRange)
    }

    @Test func defaults() {
        struct Volume: Defaultable {
            static var defaultValue: Volume { Volume() }
            var level = 5
            var isMuted = false
        }

        let initial = SmartInitialValues(Volume.defaultValue)
        let names = initial.names  // ["level", "isMuted"]
        let level = initial.value(named: "level", as: Int.self)  // 5
        #expect(names == ["level", "isMuted"] && level == 5)
    }

    @Test func sentinel() {
        let diagnostics = (0..<3).map { row in
            SmartDiagnostic(
                path: ["rows", .index(row), "age"], kind: .null, expected: "Int", found: "null", action: .dropped)
        }
        let report = SmartReport(typeName: "Import", diagnostics: diagnostics)
        let summary = report.summary.description  // rows[*].age: null for Int, dropped, 3 times
        #expect(summary == "rows[*].age: null for Int, dropped, 3 times")
    }
}
