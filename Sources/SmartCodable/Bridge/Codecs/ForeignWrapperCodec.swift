/// Somebody else's wrapper that adopts `PropertyWrapperable`. It codes itself, so our wrappers inside it would see only
/// a value and never the property; this codec lets them have their say.
final class ForeignWrapperCodec<Wrapper: PropertyWrapperable>: PlainCodec<Wrapper> {
    private let inner: Codec<Wrapper.WrappedValue>
    /// The table of the model that the wrapper holds, if it says that it does.
    private let model: BoundTable?

    init(in catalog: Catalog) {
        inner = catalog.codec()
        model = Wrapper.wrappedSmartDecodableType.flatMap { catalog.anyCodec(for: $0).table }
        let table: ModelTable = ModelTable(ofCodable: Wrapper.self)
        table.didFinishMapping = { address in
            let wrapper: UnsafeMutablePointer<Wrapper> = address.assumingMemoryBound(to: Wrapper.self)
            guard let finished = wrapper.pointee.wrappedValueDidFinishMapping() else { return false }
            wrapper.pointee = finished
            return true
        }
        super.init(table, traits: inner.traits.intersection([.takesProperty, .hasArguments, .form]))
        wrapping = Wrapping(inner: inner) {
            ($0 as? Wrapper).map { $0.wrappedValue }
        } wrap: { value, _ in
            Wrapper.createInstance(with: value)
        }
    }

    @discardableResult
    override func describe(_ field: inout Field, declared: Any?) -> AnyCodec {
        inner.describe(&field, declared: declared.flatMap { wrapping?.open($0) })
        return self
    }

    // MARK: Reading

    override func read(_ property: Property, declared: (Declared) -> Wrapper?) throws(ReadFailure) -> Wrapper {
        let value: Wrapper = try property.value(by: self, declared: declared)
        // The wrapper has made those inside it anew, without the keys that they were declared with and are written under.
        guard traits.contains(.hasArguments), !property.field.keys.isEmpty,
            let prototype = declared(.current) ?? declared(.initial)
        else { return value }
        return wrap(content(of: value), like: prototype) as? Wrapper ?? value
    }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Wrapper {
        if cursor.context.progress != nil, cursor.remembers(self) { return try cursor.remembered(by: self) }
        let context: DecodingContext = cursor.context
        let outer: Unmanaged<Catalog> = context.enterScope(of: bound)
        defer { context.scope = outer }
        // The wrapper may hand its decoder straight to its model.
        model?.prepare(in: context)
        let decoder: ValueDecoder = ValueDecoder(
            model?.entering(cursor) ?? cursor.tolerant, owner: model.map(Unmanaged.passUnretained), flags: .recordsModel
        )
        return try context.attempt { () throws(ReadFailure) in
            let start: DecodingContext.Checkpoint = context.checkpoint
            var (value, hasReadModel): (Wrapper, Bool) = try decoder.run {
                (try make(from: $0), context.frame.hasReadModel)
            }
            // A wrapper that reads its model through a container has had the model's hooks run for it.
            if hasReadModel { return value }
            try conclude(&value, at: cursor, since: start)
            if model != nil { try cursor.validate(value.wrappedValue, key: nil) }
            return value
        }
    }

    override func finish(_ value: inout Wrapper, at cursor: Cursor, key: (any CodingKey)?) throws(ReadFailure) {
        try super.finish(&value, at: cursor, key: key)
        if model != nil { try cursor.validate(value.wrappedValue, key: key) }
    }

    override func update(_ value: inout Wrapper, at cursor: Cursor) throws(ReadFailure) {
        guard cursor.kind == .object, model != nil || takesProperty || inner.traits.contains(.dictionary),
            let updated = Wrapper.createInstance(with: try inner.read(at: cursor, over: value.wrappedValue))
        else { return try super.update(&value, at: cursor) }
        value = updated
    }

    // MARK: Writing

    override func write(_ value: Wrapper, to output: Output) throws {
        // The wrapper may hand its encoder straight to its model.
        guard let model, let value = asEncodable(value) else { return try super.write(value, to: output) }
        try output.checkRoom()
        try value.encode(to: model.encoder(for: output))
    }

    override func write(_ value: Wrapper, as property: PropertyOutput) throws {
        var property: PropertyOutput = property
        describe(&property.field, declared: value)
        let omitsNil: Bool =
            property.field.isFlat || (property.field.omitsNil && !property.context.settings.explicitNulls)
        if omitsNil, inner.isNone(value.wrappedValue) { return }
        try property.write(value, by: self)
    }

}
