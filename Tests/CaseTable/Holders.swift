import SmartCompat
import SmartMacros

/// A model with one optional property of any type, so that a value which is refused shows as nil.
protocol Holding: Codable {
    associatedtype Value
    var value: Value? { get }
}

enum Holders<Value: Codable> {
    static var all: [(policy: Policy, type: any Holding.Type)] {
        [
            (.careful, StructHolder<Value>.self), (.careful, ClassHolder<Value>.self),
            (.careful, SubclassHolder<Value>.self),
            (.careful, UnionHolder<Value>.self), (.careful, HolderOfPlain<Value>.self),
            (.smartCodable, XHolder<Value>.self),
            (.smartCodable, DeclaredXHolder<Value>.self), (.smartCodable, XClassHolder<Value>.self),
            (.kakaJSON, ConvertibleHolder<Value>.self),
        ]
    }
}

@SmartModel struct StructHolder<Value: Codable>: Holding { var value: Value? }
@SmartModel final class ClassHolder<Value: Codable>: Holding { var value: Value? }
@SmartModel class HolderBase {}
@SmartModel final class SubclassHolder<Value: Codable>: HolderBase, Holding { var value: Value? }
@SmartUnion(tag: "t") enum UnionHolder<Value: Codable>: Holding {
    case held(value: Value?)

    var value: Value? { if case .held(let value) = self { value } else { nil } }
}
struct PlainHolder<Value: Codable>: Codable { var value: Value? }
@SmartModel struct HolderOfPlain<Value: Codable>: Holding {
    @SmartField(flat: true) var plain: PlainHolder<Value>
    var value: Value? { plain.value }
}
struct XHolder<Value: Codable>: SmartCodableX, Holding { var value: Value? }
@SmartModel struct DeclaredXHolder<Value: Codable>: SmartCodableX, Holding { var value: Value? }
final class XClassHolder<Value: Codable>: SmartCodableX, Holding { var value: Value? }

struct ConvertibleHolder<Value>: Holding {
    private struct Inner: Convertible { var value: Value? }
    private var inner: SmartConvertible<Inner>

    var value: Value? { inner.wrappedValue.value }
    init(from decoder: any Decoder) throws {
        inner = try decoder.singleValueContainer().decode(SmartConvertible<Inner>.self)
    }
    func encode(to encoder: any Encoder) throws { try inner.encode(to: encoder) }
}
