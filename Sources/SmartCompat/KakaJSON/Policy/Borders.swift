/// `Convertible` values inside a Codable model. They are read by their own rules, in the same call.
struct ConvertibleInCodable<Value>: CodecRules {
    let loose: Codec<Value>

    func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        try cursor.readingOnce(by: loose) { cursor throws(ReadFailure) in try read(at: cursor, over: nil) }
    }
    func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) {
        value = try read(at: cursor, over: .some(value))
    }

    private func read(at cursor: Cursor, over current: Value?) throws(ReadFailure) -> Value {
        let context: DecodingContext = cursor.context
        let (settings, wasReporting): (SmartDecodingSettings, Bool) = (context.settings, context.isReporting)
        // These rules never throw, so a strict call has to look at what they have repaired.
        (context.settings, context.isReporting) = (settings.withoutStrategies, wasReporting || settings.isStrict)
        let start: DecodingContext.Checkpoint = context.checkpoint
        defer {
            (context.settings, context.isReporting) = (settings, wasReporting)
            if !wasReporting, settings.isStrict { context.rollBack(to: start) }
        }
        return try context.attempt { () throws(ReadFailure) in
            let firstEvent: Int = context.journal.events.count
            let mode: Cursor.Mode = cursor.mode.intersection(.sharesObject).union(.kakaJSON)
            let value: Value = try loose.read(at: cursor.with(mode), over: current)
            guard settings.isStrict, let fault = context.firstFault(from: firstEvent) else { return value }
            let place: DecodingError.Context = DecodingError.Context(
                codingPath: cursor.codingPath, debugDescription: fault.description)
            throw ReadFailure(DecodingError.typeMismatch(Value.self, place))
        }
    }

    func write(_ value: Value, to output: Output) throws {
        do { try loose.write(value, to: output) } catch is Omission { output.writeNull() }
    }
}

/// A `SmartCodableX` model inside a `Convertible` one. Its own rules apply, and it is written with its mapped keys.
struct CodableInConvertible<Value>: CodecRules {
    let codec: Codec<Value>

    func read(at cursor: Cursor) throws(ReadFailure) -> Value { try read(at: cursor, over: nil) }

    func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) {
        value = try read(at: cursor, over: cursor.context.isUpdate ? .some(value) : nil)
    }

    private func read(at cursor: Cursor, over current: Value?) throws(ReadFailure) -> Value {
        guard cursor.kind == .object, cursor.converts else { return try cursor.model() }
        try cursor.context.meetHook()
        // A `Convertible` model keeps its value whatever the cause, even if this one has been rejected.
        do { return try codec.read(at: cursor.with(.tolerant), over: current) } catch { throw ReadFailure(.invalid) }
    }

    func write(_ value: Value, to output: Output) throws {
        let context: EncodingContext = output.context
        guard type(of: value) is any Encodable.Type else { throw Omission() }
        // Codable may write out of order, which would move the numbers whose places have been noted.
        guard context.nativeNumbers == nil else {
            return try output.write(context.catalog.tree(useMappedKeys: true) { try $0.write(encodable: value) })
        }
        var (settings, output): (SmartEncodingSettings, Output) = (SmartEncodingSettings(useMappedKeys: true), output)
        swap(&settings, &context.settings)
        defer { context.settings = settings }
        output.isInsideModel = false
        try codec.write(value, to: output)
    }
}

extension Output {
    fileprivate func write<Value>(encodable value: Value) throws {
        try context.catalog.codec(for: Value.self).write(value, to: self)
    }
}

extension Cursor {
    /// The model that the caller has handed in, where JSON would have an object.
    func model<Model>() throws(ReadFailure) -> Model {
        guard isNative, let model = boxed as? Model else { throw isNative ? ReadFailure(.wrongType) : mismatch }
        return model
    }
}
