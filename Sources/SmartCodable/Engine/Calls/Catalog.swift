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

    @exclusivity(unchecked) private(set) final var madePass: OnePass?

    final var pass: OnePass {
        @inline(__always) get {
            if madePass == nil { madePass = OnePass() }
            return madePass.unsafelyUnwrapped
        }
    }

    /// The formats that this catalog's codecs go by. The catalog of a call has none.
    private(set) final var formats: Formats = Formats()
    @exclusivity(unchecked) private(set) final var style: KeyStyle?
    /// The catalog of the call, which owns this one.
    private var owner: Unmanaged<Catalog>?
    private var scopes: [(key: String?, catalog: Catalog)] = []

    /// The catalog whose codecs go by some formats. So a format costs nothing once its field has its codec.
    final func scope(_ formats: Formats) -> Catalog {
        if let owner { return owner.takeUnretainedValue().scope(formats) }
        guard !formats.isEmpty else { return self }
        // A type that holds itself has to come back to the same codec.
        let key: String? =
            formats.hasOwnParts ? nil : "\(formats.style?.rawValue ?? .max) \(formats.dates?.identity ?? "")"
        if key != nil, let known = scopes.first(where: { $0.key == key }) { return known.catalog }
        let scope: Catalog = makeAnother()
        (scope.formats, scope.style, scope.owner) = (formats, formats.style, .passUnretained(self))
        scopes.append((key, scope))
        return scope
    }

    /// Lets a new codec's fields inherit this catalog's formats.
    final func adopt(_ codec: AnyCodec) -> AnyCodec {
        guard let table = codec.table, !formats.isEmpty else { return codec }
        // What the type declares itself makes no difference to it, so it has one codec wherever that is all that differs.
        let home: Catalog = scope(
            Formats(
                style: table.table.style == nil ? formats.style : nil,
                dates: table.table.dates == nil ? formats.dates : nil))
        guard home === self else { return home.anyCodec(for: codec.type) }
        table.scope = .passUnretained(self)
        return codec
    }

    init(supplier: any CodecSupplier.Type) { self.supplier = supplier }

    // The bridge to Codable overrides these five.

    /// A catalog of the same kind, for a call inside the one that has this.
    func makeAnother() -> Catalog { Catalog(supplier: supplier) }

    /// Lets go of everything that belongs to the call that is ending.
    func endCall() {
        readers.endCall()
    }

    /// Lets go of the sources that idle containers have last read from.
    func releaseSources() {}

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
        Unmanaged<Codec<Value>>.fromOpaque(unmanaged(for: type, by: other).toOpaque()).takeUnretainedValue()
    }

    /// The same for a caller that need not know its class, which would have to be looked up.
    package final func unmanaged<Value>(for type: Value.Type, by other: any CodecSupplier.Type) -> Unmanaged<AnyCodec> {
        table[TypeKey(Value.self, and: other)] ?? add(Value.self, by: other)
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
