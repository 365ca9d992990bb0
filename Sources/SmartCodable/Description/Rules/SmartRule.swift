/// A condition on the value of a property, for `@SmartField(rules:)`.
///
/// Under `decode`, a value that breaks it is a bad value like any other. `validate` lists it as a problem. An initial
/// value is not checked, nor is nil.
public struct SmartRule<Value> {
    package let rule: Rule

    /// - Parameters:
    ///   - message: What the value has to be, as a sentence.
    ///   - limits: The same for a schema, as far as that can say it.
    ///   - holds: The test.
    private init(_ message: String, _ limits: [Rule.Limit] = [], _ holds: @escaping (Value, inout Int) -> Bool) {
        // Only nil is of another type than `Value`. An optional that has a value is laid out as that value.
        rule = Rule(
            message: message, limits: limits,
            holds: { value, allowance in (value as? Value).map { holds($0, &allowance) } ?? true },
            holdsAt: { holds($0.assumingMemoryBound(to: Value.self).pointee, &$1) }, types: (Value.self, Value?.self))
    }

    /// A test of your own. The message says what is wanted, and should quote nothing.
    ///
    /// In the attribute, name the closure's parameter type unless it is a `String` or an `Int`.
    public static func custom(_ message: String, _ holds: @escaping (Value) -> Bool) -> SmartRule {
        SmartRule(message) { value, _ in holds(value) }
    }
}

extension SmartRule where Value: Equatable & Encodable {
    /// The value is this very one, as for a member that only says what kind of object it stands in.
    public static func equal(to constant: Value) -> SmartRule {
        let json: SmartValue? = constant is Date ? nil : try? SmartValue(encoding: constant)
        return SmartRule("Must be \(json?.description ?? "\(constant)")", json.map { [.constant($0)] } ?? []) {
            value, _ in value == constant
        }
    }
}

extension SmartRule where Value: Comparable {
    /// The number or date lies in a range, which may be open at either end.
    public static func range(_ range: some RangeExpression<Value>) -> SmartRule {
        let bounds: [(relation: Rule.Relation, value: Value)] = Rule.bounds(of: range)
        return SmartRule("Must be \(Rule.words(for: bounds))", bounds.map { Rule.limit($0, $1) }) { value, _ in
            range.contains(value)
        }
    }

    /// The number or date is greater than a bound, which no range of Swift can say.
    public static func greaterThan(_ bound: Value) -> SmartRule {
        SmartRule("Must be \(Rule.words(for: [(.above, bound)]))", [Rule.limit(.above, bound)]) { value, _ in
            value > bound
        }
    }
}

extension SmartRule where Value: Collection {
    /// The collection has so many elements, or the text so many Unicode scalars, as JSON Schema counts them.
    public static func length(_ range: some RangeExpression<Int>) -> SmartRule {
        let bounds: [(relation: Rule.Relation, value: Int)] = Rule.bounds(of: range).map { relation, bound in
            relation == .below ? (.atMost, bound &- 1) : (relation, bound)
        }
        return SmartRule("The length must be \(Rule.words(for: bounds))", bounds.map { .length($0, $1) }) { value, _ in
            guard Value.self == String.self else { return range.contains(value.count) }
            // The type has just been checked. Each scalar has one byte that continues no other.
            let text: String = withUnsafePointer(to: value) {
                UnsafeRawPointer($0).assumingMemoryBound(to: String.self).pointee
            }
            return range.contains(text.withBytes { $0.reduce(0) { $0 &+ (UTF8.isContinuation($1) ? 0 : 1) } })
        }
    }
}

extension SmartRule where Value == String {
    /// The text holds a match of a regular expression. Write `^` and `$` to match all of it.
    ///
    /// As in JSON Schema, `$` is the very end, and `\d` and `\w` are ASCII. Time is bounded: a match that takes more than
    /// 100 steps for each character, after a reserve of ten million for the whole call, counts as none.
    public static func pattern(_ expression: String) -> SmartRule {
        guard let pattern = Pattern(expression) else {
            return SmartRule("Cannot be checked, since \(expression) is no regular expression") { _, _ in false }
        }
        return SmartRule("Must match \(expression)", [.pattern(expression)], pattern.isFound)
    }
}
