/// Makes the codecs of one kind of model. The engine knows the families of types, and a supplier which type is in which.
package protocol CodecSupplier {
    /// Called once for each type and catalog. A model's codec must not yet ask for those of its fields, or a
    /// recursive type would never end.
    static func makeCodec<Value>(for type: Value.Type, in catalog: Catalog) -> Codec<Value>
}

/// The codec of each type that has been met.
///
/// A call has a catalog to itself, and leaves it to the next call on its thread. So codecs need no lock, and threads
/// share no reference count.
package class Catalog {
    private let supplier: any CodecSupplier.Type
    @exclusivity(unchecked) private var table: TypeTable<Unmanaged<AnyCodec>> = TypeTable()
    /// Keeps alive what `table` points to, and the codecs that models point to for their fields.
    private var codecs: [AnyCodec] = []
    /// Counts the calls that have used this catalog, so that a codec can tell what it has learnt in the present one.
    @exclusivity(unchecked) package final var call: Int = 0

    /// The key type of the object that each open model reads, by depth, so that a coding path can hold its own keys. It
    /// belongs to the call, and lies here so that its memory serves the next one too.
    @exclusivity(unchecked) final var keyTypes: RawBuffer<(object: Int, keys: (any CodingKey.Type)?)> = RawBuffer()

    @exclusivity(unchecked) final var readers: ReusePool<ObjectReader> = ReusePool()
    @exclusivity(unchecked) final var writers: ReusePool<ObjectWriter> = ReusePool()

    @exclusivity(unchecked) private final var madePass: OnePass?

    final var pass: OnePass {
        @inline(__always) get {
            if madePass == nil { madePass = OnePass() }
            return madePass.unsafelyUnwrapped
        }
    }

    init(supplier: any CodecSupplier.Type) { self.supplier = supplier }

    // The bridge to Codable overrides these four.

    /// A catalog of the same kind, for a call inside the one that has this.
    func makeAnother() -> Catalog { Catalog(supplier: supplier) }

    /// Lets go of everything that belongs to the call that is ending.
    func endCall() {
        readers.endCall()
    }

    /// Reads by a strategy's own function, which wants a `Decoder`.
    func read<Value>(at cursor: Cursor, by read: (any Decoder) throws -> Value) throws(ReadFailure) -> Value {
        throw cursor.mismatch
    }

    /// Writes by a strategy's own function, which wants an `Encoder`.
    func write(to output: Output, by write: (any Encoder) throws -> Void) throws {}

    @inline(__always)
    package final func codec<Value>(for type: Value.Type = Value.self) -> Codec<Value> {
        unmanaged(for: type).takeUnretainedValue()
    }

    /// The codec without a count of the reference, which the catalog keeps alive.
    @inline(__always)
    final func unmanaged<Value>(for type: Value.Type) -> Unmanaged<Codec<Value>> {
        // What is kept under a type is always a `Codec` of that type.
        .fromOpaque((table[TypeKey(Value.self)] ?? add(Value.self, by: nil)).toOpaque())
    }

    /// The codec that another kind of model has for a type.
    package final func codec<Value>(for type: Value.Type, by other: any CodecSupplier.Type) -> Codec<Value> {
        let codec: Unmanaged<AnyCodec> = table[TypeKey(Value.self, and: other)] ?? add(Value.self, by: other)
        return Unmanaged<Codec<Value>>.fromOpaque(codec.toOpaque()).takeUnretainedValue()
    }

    /// The codec of a type that is known only at run time.
    package final func anyCodec(for type: Any.Type, by other: (any CodecSupplier.Type)? = nil) -> AnyCodec {
        func open<Value>(_ type: Value.Type) -> AnyCodec { other.map { codec(for: type, by: $0) } ?? codec(for: type) }
        return _openExistential(Runtime.opaque(type), do: open)
    }

    @inline(never)
    private func add<Value>(_ type: Value.Type, by other: (any CodecSupplier.Type)?) -> Unmanaged<AnyCodec> {
        let codec: AnyCodec = (other ?? supplier).makeCodec(for: type, in: self)
        codecs.append(codec)
        table.insert(.passUnretained(codec), for: other.map { TypeKey(type, and: $0) } ?? TypeKey(type))
        return .passUnretained(codec)
    }
}

/// A type that says itself which codec it has.
package protocol CodecSource {
    /// A `Codec` of this very type.
    static func makeCodec(in catalog: Catalog) -> AnyCodec
}
