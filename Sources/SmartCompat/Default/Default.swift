import SmartCodable

/// Gives a property of a `Codable` type a default for a missing key, a null or an unusable value, under any decoder.
///
///     struct Member: Codable {
///         @Default<Int> var age: Int
///     }
///
/// `{}` and `{"age":"old"}` both give 0. This package's decoder first tries to convert, so there `{"age":"7"}` gives 7,
/// and it reports each fallback. The property is encoded as its plain value.
///
/// The memberwise initializer takes a wrapper, `Default(wrappedValue: 3)`, unless the property has an initial value.
/// Such a value replaces the default only where `SmartJSONDecoder` reads a type that adopts one of this package's model
/// protocols.
@propertyWrapper
public struct Default<T: DefaultValue>: Decodable {
    /// The value of the property.
    public var wrappedValue: T.Value

    /// Starts with the given value.
    public init(wrappedValue: T.Value) { self.wrappedValue = wrappedValue }

    /// Starts with the default.
    public init() { wrappedValue = T.defaultValue }

    /// Reads the value, or takes the default. Only a strict `SmartJSONDecoder` makes it throw.
    public init(from decoder: any Decoder) throws {
        if let ours = ValueDecoder(decoder) {
            self = try ours.decode(Self.self)
        } else {
            let container: (any SingleValueDecodingContainer)? = try? decoder.singleValueContainer()
            let value: T.Value? = container?.decodeNil() == false ? try? container?.decode(T.Value.self) : nil
            wrappedValue = value ?? T.defaultValue
        }
    }

}

extension Default: Encodable where T.Value: Encodable {
    /// Writes the plain value.
    public func encode(to encoder: any Encoder) throws {
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        try container.encode(wrappedValue)
    }
}

extension Default: Sendable where T.Value: Sendable {}
extension Default: Equatable where T.Value: Equatable {}
extension Default: Hashable where T.Value: Hashable {}

extension Default: FieldWrapper {
    package static func fallback() -> T.Value? { .some(T.defaultValue) }
}

extension KeyedDecodingContainer {
    /// Reads a ``Default`` property, whose key may be missing. A synthesised `init(from:)` picks this overload.
    public func decode<T>(_ type: Default<T>.Type, forKey key: Key) throws -> Default<T> {
        try decodeIfPresent(type, forKey: key) ?? Default()
    }
}
