/// The description of a type. It never changes, so any thread may read it.
public class BaseType: CustomStringConvertible, @unchecked Sendable {
    /// The name without its module.
    public let name: String
    /// The type itself.
    public let type: Any.Type
    /// The sort of type.
    public let kind: Kind
    /// The module that declares it; empty for tuples, functions and the like.
    public let module: String

    init(_ type: Any.Type) {
        (name, self.type, kind, module) = (String(describing: type), type, Kind(of: type), Metadata.module(of: type))
    }

    /// Whether the module is `Swift`, `__C` or none.
    public var isSystemModule: Bool { module == "Swift" || module == "__C" || module.isEmpty }

    /// The name, kind and module on one line.
    public var description: String { "\(name) { kind = \(kind), module = \(module) }" }
}

/// A struct or class.
public class ModelType: BaseType, @unchecked Sendable {
    /// The stored properties, inherited ones first; nil if there are none.
    public let properties: [Property]?

    override init(_ type: Any.Type) {
        properties = Metadata.properties(of: type)
        super.init(type)
    }
}

/// A struct.
public final class StructType: ModelType, @unchecked Sendable {}

/// A Swift class.
public final class ClassType: ModelType, @unchecked Sendable {
    /// The superclass; nil if there is none, or it is `NSObject` or another class of Objective-C.
    public var `super`: ClassType? { Runtime.superclass(of: type).flatMap { Metadata.type($0) as? ClassType } }
}

/// An enum.
public class EnumType: BaseType, @unchecked Sendable {}

/// An optional.
public final class OptionalType: EnumType, @unchecked Sendable {
    /// The type that it wraps.
    public var wrapType: Any.Type { (type as? any AnyOptional.Type)?.wrappedType ?? type }
}

/// A tuple.
public final class TupleType: BaseType, @unchecked Sendable {
    // swift-format-ignore: NeverUseImplicitlyUnwrappedOptionals
    /// The elements. One without a label has an empty name.
    public var properties: [Property]! { Metadata.properties(of: type) ?? [] }
}

/// A function.
public final class FunctionType: BaseType, @unchecked Sendable {}

/// A protocol as a type, or `Any`.
public final class ProtocolType: BaseType, @unchecked Sendable {}

/// The type of a type.
public final class MetaType: BaseType, @unchecked Sendable {}

/// A class of Objective-C.
public final class ObjCClassType: BaseType, @unchecked Sendable {}

/// A class of Core Foundation.
public final class ForeignClassType: BaseType, @unchecked Sendable {}
