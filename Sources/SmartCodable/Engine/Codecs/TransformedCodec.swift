/// An element of a list that a transformer reads and writes.
final class TransformedCodec<Value>: Codec<Value> {
    private let inner: Codec<Value>
    private let transformer: Transformer

    init(_ inner: Codec<Value>, by transformer: Transformer) {
        (self.inner, self.transformer) = (inner, transformer)
        super.init(shownType: inner.shownType, traits: inner.traits.intersection(.optional))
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
        guard let object = result(of: transformer), var value = codec.wrap(object).flatMap({ $0 as? Value }) else {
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

    private func result(of transformer: Transformer) -> Any? {
        if !isNative, let ours = transformer.base as? any ConvertingTransformer {
            let conversion: SmartConversion<Any> = ours.conversion(
                from: dateCandidate, policy: context.conversions)
            if case .guessed = conversion { note(.ambiguous, expected: transformer.objectType, action: .guessed) }
            return conversion.value
        }
        guard transformer.wantsDecimals else { return transformer.base.transformFromJSON(native()) }
        return transformer.base.transformFromJSON(native { $0.decimal.map { NSDecimalNumber(decimal: $0) } })
    }
}

/// A list of such elements. If the transformer refuses them all, it has refused the property, which then falls back.
final class TransformedListCodec<Element>: Codec<[Element]> {
    private let list: ListCodec<Element>

    init(_ list: ListCodec<Element>) {
        self.list = list
        super.init(traits: .list)
    }

    override func read(at cursor: Cursor) throws(ReadFailure) -> [Element] {
        try cursor.context.attempt { () throws(ReadFailure) in
            let elements: [Element] = try list.read(at: cursor)
            if elements.isEmpty, cursor.kind == .array, cursor.entry.count > 0 { throw ReadFailure(.invalid) }
            return elements
        }
    }

    override func write(_ elements: [Element], to output: Output) throws { try list.write(elements, to: output) }
    override func shape(at output: Output) -> Shape { list.shape(at: output) }
}
