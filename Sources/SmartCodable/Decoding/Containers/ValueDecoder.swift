/// The `Decoder`: a position in a document, and how to read there. It is three words, so it needs no allocation, and
/// it never moves, so it stays right for as long as anybody keeps it.
struct ValueDecoder {
    struct Mode: OptionSet {
        let rawValue: UInt8

        /// Values are converted and fall back. Without it, reading is exactly Foundation's.
        static var tolerant: Mode { Mode(rawValue: 1) }
        /// Somewhere inside one of our models, where dates are guessed.
        static var insideModel: Mode { Mode(rawValue: 2) }
        /// The owner has mappings or a key style.
        static var hasRules: Mode { Mode(rawValue: 4) }
        /// In a nested container that the owner opened itself.
        static var nested: Mode { Mode(rawValue: 8) }
        /// The owner is being updated.
        static var updating: Mode { Mode(rawValue: 16) }
        /// Each key that the owner asks for is noted.
        static var tracked: Mode { Mode(rawValue: 32) }

        /// What a value passes on to those inside it.
        static var inherited: Mode { [.tolerant, .insideModel] }
    }

    let source: Source
    /// The reader of the type whose `init(from:)` was given this decoder, if its stored properties can help.
    var owner: Unmanaged<AnyReader>?
    private let position: UInt32
    var mode: Mode

    @inline(__always)
    init(_ source: Source, node: Int, mode: Mode, owner: Unmanaged<AnyReader>? = nil) {
        self.source = source
        self.position = UInt32(truncatingIfNeeded: node)
        self.mode = mode
        self.owner = owner
    }

    /// Nil for any other kind of decoder.
    init?(_ decoder: any Decoder) {
        guard isTolerant(decoder), let ours = decoder as? ValueDecoder else { return nil }
        self = ours
    }

    @inline(__always) var node: Int { Int(truncatingIfNeeded: position) }
    @inline(__always) var document: Document { source.document }
    @inline(__always) var session: DecodingSession { source.session }
    @inline(__always) var kind: Entry.Kind { source.document[node].kind }
    @inline(__always) var tolerates: Bool { mode.contains(.tolerant) }

    /// The decoder of a value inside this one.
    @inline(__always)
    func at(_ node: Int) -> ValueDecoder { ValueDecoder(source, node: node, mode: mode.intersection(.inherited)) }

    /// This position with tolerance, unless the call is strict.
    var converting: ValueDecoder {
        @inline(__always) get {
            var result: ValueDecoder = self
            if !session.settings.isStrict { result.mode.insert(.tolerant) }
            return result
        }
    }

    /// The container of this kind that is here or, with tolerance, inside the string that is here.
    @inline(__always)
    func opening(_ wanted: Entry.Kind, as type: Any.Type) throws(ReadFailure) -> ValueDecoder {
        kind == wanted ? self : try embedded(wanted, as: type)
    }

    @inline(never)
    private func embedded(_ wanted: Entry.Kind, as type: Any.Type) throws(ReadFailure) -> ValueDecoder {
        guard kind == .string, tolerates, let inner = try source.embedded(at: node, kind: wanted) else {
            throw mismatch
        }
        note(.wrongType, expected: type, action: .converted)
        inner.record(inner.repairs ?? [])
        return ValueDecoder(inner, node: 0, mode: mode, owner: owner)
    }

    /// The failure for a value of the wrong kind.
    var mismatch: ReadFailure { ReadFailure(kind == .null ? .null : .wrongType) }

    func tree() throws(ReadFailure) -> SmartValue {
        source.usage?.whole.insert(node)
        do { return try document.value(at: node) } catch { throw session.passLimit(error) }
    }

