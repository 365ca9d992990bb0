/// Something that was not as the model expected, in a form that is cheap to note and to forget. Paths and words are
/// made only when the call has ended.
package struct Event {
    /// What only a few events have to say.
    package final class Remarks {
        var expected: String?
        var found: String?
        var value: String?
        var detail: String?
        var error: (any Error)?
        /// How many like events this one stands for.
        let count: Int

        init(
            expected: String? = nil, found: String? = nil, error: (any Error)? = nil, detail: String? = nil,
            count: Int = 1
        ) {
            (self.expected, self.found, self.error, self.detail, self.count) = (expected, found, error, detail, count)
        }
    }

    let source: Source
    let node: Int
    var kind: SmartDiagnostic.Kind
    var action: SmartDiagnostic.Action
    let expected: Any.Type
    /// The key, perhaps dotted, that the object at `node` lacks, if the event is about that.
    var absentKey: String?
    /// The same for several keys, one inside another.
    var absentKeys: [String] = []
    package var isNote: Bool = false
    /// It is a note only if no unread key of the object resembles the missing one.
    var mayBeMisspelt: Bool = false
    var remarks: Remarks?

    @inline(__always)
    package init(
        _ kind: SmartDiagnostic.Kind, at cursor: Cursor, _ expected: Any.Type, _ action: SmartDiagnostic.Action
    ) {
        (source, node, self.kind, self.action, self.expected) = (cursor.source, cursor.node, kind, action, expected)
    }

    /// The event of a value that could not be read.
    init(_ failure: ReadFailure, at cursor: Cursor, _ codec: AnyCodec, _ action: SmartDiagnostic.Action) {
        self.init(.invalid, at: cursor, codec.shownType, action)
        switch failure.cause {
        case .missing: kind = .missing
        case .null: kind = .null
        case .wrongType, .fraction: kind = .wrongType
        case .outOfRange: kind = .outOfRange
        case .unknownCase: kind = .unknownCase
        case .unrecognized: kind = .unrecognized
        case .ambiguous: kind = .ambiguous
        case .brokenRule: kind = .brokenRule
        case .invalid:
            if let error = failure.error, failure.origin == nil {
                remarks = Remarks(error: error, detail: (error as? DecodingError)?.context?.debugDescription)
            }
        case .rejected, .refused: break
        case .inside: if failure.origin == nil, let error = failure.error { explain(error, at: cursor) }
        }
        if failure.cause == .ambiguous || failure.cause == .outOfRange || failure.cause == .brokenRule,
            let reason = (failure.error as? DecodingError)?.context
        {
            remarks = Remarks(detail: reason.debugDescription)
        }
        isNote = codec.isOptional && (kind == .missing || kind == .null)
    }

    func isAbout(_ cursor: Cursor) -> Bool { source === cursor.source && node == cursor.node }

    /// Sorts what some `init(from:)` threw.
    private mutating func explain(_ error: any Error, at cursor: Cursor) {
        guard let error = error as? DecodingError, let place = error.context else {
            remarks = Remarks(error: error, detail: "\(error)")
            return
        }
        let inner: SmartPath = SmartPath(place.codingPath.dropFirst(source.depth(of: node)))
        switch error {
        case .typeMismatch where inner == []: kind = .wrongType
        case .valueNotFound where cursor.kind == .null: kind = .null
        case .dataCorrupted where inner == [] && Runtime.kind(of: expected) == .enum: kind = .unknownCase
        default: remarks = Remarks(error: error, detail: (inner == [] ? "" : "At \(inner): ") + place.debugDescription)
        }
    }
}

extension Cursor {
    @inline(__always)
    package func note(
        _ kind: SmartDiagnostic.Kind, expected: Any.Type, action: SmartDiagnostic.Action, isNote: Bool = false,
        detail: @autoclosure () -> String? = nil
    ) {
        guard context.isReporting else { return }
        var event: Event = Event(kind, at: self, expected, action)
        (event.isNote, event.remarks) = (isNote, detail().map { Event.Remarks(detail: $0) })
        context.journal.events.append(event)
    }

    package func note(_ failure: ReadFailure, _ codec: AnyCodec, _ action: SmartDiagnostic.Action) {
        guard context.isReporting else { return }
        if let origin = failure.origin { context.journal.events.append(origin) }
        context.journal.events.append(Event(failure, at: self, codec, action))
    }

    /// Says, in place of each missing key, that an object has members of which its model has read none.
    @inline(never)
    func noteUnrecognized(_ type: Any.Type, since start: DecodingContext.Checkpoint) {
        guard memberCount ?? 0 > 0, !mode.contains(.sharesObject), !context.gathersProblems,
            context.journal.events[start.events...].contains(where: { $0.absentKey != nil })
        else { return }
        context.journal.events[start.events...].removeAll { $0.absentKey != nil }
        note(.unrecognized, expected: type, action: .keptInitialValue)
    }

    /// Notes that an enum took its fallback case for the value `found`, which lies here or in the object here.
    package func noteUnknownCase(of type: Any.Type, found: String) {
        guard context.isReporting else { return }
        var event: Event = Event(.unknownCase, at: self, type, .usedDefault)
        event.remarks = Event.Remarks()
        event.remarks?.value = document.shallowValue(at: node).excerpt ?? SmartValue.string(found).excerpt
        context.journal.events.append(event)
    }
}

extension Property {
    private func event(_ failure: ReadFailure, _ codec: AnyCodec, _ action: SmartDiagnostic.Action) -> Event {
        var event: Event = Event(failure, at: isPresent ? cursor : object, codec, action)
        if !isPresent { event.absentKey = field.firstKey }
        // To a careful model a default is part of the contract, so that using it is no drift.
        if !isPresent, !event.isNote, action == .keptInitialValue, object.policy.isDisjoint(with: .ignoresNull) {
            (event.isNote, event.mayBeMisspelt) = (true, true)
        }
        return event
    }

    @inline(__always)
    package func note(_ failure: ReadFailure, _ codec: AnyCodec, _ action: SmartDiagnostic.Action) {
        if context.isReporting { record(failure, codec, action) }
    }

    private func record(_ failure: ReadFailure, _ codec: AnyCodec, _ action: SmartDiagnostic.Action) {
        if let origin = failure.origin { context.journal.events.append(origin) }
        context.journal.events.append(event(failure, codec, action))
    }

    /// The failure of the model that cannot do without this property.
    @inline(never)
    func modelFailure(
        _ cause: ReadFailure.Cause, after failure: ReadFailure, _ codec: AnyCodec, of model: Any.Type? = nil
    ) -> ReadFailure {
        if failure.isRejection || context.finalError != nil { return failure }
        var origin: Event? = failure.origin ?? (context.isReporting ? event(failure, codec, .failedModel) : nil)
        origin?.isNote = false
        let place: ReadFailure.Place = ReadFailure.Place(
            value: isPresent ? cursor : nil, holder: object, key: key, expected: codec.shownType,
            owner: model.map { ($0, field.name) })
        return ReadFailure(cause, because: failure, at: place, origin: origin)
    }
}
