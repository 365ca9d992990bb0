/// A stored property, as the hooks of `Convertible` are told of it.
public final class Property: CustomStringConvertible, Sendable {
    /// The name of the storage: a wrapped property `x` is `_x`.
    public let name: String
    /// The declared type.
    public let type: Any.Type
    /// The declared type without any `Optional` around it.
    public let dataType: Any.Type
    /// Whether it was declared with `var`.
    public let isVar: Bool
    /// Bytes from the start of the value or object.
    public let offset: Int
    /// The type that declares it.
    public let ownerType: Any.Type
    /// Whether the storage holds a value of `type` just as generic code would, so that it can be read and written.
    let isAccessible: Bool

    init?(_ field: StoredField) {
        guard let offset = field.offset else { return nil }
        var dataType: Any.Type = field.type
        while let optional = dataType as? any AnyOptional.Type { dataType = optional.wrappedType }
        (name, type, isVar, ownerType) = (field.name, field.type, field.isVar, field.owner)
        (self.dataType, self.offset) = (dataType, offset)
        isAccessible = field.isStrong && Property.hasGenericForm(dataType)
    }

    /// A closure is stored with a calling convention of its own, and a metatype may take no room at all.
    private static func hasGenericForm(_ type: Any.Type) -> Bool {
        switch Kind(of: type) {
        case .class, .struct, .enum, .foreignClass, .objCClassWrapper, .existential, .existentialMetatype: true
        case .tuple: !["->", ".Type", ".Protocol"].contains { String(describing: type).contains($0) }
        default: false
        }
    }

    /// The property on one line, such as `age { type = Int, isVar = true, offset = 0, ownerType = Owl }`.
    public var description: String {
        "\(name) { type = \(type), isVar = \(isVar), offset = \(offset), ownerType = \(ownerType) }"
    }
}
