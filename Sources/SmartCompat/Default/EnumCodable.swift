import SmartCodable

/// An enum that reads an unknown raw value, or null, as its ``defaultCase``, under any decoder.
///
///     enum Plan: Int, EnumCodable {
///         case unknown, free, paid
///         static let defaultCase = Plan.unknown
///     }
public protocol EnumCodable: RawRepresentable, Codable where RawValue: Codable {
    /// The case for anything that is not the raw value of another.
    static var defaultCase: Self { get }
}

extension EnumCodable {
    /// Reads a raw value, or takes ``defaultCase``. Only a strict `SmartJSONDecoder` makes it throw.
    public init(from decoder: any Decoder) throws { self = try Self.caseOrDefault(from: decoder) }

    fileprivate static func caseOrDefault(from decoder: any Decoder) throws -> Self {
        var found: String = ""
        do {
            let raw: RawValue = try decodeTolerantly(RawValue.self, from: decoder)
            if let known = Self(rawValue: raw) { return known }
            found = String(describing: raw)
        } catch {
            if isStrict(decoder) { throw error }
        }
        guard !isStrict(decoder) else {
            let reason: String = "Unknown \(Self.self) raw value: \(found)"
            throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: reason))
        }
        reportUnknownCase(in: decoder, of: Self.self, found: found)
        return defaultCase
    }
}

extension EnumCodable where Self: SmartCaseDefaultable {
    /// Reads a raw value, or takes ``defaultCase``. Without it, the two protocols' initialisers would be ambiguous.
    public init(from decoder: any Decoder) throws { self = try Self.caseOrDefault(from: decoder) }
}
