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
    public var wrappedValue: T.DefaultedValue

    /// Starts with the given value.
    public init(wrappedValue: T.DefaultedValue) { self.wrappedValue = wrappedValue }

    /// Starts with the default.
    public init() { wrappedValue = T.defaultValue }

    /// Reads the value, or takes the default. Only a strict `SmartJSONDecoder` makes it throw.
    public init(from decoder: any Decoder) throws {
        if let ours = ValueDecoder(decoder) {
            self = try ours.decode(Self.self)
        } else {
            let container: (any SingleValueDecodingContainer)? = try? decoder.singleValueContainer()
            let value: T.DefaultedValue? =
                container?.decodeNil() == false ? try? container?.decode(T.DefaultedValue.self) : nil
            wrappedValue = value ?? T.defaultValue
        }
    }

}

extension Default: Encodable where T.DefaultedValue: Encodable {
    /// Writes the plain value.
    public func encode(to encoder: any Encoder) throws {
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        try container.encode(wrappedValue)
    }
}

extension Default: Sendable where T.DefaultedValue: Sendable {}
extension Default: Equatable where T.DefaultedValue: Equatable {}
extension Default: Hashable where T.DefaultedValue: Hashable {}

extension Default: FieldWrapper {
    package static func fallback() -> T.DefaultedValue? { .some(T.defaultValue) }
}

extension KeyedDecodingContainer {
    /// Reads a ``Default`` property, whose key may be missing. A synthesised `init(from:)` picks this overload.
    public func decode<T>(_ type: Default<T>.Type, forKey key: Key) throws -> Default<T> {
        try decodeIfPresent(type, forKey: key) ?? Default()
    }
}
