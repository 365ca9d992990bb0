import Foundation

/// One of this module's wrappers, which also has to work under other coders.
protocol ManagedWrapper: FieldWrapper, SmartPropertyCoding, Omissible {
    static var isRequired: Bool { get }
    static var isIgnored: Bool { get }
    /// Whether the value is not coded as its type would code itself.
    static var hasOwnForm: Bool { get }

    /// The wrapper as another decoder reads it, with that decoder's strategies; nil leaves it to ours.
    static func readByOther(_ decoder: any Decoder) -> Self?
    /// What another encoder is given, to write with its strategies; nil leaves it to ours.
    var valueForOther: (any Encodable)? { get }
}

extension ManagedWrapper {
    static var isRequired: Bool { false }
    static var isIgnored: Bool { false }
    static var hasOwnForm: Bool { false }
    var isOmitted: Bool { (wrappedValue as? any Omissible)?.isOmitted ?? false }

    /// Whether null means something else than a missing key to the value inside all the wrappers.
    static var tellsAbsence: Bool {
        (WrappedValue.self as? any ManagedWrapper.Type)?.tellsAbsence ?? (WrappedValue.self is any Omissible.Type)
    }

    var valueForOther: (any Encodable)? { Self.hasOwnForm ? nil : asEncodable(wrappedValue) }

    static func readByOther(_ decoder: any Decoder) -> Self? {
        let isNull: Bool = (try? decoder.singleValueContainer().decodeNil()) == true
        guard !hasOwnForm, !isIgnored, !(isRequired && isNull) else { return nil }
        // A wrapper inside this one would fall back by itself, unaware that its value is required.
        guard isRequired, let inner = WrappedValue.self as? any ManagedWrapper.Type else {
            return decoder.valueIfDecodable(WrappedValue.self).map(Self.init(wrappedValue:))
        }
        return inner.readByOther(decoder).flatMap { $0 as? WrappedValue }.map(Self.init(wrappedValue:))
    }

}

/// A wrapper's own `Codable`, which other coders call, and hand-written code.
extension ManagedWrapper {
    /// The wrapper of a property whose key is missing.
    static var whenAbsent: Self? {
        try? DecodingContext(.unreported, to: .smartDecode).decode(Absent<Self>.self, from: .tree([:])).value
    }

    static func read(from decoder: any Decoder) throws -> Self {
        if let ours = ValueDecoder(decoder) { return try ours.decode(Self.self) }
        if isIgnored, let absent = whenAbsent { return absent }
        // The other decoder's strategies come first; what it refuses is read as our decoder would.
        if let value = readByOther(decoder) { return value }
        let tree: SmartValue = try SmartValue(from: decoder)
        do { return try DecodingContext(.unreported).decode(Self.self, from: .tree(tree)) } catch {
            guard let absent = whenAbsent else {
                throw DecodingError.dataCorrupted(
                    .init(
                        codingPath: decoder.codingPath, debugDescription: "Not a valid \(WrappedValue.self).",
                        underlyingError: error))
            }
            return absent
        }
    }

    func write(to encoder: any Encoder) throws {
        if let ours = ValueEncoder(encoder) {
            return try ours.output.context.scopedCodec(for: Self.self).takeUnretainedValue().write(
                self, to: ours.output)
        }
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        if isOmitted { return try container.encodeNil() }
        if let value = valueForOther { return try container.encode(value) }
        try container.encode(EncodingContext(SmartEncodingSettings(useMappedKeys: false)).encode(self).tree())
    }
}

extension Decoder {
    /// The single value here; nil if that throws, or if the type is not `Decodable`.
    func valueIfDecodable<Value>(_ type: Value.Type) -> Value? {
        func decode<Known: Decodable>(_ type: Known.Type) throws -> Any { try singleValueContainer().decode(type) }
        guard let type = type as? any Decodable.Type, let decoded = try? decode(type) else { return nil }
        return decoded as? Value
    }
}

private struct Absent<Wrapper: Decodable>: Decodable {
    let value: Wrapper
}
