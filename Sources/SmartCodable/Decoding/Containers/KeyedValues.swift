/// The keyed container. A value that is there and fits returns at once; all else goes to `PropertySlot`.
struct KeyedValues<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let members: Members

    var codingPath: [any CodingKey] { members.site.codingPath }

    var allKeys: [Key] {
        if members.site.isReporting, Runtime.kind(of: Key.self) != 0x201 {
            members.source.noteDataKeys(of: members.object)
        }
        return members.names.compactMap { Key(stringValue: $0) }
    }

    func contains(_ key: Key) -> Bool { members.slot(for: key).node != 0 }

    func decodeNil(forKey key: Key) throws -> Bool {
        let node: Int = members.slot(for: key).node
        guard node != 0 else { throw members.site.missingKeyError(key) }
        return members.document[node].kind == .null
    }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
        let node: Int = members.first(key)
        return try Reader<Value>.withShared { reader in
            guard node != 0, !reader.isWrapper, members.document[node].kind != .null else {
                // To Foundation a missing key is an error here even if the type is optional.
                if node == 0, reader.isOptional, !members.site.tolerates, !reader.isWrapper, !contains(key) {
                    throw members.site.missingKeyError(key)
                }
                return try resolve(reader, key, found: node)
            }
            do throws(ReadFailure) {
                return try members.read(node, for: key, by: reader)
            } catch {
                return try resolve(reader, key, found: node, failure: error)
            }
        }
    }

    func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
        let node: Int = members.first(key)
        return try Reader<Value>.withShared { reader in
            if reader.isWrapper { return try resolve(reader, key, found: node) }
            guard node != 0, members.document[node].kind != .null else {
                return isPlainlyNil(key, found: node) ? nil : try resolveAny(key, found: node) as Value?
            }
            do throws(ReadFailure) {
                return try members.read(node, for: key, by: reader)
            } catch {
                return try resolve(Reader<Value?>.shared, key, found: node, failure: error)
            }
        }
    }

    @inline(__always)
    private func scalar<Value: Scalar>(_ key: Key) throws -> Value {
        let node: Int = members.first(key)
        if node != 0, let value = Value.plain(in: members.document, at: node) { return value }
        // Only the commonest types get a fallback routine of their own; a copy for each would take minutes to compile.
        guard Value.self == Int.self || Value.self == String.self || Value.self == Bool.self else {
            return try resolveAny(key, found: node)
        }
        return try Reader<Value>.withShared { try resolve($0, key, found: node) }
    }

    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    private func resolveAny<Value>(_ key: Key, found: Int) throws -> Value {
        try Reader<Value>.withShared { try resolve($0, key, found: found) }
    }

    @inline(__always)
    private func optionalScalar<Value: Scalar>(_ key: Key) throws -> Value? {
        let node: Int = members.first(key)
        if node != 0, let value = Value.plain(in: members.document, at: node) { return value }
        return isPlainlyNil(key, found: node) ? nil : try resolveAny(key, found: node) as Value?
    }

    /// Whether an optional is absent or null, and is already known to fall back on nil with nothing to report.
    @inline(never)
    private func isPlainlyNil(_ key: Key, found node: Int) -> Bool {
        guard members.isDirect, node == 0 || members.document[node].kind == .null else { return false }
        guard let owner = members.owner else { return members.quietCall != 0 }
        return members.quietCall != 0 && FieldKey(owner, key: key)?.known?.nilInCall == members.quietCall
    }

    @inline(__always)
    private func resolve<Value>(_ reader: Reader<Value>, _ key: Key, found: Int, failure: ReadFailure? = nil) throws
        -> Value
    {
        var slot: PropertySlot = members.slot(for: key, found: found)
        slot.firstFailure = failure
        return try slot.value(by: reader)
    }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
        -> KeyedDecodingContainer<Nested>
    {
        try members.nested(for: key, from: Key.self, isSuper: false).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
        try members.nested(for: key, from: Key.self, isSuper: false).unkeyedContainer()
    }

    func superDecoder() throws -> any Decoder { try members.nested(for: PathKey.super, from: Key.self, isSuper: true) }
    func superDecoder(forKey key: Key) throws -> any Decoder {
        try members.nested(for: key, from: Key.self, isSuper: true)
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
