/// A type that is only Codable, and knows nothing of us.
class PlainCodec<Value>: CodableCodec<Value> {
    /// How many types may be read from `{}` one inside another, which a generic type could do without end.
    private static var mostNestedDefaults: Int { 32 }

    private final let initializer: ((any Decoder) throws -> Value)?
    private final let mayTrap: Bool = trapsOnBadValues(Value.self)

    private final lazy var isSystemType: Bool = Value.self is any SystemType.Type

    override init(_ table: ModelTable = ModelTable(ofCodable: Value.self), traits: Traits = []) {
        func open<Exact: Decodable>(_ type: Exact.Type) -> Any {
            { (decoder: any Decoder) in try Exact(from: decoder) }
        }
        initializer = (Value.self as? any Decodable.Type).flatMap { open($0) as? (any Decoder) throws -> Value }
        // A model that is only written has mappings too.
        if let model = Value.self as? any SmartEncodable.Type { table.askMappings = { Mappings(of: model) } }
        super.init(table, traits: traits.union(.mayReadNull))
    }

    @inline(__always)
    final override func make(from decoder: any Decoder) throws -> Value {
        guard let initializer else { return try super.make(from: decoder) }
        return try initializer(decoder)
    }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        if cursor.context.progress != nil, cursor.remembers(self) { return try cursor.remembered(by: self) }
        let outer: Unmanaged<Catalog> = cursor.context.enterScope(of: bound)
        defer { cursor.context.scope = outer }
        let safe: Cursor = mayTrap ? try cursor.safe(for: Value.self) : cursor
        let start: DecodingContext.Checkpoint = cursor.context.checkpoint
        @inline(__always) func pass(_ cursor: Cursor) throws(ReadFailure) -> Value {
            try ValueDecoder(cursor).run { try make(from: $0) }
        }
        var value: Value = try safe.inPasses(of: Value.self, allowsFallbacks: !isSystemType, pass)
        try concludeApart(&value, at: cursor, since: start)
        return consume value
    }

    /// Keeps the temporaries of the hooks off the stack while the values inside are read.
    @inline(never)
    private func concludeApart(_ value: inout Value, at cursor: Cursor, since start: DecodingContext.Checkpoint)
        throws(ReadFailure)
    {
        try conclude(&value, at: cursor, since: start)
    }

    override func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) {
        let inner: Source? =
            cursor.kind == .string && cursor.converts ? try cursor.source.embedded(at: cursor.node) : nil
        guard (inner?.document[0] ?? cursor.entry).kind == .object else {
            value = try read(at: cursor)
            return
        }
        try super.update(&value, at: cursor)
    }

    /// A system type is handed no value that was made up, in an update either.
    override func updateCursor(for cursor: Cursor) throws(ReadFailure) -> Cursor {
        guard isSystemType else { return try super.updateCursor(for: cursor) }
        return mayTrap ? try cursor.safe(for: Value.self) : cursor.with(cursor.mode.subtracting(.fallsBack))
    }

    /// What the type makes of `{}`, in which each of its properties has its default in turn.
    override func defaultValue(at cursor: Cursor) -> Value? {
        if let value = super.defaultValue(at: cursor) { return value }
        // Each default that is being made has a stand-in of its own, which belongs to that of the type around it.
        let open: [Any.Type] = sequence(first: cursor.source) { $0.origin?.source }.compactMap(\.defaultedType)
        guard kind != .enum, !open.contains(where: { $0 == type }), open.count < Self.mostNestedDefaults else {
            return nil
        }
        return cursor.pretending([:]) { empty in
            empty.source.defaultedType = type
            let mode: Cursor.Mode = isSystemType ? [] : empty.mode.union(Cursor.Mode(.usesTypeDefaults))
            return try? ValueDecoder(empty.with(mode)).run(make)
        }
    }
}
