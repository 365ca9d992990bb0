/// The keyed container. A key that is written as it is goes straight to the stream; all else goes to `PropertyTarget`.
struct KeyedOutput<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let cell: OutputObject

    var codingPath: [any CodingKey] { object.codingPath }

    private var object: ValueEncoder { cell.encoder }
    private var session: EncodingSession { @inline(__always) get { cell.session } }

    @inline(__always)
    private func scalar<Value: ScalarOutput>(_ value: Value, _ key: Key) throws {
        guard value.isWritable, cell.begin(key.stringValue) != nil else { return try inFull(value, key) }
        cell.withSession { value.write(to: &$0.stream.writer) }
    }

    @inline(__always)
    private func optionalScalar<Value: ScalarOutput>(_ value: Value?, _ key: Key) throws {
        if let value { try scalar(value, key) } else if session.settings.writesNulls { try writeNull(key) }
    }

    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    private func inFull<Value>(_ value: Value, _ key: Key) throws {
        guard let target = PropertyTarget(in: object, key: key) else { return }
        try Writer<Value>.withShared { try $0.write(value, as: target) }
    }

    @inline(never)
    private func writeNull(_ key: Key) throws { try PropertyTarget(in: object, key: key)?.write { try $0.encodeNil() } }

    mutating func encodeNil(forKey key: Key) throws { try writeNull(key) }

    mutating func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws {
        let writer: Unmanaged<Writer<Value>> = Writer<Value>.unmanaged
        let session: EncodingSession = session
        let mark: JSONStream.Mark = session.stream.mark(in: cell.node)
        guard !writer._withUnsafeGuaranteedRef({ $0.takesProperty }), let start = cell.begin(key.stringValue) else {
            return try inFull(value, key)
        }
        let node: Int = session.stream.addValue(in: cell.node, ofKeyAt: start)
        if !cell.isDirect { session.aliases.add(node, object: cell.node, key: key) }
        do {
            try writer._withUnsafeGuaranteedRef {
                try $0.write(value, to: ValueEncoder(session, node: node, isInsideModel: cell.isInsideModel))
            }
        } catch {
            session.withdraw(to: mark, after: error)
            throw error
        }
    }

    mutating func encodeIfPresent<Value: Encodable>(_ value: Value?, forKey key: Key) throws {
        if let value { try encode(value, forKey: key) } else if session.settings.writesNulls { try writeNull(key) }
    }

    mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key)
        -> KeyedEncodingContainer<Nested>
    {
        object.at(PropertyTarget(in: object, named: key).add(.object)).container(keyedBy: type)
    }

    mutating func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
        object.at(PropertyTarget(in: object, named: key).add(.array)).unkeyedContainer()
    }

    mutating func superEncoder() -> any Encoder {
        object.continuing(at: PropertyTarget(in: object, named: PathKey.super).add(.empty))
    }
    mutating func superEncoder(forKey key: Key) -> any Encoder {
        object.continuing(at: PropertyTarget(in: object, named: key).add(.empty))
    }

    mutating func encode(_ value: Bool, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: String, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: Double, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: Float, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: Int, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: Int8, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: Int16, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: Int32, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: Int64, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: UInt, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: UInt8, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: UInt16, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: UInt32, forKey key: Key) throws { try scalar(value, key) }
    mutating func encode(_ value: UInt64, forKey key: Key) throws { try scalar(value, key) }

    mutating func encodeIfPresent(_ value: Bool?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: String?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: Double?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: Float?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: Int?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: Int8?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: Int16?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: Int32?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: Int64?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: UInt?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: UInt8?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: UInt16?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: UInt32?, forKey key: Key) throws { try optionalScalar(value, key) }
    mutating func encodeIfPresent(_ value: UInt64?, forKey key: Key) throws { try optionalScalar(value, key) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: Int128, forKey key: Key) throws { try scalar(value, key) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: UInt128, forKey key: Key) throws { try scalar(value, key) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encodeIfPresent(_ value: Int128?, forKey key: Key) throws { try optionalScalar(value, key) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encodeIfPresent(_ value: UInt128?, forKey key: Key) throws { try optionalScalar(value, key) }
}
