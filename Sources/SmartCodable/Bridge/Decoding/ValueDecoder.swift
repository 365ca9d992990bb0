/// The `Decoder`: a cursor, and the type whose `init(from:)` was given it. It is three words, so it needs no allocation.
package struct ValueDecoder {
    typealias Flags = ObjectReader.Flags

    package let cursor: Cursor
    var flags: Flags
    /// Set if the type's stored properties can help. The catalog keeps it alive.
    let owner: Unmanaged<BoundTable>?

    @inline(__always)
    init(_ cursor: Cursor, owner: Unmanaged<BoundTable>?, flags: Flags = []) {
        (self.cursor, self.owner, self.flags) = (cursor, owner, flags)
    }

    @inline(__always)
    package init(_ cursor: Cursor) { self.init(cursor, owner: nil) }

    /// Nil for any other kind of decoder.
    package init?(_ decoder: any Decoder) {
        guard let ours = exactly(decoder, as: ValueDecoder.self) else { return nil }
        self = ours
    }

    /// Another value that the same owner reads.
    func continuing(at cursor: Cursor) -> ValueDecoder { ValueDecoder(cursor, owner: owner, flags: flags) }

    /// Runs somebody's `init(from:)` on this decoder.
    @inline(__always)
    func run<Value>(_ body: (any Decoder) throws -> Value) throws(ReadFailure) -> Value {
        let context: DecodingContext = cursor.context
        try context.enter()
        defer { context.leave() }
        do { return try body(self) } catch { throw ReadFailure(caught: error) }
    }

    /// Reads with the engine, and turns a failure into the error that the user's code expects.
    @inline(__always)
    package func reading<Value>(_ body: (Cursor) throws(ReadFailure) -> Value) throws -> Value {
        do { return try body(cursor) } catch { throw cursor.error(for: error, expected: Value.self) }
    }

}

extension ValueDecoder: Decoder {
    package var codingPath: [any CodingKey] { cursor.codingPath }
    package var userInfo: [CodingUserInfoKey: Any] { cursor.context.userInfo }

    package func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        guard cursor.kind == .object else { return try openingObject().container(keyedBy: type) }
        let context: DecodingContext = cursor.context
        if flags.intersection([.recordsKeys, .nested]) == .recordsKeys {
            owner?.takeUnretainedValue().note(opened: type)
        }
        guard context.isRunning else { return newContainer() }
        if !flags.contains(.nested), cursor.source.isInput {
            while context.catalog.keyTypes.count <= context.depth { context.catalog.keyTypes.append((0, nil)) }
            context.catalog.keyTypes[unchecked: context.depth] = (cursor.node, type)
        }
        let keys: TypeKey = TypeKey(type, depth: context.depth)
        guard let (entry, target) = CodableCatalog.of(context).decodingContainers.take(for: keys) else {
            return newContainer()
        }
        // The pool of decoding containers holds, under each key type, such a container and its `ObjectReader`.
        Unmanaged<ObjectReader>.fromOpaque(target)._withUnsafeGuaranteedRef { $0.move(to: self) }
        return Unmanaged<ContainerPool.TypedEntry<KeyedDecodingContainer<Key>>>.fromOpaque(entry)
            ._withUnsafeGuaranteedRef { $0.container() }
    }

    @inline(never)
    private func newContainer<Key: CodingKey>() -> KeyedDecodingContainer<Key> {
        let reader: ObjectReader = ObjectReader()
        reader.move(to: self)
        let container: KeyedDecodingContainer<Key> = KeyedDecodingContainer(KeyedValues<Key>(reader: reader))
        guard cursor.context.isRunning else { return container }
        CodableCatalog.of(cursor.context).decodingContainers.offer(
            container, target: reader, for: TypeKey(Key.self, depth: cursor.context.depth))
        return container
    }

    /// In an update, no key tells which properties a list or a single value fills.
    private func noteReadingWithoutKeys() {
        if flags.intersection([.recordsKeys, .nested]) == .recordsKeys {
            owner?.takeUnretainedValue().note(opened: PathKey.self)
        }
        if flags.contains(.updating), cursor.source.origin?.key == nil {
            cursor.context.frame.hasReadOtherValues = true
        }
    }

    /// The decoder of the object that is here, or inside the string that is here.
    @inline(never)
    func openingObject() throws -> ValueDecoder {
        let type: Any.Type = owner?.takeUnretainedValue().table.type ?? [String: Any].self
        do { return continuing(at: try cursor.opening(.object, as: type)) } catch {
            throw cursor.error(for: error, expected: [String: Any].self)
        }
    }

    package func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
        noteReadingWithoutKeys()
        do { return UnkeyedValues(of: continuing(at: try cursor.opening(.array, as: [Any].self))) } catch {
            throw cursor.error(for: error, expected: [Any].self)
        }
    }

    package func singleValueContainer() throws -> any SingleValueDecodingContainer {
        // A type that is sent as one string, as an enum is, would take half of it for another value.
        if cursor.kind == .string, cursor.isUnfinished {
            try reading { cursor throws(ReadFailure) in try cursor.waitForEnd() }
        }
        noteReadingWithoutKeys()
        return self
    }
}

