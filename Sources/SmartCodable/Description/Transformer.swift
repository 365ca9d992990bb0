/// A transformer of our own that works on JSON values, so that it can follow the call's policy and tell of a guess.
protocol ConvertingTransformer {
    func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<Any>
}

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
private protocol Holder {
    static var heldType: Any.Type { get }
}

extension Optional: Holder { fileprivate static var heldType: Any.Type { Wrapped.self } }
extension Array: Holder { fileprivate static var heldType: Any.Type { Element.self } }
extension Set: Holder { fileprivate static var heldType: Any.Type { Element.self } }
extension Dictionary: Holder { fileprivate static var heldType: Any.Type { Value.self } }

private func isDecimal(_ type: Any.Type) -> Bool {
    type == Decimal.self || type is NSDecimalNumber.Type
        || (type as? any Holder.Type).map { isDecimal($0.heldType) } == true
}
