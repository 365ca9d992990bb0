extension SchemaWriter {
    /// A schema with a rule: in keywords if the dialect has them all, and otherwise in words.
    func adding(_ rule: Rule, to schema: SmartObject) -> SmartObject {
        let keywords: [(name: String, value: SmartValue)] = rule.limits.compactMap { keyword(for: $0, in: schema) }
        guard !keywords.isEmpty, keywords.count == rule.limits.count, keywords.allSatisfy({ dialect.knows($0.name) }),
            dialect.knows("allOf") || !keywords.contains(where: { $0.name == "pattern" && schema[$0.name] != nil })
        else { return described(schema, as: rule.message.hasSuffix(".") ? rule.message : rule.message + ".") }
        var schema: SmartObject = schema
        for (name, value) in keywords {
            if let old = schema[name]?.number?.double, let new = value.number?.double {
                let isLowerBound: Bool = name.hasPrefix("min") || name.hasSuffix("Minimum")
                if isLowerBound == (new > old) { schema[name] = value }
            } else if schema[name] == nil {
                schema[name] = value
            } else {
                schema["allOf"] = .array((schema["allOf"]?.array ?? []) + [.object(SmartObject([(name, value)]))])
            }
        }
        return schema
    }

    /// Nil if the value is not written as what the limit is about, as a number in quotes is not.
    private func keyword(for limit: Rule.Limit, in schema: SmartObject) -> (name: String, value: SmartValue)? {
        let type: String = schema["type"]?.string ?? ""
        switch limit {
        case .value(let relation, let bound):
            let names: [Rule.Relation: String] = [
                .atLeast: "minimum", .above: "exclusiveMinimum", .atMost: "maximum", .below: "exclusiveMaximum",
            ]
            guard let bound, let name = names[relation], type == "integer" || type == "number" else { return nil }
            return (name, .number(bound))
        case .length(let relation, let count):
            let units: [String: String] = ["string": "Length", "array": "Items", "object": "Properties"]
            guard let unit = units[type], schema["contentEncoding"] == nil, count >= 0 else { return nil }
            return ((relation == .atLeast ? "min" : "max") + unit, .number(SmartNumber(count)))
        case .constant(let value):
            return (value.string != nil) == (type == "string") && schema["enum"] == nil && !value.isContainer
                && value.bool == nil ? ("enum", [value]) : nil
        case .pattern(let expression):
            let looksAround: Bool = expression.range(of: #"\(\?[=!<]|\\[bB1-9]"#, options: .regularExpression) != nil
            return type == "string" && (dialect.hasLookaround || !looksAround) ? ("pattern", .string(expression)) : nil
        }
    }

    /// The schema of an object, or of a choice of objects, with no room for other members.
    func closed(_ schema: SmartObject) -> SmartObject {
        var schema: SmartObject = schema
        if let branches = schema["anyOf"]?.array {
            schema["anyOf"] = .array(branches.map { .object(closed($0.object ?? SmartObject())) })
        } else {
            schema["additionalProperties"] = false
        }
        return schema
    }
}
