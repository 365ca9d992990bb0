import Foundation

/// A wrapper that our coders look through. It adjusts how its property is found or written; the value inside it goes
/// through the same routines as any other, so wrappers combine freely.
protocol ManagedWrapper: SmartPropertyCoding, ReaderSource, WriterSource {
    associatedtype WrappedValue

    var wrappedValue: WrappedValue { get set }
    init(wrappedValue: WrappedValue)

    /// Whether the attribute has arguments, which have to be taken from the model's initial instance.
    static var hasArguments: Bool { get }
    /// Whether this instance has lost them, as one that another decoder made has.
    var lacksArguments: Bool { get }
    static var isRequired: Bool { get }
    static var isIgnored: Bool { get }
    /// Whether the value is not coded as its type would code itself.
    static var hasOwnForm: Bool { get }

    static func makeValueReader() -> Reader<WrappedValue>
    /// The reader that this wrapper's arguments ask for, if not the usual one.
    var valueReader: Reader<WrappedValue>? { get }
    static func prepare(_ slot: inout PropertySlot, declared: Self?, value: Reader<WrappedValue>)
    mutating func didRead(at site: ValueDecoder)

    var isOmitted: Bool { get }
    func prepare(_ target: inout PropertyTarget, value: Writer<WrappedValue>)
    /// What is written, if the wrapper gives its value a form of its own.
    var json: SmartValue? { get }

    /// The wrapper as another decoder reads it, with that decoder's strategies; nil leaves it to ours.
    static func readByOther(_ decoder: any Decoder) -> Self?
    /// What another encoder is given, to write with its strategies; nil leaves it to ours.
    var valueForOther: (any Encodable)? { get }
}

extension ManagedWrapper {
    static var hasArguments: Bool { false }
    var lacksArguments: Bool { false }
    static var isRequired: Bool { false }
    static var isIgnored: Bool { false }
    static var hasOwnForm: Bool { false }
    static func makeValueReader() -> Reader<WrappedValue> { .shared }
    var valueReader: Reader<WrappedValue>? { nil }
    static func prepare(_ slot: inout PropertySlot, declared: Self?, value: Reader<WrappedValue>) {}
    mutating func didRead(at site: ValueDecoder) {}
    var isOmitted: Bool { false }
    func prepare(_ target: inout PropertyTarget, value: Writer<WrappedValue>) {}
    var json: SmartValue? { nil }
    var valueForOther: (any Encodable)? { Self.hasOwnForm ? nil : wrappedValue as? any Encodable }

    static func readByOther(_ decoder: any Decoder) -> Self? {
        let isNull: Bool = (try? decoder.singleValueContainer().decodeNil()) == true
        guard !hasOwnForm, !isIgnored, !(isRequired && isNull) else { return nil }
        // A wrapper inside this one would fall back by itself, unaware that its value is required.
        guard isRequired, let inner = WrappedValue.self as? any ManagedWrapper.Type else {
            return decoder.valueIfDecodable(WrappedValue.self).map(Self.init(wrappedValue:))
        }
        return inner.readByOther(decoder).flatMap { $0 as? WrappedValue }.map(Self.init(wrappedValue:))
    }

    static func makeReader() -> AnyReader { WrapperReader<Self>() }
    static func makeWriter() -> AnyObject { WrapperWriter<Self>() }
}

/// A wrapper's own `Codable`, which other coders call, and hand-written code.
extension ManagedWrapper {
    /// The wrapper of a property whose key is missing.
    static var absent: Self? { try? DecodingSession(quietSettings).decode(Absent<Self>.self, from: .tree([:])).value }

    static var quietSettings: DecodingSettings {
        var settings: DecodingSettings = DecodingSettings()
        settings.logLevel = .none
        return settings
    }

    static func read(from decoder: any Decoder) throws -> Self {
        if let site = ValueDecoder(decoder) { return try site.decode(Self.self) }
        if isIgnored, let absent { return absent }
        // The other decoder's strategies come first; what it refuses is read as our decoder would.
        if let value = readByOther(decoder) { return value }
        let tree: SmartValue = try SmartValue(from: decoder)
        do { return try DecodingSession(quietSettings).decode(Self.self, from: .tree(tree)) } catch {
            guard let absent else {
                throw DecodingError.dataCorrupted(
                    .init(
                        codingPath: decoder.codingPath, debugDescription: "Not a valid \(WrappedValue.self).",
                        underlyingError: error))
            }
            return absent
        }
    }

    func write(to encoder: any Encoder) throws {
        if let target = ValueEncoder(encoder) { return try target.encode(self) }
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        if isOmitted { return try container.encodeNil() }
        if let value = valueForOther { return try container.encode(value) }
        try container.encode(encodedTree(of: self, useMappedKeys: false))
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
