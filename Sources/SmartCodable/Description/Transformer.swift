/// A transformer of our own that declares a date's format. A value in another format is guessed, as the policy allows.
protocol DateTransforming {
    func date(from value: SmartValue) -> Date?
}

/// A transformer that casts a value to its `JSON` type, and so cannot tell one of another type from none.
protocol ClosureTransforming {}

extension FastTransformer: ClosureTransforming {}

/// A `ValueTransformable` whose types are known only at run time.
package final class Transformer {
    let base: any ValueTransformable
    /// The type that it makes.
    let objectType: Any.Type
    /// The type that it reads and writes.
    let jsonType: Any.Type

    package init<Base: ValueTransformable>(_ base: Base) {
        (self.base, objectType, jsonType) = (base, Base.Object.self, Base.JSON.self)
    }

    /// Whether it deals in decimals, alone or in a collection. A fraction must not reach it by way of `Double`.
    lazy var wantsDecimals: Bool = isDecimal(jsonType) || isDecimal(objectType)

    /// Whether a value is of the type that it reads.
    func takes(_ value: Any) -> Bool {
        func open<Base: ValueTransformable>(_ base: Base) -> Bool { value is Base.JSON }
        return open(base)
    }

    /// What to write for a value; nil if it is to be written in the usual way.
    func json(for value: Any) -> Any? {
        func open<Base: ValueTransformable>(_ base: Base) -> Any? {
            (value as? Base.Object).flatMap(base.transformToJSON).map { $0 }
        }
        return open(base)
    }
}

/// The name of a type, without its module.
package func name(of type: Any.Type) -> String { _typeName(type, qualified: false) }

/// A standard type that holds values of one other type.
protocol Holder {
    static var heldType: Any.Type { get }
}

extension Optional: Holder { static var heldType: Any.Type { Wrapped.self } }
extension Array: Holder { static var heldType: Any.Type { Element.self } }
extension Set: Holder { static var heldType: Any.Type { Element.self } }
extension Dictionary: Holder { static var heldType: Any.Type { Value.self } }

private func isDecimal(_ type: Any.Type) -> Bool {
    // The first cast of a type to a protocol is slow, so the commonest types are spared it.
    let plain: [Any.Type] = [String.self, Int.self, Double.self, Bool.self, Date.self, URL.self, Data.self, Any.self]
    if plain.contains(where: { $0 == type }) { return false }
    return type == Decimal.self || type is NSDecimalNumber.Type
        || (type as? any Holder.Type).map { isDecimal($0.heldType) } == true
}
