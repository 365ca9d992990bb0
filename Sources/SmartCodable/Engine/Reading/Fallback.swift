extension Property {
    /// What a property or an element becomes if what was sent is missing, or can be neither read nor converted.
    ///
    /// This is the only place that has the order: the current value in an update, the initial value, nil, the type's
    /// default. The field, the failure and the policy say which of those are allowed.
    ///
    /// - Returns: Nil if the value is an element that is dropped.
    /// - Throws: If nothing may stand in. Whatever holds the value then falls back in turn.
    @inline(never)
    func fallback<Value>(after failure: ReadFailure, _ codec: Codec<Value>, _ declared: (Declared) -> Value?)
        throws(ReadFailure) -> Value?
    {
        let cursor: Cursor = cursor
        if context.progress != nil, isPresent, !field.isFlat { try cursor.waitIfUnfinished(after: failure) }
        guard context.finalError == nil else { throw failure }
        // All candidates share one variable, since the room for each would let a large struct fill the stack.
        var value: Value?
        if field.isIgnored {
            withhold()
            guard finds(&value, declared(.current) ?? declared(.initial) ?? codec.defaultValue(at: object)) else {
                throw failure
            }
            return value
        }

        // An update leaves alone what it does not name, and what it names with a value that cannot be read.
        if isUpdating, failure.cause != .null, !isPresent || cursor.fallsBack, finds(&value, declared(.unchanged)) {
            if isPresent { note(failure, codec, .keptCurrentValue) }
            return value
        }
        if !isPresent, context.settings.reportsUnreadKeys { noteMissingKeys() }
        if field.isRequired { throw modelFailure(.rejected, after: failure, codec) }
        if let badElements, !badElements.spares(cursor) { throw failure }

        // For some types a missing key or a null is a value like any other, and so no fault.
        let tellsAbsence: Bool = codec.traits.contains(.tellsAbsence)
        let hasNone: Bool = codec.isOptional || (tellsAbsence && badElements == nil)
        if object.mode.contains(.validates), !isPresent, !tellsAbsence,
            finds(&value, declared(.initial) ?? declared(.wrapper))
        {
            return try standIn(&value, after: failure, codec, nil)
        }
        if !cursor.fallsBack || (tellsAbsence && !isPresent) {
            guard failure.isAbsence, hasNone else { throw failure }
            return codec.defaultValue(at: object)
        }
        let isNullProperty: Bool = failure.cause == .null && badElements == nil
        if isNullProperty, takesNull(codec, declared), finds(&value, try? codec.read(at: cursor)) { return value }

        // What could not be read is left to the extras, so that it is written back.
        if isPresent, !field.isFlat, badElements == nil, failure.cause != .null { object.release(node) }

        // The initial value. None may take the place of a model that has been rejected.
        if !failure.isRejection, !tellsAbsence {
            if finds(&value, declared(.initial)) {
                return try standIn(&value, after: failure, codec, .keptInitialValue)
            }
            if finds(&value, declared(.wrapper)) { return try standIn(&value, after: failure, codec, .usedDefault) }
        }
        if isNullProperty, codec.traits.contains(.mayReadNull), finds(&value, try? codec.read(at: cursor)) {
            return value
        }

        // Nil.
        if hasNone {
            note(failure, codec, codec.isOptional ? .usedNil : .usedDefault)
            return codec.defaultValue(at: object)
        }

        // A language model sends empty text as the arguments of a call that has none.
        if isPresent, badElements == nil, codec.table != nil, cursor.kind == .string, cursor.entry.count == 0,
            cursor.reshapes, finds(&value, cursor.pretending([:], { try? codec.read(at: $0) }))
        {
            note(ReadFailure(.wrongType), codec, .converted)
            return value
        }
        // The type's default, which is made up, and so is taken only where somebody has asked for that.
        if !failure.isRejection, failure.cause != .unrecognized, allowsTypeDefault {
            guard finds(&value, codec.defaultValue(at: object)), context.finalError == nil else { throw failure }
            return try standIn(&value, after: failure, codec, .usedDefault)
        }
        return try nothing(after: failure, codec, throwing: failure)
    }

    @inline(never)
    private func finds<Value>(_ value: inout Value?, _ candidate: @autoclosure () -> Value?) -> Bool {
        value = candidate()
        return value != nil
    }

    /// Whether null is read as the value that it is, and does not count as a missing key.
    private func takesNull<Value>(_ codec: Codec<Value>, _ declared: (Declared) -> Value?) -> Bool {
        guard codec.isOptional || codec.shownType == Any.self else {
            // A type that writes null has to be able to read it back.
            return codec.traits.contains(.mayReadNull)
                && !(context.settings.own.ignoreNull ?? object.policy.contains(.ignoresNull))
        }
        if let ignoresNull = context.settings.own.ignoreNull { return !ignoresNull }
        // An optional that starts as nil takes the usual steps, so that the report has its note.
        return codec.isOptional && !object.policy.contains(.ignoresNull) && declared(.wrapper) == nil
            && declared(.initial).map(codec.isNone) == false
    }

    private var allowsTypeDefault: Bool {
        let choice: Bool? = context.settings.own.usesTypeDefaults
        if let badElements { return badElements == .useDefault && choice != false }
        return !mayStillCome && choice ?? object.policy.contains(.usesTypeDefaults)
    }

    /// Takes a value in place of the one that was not read, unless its own required fields or validation forbid it.
    /// Without an action it is nothing to report.
    private func standIn<Value>(
        _ value: inout Value?, after failure: ReadFailure, _ codec: Codec<Value>, _ action: SmartDiagnostic.Action?
    ) throws(ReadFailure) -> Value? {
        if codec.table != nil, !object.policy.contains(.trustsStandIns), action == nil || !context.gathersProblems {
            do { try admit(&value, by: codec) } catch {
                guard codec.isOptional else { return try nothing(after: failure, codec, throwing: error) }
                note(failure, codec, .usedNil)
                return codec.defaultValue(at: object)
            }
        }
        if let action { note(failure, codec, action) }
        return value
    }

    @inline(never)
    private func admit<Value>(_ candidate: inout Value?, by codec: Codec<Value>) throws(ReadFailure) {
        guard var value = candidate.take() else { return }
        try object.admit(&value, by: codec, key: isPresent && node == object.node ? nil : key)
        candidate = value
    }

    /// The last step: an element is dropped, and a property fails.
    private func nothing<Value>(after failure: ReadFailure, _ codec: AnyCodec, throwing thrown: ReadFailure)
        throws(ReadFailure) -> Value?
    {
        guard badElements != nil, badElements != .keepPositions else { throw thrown }
        note(failure, codec, .dropped)
        return nil
    }
}

