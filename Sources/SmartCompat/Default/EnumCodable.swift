import SmartCodable

/// An enum that reads an unknown raw value, or null, as its ``defaultCase``, under any decoder.
///
///     enum Plan: Int, EnumCodable {
///         case unknown, free, paid
///         static let defaultCase = Plan.unknown
///     }
///
/// In a model or under `@Default`, null counts as a missing key instead. An enum that is already `Codable` can adopt
/// this in an extension.
public protocol EnumCodable: RawRepresentable, Codable where RawValue: Codable {
    /// The case for anything that is not the raw value of another.
    static var defaultCase: Self { get }
}

extension EnumCodable {
    /// Reads a raw value, or takes ``defaultCase``. Only a strict `SmartJSONDecoder` makes it throw.
    public init(from decoder: any Decoder) throws { self = try Self.caseOrDefault(from: decoder) }

    fileprivate static func caseOrDefault(from decoder: any Decoder) throws -> Self {
        let cursor: Cursor? = ValueDecoder(decoder)?.cursor.tolerant
        let isStrict: Bool = cursor?.context.settings.isStrict == true
        var found: String = ""
        do {
            let raw: RawValue = try (cursor.map { ValueDecoder($0) } ?? decoder.singleValueContainer()).decode(
                RawValue.self)
            if let known = Self(rawValue: raw) ?? cursor.flatMap({ CaseSpellings<Self>().match(at: $0) }) {
                return known
            }
            found = String(describing: raw)
        } catch {
            if isStrict { throw error }
        }
        guard !isStrict else {
            let reason: String = "Unknown \(Self.self) raw value: \(found)"
            throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: reason))
        }
        cursor?.noteUnknownCase(of: Self.self, found: found)
        return defaultCase
    }
}

extension EnumCodable where Self: SmartCaseDefaultable {
    /// Reads a raw value, or takes ``defaultCase``. Without it, the two protocols' initialisers would be ambiguous.
    public init(from decoder: any Decoder) throws { self = try Self.caseOrDefault(from: decoder) }
}
