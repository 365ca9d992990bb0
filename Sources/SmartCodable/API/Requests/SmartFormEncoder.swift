import Foundation

/// Writes a value as a query string or a form body (`application/x-www-form-urlencoded`), as in `a[b][0]=c`.
///
/// A form has only text. Null, an empty list and an empty object are all written as empty text.
public struct SmartFormEncoder: Sendable {
    private static let unreserved: CharacterSet = CharacterSet(
        charactersIn: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")

    /// The strategies, as for JSON. A form goes to a server, so mapped keys are used unless these say otherwise.
    public var settings: SmartEncodingSettings

    /// An encoder with these settings.
    public init(settings: SmartEncodingSettings = SmartEncodingSettings(useMappedKeys: true)) {
        self.settings = settings
    }

    /// The form of a value that is written as an object.
    /// - Throws: `EncodingError` for any other value, and for a key that a form would read as something else: an empty
    ///   one inside brackets, or an outermost one that has brackets of its own.
    public func encode(_ value: some Encodable) throws -> String {
        guard let members = try SmartValue(encoding: value, settings: settings).object else {
            throw refusal(of: value, at: [], "Only a value that is written as an object can be a form.")
        }
        var pairs: [String] = []
        for (key, member) in members { try add(member, at: [key], to: &pairs) }
        return pairs.joined(separator: "&")
    }

    private func add(_ value: SmartValue, at keys: [String], to pairs: inout [String]) throws {
        guard keys.count <= FormParser.deepest else {
            throw refusal(of: value, at: keys, "A form may have \(FormParser.deepest) levels.")
        }
        guard keys.count == 1 ? !keys[0].utf8.contains(.openBracket) : keys.last != "" else {
            throw refusal(of: value, at: keys, "A form would read this key as nesting.")
        }
        let inner: [(key: String, value: SmartValue)] =
            value.object.map(Array.init) ?? (value.array ?? []).enumerated().map { (String($0), $1) }
        for (key, member) in inner { try add(member, at: keys + [key], to: &pairs) }
        guard inner.isEmpty else { return }
        let text: String = value.isNull || value.isContainer ? "" : value.string ?? value.description
        pairs.append(escaped(keys[0]) + keys.dropFirst().map { "[\(escaped($0))]" }.joined() + "=" + escaped(text))
    }

    private func escaped(_ text: String) -> String {
        text.addingPercentEncoding(withAllowedCharacters: Self.unreserved) ?? ""
    }

    private func refusal(of value: Any, at keys: [String], _ reason: String) -> EncodingError {
        .invalidValue(value, .init(codingPath: keys.map { PathKey(stringValue: $0) }, debugDescription: reason))
    }
}
