import Foundation

/// A model that is written as JSON, with its keys in the order of their declaration.
public protocol SmartEncodable: Encodable, SmartMappable {}

extension SmartEncodable {
    /// The model as JSON text.
    ///
    /// - Parameters:
    ///   - useMappedKeys: Whether a mapped property is written under its first key, a dotted one as nested objects.
    ///   - options: Settings for this call.
    ///   - prettyPrint: Whether the text is indented.
    /// - Returns: Nil if the model cannot be written, as when it holds NaN. ``SmartJSONEncoder`` says why.
    public func toJSONString(
        useMappedKeys: Bool = false, options: Set<SmartEncodingOption>? = nil, prettyPrint: Bool = false
    ) -> String? {
        var settings: EncodingSettings = EncodingSettings(useMappedKeys: useMappedKeys, options: options)
        if prettyPrint { settings.layout.insert(.prettyPrinted) }
        return try? EncodingSession(settings).encode(self) { $0.string }
    }

    /// The model as `JSONSerialization` would read its JSON; nil if it cannot be written or is no object.
    public func toDictionary(useMappedKeys: Bool = false, options: Set<SmartEncodingOption>? = nil) -> [String: Any]? {
        native(useMappedKeys, options) as? [String: Any]
    }

    fileprivate func native(_ useMappedKeys: Bool, _ options: Set<SmartEncodingOption>?) -> Any? {
        try? EncodingSession(EncodingSettings(useMappedKeys: useMappedKeys, options: options)).tree(of: self).native {
            // A `Double` is written in its shortest form, so any other long spelling was a `Decimal`.
            $0.longDecimal.map { NSDecimalNumber(decimal: $0) } ?? $0.object
        }
    }
}

extension Array: SmartEncodable where Element: SmartEncodable {
    /// The models as `JSONSerialization` would read their JSON; nil if one cannot be written.
    public func toArray(useMappedKeys: Bool = false, options: Set<SmartEncodingOption>? = nil) -> [Any]? {
        native(useMappedKeys, options) as? [Any]
    }
}
