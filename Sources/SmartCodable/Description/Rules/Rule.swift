/// A `SmartRule` whose type is known only at run time.
package struct Rule {
    enum Relation: String {
        case atLeast = "at least"
        case above = "greater than"
        case atMost = "at most"
        case below = "less than"
    }

    /// What a schema can say of a rule.
    enum Limit {
        /// The bound is nil if it is no finite number, as a date is not.
        case value(Relation, SmartNumber?)
        case length(Relation, Int)
        case pattern(String)
        case constant(SmartValue)
    }

    let message: String
    let limits: [Limit]
    /// Whether a value passes. A pattern draws on the allowance, which the whole call shares.
    let holds: (Any, _ allowance: inout Int) -> Bool
    /// The same without a cast, for the address of a value that is not nil and has one of these types.
    let holdsAt: (UnsafeRawPointer, _ allowance: inout Int) -> Bool
    let types: (plain: Any.Type, optional: Any.Type)

    static func bounds<Bound>(of range: some RangeExpression<Bound>) -> [(relation: Relation, value: Bound)] {
        switch range {
        case let range as ClosedRange<Bound>: [(.atLeast, range.lowerBound), (.atMost, range.upperBound)]
        case let range as Range<Bound>: [(.atLeast, range.lowerBound), (.below, range.upperBound)]
        case let range as PartialRangeFrom<Bound>: [(.atLeast, range.lowerBound)]
        case let range as PartialRangeThrough<Bound>: [(.atMost, range.upperBound)]
        case let range as PartialRangeUpTo<Bound>: [(.below, range.upperBound)]
        default: []
        }
    }

    static func limit<Bound>(_ relation: Relation, _ bound: Bound) -> Limit {
        .value(relation, bound is any Numeric ? SmartNumber("\(bound)").flatMap { $0.isFinite ? $0 : nil } : nil)
    }

    static func words<Bound>(for bounds: [(relation: Relation, value: Bound)]) -> String {
        let parts: [String] = bounds.map { relation, bound in
            "\(relation.rawValue) \((bound as? Date)?.iso8601(keepingFraction: true) ?? "\(bound)")"
        }
        return parts.isEmpty ? "in its range" : parts.joined(separator: " and ")
    }
}
