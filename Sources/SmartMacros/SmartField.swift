import Foundation

/// Says how one stored property of a ``SmartModel(keys:dates:unknownKeys:codableSuperclass:)`` type is read and written.
///
/// ```swift
/// @SmartField("page_size", "paging.size", default: 20) let pageSize: Int
/// ```
///
/// - Parameters:
///   - keys: Keys and dotted paths. The first with a usable value is read, and the first of all is written.
///   - default: The value where the JSON has no usable one, for a property without an initial value.
///     Swift checks it without the property's type, so write `Size.medium` and not `.medium`.
///   - dateFormat: The format in which a date is written, and which is tried first on reading.
///   - transformer: Reads and writes the value, whose type then need not be Codable.
///   - asString: Its numbers are written in quotes.
///   - badElements: What becomes of an element of its collections that cannot be read, whatever the call says.
///   - rules: What a value that is read has to satisfy; see `SmartRule`.
///   - access: Whether the property is only read, or only written.
///   - writesNull: Nil is written as null, and not left out.
///   - flat: The value's own keys lie in the enclosing object.
///   - ignored: The property is neither read nor written, and an update keeps it.
///   - description: What the property means, for a schema.
@attached(peer)
public macro SmartField(
    _ keys: String..., default: Any? = nil, dateFormat: SmartDate.DateStrategy? = nil,
    transformer: (any ValueTransformable)? = nil, asString: Bool = false,
    badElements: SmartDecodingOption.BadElementStrategy? = nil, rules: any _SmartAnyRule...,
    access: SmartAccess = .readWrite, writesNull: Bool = false, flat: Bool = false, ignored: Bool = false,
    description: String? = nil
) = #externalMacro(module: "SmartMacrosPlugin", type: "SmartField")

extension _SmartFields {
    /// Puts the arguments of `@SmartField` into the last field. The macro passes them on as they were written, but for
    /// `default:` and `ignored:`, which decide what code it writes, and `rules:`, which need the property's type.
    public func options(
        _ keys: String..., dateFormat: SmartDate.DateStrategy? = nil, transformer: (any ValueTransformable)? = nil,
        asString: Bool = false,
        badElements: SmartDecodingOption.BadElementStrategy? = nil, access: SmartAccess = .readWrite,
        writesNull: Bool = false, flat: Bool = false, description: String? = nil
    ) {
        editLastField { field in
            if !keys.isEmpty { (field.keys, field.ownsKey) = (keys, true) }
            if let transformer { field.transformer = Transformer(transformer) }
            (field.formats.dates, field.formats.writesNumbersAsStrings, field.formats.badElements) = (
                dateFormat, asString, badElements
            )
            (field.access, field.writesNull, field.isFlat, field.summary) = (access, writesNull, flat, description)
        }
    }
}
