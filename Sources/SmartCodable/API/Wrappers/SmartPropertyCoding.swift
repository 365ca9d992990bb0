/// One of this package's wrappers. It lets them cope with a missing key under other coders too. Do not adopt it.
public protocol SmartPropertyCoding: Decodable {}

extension SmartPropertyCoding {
    /// Reads the wrapped value.
    public init(from decoder: any Decoder) throws {
        guard let wrapper = try (Self.self as? any ManagedWrapper.Type)?.read(from: decoder) as? Self else {
            let reason: String = "\(Self.self) is none of this package's wrappers."
            throw DecodingError.typeMismatch(Self.self, .init(codingPath: decoder.codingPath, debugDescription: reason))
        }
        self = wrapper
    }

    /// Writes the wrapped value.
    public func encode(to encoder: any Encoder) throws { try (self as? any ManagedWrapper)?.write(to: encoder) }
}

extension KeyedDecodingContainer {
    /// Decodes a wrapped property. Under other decoders a missing key gives the default of the property's type.
    public func decode<Wrapper: SmartPropertyCoding>(_ type: Wrapper.Type, forKey key: Key) throws -> Wrapper {
        if let wrapper = try decodeIfPresent(type, forKey: key) { return wrapper }
        func decodePresent<Value: Decodable>() throws -> Value { try decode(Value.self, forKey: key) }
        let managed: (any ManagedWrapper.Type)? = type as? any ManagedWrapper.Type
        if managed?.tellsAbsence == true, contains(key) { return try decodePresent() }
        return try managed?.whenAbsent as? Wrapper ?? decodePresent()
    }
}

extension KeyedEncodingContainer {
    /// Encodes a wrapped property, unless its wrapper leaves it out.
    public mutating func encode<Wrapper: SmartPropertyCoding & Encodable>(_ value: Wrapper, forKey key: Key) throws {
        func encodePresent(_ value: some Encodable) throws { try encode(value, forKey: key) }
        if (value as? any ManagedWrapper)?.isOmitted != true { try encodePresent(value) }
    }
}

extension SmartPropertyCoding where Self: PropertyWrapperable {
    /// A wrapper around `value`, if that is of the wrapped type.
    public static func createInstance(with value: Any) -> Self? {
        (value as? WrappedValue).map(Self.init(wrappedValue:))
    }

    /// The wrapper after `didFinishMapping()` has been called on its model; nil if it holds none.
    public func wrappedValueDidFinishMapping() -> Self? {
        guard var model = wrappedValue as? any SmartDecodable else { return nil }
        model.didFinishMapping()
        return Self.createInstance(with: model)
    }
}
