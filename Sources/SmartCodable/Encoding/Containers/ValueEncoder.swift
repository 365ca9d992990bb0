/// The `Encoder`: one node of the stream. It is three words, so it needs no allocation.
struct ValueEncoder {
    let session: EncodingSession
    /// The rules of the model that was given this encoder. The session's rule book keeps them alive.
    var rules: Unmanaged<ModelRules>?
    private let position: UInt32
    /// Somewhere inside one of our models, where dates count from 1970.
    var isInsideModel: Bool
    /// Given to a model's own `encode(to:)`.
    var isModel: Bool = false

    @inline(__always)
    init(_ session: EncodingSession, node: Int, isInsideModel: Bool = false) {
        self.session = session
        self.position = UInt32(truncatingIfNeeded: node)
        self.isInsideModel = isInsideModel
    }

    /// Nil for any other kind of encoder.
    init?(_ encoder: any Encoder) {
        guard isTolerant(encoder), let ours = encoder as? ValueEncoder else { return nil }
        self = ours
    }

    @inline(__always) var node: Int { Int(truncatingIfNeeded: position) }

    @inline(__always)
    func at(_ node: Int) -> ValueEncoder { ValueEncoder(session, node: node, isInsideModel: isInsideModel) }

    /// Another node that the same model fills.
    func continuing(at node: Int) -> ValueEncoder {
        var encoder: ValueEncoder = at(node)
        (encoder.rules, encoder.isModel) = (rules, isModel)
        return encoder
    }

    @inline(__always)
    func open(as kind: JSONStream.Kind) {
        if _slowPath(session.stream.depth(of: node) >= Limits.depth) { session.tooDeep(at: node) }
        session.stream.open(node, as: kind)
    }

    /// Writes a value to the node that `add` makes inside this container, and takes it back if that throws.
    @inline(__always)
    func writing(_ add: () -> Int, _ body: (ValueEncoder) throws -> Void) throws {
        let mark: JSONStream.Mark = session.stream.mark(in: node)
        do { try body(at(add())) } catch {
            session.withdraw(to: mark, after: error)
            throw error
        }
    }
}

extension ValueEncoder: TolerantEncoder {
    var codingPath: [any CodingKey] { session.codingPath(to: node) }
    var userInfo: [CodingUserInfoKey: Any] { session.settings.userInfo ?? [:] }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        open(as: .object)
        let thread: UnsafeMutablePointer<ThreadCache> = ThreadCache.current
        guard session.thread == thread, let (entry, cell) = thread.pointee.encodingContainers.take(for: poolKey(type))
        else {
            return newContainer()
        }
        // The pool of encoding containers holds, under each key type, such a container and its cell.
        Unmanaged<OutputObject>.fromOpaque(cell)._withUnsafeGuaranteedRef { $0.aim(at: self) }
        return Unmanaged<ContainerPool.TypedEntry<KeyedEncodingContainer<Key>>>.fromOpaque(entry)
            ._withUnsafeGuaranteedRef { $0.container() }
    }

    @inline(__always)
    private func poolKey(_ keys: Any.Type) -> TypeKey { TypeKey(keys, depth: session.stream.depth(of: node)) }

    @inline(never)
    private func newContainer<Key: CodingKey>() -> KeyedEncodingContainer<Key> {
        let object: OutputObject = OutputObject(of: self)
        let container: KeyedEncodingContainer<Key> = KeyedEncodingContainer(KeyedOutput<Key>(cell: object))
        if session.thread == ThreadCache.current {
            session.thread?.pointee.encodingContainers.offer(container, cell: object, for: poolKey(Key.self))
        }
        return container
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        open(as: .array)
        return UnkeyedOutput(array: self)
    }

    func singleValueContainer() -> any SingleValueEncodingContainer { self }
}

extension ValueEncoder: SingleValueEncodingContainer {
    func encodeNil() throws {
        session.stream.claim(node)
        session.stream.writer.writeNull()
    }

    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    func encode<Value: Encodable>(_ value: Value) throws {
        try Writer<Value>.withShared { try $0.write(value, to: at(node)) }
    }

    func encode(_ value: Bool) throws { try write(scalar: value) }
    func encode(_ value: String) throws { try write(scalar: value) }
    func encode(_ value: Double) throws { try write(scalar: value) }
    func encode(_ value: Int) throws { try write(scalar: value) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: Int128) throws { try write(scalar: value) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: UInt128) throws { try write(scalar: value) }
}
