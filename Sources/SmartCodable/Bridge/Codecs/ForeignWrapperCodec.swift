/// Somebody else's wrapper that adopts `PropertyWrapperable`. It codes itself, so our wrappers inside it would see only
/// a value and never the property; this codec lets them have their say.
final class ForeignWrapperCodec<Wrapper: PropertyWrapperable>: PlainCodec<Wrapper> {
    private let inner: Codec<Wrapper.WrappedValue>
    /// The codec of the model that the wrapper holds, if it says that it does.
    private let model: AnyCodec?

    init(in catalog: Catalog) {
        inner = catalog.codec()
        model = Wrapper.wrappedSmartDecodableType.map { catalog.anyCodec(for: $0) }
        super.init(traits: inner.traits.intersection([.takesProperty, .hasArguments]))
    }

    override func describe(_ field: inout Field, declared: Wrapper?) {
        inner.describe(&field, declared: declared?.wrappedValue)
    }

    // MARK: Reading

    override func read(_ property: Property, declared: (Declared) -> Wrapper?) throws(ReadFailure) -> Wrapper {
        let value: Wrapper = try property.value(by: self, declared: declared)
        guard traits.contains(.hasArguments), let prototype = declared(.current) ?? declared(.initial) else {
            return value
        }
        return restoringKeys(in: value, from: prototype) ?? value
    }

    override func restoringKeys(in value: Wrapper, from declared: Wrapper) -> Wrapper? {
        inner.restoringKeys(in: value.wrappedValue, from: declared.wrappedValue).flatMap {
            Wrapper.createInstance(with: $0)
        }
    }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Wrapper {
        if cursor.context.progress != nil, cursor.remembers(self) { return try cursor.remembered(by: self) }
        let context: DecodingContext = cursor.context
        var decoder: ValueDecoder = (model as? any OwnsDecoder)?.decoder(at: cursor) ?? ValueDecoder(cursor.tolerant)
        decoder.flags.insert(.recordsModel)
        return try context.attempt { () throws(ReadFailure) in
            let start: DecodingContext.Checkpoint = context.checkpoint
            var (value, hasReadModel): (Wrapper, Bool) = try decoder.run {
                (try make(from: $0), context.frame.hasReadModel)
            }
            // A wrapper that reads its model through a container has had the model's hooks run for it.
            if hasReadModel { return value }
            try conclude(&value, at: cursor, since: start)
            try model?.validate(any: value.wrappedValue, at: cursor, key: nil)
            return value
        }
    }

    override func didFinishMapping(_ value: inout Wrapper) -> Bool {
        guard let finished = value.wrappedValueDidFinishMapping() else { return false }
        value = finished
        return true
    }

    override func finish(_ value: inout Wrapper, at cursor: Cursor, key: (any CodingKey)?) throws(ReadFailure) {
        try super.finish(&value, at: cursor, key: key)
        try model?.validate(any: value.wrappedValue, at: cursor, key: key)
    }

    override func update(_ value: inout Wrapper, at cursor: Cursor) throws(ReadFailure) {
        guard cursor.kind == .object, model != nil || takesProperty || inner.traits.contains(.dictionary),
            let updated = cast(try inner.read(at: cursor, over: value.wrappedValue))
        else { return try super.update(&value, at: cursor) }
        value = updated
    }

    /// With wrappers inside this one, the innermost is made first.
    override func cast(_ object: Any) -> Wrapper? {
        object as? Wrapper ?? Wrapper.createInstance(with: inner.cast(object).map { $0 as Any } ?? object)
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

    override func transformable(_ value: Wrapper) -> Any { inner.transformable(value.wrappedValue) }

    override func writesObject(_ value: Wrapper, in context: EncodingContext) -> Bool {
        inner.writesObject(value.wrappedValue, in: context)
    }
}
