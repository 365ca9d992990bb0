/// `@RawCodable`: Codable through the raw value, with the standard library alone.
struct RawCodableExpansion {
    private let name: String

    init(_ scanner: DeclarationScanner, request: MacroRequest) throws(MacroError) {
        let type: Declaration = try scanner.declaration()
        let name: Token = try type.name(
            ofKind: "enum", orFail: "@RawCodable applies only to an enum with raw values; adopt Codable instead")
        let members: [Declaration] = try scanner.members(of: type)
        let hasOwnRawValue: Bool = members.contains { $0.properties.contains { $0.name.name == "rawValue" } }
        let mayHaveRawValue: Bool = hasOwnRawValue || type.superclassOrRawType != nil
        guard mayHaveRawValue, !request.missingConformances.contains("RawRepresentable") else {
            throw MacroError(
                "@RawCodable needs a raw type, as in 'enum \(name.text): String'; for associated values use @SmartUnion",
                at: name.offset)
        }
        try CodingDirections.both.checkNotWrittenByHand(in: members, macro: .rawCodable)
        self.name = name.name
    }

    var members: [String] {
        let message: String = stringLiteral("Unknown \(name) raw value: ").droppingBytes(first: 0, last: 1)
        return [
            """
            public init(from decoder: any Swift.Decoder) throws {
                let container = try decoder.singleValueContainer()
                let rawValue = try container.decode(Self.RawValue.self)
                guard let value = Self(rawValue: rawValue) else {
                    throw Swift.DecodingError.dataCorruptedError(
                        in: container, debugDescription: \(message)\\(rawValue)")
                }
                self = value
            }
            public func encode(to encoder: any Swift.Encoder) throws {
                var container = encoder.singleValueContainer()
                try container.encode(self.rawValue)
            }
            """
        ]
    }
}
