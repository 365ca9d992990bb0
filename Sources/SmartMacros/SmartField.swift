import Foundation

/// Says how one stored property of a ``SmartModel(keys:codableSuperclass:)`` type is read and written.
///
/// ```swift
/// @SmartField("page_size", "paging.size", default: 20) let pageSize: Int
/// ```
///
/// - Parameters:
///   - keys: Keys and dotted paths. The first with a usable value is read, and the first of all is written.
///   - default: The value where the JSON has no usable one, for a property without an initial value. Name the
///     type of a member, as in `Size.medium`, since the compiler checks this argument without the property's.
///   - dateFormat: The format in which a date is written, and which is tried first on reading.
///   - transformer: Reads and writes the value, whose type then need not be Codable.
///   - flat: The value's own keys lie in the enclosing object.
///   - ignored: The property is neither read nor written, and an update keeps it.
///   - description: What the property means, for a schema.
@attached(peer)
public macro SmartField(
    _ keys: String..., default: Any? = nil, dateFormat: SmartDate.DateStrategy? = nil,
    transformer: (any ValueTransformable)? = nil, flat: Bool = false, ignored: Bool = false, description: String? = nil
) = #externalMacro(module: "SmartMacrosPlugin", type: "SmartField")

extension _SmartFields {
    /// Puts the arguments of `@SmartField` into the last field. The macro passes them on as they were written, but for
    /// `default:` and `ignored:`, which decide what code it writes.
    public func options(
        _ keys: String..., dateFormat: SmartDate.DateStrategy? = nil, transformer: (any ValueTransformable)? = nil,
        flat: Bool = false, description: String? = nil
    ) {
        editLastField { field in
            if !keys.isEmpty { (field.keys, field.ownsKey) = (keys, true) }
            if let dateFormat { field.transformer = Transformer(SmartDateTransformer(strategy: dateFormat)) }
            if let transformer { field.transformer = Transformer(transformer) }
            (field.isFlat, field.summary) = (flat, description)
        }
    }
}
