/// An element of a list that a transformer reads and writes.
final class TransformedCodec<Value>: Codec<Value> {
    private let inner: Codec<Value>
    private let transformer: Transformer

    init(_ inner: Codec<Value>, by transformer: Transformer) {
        (self.inner, self.transformer) = (inner, transformer)
        super.init(shownType: inner.shownType, traits: inner.traits.intersection([.optional, .positional]))
    }

    override func shape(at output: Output) -> Shape { transformer.shape(replacing: inner.shape(at: output)) }
    override func defaultValue(at cursor: Cursor) -> Value? { inner.defaultValue(at: cursor) }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        if let value = try cursor.transformed(by: transformer, as: inner, over: nil) { return value }
        guard cursor.kind == .null else { throw ReadFailure(.invalid) }
        return try inner.read(at: cursor)
    }

    override func write(_ value: Value, to output: Output) throws {
        guard let json = transformer.json(for: value) else { return try inner.write(value, to: output) }
        try output.write(any: json)
    }
}

extension Cursor {
    /// What a transformer makes of the value here, if that is of the codec's type.
    ///
    /// - Parameters:
    ///   - transformer: The property's transformer.
    ///   - codec: The codec of the property's type.
    ///   - current: In an update of a flat property, its value. It stays unless the object has a bearing on it.
    @inline(never)
    func transformed<Value>(by transformer: Transformer, as codec: Codec<Value>, over current: Value?)
        throws(ReadFailure) -> Value?
    {
        // A flat property waits by falling back, since its object also belongs to the model.
        if isUnfinished, mode.contains(.sharesObject) { return nil }
        try waitForEnd()
        context.modelsDecodedInside = []
        guard let object = try result(of: transformer), var value = codec.wrap(object).flatMap({ $0 as? Value }) else {
            return nil
        }
        // Nothing describes which keys a transformer reads, but without them it gives what it gives for no key at all.
        if let current, areAlike(object, transformer.base.transformFromJSON([String: Any]())) { return current }
        // A transformer that deserializes the model has run its hooks already.
        if codec.table != nil, !context.modelsDecodedInside.contains(ObjectIdentifier(codec.shownType)) {
            try codec.finish(&value, at: self, key: nil)
        }
        return .some(value)
    }

    private func result(of transformer: Transformer) throws(ReadFailure) -> Any? {
        if !isNative, let ours = transformer.base as? any DateTransforming {
            if let date = ours.date(from: dateCandidate) { return date }
            guard kind != .null else { return nil }
            return try tolerant.guessDate()
        }
        let sent: Any =
            transformer.wantsDecimals ? native { $0.decimal.map { NSDecimalNumber(decimal: $0) } } : native()
        // A closure would be given nil for a value of another type. Any other transformer has its own try first.
        if !(transformer.base is any ClosureTransforming) || transformer.takes(sent) {
            if let object = transformer.base.transformFromJSON(sent) { return object }
            if transformer.takes(sent) { return nil }
        }
        let start: DecodingContext.Checkpoint = context.checkpoint
        let input: AnyCodec = context.catalog.anyCodec(for: transformer.jsonType)
        let converted: Any? =
            converts && input.isScalar && kind != .null ? try? input.readAny(at: self, over: nil) : nil
        guard converted != nil || transformer.base is any ClosureTransforming,
            let object = transformer.base.transformFromJSON(converted ?? sent)
        else {
            context.rollBack(to: start)
            return nil
        }
        return object
    }
}
