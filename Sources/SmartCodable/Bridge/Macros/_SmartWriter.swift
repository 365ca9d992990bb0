/// Writes the fields of one object, one after another, for the code that `@SmartModel` writes. Not for direct use.
///
/// A field whose key is known beforehand is written with a copy of that key's text. Everything else goes to the engine
/// as a `PropertyOutput`.
public final class _SmartWriter {
    let fields: DeclaredFields
    /// The field that is written next.
    @exclusivity(unchecked) private var position: Int = 0
    /// Whoever opens the writer keeps the context alive. It is nil under another encoder.
    @exclusivity(unchecked) private var context: Unmanaged<EncodingContext>?
    @exclusivity(unchecked) private var object: Int = 0
    /// The object had members before these, so each key has to be compared with theirs.
    @exclusivity(unchecked) private var comparesKeys: Bool = false
    private var foreign: ForeignWriter?
    /// Keeps the context alive for a writer that was made from an encoder.
    private var encoder: ValueEncoder?

    init(_ fields: DeclaredFields) { self.fields = fields }

    /// Opens the object of an encoder, to write the fields that `type` declares itself.
    public convenience init(_ encoder: any Encoder, fieldsOf type: any SmartDeclaredModel.Type) throws {
        guard let ours = ValueEncoder(encoder) else {
            let foreign: ForeignWriter = ForeignWriter(encoder)
            self.init(CodableCatalog.of(foreign.context).fields(of: type, mapped: nil))
            self.foreign = foreign
            return
        }
        self.init(CodableCatalog.of(ours.output.context).fields(of: type, mapped: ours.table?.takeUnretainedValue()))
        self.encoder = ours
        try open(ours.output)
    }

    /// Opens the object at `output`, whose context the caller keeps alive until the last field has been written.
    @inline(__always)
    func open(_ output: Output) throws {
        (context, object, position) = (.passUnretained(output.context), output.node, 0)
        fields.prepareLiterals(for: output)
        try output.checkRoom()
        output.open(as: .object)
        comparesKeys = !output.context.stream.expect(keys: fields.writtenFilter, in: object)
    }

    private var output: Output {
        Output(context.unsafelyUnwrapped.takeUnretainedValue(), node: object, isInsideModel: true)
    }

    /// Moves on to the next field, and tells whether its key is known beforehand.
    @inline(__always)
    private func advance() -> Bool {
        precondition(position < fields.slots.count, "The model writes more fields than its table has.")
        position &+= 1
        return context != nil && fields.slots[unchecked: position &- 1].hasLiteral
    }

    /// Writes the key of the present field, and returns its offset.
    @inline(__always)
    private func beginMember(in context: EncodingContext) -> Int {
        comparesKeys
            ? beginComparedMember(in: context)
            : context.stream.beginMember(of: object, literal: fields.literals[position &- 1])
    }

    @inline(never)
    private func beginComparedMember(in context: EncodingContext) -> Int {
        fields.writtenKeys[position - 1].withBytes { context.stream.beginMember(of: object, key: $0) }
    }

    @inline(__always)
    private func scalar<Value: Scalar>(_ value: Value) throws {
        guard advance(), value.isWritable else { return try property(value) }
        context.unsafelyUnwrapped._withUnsafeGuaranteedRef { context in
            _ = beginMember(in: context)
            value.write(to: &context.stream.writer)
        }
    }

    @inline(__always)
    private func optionalScalar<Value: Scalar>(_ value: Value?) throws {
        guard advance(), let value else { return try none(value) }
        context.unsafelyUnwrapped._withUnsafeGuaranteedRef { context in
            _ = beginMember(in: context)
            value.write(to: &context.stream.writer)
        }
    }

    /// Writes a field.
    public func write(_ value: Int) throws { try scalar(value) }
    /// Writes a field.
    public func write(_ value: String) throws { try scalar(value) }
    /// Writes a field.
    public func write(_ value: Bool) throws { try scalar(value) }
    /// Writes a field.
    public func write(_ value: Double) throws { try scalar(value) }
    /// Writes an optional field.
    public func write(_ value: Int?) throws { try optionalScalar(value) }
    /// Writes an optional field.
    public func write(_ value: String?) throws { try optionalScalar(value) }

    /// Writes a field.
    @inlinable public func write<Value>(_ value: Value) throws { try writeAny(value) }

    /// Writes an optional field.
    @inlinable public func write<Wrapped>(_ value: Wrapped?) throws {
        if value == nil, passesNilField() { return }
        try writeAny(value)
    }

    /// Moves on if a nil in the next field is simply left out.
    @usableFromInline func passesNilField() -> Bool {
        if advance(), !context.unsafelyUnwrapped._withUnsafeGuaranteedRef({ $0.settings.explicitNulls }) { return true }
        position &-= 1
        return false
    }

    @usableFromInline func writeAny<Value>(_ value: Value) throws {
        guard advance() else { return try property(value) }
        try context.unsafelyUnwrapped._withUnsafeGuaranteedRef { context in
            try (fields.codec(at: position &- 1) as Unmanaged<Codec<Value>>)._withUnsafeGuaranteedRef { codec in
                if codec.isOptional, !context.settings.explicitNulls, codec.isNone(value) { return }
                let node: Int = context.stream.addValue(in: object, ofKeyAt: beginMember(in: context))
                if fields.mapped != nil || context.settings.keyStyle != .unchanged { addAlias(for: node, in: context) }
                try codec.write(value, to: Output(context, node: node, isInsideModel: true))
                // A `Convertible` model in there may have held one of this type, which it writes with other settings.
                fields.prepareLiterals(for: Output(context, node: object))
            }
        }
    }

    @inline(never)
    private func addAlias(for node: Int, in context: EncodingContext) {
        context.aliases.add(node, object: object, key: fields.property(at: position - 1, in: output).key)
    }

    /// Writes an optional that is most likely nil.
    @inline(__always)
    private func none<Value>(_ value: Value?) throws {
        if value == nil, context?._withUnsafeGuaranteedRef({ $0.settings.explicitNulls }) == false { return }
        try property(value)
    }

    /// Hands the present field to the engine.
    @inline(never)
    private func property<Value>(_ value: Value) throws {
        let codec: Codec<Value> = fields.codec(at: position - 1).takeUnretainedValue()
        if let foreign { return try foreign.write(value, of: fields.fields[position - 1], by: codec) }
        var property: PropertyOutput = fields.property(at: position - 1, in: output)
        // Nil is left out, as synthesized code leaves it out.
        if codec.isOptional { property.field.omitsNil = true }
        try codec.write(value, as: property)
        fields.prepareLiterals(for: output)
    }
}
