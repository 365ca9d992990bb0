/// Lets a `SmartCodableX` or `Codable` model hold a `Convertible` one, or an optional or collection of them.
///
/// The value is read into a new `init()` by the rules and hooks of `Convertible`. If it is missing or cannot be read, a
/// `SmartCodableX` model keeps the property's initial value.
@propertyWrapper
public struct SmartConvertible<Value>: Codable {
    /// The property's value.
    public var wrappedValue: Value

    /// A wrapper around a value.
    public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

    /// Reads the wrapped value.
    /// - Throws: `DecodingError` if it cannot be converted, or if a strict decoder would have to repair it.
    public init(from decoder: any Decoder) throws {
        if let ours = ValueDecoder(decoder) {
            self = try ours.decode(Self.self)
            return
        }
        let tree: SmartValue = try SmartValue(from: decoder)
        do { self = try DecodingContext(.unreported).decode(Self.self, from: .tree(tree)) } catch {
            let reason: String = "The value cannot be converted to \(Value.self)."
            throw DecodingError.typeMismatch(
                Value.self, .init(codingPath: decoder.codingPath, debugDescription: reason))
        }
    }

    /// Writes the wrapped value as `Convertible` does, or null.
    /// - Throws: `EncodingError` if it holds a cycle.
    public func encode(to encoder: any Encoder) throws {
        if let ours = ValueEncoder(encoder) { return try ours.encode(self) }
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        try container.encode(EncodingContext(SmartEncodingSettings(useMappedKeys: true)).encode(self).tree())
    }
}

extension SmartConvertible: FieldWrapper {
    package static func valueCodec(in catalog: Catalog) -> Codec<Value> {
        let loose: Codec<Value> = catalog.looseCodec()
        return CustomCodec(ConvertibleInCodable(loose: loose), like: loose, default: typeDefault)
    }

    /// Nil, an empty collection or a new model.
    fileprivate static func typeDefault() -> Value? {
        let value: Any? =
            (Value.self as? any Defaultable.Type).map { $0.defaultValue as Any }
            ?? (Value.self as? any Convertible.Type)?.init()
        return value.flatMap { $0 as? Value }
    }
}

extension SmartConvertible: Defaultable where Value: Defaultable {
    /// A wrapper around nil, or around an empty collection.
    public static var defaultValue: SmartConvertible { SmartConvertible(wrappedValue: .defaultValue) }
}

extension SmartConvertible: Sendable where Value: Sendable {}
extension SmartConvertible: Equatable where Value: Equatable {}
extension SmartConvertible: Hashable where Value: Hashable {}

extension KeyedDecodingContainer {
    /// Decodes a wrapped property. Where the decoder has nothing for a missing key, it gives nil, an empty collection or
    /// a new model. A strict decoder allows only nil.
    public func decode<Value>(_ type: SmartConvertible<Value>.Type, forKey key: Key) throws -> SmartConvertible<Value> {
        func decodeAsUsual<Wrapper: Decodable>() throws -> Wrapper { try decode(Wrapper.self, forKey: key) }
        do { return try decodeAsUsual() } catch  where !contains(key) {
            if !(Value.self is any AnyOptional.Type),
                (try? superDecoder()).flatMap(ValueDecoder.init)?.cursor.context.settings.isStrict == true
            {
                throw error
            }
            guard let value = SmartConvertible<Value>.typeDefault() else { throw error }
            return SmartConvertible(wrappedValue: value)
        }
    }
}

extension KeyedEncodingContainer {
    /// Encodes a wrapped property, unless it is nil.
    public mutating func encode<Value>(_ value: SmartConvertible<Value>, forKey key: Key) throws {
        func encodeAsUsual(_ value: some Encodable) throws { try encode(value, forKey: key) }
        if unwrapped(value.wrappedValue as Any) != nil { try encodeAsUsual(value) }
    }
}
