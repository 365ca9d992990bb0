// There is no nil literal: it would turn `value["key"] == nil` into a test for JSON's null.
extension SmartValue: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral,
    ExpressibleByStringLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    /// A boolean.
    public init(booleanLiteral value: Bool) { self = .bool(value) }
    /// A whole number.
    public init(integerLiteral value: Int64) { self = .number(SmartNumber(value)) }
    /// A number.
    public init(floatLiteral value: Double) { self = .number(SmartNumber(value)) }
    /// A string.
    public init(stringLiteral value: String) { self = .string(value) }
    /// An array.
    public init(arrayLiteral elements: SmartValue...) { self = .array(elements) }
    /// An object, in the order written.
    public init(dictionaryLiteral members: (String, SmartValue)...) { self = .object(SmartObject(members)) }
}
