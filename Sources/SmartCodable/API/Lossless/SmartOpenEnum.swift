/// An enum's case, or a raw value that this version of the app has no case for and can still send back.
///
///     switch order.status {
///     case .known(.shipped): …
///     case .known: …
///     case .unknown(let text): …
///     }
///
/// It is written as it was read, under Foundation's coders too. An unknown value is a note in the report.
public enum SmartOpenEnum<Case: RawRepresentable>: RawRepresentable {
    /// One of the enum's cases.
    case known(Case)
    /// Any other raw value.
    case unknown(Case.RawValue)

    /// The case with exactly this raw value, or else the raw value itself.
    public init(rawValue: Case.RawValue) { self = Case(rawValue: rawValue).map(Self.known) ?? .unknown(rawValue) }

    /// What is written.
    public var rawValue: Case.RawValue {
        switch self {
        case .known(let value): value.rawValue
        case .unknown(let rawValue): rawValue
        }
    }

    /// The case, if it is known.
    public var value: Case? { if case .known(let value) = self { value } else { nil } }
}

extension SmartOpenEnum: Sendable where Case: Sendable, Case.RawValue: Sendable {}
// The standard library compares, hashes and codes a `RawRepresentable` type by its raw value.
extension SmartOpenEnum: Equatable where Case.RawValue: Equatable {}
extension SmartOpenEnum: Hashable where Case.RawValue: Hashable {}

extension SmartOpenEnum: Decodable where Case.RawValue: Decodable {
    /// Reads any raw value.
    public init(from decoder: any Decoder) throws {
        self.init(rawValue: try decoder.singleValueContainer().decode(Case.RawValue.self))
    }
}

extension SmartOpenEnum: Encodable where Case.RawValue: Encodable {
    /// Writes the raw value.
    public func encode(to encoder: any Encoder) throws {
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        try container.encode(rawValue)
    }
}

extension SmartOpenEnum: CodecSource {
    package static func makeCodec(in catalog: Catalog) -> AnyCodec { OpenEnumCodec<Case>(catalog.codec()) }
}

private final class OpenEnumCodec<Case: RawRepresentable>: Codec<SmartOpenEnum<Case>> {
    private let raw: Codec<Case.RawValue>

    init(_ raw: Codec<Case.RawValue>) {
        self.raw = raw
        super.init(shownType: Case.self, traits: raw.traits.intersection([.scalar, .ownForm]))
    }

    override func shape(at output: Output) -> Shape {
        guard let cases = listedCases(of: Case.self) else { return raw.shape(at: output) }
        let known: String = cases.map { "\($0.rawValue)" }.joined(separator: ", ")
        return .explained(raw.shape(at: output), "Known values: \(known).")
    }

    override func read(at cursor: Cursor) throws(ReadFailure) -> SmartOpenEnum<Case> {
        try cursor.waitForEnd()
        let value: SmartOpenEnum<Case> = SmartOpenEnum(rawValue: try raw.read(at: cursor))
        if case .unknown = value { cursor.note(.unknownCase, expected: Case.self, action: .keptAsSent, isNote: true) }
        return value
    }

    override func write(_ value: SmartOpenEnum<Case>, to output: Output) throws {
        try raw.write(value.rawValue, to: output)
    }
}
