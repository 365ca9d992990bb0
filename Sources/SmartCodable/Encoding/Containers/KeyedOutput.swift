/// The keyed container. A key that is written as it is goes straight to the stream; all else goes to `PropertyTarget`.
struct KeyedOutput<Key: CodingKey>: KeyedEncodingContainerProtocol {
    private let object: ValueEncoder

    @inline(__always)
    init(object: ValueEncoder) { self.object = object }

    var codingPath: [any CodingKey] { object.codingPath }

    private var session: EncodingSession { @inline(__always) get { object.session } }

    /// Whether nothing renames or transforms this property.
    @inline(__always)
    private func isPlain(_ name: Bytes) -> Bool {
        session.settings.keyStyle == .unchanged && session.settings.customKeys == nil && name.first != 0x5F
            && object.rules?._withUnsafeGuaranteedRef {
                $0.affects(name, useMappedKeys: session.settings.useMappedKeys)
            } != true
    }

    @inline(__always)
    private func scalar<Value: ScalarOutput>(_ value: Value, _ key: Key) throws {
        let isWritten: Bool = key.stringValue.withBytes { name in
            guard value.isWritable, isPlain(name) else { return false }
            session.stream.beginMember(of: object.node, key: name)
            value.write(to: &session.stream.writer)
            return true
        }
        if !isWritten { try inFull(value, key) }
    }

    @inline(__always)
    private func optionalScalar<Value: ScalarOutput>(_ value: Value?, _ key: Key) throws {
        if let value { try scalar(value, key) } else if session.settings.writesNulls { try writeNull(key) }
    }

    @inline(never)
    private func inFull<Value>(_ value: Value, _ key: Key) throws {
        guard let target = PropertyTarget(in: object, key: key) else { return }
        try Writer<Value>.withShared { try $0.write(value, as: target) }
    }

    @inline(never)
    private func writeNull(_ key: Key) throws { try PropertyTarget(in: object, key: key)?.write { try $0.encodeNil() } }

    mutating func encodeNil(forKey key: Key) throws { try writeNull(key) }

    mutating func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws {
        let name: String = key.stringValue
        try Writer<Value>.withShared { writer in
            guard !writer.takesProperty, name.withBytes(isPlain) else { return try inFull(value, key) }
            try object.writing {
                name.withBytes { session.stream.addMember(to: object.node, key: $0) }
            } _: {
                try writer.write(value, to: $0)
            }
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
