extension Property {
    /// What a property becomes. The first step that gives a value wins, however the model is declared.
    @inline(__always)
    package func value<Value>(by codec: Codec<Value>, declared: (Declared) -> Value?) throws(ReadFailure) -> Value {
        // 1. The JSON value as it is, and 2. a checked conversion.
        let failure: ReadFailure
        do { return try sent(by: codec) { isUpdating ? declared(.current) : nil } } catch { failure = error }
        if let value = try valueWithoutFallback(after: failure, codec, declared) { return value }

        // 3. The property's initial value.
        if failure.cause != .rejected {
            if let value = declared(.initial) { return try standIn(value, after: failure, codec, .keptInitialValue) }
            if let value = declared(.wrapper) { return try standIn(value, after: failure, codec, .usedDefault) }
        }

        // 4. The type's default.
        if failure.cause == .null, codec.traits.contains(.mayReadNull), let value = try? codec.read(at: cursor) {
            return value
        }
        if let value = codec.none { return try standIn(value, after: failure, codec, .usedNil) }
        if field.usesTypeDefault, !mayStillCome, let value = object.typeDefault(of: codec, after: failure) {
            return try standIn(value, after: failure, codec, .usedDefault)
        }

        // 5. The enclosing value fails, and falls back in turn.
        throw failure
    }

    /// Settles the cases to which steps 3 and 4 do not apply, by giving a value or by throwing. Nil lets them go on.
    @inline(__always)
    private func valueWithoutFallback<Value>(
        after failure: ReadFailure, _ codec: Codec<Value>, _ declared: (Declared) -> Value?
    ) throws(ReadFailure) -> Value? {
        if context.progress != nil, node != 0 { try cursor.waitIfUnfinished(after: failure) }
        guard context.finalError == nil else { throw failure }
        if field.isIgnored {
            guard let value = declared(.current) ?? declared(.initial) ?? codec.defaultValue(at: object) else {
                throw failure
            }
            return .some(value)
        }
        if isUpdating, failure.cause != .null, !isPresent || cursor.fallsBack, let current = declared(.unchanged) {
            if isPresent { note(failure, codec, .keptCurrentValue) }
            return .some(current)
        }
        if !isPresent, context.settings.reportsUnreadKeys { noteMissingKeys() }
        if field.isRequired { throw modelFailure(.rejected, after: failure, codec) }
        guard cursor.fallsBack else {
            guard failure.isAbsence, let none = codec.none else { throw failure }
            return .some(none)
        }
        return failure.cause == .null && !context.settings.ignoreNull ? codec.null : nil
    }

    /// Takes a value in place of the one that was not read, unless its own required fields or validation forbid it.
    @inline(__always)
    private func standIn<Value>(
        _ value: consuming Value, after failure: ReadFailure, _ codec: Codec<Value>, _ action: SmartDiagnostic.Action
    ) throws(ReadFailure) -> Value {
        if codec.traits.contains(.model), !object.mode.contains(.loose) {
            do { try object.admit(&value, by: codec, key: field.isFlat ? nil : key) } catch {
                guard let none = codec.none else { throw error }
                note(failure, codec, .usedNil)
                return none
            }
        }
        note(failure, codec, action)
        return value
    }
}

extension Cursor {
    /// The element here, which may not be dropped.
    func element<Value>(by codec: Codec<Value>, rule: BadElements) throws(ReadFailure) -> Value {
        do { return try codec.read(at: self) } catch {
            guard let value = try replacement(after: error, codec, rule) else { throw mismatch }
            return value
        }
    }

    /// What takes the place of an element that could not be read; nil if it is dropped. An element has no initial
    /// value, so it takes the steps of a property but the third.
    @inline(never)
    func replacement<Value>(after failure: ReadFailure, _ codec: Codec<Value>, _ rule: BadElements)
        throws(ReadFailure) -> Value?
    {
        try waitIfUnfinished(after: failure)
        guard fallsBack, context.finalError == nil, rule != .failCollection, rule != .dropIfNull || kind == .null else {
            throw collectionFailure(after: failure, codec)
        }
        if let none = codec.none {
            note(failure, codec, .usedNil)
            return .some(none)
        }
        if rule == .useDefault, failure.cause != .rejected, failure.cause != .unrecognized {
            guard var value = typeDefault(of: codec, after: failure) else {
                throw collectionFailure(after: failure, codec)
            }
            if (try? admit(&value, by: codec, key: nil)) != nil {
                note(failure, codec, .usedDefault)
                return .some(value)
            }
        }
        note(failure, codec, .dropped)
        return nil
    }

    /// The failure of a collection whose element here has failed.
    private func collectionFailure(after failure: ReadFailure, _ codec: AnyCodec) -> ReadFailure {
        if failure.cause == .rejected || failure.cause == .incomplete { return failure }
        return mode.contains(.loose)
            ? ReadFailure(.wrongType) : ReadFailure(error(for: failure, expected: codec.shownType))
    }

    @inline(never)
    fileprivate func typeDefault<Value>(of codec: Codec<Value>, after failure: ReadFailure) -> Value? {
        guard context.settings.usesTypeDefaults, failure.cause != .rejected, failure.cause != .unrecognized,
            let value = codec.defaultValue(at: self), context.finalError == nil
        else { return nil }
        return .some(value)
    }

    /// Lets a value stand in here, or under `key`: it must have no required field, and has to pass its hooks.
    @inline(never)
    fileprivate func admit<Value>(_ value: inout Value, by codec: Codec<Value>, key: (any CodingKey)?)
        throws(ReadFailure)
    {
        guard let field = codec.requiredField(in: value, context.catalog) else {
            return try codec.finish(&value, at: self, key: key)
        }
        // A field has no name only if reflection was stripped.
        if field.last == "" { throw context.end(unreflectable: codec.shownType) }
        let keys: [any CodingKey] = (key.map { [$0] } ?? []) + field.map { PathKey(stringValue: $0) }
        var event: Event = Event(.missing, at: self, codec.shownType, .failedModel)
        event.absentKeys = keys.map(\.stringValue)
        let place: DecodingError.Context = DecodingError.Context(
            codingPath: codingPath + keys.dropLast(), debugDescription: "\(SmartPath(keys)) is required.")
        throw ReadFailure(DecodingError.keyNotFound(keys.last ?? PathKey.super, place), cause: .rejected, origin: event)
    }
}
