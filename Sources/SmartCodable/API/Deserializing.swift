import Foundation

extension _SmartModelKind where Self: Decodable {
    /// Reads a model from JSON.
    ///
    /// - Parameters:
    ///   - data: The JSON, in UTF-8, UTF-16 or UTF-32.
    ///   - designatedPath: Keys joined by dots that lead to the model. A string at their end is read as JSON.
    ///   - options: Single choices for this call, which win over `settings`.
    ///   - settings: Every choice of this call.
    /// - Returns: Nil if the input is nil or not JSON, or holds no such model. ``SmartJSONDecoder`` says why.
    public static func deserialize(
        from data: Data?, designatedPath: String? = nil, options: Set<SmartDecodingOption>? = nil,
        settings: SmartDecodingSettings? = nil
    ) -> Self? {
        data.flatMap { deserialize(.data($0), designatedPath, options, settings) }
    }

    /// Reads a model from JSON text; nil if the text is nil or not JSON, or holds no such model.
    public static func deserialize(
        from json: String?, designatedPath: String? = nil, options: Set<SmartDecodingOption>? = nil,
        settings: SmartDecodingSettings? = nil
    ) -> Self? {
        json.flatMap { deserialize(.text($0), designatedPath, options, settings) }
    }

    /// Reads a model from a dictionary. Dates, data, URLs and UUIDs are taken as they are; models count as absent.
    public static func deserialize(
        from dict: [String: Any]?, designatedPath: String? = nil, options: Set<SmartDecodingOption>? = nil,
        settings: SmartDecodingSettings? = nil
    ) -> Self? {
        dict.flatMap { deserialize(.native($0), designatedPath, options, settings) }
    }

    /// Reads a model from a property list, whose dates and data are taken as they are; nil if it holds no such model.
    public static func deserializePlist(
        from data: Data?, designatedPath: String? = nil, options: Set<SmartDecodingOption>? = nil,
        settings: SmartDecodingSettings? = nil
    ) -> Self? {
        data.flatMap { deserialize(.propertyList($0), designatedPath, options, settings) }
    }

    fileprivate static func deserialize(
        _ input: DecodingInput, _ path: String?, _ options: Set<SmartDecodingOption>?,
        _ settings: consuming SmartDecodingSettings?
    ) -> Self? {
        guard settings != nil || options != nil else {
            return try? DecodingContext.lend(for: 0, of: nil, settings: SmartDecodingSettings()) {
                try $0.decode(Self.self, from: input, at: path)
            }
        }
        var settings: SmartDecodingSettings = settings ?? SmartDecodingSettings()
        if let options { settings.apply(options) }
        return try? DecodingContext(settings).decode(Self.self, from: input, at: path)
    }
}

extension Array: SmartDecodable where Element: SmartDecodable {}

extension Array where Element: _SmartModelKind & Decodable {
    /// Reads models from an array. Elements that are not models are dropped.
    public static func deserialize(
        from array: [Any]?, designatedPath: String? = nil, options: Set<SmartDecodingOption>? = nil,
        settings: SmartDecodingSettings? = nil
    ) -> Self? {
        array.flatMap { deserialize(.native($0), designatedPath, options, settings) }
    }
}
