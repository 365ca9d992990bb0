/// Collections that always drop what cannot be read, whatever the call's options and under any decoder.
public enum SmartCompact {
    /// An array without its bad elements.
    @propertyWrapper
    public struct Array<T>: SmartPropertyCoding {
        /// The property's value.
        public var wrappedValue: [T]

        /// A wrapper around a value.
        public init(wrappedValue: [T]) { self.wrappedValue = wrappedValue }
        /// Reads the wrapped value.
        public init(from decoder: any Decoder) throws { self = try Self.read(from: decoder) }
        /// Writes the wrapped value.
        public func encode(to encoder: any Encoder) throws { try write(to: encoder) }
    }

    /// A dictionary without the entries whose key or value is bad. Keys are written by their `description`.
    @propertyWrapper
    public struct Dictionary<Key: Hashable & LosslessStringConvertible, Value>: SmartPropertyCoding {
        /// The property's value.
        public var wrappedValue: [Key: Value]

        /// A wrapper around a value.
        public init(wrappedValue: [Key: Value]) { self.wrappedValue = wrappedValue }
        /// Reads the wrapped value.
        public init(from decoder: any Decoder) throws { self = try Self.read(from: decoder) }
        /// Writes the wrapped value.
        public func encode(to encoder: any Encoder) throws { try write(to: encoder) }
    }
}

extension SmartCompact.Array: ManagedWrapper {
    static func makeValueReader() -> Reader<[T]> { ArrayReader(compactReader(), strategy: .drop) }
}

extension SmartCompact.Dictionary: ManagedWrapper {
    static var hasOwnForm: Bool { true }
    static func makeValueReader() -> Reader<[Key: Value]> {
        DictionaryReader(compactReader(), strategy: .drop) { Key($0) }
    }

    static func makeWriter() -> AnyObject { CompactDictionaryWriter<Key, Value>() }

    fileprivate var byDescription: [String: Value] {
        Swift.Dictionary(wrappedValue.map { ($0.key.description, $0.value) }) { first, _ in first }
    }
}

extension SmartCompact.Array: Sendable where T: Sendable {}
extension SmartCompact.Dictionary: Sendable where Key: Sendable, Value: Sendable {}

private func compactReader<Value>() -> Reader<Value> { Value.self is any Decodable.Type ? .shared : AnyValueReader() }

private final class CompactDictionaryWriter<Key: Hashable & LosslessStringConvertible, Value>: Writer<
    SmartCompact.Dictionary<Key, Value>
>
{
    override func write(_ wrapper: SmartCompact.Dictionary<Key, Value>, to encoder: ValueEncoder) throws {
        try Writer<[String: Value]>.shared.write(wrapper.byDescription, to: encoder)
    }

    override func transformable(_ wrapper: SmartCompact.Dictionary<Key, Value>) -> Any { wrapper.wrappedValue }
}
