/// Collections that always drop what cannot be read, whatever the call's options and under any decoder.
public enum SmartCompact {
    /// An array without its bad elements.
    @propertyWrapper
    public struct Array<T>: SmartPropertyCoding, Encodable {
        /// The property's value.
        public var wrappedValue: [T]

        /// A wrapper around a value.
        public init(wrappedValue: [T]) { self.wrappedValue = wrappedValue }
    }

    /// A dictionary without the entries whose key or value is bad. Keys are written by their `description`.
    @propertyWrapper
    public struct Dictionary<Key: Hashable & LosslessStringConvertible, Value>: SmartPropertyCoding, Encodable {
        /// The property's value.
        public var wrappedValue: [Key: Value]

        /// A wrapper around a value.
        public init(wrappedValue: [Key: Value]) { self.wrappedValue = wrappedValue }
    }
}

extension SmartCompact.Array: ManagedWrapper {
    package static func valueCodec(in catalog: Catalog) -> Codec<[T]> {
        ListCodec(catalog.codec(mayHoldAny: T.self), rules: ElementRules(badElements: .drop))
    }

    static func readByOther(_ decoder: any Decoder) -> Self? {
        decoder.valueIfDecodable([CompactElement<T>].self).map { Self(wrappedValue: $0.compactMap(\.value)) }
    }
}

extension SmartCompact.Dictionary: ManagedWrapper {
    static var hasOwnForm: Bool { true }
    package static func valueCodec(in catalog: Catalog) -> Codec<[Key: Value]> {
        DictionaryCodec(
            keys: .data(read: { Key($0) }, write: \.description), values: catalog.codec(mayHoldAny: Value.self),
            rules: ElementRules(badElements: .drop))
    }

    var valueForOther: (any Encodable)? { Value.self is any Encodable.Type ? asEncodable(byDescription) : nil }

    static func readByOther(_ decoder: any Decoder) -> Self? {
        guard let members = decoder.valueIfDecodable([String: CompactElement<Value>].self) else { return nil }
        let entries: [(Key, Value)] = members.sorted { $0.key < $1.key }.compactMap { name, element in
            Key(name).flatMap { key in element.value.map { (key, $0) } }
        }
        return Self(wrappedValue: Swift.Dictionary(entries) { first, _ in first })
    }

    private var byDescription: [String: Value] {
        Swift.Dictionary(wrappedValue.map { ($0.key.description, $0.value) }) { first, _ in first }
    }
}

extension SmartCompact.Array: Sendable where T: Sendable {}
extension SmartCompact.Dictionary: Sendable where Key: Sendable, Value: Sendable {}

/// An element under another decoder. Only one that this refuses is read by ours, which does not know its strategies.
private struct CompactElement<Value>: Decodable {
    let value: Value?

    init(from decoder: any Decoder) {
        typealias List = SmartCompact.Array<Value>
        if let value = decoder.valueIfDecodable(Value.self) {
            self.value = value
        } else if let tree = try? SmartValue(from: decoder) {
            value =
                (try? DecodingContext(.unreported).decode(List.self, from: .tree([tree])))?.wrappedValue.first
        } else {
            value = nil
        }
    }
}
