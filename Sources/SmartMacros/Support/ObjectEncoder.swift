/// Lets a union's payload write into the object that also gets the tag, and nowhere else.
///
/// Foundation's encoders trap when they are asked for an object after an array or a scalar. Through this one, a
/// payload that is no object throws instead.
final class ObjectEncoder: Encoder {
    private let base: any Encoder
    private let spareKey: _SmartUnionKey
    /// The type that is encoding itself.
    private let type: Any.Type
    private var askedForArray: Bool = false

    private init(base: any Encoder, spareKey: _SmartUnionKey, type: Any.Type) {
        self.base = base
        self.spareKey = spareKey
        self.type = type
    }

    /// Writes the members of `value` into the object of `base`. `spareKey` is written to only if this throws.
    static func encode<Value: Encodable>(_ value: Value, into base: any Encoder, spareKey: _SmartUnionKey) throws {
        let encoder: ObjectEncoder = ObjectEncoder(base: base, spareKey: spareKey, type: Value.self)
        try value.encode(to: encoder)
        if encoder.askedForArray { throw encoder.notAnObject(value) }
    }

    var codingPath: [any CodingKey] { base.codingPath }
    var userInfo: [CodingUserInfoKey: Any] { base.userInfo }

    func container<Key: CodingKey>(keyedBy keys: Key.Type) -> KeyedEncodingContainer<Key> {
        base.container(keyedBy: keys)
    }

    /// This call cannot throw, so the elements get a place where they do no harm, and the error follows.
    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        askedForArray = true
        var object: KeyedEncodingContainer<_SmartUnionKey> = base.container(keyedBy: _SmartUnionKey.self)
        return object.superEncoder(forKey: spareKey).unkeyedContainer()
    }

    func singleValueContainer() -> any SingleValueEncodingContainer {
        self
    }

    private func notAnObject(_ value: Any) -> EncodingError {
        let description: String =
            "\(type) is not an object, so it cannot stand beside the tag; add 'payload:' to @SmartUnion"
        return .invalidValue(value, EncodingError.Context(codingPath: codingPath, debugDescription: description))
    }
}

extension ObjectEncoder: SingleValueEncodingContainer {
    /// Nothing is left to write beside the tag.
    func encodeNil() {}

    /// Follows a type that hands its encoding on to another. Only a scalar hands it to itself.
    func encode<Value: Encodable>(_ value: Value) throws {
        guard Value.self != type else { throw notAnObject(value) }
        try Self.encode(value, into: base, spareKey: spareKey)
    }
}
