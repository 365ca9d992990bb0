// The fallback routine. The first step that gives a value wins:
//
//   1. the JSON value as it is;      } `Reader.read`, or the property's transformer
//   2. a checked conversion;         }
//   3. the property's initial value;
//   4. the type's default;
//   5. otherwise the enclosing value fails, and comes here in turn.
//
// A property takes all five. An element has no initial value, and may be dropped before step 4.

extension PropertySlot {
    func resolve<Value>(by reader: Reader<Value>, declared: (Declared) -> Value?) throws(ReadFailure) -> Value {
        var failure: ReadFailure = firstFailure ?? ReadFailure(.missing)
        let isUpdating: Bool = members.mode.contains(.updating)
        if isPresent, firstFailure == nil, !isIgnored || transformer != nil {
            do { return try read(by: reader, current: isUpdating ? declared(.current) : nil) } catch { failure = error }
        }
        if let alternatives {
            for alternative in alternatives where session.fatalError == nil {
                var other: PropertySlot = self
                other.node = alternative
                if let value = try? other.read(by: reader, current: isUpdating ? declared(.current) : nil) {
                    return value
                }
            }
        }
        guard session.fatalError == nil else { throw failure }
        if mayHideWrapper, let (adjusted, own) = applyingWrappers() {
            var slot: PropertySlot = adjusted
            slot.firstFailure = slot.node == node && node != 0 && !slot.isFlat && holdsValues ? failure : nil
            return try slot.resolve(by: own as? Reader<Value> ?? reader, declared: declared)
        }
        if isIgnored {
            guard let value = declared(.current) ?? declared(.initial) ?? reader.defaultValue(at: members.site) else {
                throw failure
            }
            return value
        }
        if isUpdating, failure.cause != .null, let current = declared(.current) {
            if isPresent { note(failure, reader, .keptCurrentValue) }
            noteServed()
            return current
        }
        if failure.cause == .missing, session.tracksKeys {
            members.source.usage?.missing[members.object, default: []] += keys ?? [key.stringValue]
        }
        if isRequired || reader.isRequired { throw rejection(for: failure, reader) }
        let isAbsent: Bool = failure.cause == .missing || failure.cause == .null
        guard tolerates else {
            guard isAbsent, let none = reader.none else { throw failure }
            return none
        }
        if failure.cause == .null, !session.settings.ignoresNull, let null = reader.null { return null }
        if failure.isRejection {
            guard let none = reader.none else { throw failure }
            note(failure, reader, .usedNil)
            return none
        }
        if let initial = declared(.initial) { return try standIn(initial, reader, failure, .keptInitialValue) }
        if let fallback = declared(.wrapper) { return try standIn(fallback, reader, failure, .usedDefault) }
        // A type that gives null a meaning of its own gets it, as it would in an exact read.
        if failure.cause == .null, reader.mayReadNull, let value = try? reader.read(at: value) { return value }
        guard let fallback = reader.defaultValue(at: members.site), session.fatalError == nil else { throw failure }
        return try standIn(fallback, reader, failure, reader.isOptional ? .usedNil : .usedDefault)
    }

    /// Steps 1 and 2.
    @inline(__always)
    private func read<Value>(by reader: Reader<Value>, current: Value?) throws(ReadFailure) -> Value {
        let site: ValueDecoder = value
        if let transformer {
            if let value = try site.transformed(by: transformer, reader) {
                if isFlat, let current, site.hasNoBearing(on: value, by: transformer) { return current }
                return value
            }
            if isIgnored || !reader.isPrimitive { throw ReadFailure(site.kind == .null ? .null : .invalid) }
        }
        if site.kind == .null, tolerates || reader.isOptional { throw ReadFailure(.null) }
        if isFlat { return try reader.read(at: site, over: current) }
        return try members.reading(node, for: key) { () throws(ReadFailure) in try reader.read(at: site, over: current)
        }
    }

    @inline(__always)
    private func standIn<Value>(
        _ value: Value, _ reader: Reader<Value>, _ failure: ReadFailure, _ action: SmartDiagnostic.Action
    ) throws(ReadFailure) -> Value {
        var value: Value = value
        if reader.hasHooks {
            do { try reader.finish(&value, isStandIn: true, at: members.site, key: isFlat ? nil : key) } catch {
                guard let none = reader.none else { throw error }
                note(failure, reader, .usedNil)
                return none
            }
        }
        if session.log != nil { note(failure, reader, action) }
        return value
    }
}

extension ValueDecoder {
    /// The element that is here; nil if it is dropped.
    @inline(__always)
    func element<Value>(by reader: Reader<Value>, strategy: SmartDecodingOption.BadElementStrategy) throws(ReadFailure)
        -> Value?
    {
        do { return .some(try reader.read(at: self)) } catch { return try replacement(after: error, reader, strategy) }
    }

    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    func replacement<Value>(
        after failure: ReadFailure, _ reader: Reader<Value>, _ strategy: SmartDecodingOption.BadElementStrategy
    ) throws(ReadFailure) -> Value? {
        if tolerates, session.fatalError == nil, strategy != .failCollection {
            if let none = reader.none {
                note(failure, reader, .usedNil)
                return .some(none)
            }
            if strategy == .useDefault, !failure.isRejection {
                guard var value = reader.defaultValue(at: self) else {
                    throw ReadFailure(error(for: failure, expected: Value.self))
                }
                if (try? reader.finish(&value, isStandIn: true, at: self, key: nil)) != nil {
                    note(failure, reader, .usedDefault)
                    return .some(value)
                }
            }
            note(failure, reader, .dropped)
            return nil
        }
        throw ReadFailure(error(for: failure, expected: reader.expectedType))
    }

    /// What a transformer makes of the value here, if it is of the reader's type.
    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    fileprivate func transformed<Value>(by transformer: any ValueTransformable, _ reader: Reader<Value>)
        throws(ReadFailure) -> Value?
    {
        let json: Any = try object()
        ThreadCache.current.pointee.lastFinished = nil
        guard let object = transformer.transformFromJSON(json), var value = reader.cast(object) else { return nil }
        if isReporting,
            (transformer as? SmartDateTransformer)?.guessesOrder(of: document.shallowValue(at: node)) == true
        {
            note(.ambiguous, expected: Date.self, action: .guessed)
        }
        // A transformer that deserializes the model has run its hook already.
        if reader.hasHooks, ThreadCache.current.pointee.lastFinished != ObjectIdentifier(reader.expectedType) {
            try reader.finish(&value, isStandIn: false, at: self, key: nil)
        }
        return .some(value)
    }
}
