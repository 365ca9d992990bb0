/// The keyed container. A value that is there and fits returns at once; all else goes to the engine as a `Property`.
struct KeyedValues<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let reader: ObjectReader

    var codingPath: [any CodingKey] { reader.cursor.codingPath }

    var allKeys: [Key] {
        // Keys that no enum lists are taken from the document, and so are data.
        if Runtime.kind(of: Key.self) != .enum { reader.document.mark(reader.object, as: .dataKeys) }
        return reader.names.compactMap { Key(stringValue: $0) }
    }

    func contains(_ key: Key) -> Bool { reader.node(for: key) != 0 }

    func decodeNil(forKey key: Key) throws -> Bool {
        let node: Int = reader.node(for: key)
        guard node != 0 else { throw reader.cursor.missingKeyError(key) }
        return reader.document[node].kind == .null
    }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
        try reader.source.context.scopedCodec(for: type)._withUnsafeGuaranteedRef { codec in
            if codec.takesProperty || type != Value.self { return try reader.value(for: key, as: type) }
            let node: Int = reader.first(key)
            guard node != 0, reader.document[node].kind != .null else { return try absent(key, found: node) }
            do throws(ReadFailure) { return try reader.read(node, for: key, by: codec) } catch {
                return try fallback(key, found: node, failure: error)
            }
        }
    }

    @inline(never)
    private func absent<Value>(_ key: Key, found: Int) throws -> Value {
        let codec: Codec<Value> = reader.codecs.codec()
        // To Foundation a missing key is an error here even if the type is optional.
        if found == 0, codec.isOptional, !reader.cursor.fallsBack, !contains(key) {
            throw reader.cursor.missingKeyError(key)
        }
        return try reader.value(for: key, by: codec, found: found)
    }

    func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
        try reader.source.context.scopedCodec(for: type)._withUnsafeGuaranteedRef { codec in
            if codec.takesProperty { return try reader.value(for: key, as: type) }
            if type != Value.self {
                return try reader.node(for: key) == 0 || decodeNil(forKey: key) ? nil : decode(type, forKey: key)
            }
            let node: Int = reader.first(key)
            guard node != 0, reader.document[node].kind != .null else {
                return reader.isKnownToBeNil(key, found: node) ? nil : try fallback(key, found: node) as Value?
            }
            do throws(ReadFailure) { return try reader.read(node, for: key, by: codec) } catch {
                return try fallback(key, found: node, failure: error) as Value?
            }
        }
    }

    @inline(__always)
    private func scalar<Value: Scalar>(_ key: Key) throws -> Value {
        let node: Int = reader.first(key)
        if node != 0, let value = Value.exact(in: reader.document, at: node) { return value }
        // Only the commonest types get a fallback function of their own, since each copy is large.
        guard Value.self == Int.self || Value.self == String.self || Value.self == Bool.self else {
            return try fallback(key, found: node)
        }
        return try reader.scalar(for: key, found: node)
    }

    @inline(__always)
    private func optionalScalar<Value: Scalar>(_ key: Key) throws -> Value? {
        let node: Int = reader.first(key)
        if node != 0, let value = Value.exact(in: reader.document, at: node) { return value }
        return reader.isKnownToBeNil(key, found: node) ? nil : try fallback(key, found: node) as Value?
    }

    @inline(never)
    private func fallback<Value>(_ key: Key, found: Int, failure: ReadFailure? = nil) throws -> Value {
        try reader.value(for: key, by: reader.codecs.codec(), found: found, failure: failure)
    }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
        -> KeyedDecodingContainer<Nested>
    {
        try reader.nested(for: key, from: Key.self, isSuper: false).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
        try reader.nested(for: key, from: Key.self, isSuper: false).unkeyedContainer()
    }

    func superDecoder() throws -> any Decoder { try reader.nested(for: PathKey.super, from: Key.self, isSuper: true) }
    func superDecoder(forKey key: Key) throws -> any Decoder {
        try reader.nested(for: key, from: Key.self, isSuper: true)
    }

    func decode(_ type: Bool.Type, forKey key: Key) throws -> Bool { try scalar(key) }
    func decode(_ type: String.Type, forKey key: Key) throws -> String { try scalar(key) }
    func decode(_ type: Double.Type, forKey key: Key) throws -> Double { try scalar(key) }
    func decode(_ type: Float.Type, forKey key: Key) throws -> Float { try scalar(key) }
    func decode(_ type: Int.Type, forKey key: Key) throws -> Int { try scalar(key) }
    func decode(_ type: Int8.Type, forKey key: Key) throws -> Int8 { try scalar(key) }
    func decode(_ type: Int16.Type, forKey key: Key) throws -> Int16 { try scalar(key) }
    func decode(_ type: Int32.Type, forKey key: Key) throws -> Int32 { try scalar(key) }
    func decode(_ type: Int64.Type, forKey key: Key) throws -> Int64 { try scalar(key) }
    func decode(_ type: UInt.Type, forKey key: Key) throws -> UInt { try scalar(key) }
    func decode(_ type: UInt8.Type, forKey key: Key) throws -> UInt8 { try scalar(key) }
    func decode(_ type: UInt16.Type, forKey key: Key) throws -> UInt16 { try scalar(key) }
    func decode(_ type: UInt32.Type, forKey key: Key) throws -> UInt32 { try scalar(key) }
    func decode(_ type: UInt64.Type, forKey key: Key) throws -> UInt64 { try scalar(key) }

    func decodeIfPresent(_ type: Bool.Type, forKey key: Key) throws -> Bool? { try optionalScalar(key) }
    func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Double.Type, forKey key: Key) throws -> Double? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Float.Type, forKey key: Key) throws -> Float? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Int.Type, forKey key: Key) throws -> Int? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Int8.Type, forKey key: Key) throws -> Int8? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Int16.Type, forKey key: Key) throws -> Int16? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Int32.Type, forKey key: Key) throws -> Int32? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Int64.Type, forKey key: Key) throws -> Int64? { try optionalScalar(key) }
    func decodeIfPresent(_ type: UInt.Type, forKey key: Key) throws -> UInt? { try optionalScalar(key) }
    func decodeIfPresent(_ type: UInt8.Type, forKey key: Key) throws -> UInt8? { try optionalScalar(key) }
    func decodeIfPresent(_ type: UInt16.Type, forKey key: Key) throws -> UInt16? { try optionalScalar(key) }
    func decodeIfPresent(_ type: UInt32.Type, forKey key: Key) throws -> UInt32? { try optionalScalar(key) }
    func decodeIfPresent(_ type: UInt64.Type, forKey key: Key) throws -> UInt64? { try optionalScalar(key) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decode(_ type: Int128.Type, forKey key: Key) throws -> Int128 { try scalar(key) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decode(_ type: UInt128.Type, forKey key: Key) throws -> UInt128 { try scalar(key) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decodeIfPresent(_ type: Int128.Type, forKey key: Key) throws -> Int128? { try optionalScalar(key) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decodeIfPresent(_ type: UInt128.Type, forKey key: Key) throws -> UInt128? { try optionalScalar(key) }
}
