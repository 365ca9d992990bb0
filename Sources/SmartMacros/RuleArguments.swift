import SmartCodable

// The compiler checks an attribute without the type of its property, so there any rule is let through. The macro's code
// has that type, and checks the same text again as a `SmartRule`. None of this is for direct use.

/// What `rules:` takes.
public protocol _SmartAnyRule {}

extension SmartRule: _SmartAnyRule {}

/// A rule as it stands in an attribute.
public struct _SmartWrittenRule: _SmartAnyRule {}

extension _SmartAnyRule where Self == _SmartWrittenRule {
    /// The number or date lies in a range.
    public static func range(_ range: some RangeExpression) -> Self { Self() }
    /// The value is this very one.
    public static func equal(to constant: some Equatable) -> Self { Self() }
    /// The number or date is greater than a bound.
    public static func greaterThan(_ bound: some Comparable) -> Self { Self() }
    /// The collection has so many elements, or the text so many Unicode scalars.
    public static func length(_ range: some RangeExpression<Int>) -> Self { Self() }
    /// The text holds a match of a regular expression.
    public static func pattern(_ expression: String) -> Self { Self() }
    /// A test of text.
    public static func custom(_ message: String, _ holds: (String) -> Bool) -> Self { Self() }
    /// A test of a whole number.
    @_disfavoredOverload public static func custom(_ message: String, _ holds: (Int) -> Bool) -> Self { Self() }
    /// A test of any type, which the closure may have to name.
    @_disfavoredOverload
    public static func custom<Value>(_ message: String, _ holds: (Value) -> Bool) -> Self { Self() }
}

extension _SmartFields {
    /// Gives the last field its rules.
    @_disfavoredOverload public func rules<Value>(of property: _SmartType<Value>, _ rules: SmartRule<Value>...) {
        editLastField { $0.rules = rules.map(\.rule) }
    }

    /// Gives an optional field the rules for the value that is there.
    public func rules<Value>(of property: _SmartType<Value?>, _ rules: SmartRule<Value>...) {
        editLastField { $0.rules = rules.map(\.rule) }
    }

    /// The same for a field that tells null from a missing key.
    public func rules<Value>(of property: _SmartType<SmartNullable<Value>>, _ rules: SmartRule<Value>...) {
        editLastField { $0.rules = rules.map(\.rule) }
    }
}
