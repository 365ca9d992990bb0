import Foundation

/// Describes types, as far as the runtime's own entry points do.
public struct Metadata {
    private static let cache: Locked<[ObjectIdentifier: BaseType]> = Locked([:])

    /// The description of a type, always the same object; nil for `NSObject`.
    public static func type(_ type: Any.Type) -> BaseType? {
        guard type != NSObject.self else { return nil }
        let key: ObjectIdentifier = ObjectIdentifier(type)
        if let known = cache.withLock({ $0[key] }) { return known }
        let made: BaseType = describe(type)
        return cache.withLock { cache in
            if cache[key] == nil { cache[key] = made }
            return cache[key]
        }
    }

    /// The description of a value's dynamic type.
    public static func type(_ obj: Any) -> BaseType? { type(obj as? Any.Type ?? Swift.type(of: obj)) }

    /// The stored properties, less those inherited from Foundation, which on Apple's platforms are not Swift's.
    static func properties(of type: Any.Type) -> [Property]? {
        let properties: [Property] = (TypeLayout.of(type)?.fields ?? [])
            .filter { $0.owner == type || !["Foundation", "FoundationNetworking"].contains(module(of: $0.owner)) }
            .compactMap(Property.init)
        return properties.isEmpty ? nil : properties
    }

    static func module(of type: Any.Type) -> String {
        switch Kind(of: type) {
        case .objCClassWrapper, .foreignClass: return "__C"
        case .class, .struct, .enum, .optional:
            let name: String = String(reflecting: type)
            let marker: String = "(extension in "
            return String(name.dropFirst(name.hasPrefix(marker) ? marker.count : 0).prefix { $0 != "." && $0 != ")" })
        default: return ""
        }
    }

    private static func describe(_ type: Any.Type) -> BaseType {
        switch Kind(of: type) {
        case .class: ClassType(type)
        case .struct: StructType(type)
        case .enum: EnumType(type)
        case .optional: OptionalType(type)
        case .tuple: TupleType(type)
        case .function: FunctionType(type)
        case .existential: ProtocolType(type)
        case .metatype, .existentialMetatype: MetaType(type)
        case .objCClassWrapper: ObjCClassType(type)
        case .foreignClass: ForeignClassType(type)
        default: BaseType(type)
        }
    }
}
