/// The keyed container. A key that is written as it is goes straight to the stream; all else goes to `PropertyOutput`.
struct KeyedOutput<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let object: ObjectWriter

    var codingPath: [any CodingKey] { object.encoder.codingPath }

    @inline(__always)
    private func scalar<Value: Scalar>(_ value: Value, _ key: Key) throws {
        guard value.isWritable, object.begin(key.stringValue) != nil else { return try inFull(value, key) }
        object.withContext { value.write(to: &$0.stream.writer) }
    }

    @inline(__always)
    private func optionalScalar<Value: Scalar>(_ value: Value?, _ key: Key) throws {
        if let value { try scalar(value, key) } else if object.context.settings.explicitNulls { try writeNull(key) }
    }

    @inline(never)
    private func inFull<Value>(_ value: Value, _ key: Key) throws {
        try object.context.scopedCodec(for: Value.self).takeUnretainedValue().write(
            value, as: object.encoder.property(for: key))
    }

    @inline(never)
    private func writeNull(_ key: Key) throws {
        let property: PropertyOutput = object.encoder.property(for: key)
        if !property.field.isOmitted { try property.write(isFlat: false) { $0.writeNull() } }
    }

    mutating func encodeNil(forKey key: Key) throws { try writeNull(key) }

    mutating func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws {
        let context: EncodingContext = object.context
        let codec: Unmanaged<Codec<Value>> = context.scopedCodec(for: Value.self)
        let mark: JSONStream.Mark = context.stream.mark(in: object.node)
        guard !codec._withUnsafeGuaranteedRef({ $0.takesProperty }), let start = object.begin(key.stringValue) else {
            return try inFull(value, key)
        }
        let node: Int = context.stream.addValue(in: object.node, ofKeyAt: start)
        // A key as small as an enum can be made again from its text, if anybody asks for a coding path.
        if object.isDirect, MemoryLayout<Key>.size <= 1 {
            context.stream.nodes[unchecked: node].keyType = Key.self
        } else {
            context.aliases.add(node, object: object.node, key: key)
        }
        do {
            try codec._withUnsafeGuaranteedRef {
                try $0.write(value, to: Output(context, node: node, isInsideModel: object.isInsideModel))
            }
        } catch {
            context.withdraw(to: mark, after: error)
            throw error
        }
    }

    mutating func encodeIfPresent<Value: Encodable>(_ value: Value?, forKey key: Key) throws {
        let isWritten: Bool = try borrow(valueOf: value) { try encode($0, forKey: key) }
        if !isWritten, object.context.settings.explicitNulls { try writeNull(key) }
    }

    private func add(_ kind: JSONStream.Kind, for key: some CodingKey) -> Output {
        object.encoder.output.at(object.encoder.property(for: key).add(kind))
    }

    mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key)
        -> KeyedEncodingContainer<Nested>
    {
        ValueEncoder(add(.object, for: key)).container(keyedBy: type)
    }

    mutating func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
        ValueEncoder(add(.array, for: key)).unkeyedContainer()
    }

    mutating func superEncoder() -> any Encoder { object.encoder.continuing(at: add(.empty, for: PathKey.super)) }
    mutating func superEncoder(forKey key: Key) -> any Encoder { object.encoder.continuing(at: add(.empty, for: key)) }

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
