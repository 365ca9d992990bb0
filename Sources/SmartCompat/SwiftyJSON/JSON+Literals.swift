import SmartCore

extension JSON: ExpressibleByStringLiteral, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral,
    ExpressibleByBooleanLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    /// What a dictionary literal may hold.
    public typealias Value = Any

    /// A string, which is not parsed.
    public init(stringLiteral value: String) { self.init(tree: .string(value)) }
    /// A string of one character.
    public init(extendedGraphemeClusterLiteral value: String) { self.init(tree: .string(value)) }
    /// A string of one scalar.
    public init(unicodeScalarLiteral value: String) { self.init(tree: .string(value)) }
    /// A whole number.
    public init(integerLiteral value: Int) { self.init(tree: .number(SmartNumber(value))) }
    /// A number.
    public init(floatLiteral value: Double) { self.init(tree: .number(SmartNumber(value))) }
    /// A boolean.
    public init(booleanLiteral value: Bool) { self.init(tree: .bool(value)) }
    /// An array of anything that ``init(_:)`` takes.
    public init(arrayLiteral elements: Any...) { self.init(elements) }
    /// A dictionary in the order written. Of repeated keys the last counts.
    public init(dictionaryLiteral members: (String, Any)...) { self = TreeBuilder.json(members: members) }
}