    /// The decoder at the end of a designated path.
    func following(_ path: SmartPath) throws -> ValueDecoder {
        var site: ValueDecoder = self
        for case .key(let key) in path.components {
            guard site.kind == .object, let value = document.value(forKey: key, in: site.node) else {
                throw site.missingKeyError(PathKey(stringValue: key))
            }
            site = at(value)
        }
        guard site.kind == .string, !path.components.isEmpty else { return site }
        do {
            guard let inner = try source.embedded(at: site.node, kind: nil) else { return site }
            inner.record(inner.repairs ?? [])
            return ValueDecoder(inner, node: 0, mode: mode)
        } catch {
            throw site.error(for: error, expected: Any.self)
        }
    }
}

extension ValueDecoder: TolerantDecoder {
    var codingPath: [any CodingKey] { source.codingPath(to: node) }
    var userInfo: [CodingUserInfoKey: Any] { session.settings.userInfo ?? [:] }

    func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        guard kind == .object else { return try embeddedObject().container(keyedBy: type) }
        let thread: UnsafeMutablePointer<ThreadCache> = ThreadCache.current
        guard session.thread == thread else {
            return KeyedDecodingContainer(KeyedValues<Key>(members: Members(of: self)))
        }
        if !mode.contains(.nested), source.isInput {
            thread.pointee.openObjects.note(type, object: node, in: session)
        }
        let keys: TypeKey = TypeKey(type, depth: session.depth)
        guard let (entry, cell) = thread.pointee.decodingContainers.take(for: keys) else { return newContainer() }
        // The pool of decoding containers holds, under each key type, such a container and its `Members`.
        Unmanaged<Members>.fromOpaque(cell)._withUnsafeGuaranteedRef { $0.aim(at: self) }
        return Unmanaged<ContainerPool.TypedEntry<KeyedDecodingContainer<Key>>>.fromOpaque(entry)
            ._withUnsafeGuaranteedRef { $0.container() }
    }

    @inline(never)
    private func newContainer<Key: CodingKey>() -> KeyedDecodingContainer<Key> {
        let members: Members = Members(of: self)
        let container: KeyedDecodingContainer<Key> = KeyedDecodingContainer(KeyedValues<Key>(members: members))
        session.thread?.pointee.decodingContainers.offer(
            container, cell: members, for: TypeKey(Key.self, depth: session.depth))
        return container
    }

    @inline(never)
    private func embeddedObject() throws -> ValueDecoder {
        do { return try opening(.object, as: owner?.takeUnretainedValue().expectedType ?? [String: Any].self) } catch {
            throw self.error(for: error, expected: [String: Any].self)
        }
    }

    func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
        do { return UnkeyedValues(of: try opening(.array, as: [Any].self)) } catch {
            throw self.error(for: error, expected: [Any].self)
        }
    }

    func singleValueContainer() throws -> any SingleValueDecodingContainer { self }
}

/// A single value is converted if it can be, and otherwise throws: what holds it decides on the fallback.
extension ValueDecoder: SingleValueDecodingContainer {
    func decodeNil() -> Bool { kind == .null }

    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
        do throws(ReadFailure) {
            if mode.contains(.updating) { return try updatedValue() }
            return try Reader<Value>.shared.read(at: at(node))
        } catch {
            throw self.error(for: error, expected: type)
        }
    }

    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    private func updatedValue<Value>() throws(ReadFailure) -> Value {
        try Reader<Value>.shared.read(at: at(node), over: currentValue())
    }

    func decode(_ type: Bool.Type) throws -> Bool { try scalar() }
    func decode(_ type: String.Type) throws -> String { try scalar() }
    func decode(_ type: Double.Type) throws -> Double { try scalar() }
    func decode(_ type: Int.Type) throws -> Int { try scalar() }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decode(_ type: Int128.Type) throws -> Int128 { try scalar() }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decode(_ type: UInt128.Type) throws -> UInt128 { try scalar() }

    @inline(__always)
    private func scalar<Value: Scalar>() throws -> Value {
        do { return try Value.read(at: self) } catch { throw self.error(for: error, expected: Value.self) }
    }
}
