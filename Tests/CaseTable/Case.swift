import SmartCore

/// One row of the table: what is sent for one property, and what becomes of it under each policy.
package struct Case: Sendable, CustomStringConvertible {
    /// How the result differs from the values of the clean document, and what is reported.
    struct Result: Sendable {
        let change: @Sendable (inout Values) -> Void
        let diagnostics: [String]

        init(_ diagnostics: String..., change: @escaping @Sendable (inout Values) -> Void = { _ in }) {
            (self.diagnostics, self.change) = (diagnostics, change)
        }
    }

    private let isUpdate: Bool
    private let key: String
    /// Nil if the key is missing.
    private let json: String?
    private let results: [Policy: Result]

    package var description: String { "\(isUpdate ? "updating" : "reading") \(key): \(json ?? "missing")" }

    /// A row whose result is the careful one under every policy that does not have its own.
    init(
        updating isUpdate: Bool = false, _ key: String, _ json: String?, _ careful: Result, smartCodable: Result? = nil,
        kakaJSON: Result? = nil
    ) {
        (self.isUpdate, self.key, self.json) = (isUpdate, key, json)
        results = [.careful: careful, .smartCodable: smartCodable ?? careful, .kakaJSON: kakaJSON ?? careful]
    }

    /// What is wrong with this row in one kind of model.
    package func faults(in kind: Kind) throws -> [String] {
        var members = isUpdate ? SmartObject() : Values.clean.object ?? SmartObject()
        members[key] = try json.map { try SmartValue(parsing: $0) }
        var expected = Outcome(values: Values(), diagnostics: results[kind.policy]?.diagnostics ?? [])
        if var values = expected.values {
            results[kind.policy]?.change(&values)
            expected.values = values
        }
        let found = isUpdate ? try kind.update(.object(members)) : try kind.read(.object(members))
        var faults: [String] = []
        if found.values != expected.values { faults.append("gave \(found.values.map { "\($0)" } ?? "an error")") }
        if found.diagnostics != expected.diagnostics { faults.append("reported \(found.diagnostics)") }
        if !isUpdate, let (written, values, reread) = try kind.rewrite(.object(members)) {
            // The other two libraries leave nil out, which their models read as the initial value.
            if reread != values, values.limit != nil || kind.policy == .careful {
                faults.append("wrote \(written), which reads back otherwise")
            }
            if values == Values(), written != kind.document(Values.clean) { faults.append("wrote \(written)") }
        }
        return faults.map { "\(kind), \(self): \($0)" }
    }
}