extension Cursor {
    /// The element here, which may not be dropped.
    func element<Value>(by codec: Codec<Value>, rule: BadElements) throws(ReadFailure) -> Value {
        do { return try codec.read(at: self) } catch {
            var losses: Losses = Losses()
            guard let value = try replacement(after: error, codec, rule, losses: &losses) else { throw mismatch }
            return value
        }
    }

    /// What takes the place of the element here, which could not be read; nil if it is dropped.
    /// - Throws: The failure of the collection, if it cannot do without the element.
    @inline(never)
    func replacement<Value>(
        after failure: ReadFailure, _ codec: Codec<Value>, _ rule: BadElements, over current: Value? = nil,
        losses: inout Losses
    ) throws(ReadFailure) -> Value? {
        var element: Property = Property(standingAloneAt: self, after: failure)
        (element.badElements, element.isUpdating) = (rule, current != nil)
        do throws(ReadFailure) {
            let value: Value? = try element.fallback(after: failure, codec) { $0 == .unchanged ? current : nil }
            if value == nil { losses.add(failure, at: self, codec, rule) }
            return value
        } catch {
            if error.isRejection || error.origin != nil { throw error }
            if policy.contains(.keepsShapes) { throw ReadFailure(.wrongType) }
            throw ReadFailure(.inside, because: error, at: place(expecting: codec.expectedType))
        }
    }
}