/// A single value is converted if it can be, and otherwise throws: what holds it decides on the fallback.
extension ValueDecoder: SingleValueDecodingContainer {
    package func decodeNil() -> Bool { cursor.kind == .null }

    package func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
        guard flags.isEmpty, type == Value.self else { return try decodeForOwner(type) }
        return try reading { cursor throws(ReadFailure) in
            try cursor.context.scopedCodec(for: Value.self).takeUnretainedValue().read(at: cursor)
        }
    }

    @inline(never)
    private func decodeForOwner<Value>(_ type: Value.Type) throws -> Value {
        let context: DecodingContext = cursor.context
        let (codec, hooksRun): (Codec<Value>, Int) = (
            context.scopedCodec(for: Value.self).takeUnretainedValue(), context.journal.hooksRun
        )
        let value: Value = try reading { cursor throws(ReadFailure) in
            type == Value.self
                ? try codec.read(at: cursor, over: currentField(of: type).flatMap { $0.value as? Value })
                : try cursor.read(subclass: type)
        }
        if flags.contains(.recordsModel), context.journal.hooksRun != hooksRun,
            codec.table != nil || codec.takesProperty
        {
            context.frame.hasReadModel = true
        }
        return value
    }

    /// In an update, the property of this type that the model holds, as a wrapper holds its own; nil unless there is
    /// just one.
    func currentField(of type: Any.Type) -> (position: Int, value: Any)? {
        guard flags.contains(.updating), !flags.contains(.nested), let current = cursor.context.frame.current,
            let layout = owner?.takeUnretainedValue().layout(of: current)
        else { return nil }
        let fields: [StoredField] = layout.fields.filter {
            $0.type == type || ($0.type as? any AnyOptional.Type)?.wrappedType == type
        }
        guard fields.count == 1, let value = current.anyValue(of: fields[0]) else { return nil }
        let optional: (any AnyOptional.Type)? = fields[0].type == type ? nil : fields[0].type as? any AnyOptional.Type
        return (optional.map { $0.open(value) } ?? value).map { (fields[0].position, $0) }
    }

    package func decode(_ type: Bool.Type) throws -> Bool { try reading(Bool.read) }
    package func decode(_ type: String.Type) throws -> String { try reading(String.read) }
    package func decode(_ type: Double.Type) throws -> Double { try reading(Double.read) }
    package func decode(_ type: Int.Type) throws -> Int { try reading(Int.read) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    package func decode(_ type: Int128.Type) throws -> Int128 { try reading(Int128.read) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    package func decode(_ type: UInt128.Type) throws -> UInt128 { try reading(UInt128.read) }
}
