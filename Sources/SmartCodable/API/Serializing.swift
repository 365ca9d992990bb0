import Foundation

extension _SmartModelKind where Self: Encodable {
    /// The model as JSON text.
    ///
    /// - Parameters:
    ///   - useMappedKeys: Whether a mapped property is written under its first key, a dotted one as nested objects.
    ///   - options: Single choices for this call, which win over `settings`.
    ///   - prettyPrint: Whether the text is indented.
    ///   - settings: Every choice of this call.
    /// - Returns: Nil if the model cannot be written, as when it holds NaN. ``SmartJSONEncoder`` says why.
    public func toJSONString(
        useMappedKeys: Bool = false, options: Set<SmartEncodingOption>? = nil, prettyPrint: Bool = false,
        settings: SmartEncodingSettings? = nil
    ) -> String? {
        guard useMappedKeys || prettyPrint || options != nil || settings != nil else {
            return try? EncodingContext.lend(for: 0, of: nil, settings: SmartEncodingSettings()) {
                try $0.encode(self).text { $0.string }
            }
        }
        var settings: SmartEncodingSettings = SmartEncodingSettings(settings, useMappedKeys, options)
        if prettyPrint { settings.outputFormatting.insert(.prettyPrinted) }
        return try? EncodingContext(settings).encode(self).text { $0.string }
    }

    /// The model as `JSONSerialization` would read its JSON; nil if it cannot be written or is no object.
    public func toDictionary(
        useMappedKeys: Bool = false, options: Set<SmartEncodingOption>? = nil, settings: SmartEncodingSettings? = nil
    ) -> [String: Any]? {
        nativeObject(SmartEncodingSettings(settings, useMappedKeys, options)) as? [String: Any]
    }

    fileprivate func nativeObject(_ settings: SmartEncodingSettings) -> Any? {
        try? EncodingContext(settings).encode(self).native {
            // A `Double` is written in its shortest form, so any other long spelling was a `Decimal`.
            $0.longDecimal.map { NSDecimalNumber(decimal: $0) }
        }
    }
}

extension Array: SmartEncodable where Element: SmartEncodable {}

extension Array where Element: _SmartModelKind & Encodable {
    /// The models as `JSONSerialization` would read their JSON; nil if one cannot be written.
    public func toArray(
        useMappedKeys: Bool = false, options: Set<SmartEncodingOption>? = nil, settings: SmartEncodingSettings? = nil
    ) -> [Any]? {
        nativeObject(SmartEncodingSettings(settings, useMappedKeys, options)) as? [Any]
    }
}

extension SmartEncodingSettings {
    fileprivate init(_ base: SmartEncodingSettings?, _ useMappedKeys: Bool, _ options: Set<SmartEncodingOption>?) {
        self = base ?? SmartEncodingSettings()
        if useMappedKeys { self.useMappedKeys = true }
        if let options { apply(options) }
    }
}
