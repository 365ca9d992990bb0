/// The `Decoder`: a cursor, and the type whose `init(from:)` was given it. It is three words, so it needs no allocation.
package struct ValueDecoder {
    struct Flags: OptionSet {
        let rawValue: UInt8

        /// In a nested container that the owner opened itself.
        static var nested: Flags { Flags(rawValue: 1) }
        /// The owner is being updated.
        static var updating: Flags { Flags(rawValue: 2) }
        /// The owner's frame is told of each key that it asks for.
        static var recordsKeys: Flags { Flags(rawValue: 4) }
        /// The owner's frame is told if a model is read from here as a single value.
        static var recordsModel: Flags { Flags(rawValue: 8) }
    }

    package let cursor: Cursor
    var flags: Flags
    /// Set if the type's stored properties can help. The catalog keeps it alive.
    let owner: Unmanaged<CodableType>?

    @inline(__always)
    init(_ cursor: Cursor, owner: Unmanaged<CodableType>?, flags: Flags = []) {
        (self.cursor, self.owner, self.flags) = (cursor, owner, flags)
    }

    @inline(__always)
    package init(_ cursor: Cursor) { self.init(cursor, owner: nil) }

    /// Nil for any other kind of decoder.
    package init?(_ decoder: any Decoder) {
        guard type(of: decoder) == ValueDecoder.self, let ours = decoder as? ValueDecoder else { return nil }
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
        do { return try body(self) } catch { throw context.failure(for: error) }
    }

    /// Reads with the engine, and turns a failure into the error that the user's code expects.
    @inline(__always)
    package func reading<Value>(_ body: (Cursor) throws(ReadFailure) -> Value) throws -> Value {
        do { return try body(cursor) } catch { throw cursor.error(for: error, expected: Value.self) }
    }

    /// Whether a missing key gives the property's initial value.
    package var suppliesInitialValues: Bool {
        flags.contains(.updating) || owner?.takeUnretainedValue().hasInitialValues == true
    }

    /// In an update, the enum that this decoder's object is applied to.
    package func currentCase(of type: Any.Type) -> Any? {
        guard let frame = cursor.context.frames.last, frame.depth == cursor.context.depth,
            frame.object?.place == cursor.place, frame.current?.modelType == type
        else { return nil }
        func isNamed<Union>(_ value: Union) -> Bool { Runtime.caseName(of: value) != nil }
        // Without its name, the case could not be told from another, and an update would replace what it holds.
        if let current = frame.current?.anyModel, !_openExistential(current, do: isNamed) {
            cursor.context.end(unreflectable: type)
        }
        return frame.current?.anyModel
    }

    /// Reads the property under `key` with `initial` as its initial value, for a type that has no `init()` to ask.
    package func decode<Value>(forKey key: some CodingKey, initial: Value) throws -> Value {
        let (members, codec): (Members, Codec<Value>) = (Members(of: self), cursor.context.catalog.codec())
        var property: Property = members.property(for: key, found: members.first(key))
        codec.describe(&property.field, declared: initial)
        do { return try codec.read(property) { $0 == .initial ? .some(initial) : nil } } catch {
            throw property.error(for: error, expected: codec.shownType)
        }
    }
}

extension ValueDecoder: Decoder {
    package var codingPath: [any CodingKey] { cursor.codingPath }
    package var userInfo: [CodingUserInfoKey: Any] { cursor.context.settings.userInfo }

    package func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        guard cursor.kind == .object else { return try openingObject().container(keyedBy: type) }
        let context: DecodingContext = cursor.context
        guard context.isRunning else { return KeyedDecodingContainer(KeyedValues<Key>(members: Members(of: self))) }
        if !flags.contains(.nested), cursor.source.isInput {
            while context.catalog.keyTypes.count <= context.depth { context.catalog.keyTypes.append((0, nil)) }
            context.catalog.keyTypes[unchecked: context.depth] = (cursor.node, type)
        }
        let keys: TypeKey = TypeKey(type, depth: context.depth)
        guard let (entry, target) = CodableCatalog.of(context).decodingContainers.take(for: keys) else {
            return newContainer()
        }
        // The pool of decoding containers holds, under each key type, such a container and its `Members`.
        Unmanaged<Members>.fromOpaque(target)._withUnsafeGuaranteedRef { $0.move(to: self) }
        return Unmanaged<ContainerPool.TypedEntry<KeyedDecodingContainer<Key>>>.fromOpaque(entry)
            ._withUnsafeGuaranteedRef { $0.container() }
    }

    @inline(never)
    private func newContainer<Key: CodingKey>() -> KeyedDecodingContainer<Key> {
        let members: Members = Members(of: self)
        let container: KeyedDecodingContainer<Key> = KeyedDecodingContainer(KeyedValues<Key>(members: members))
        CodableCatalog.of(cursor.context).decodingContainers.offer(
            container, target: members, for: TypeKey(Key.self, depth: cursor.context.depth))
        return container
    }

    /// The decoder of the object that is here, or inside the string that is here.
    @inline(never)
    func openingObject() throws -> ValueDecoder {
        let type: Any.Type = owner?.takeUnretainedValue().type ?? [String: Any].self
        do { return continuing(at: try cursor.opening(.object, as: type)) } catch {
            throw cursor.error(for: error, expected: [String: Any].self)
        }
    }

    package func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
        do { return UnkeyedValues(of: continuing(at: try cursor.opening(.array, as: [Any].self))) } catch {
            throw cursor.error(for: error, expected: [Any].self)
        }
    }

    package func singleValueContainer() throws -> any SingleValueDecodingContainer {
        // A type that is sent as one string, as an enum is, would take half of it for another value.
        if cursor.entry.flags.contains(.growing) {
            try reading { cursor throws(ReadFailure) in try cursor.waitForEnd() }
        }
        return self
    }
}

/// A single value is converted if it can be, and otherwise throws: what holds it decides on the fallback.
extension ValueDecoder: SingleValueDecodingContainer {
    package func decodeNil() -> Bool { cursor.kind == .null }

    package func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
        guard flags.isEmpty, type == Value.self else { return try decodeForOwner(type) }
        return try reading { cursor throws(ReadFailure) in try cursor.context.catalog.codec().read(at: cursor) }
    }

    @inline(never)
    private func decodeForOwner<Value>(_ type: Value.Type) throws -> Value {
        let context: DecodingContext = cursor.context
        let (codec, hooksRun): (Codec<Value>, Int) = (context.catalog.codec(), context.passes.hooksRun)
        let value: Value = try reading { cursor throws(ReadFailure) in
            type == Value.self ? try codec.read(at: cursor, over: currentValue()) : try cursor.read(subclass: type)
        }
        if flags.contains(.recordsModel), context.passes.hooksRun != hooksRun,
            codec.traits.contains(.model) || codec.takesProperty
        {
            context.frame.hasReadModel = true
        }
        return value
    }

    /// In an update, the value of this type that the owner holds, as a wrapper holds its own; nil unless there is just one.
    private func currentValue<Value>() -> Value? {
        guard flags.contains(.updating), !flags.contains(.nested), let current = cursor.context.frame.current,
            let layout = owner?.takeUnretainedValue().layout(of: current)
        else { return nil }
        let fields: [StoredField] = layout.fields.filter { $0.type == Value.self || $0.type == Value?.self }
        guard fields.count == 1 else { return nil }
        return current.value(of: fields[0], as: Value.self) ?? current.value(of: fields[0], as: Value?.self) ?? nil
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
