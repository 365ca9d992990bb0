/// What a call has read already, for the two cases in which it comes to the same value again: a pass over a plain type
/// is thrown away and made anew, or a growing document is read once more. Reading the value again would run its hooks
/// again, and would multiply the work at each level of nesting.
final class Memo {
    /// One way to read one node.
    struct Subject: Hashable {
        let place: Source.Place
        /// The codec, or for the passes over a value its type.
        let reader: ObjectIdentifier
        var mode: Cursor.Mode.RawValue = 0
        var part: Part = .whole
    }

    enum Part: Hashable {
        case whole
        /// What the transformer of this property makes of the value.
        case field(String)
        /// The elements of a list that have ended, while the list has not.
        case start
    }

    enum Lifetime {
        /// Until no pass around the value can be made again.
        case passes
        /// Until a reading of the growing document does not need it, since it has become part of a larger value.
        case whileUsed
        /// A model inside a plain type. Any later reading may need a more tolerant pass over that type.
        case document
    }

    class Entry {
        /// They are held so that no other codec or source can get their addresses, and be taken for them.
        private let held: (AnyCodec, Source)
        final var effects: Journal.Effects = Journal.Effects()
        final var lifetime: Lifetime = .whileUsed
        /// The round in which it was last used.
        fileprivate final var round: Int = 0

        init(by codec: AnyCodec, in source: Source) { held = (codec, source) }
    }

    final class Outcome<Value>: Entry {
        var result: Result<Value, ReadFailure> = .failure(ReadFailure(.invalid))
    }

    /// Goes up with each pass that is thrown away, and with each reading.
    var round: Int = 0
    /// A finished value of a growing document is being read. It is kept as a whole, so those inside it need not be.
    var isInsideFinishedValue: Bool = false
    var failedPasses: [Subject: FailedPasses] = [:]
    /// The subjects that are kept only for the passes, oldest first.
    private(set) var passing: [Subject] = []
    private var entries: [Subject: Entry] = [:]
    private var firstRoundOfReading: Int = 0

    func has(_ subject: Subject) -> Bool { entries[subject] != nil }

    func keep(_ entry: Entry, for subject: Subject) {
        (entry.round, entries[subject]) = (round, entry)
        if entry.lifetime == .passes { passing.append(subject) }
    }

    /// Within one pass a value is read anew, so that no two properties share an instance.
    func recall(_ subject: Subject) -> Entry? {
        guard round > 0 || passing.count < entries.count, let entry = entries[subject],
            entry.lifetime != .passes || entry.round < round
        else { return nil }
        entry.round = round
        return entry
    }

    /// Forgets what was kept for the passes, but for the first `count` subjects.
    func forgetPassing(after count: Int) {
        while passing.count > count { entries[passing.removeLast()] = nil }
    }

    func endPasses() {
        forgetPassing(after: 0)
        failedPasses = [:]
    }

    /// Forgets what the reading that has ended did not need.
    func sweep() {
        func isNeeded(_ entry: Entry) -> Bool { entry.lifetime == .document || entry.round >= firstRoundOfReading }
        if !entries.values.allSatisfy(isNeeded) { entries = entries.filter { isNeeded($0.value) } }
        round += 1
        firstRoundOfReading = round
    }
}

extension DecodingContext {
    func madeMemo() -> Memo {
        if memo == nil { memo = Memo() }
        return memo.unsafelyUnwrapped
    }
}

extension Cursor {
    func subject(_ codec: AnyCodec, _ part: Memo.Part) -> Memo.Subject {
        Memo.Subject(place: place, reader: ObjectIdentifier(codec), mode: mode.rawValue, part: part)
    }

    /// Whether the value here has ended, in a document that may not have.
    private var isFinishedPart: Bool { context.progress != nil && source.isInput && !isUnfinished }

    /// Whether the value here is one that a growing document keeps, and so is to be read by `remembered(by:)`.
    @inline(never)
    func remembers(_ codec: AnyCodec, _ part: Memo.Part = .whole) -> Bool {
        guard isFinishedPart, let memo = context.memo else { return false }
        return !memo.isInsideFinishedValue || memo.has(subject(codec, part))
    }

    @inline(never)
    func remembered<Value>(by codec: Codec<Value>, acrossPasses: Bool = false) throws(ReadFailure) -> Value {
        try remembering(codec, acrossPasses: acrossPasses) { () throws(ReadFailure) in try codec.read(at: self) }
    }

    /// Reads a model whose hooks the engine does not see, so that they run once even if the pass is made again.
    package func readingOnce<Value>(by codec: Codec<Value>, _ read: (Cursor) throws(ReadFailure) -> Value)
        throws(ReadFailure) -> Value
    {
        guard mode.contains(.provisional) else { return try read(self) }
        let settled: Cursor = with(mode.intersection(.sharesObject))
        return try settled.remembering(codec, acrossPasses: true) { () throws(ReadFailure) in
            context.journal.hooksRun &+= 1
            return try read(settled)
        }
    }

    /// What `read` gives for the value here, or gave before.
    @inline(__always)
    func remembering<Value>(
        _ codec: AnyCodec, _ part: Memo.Part = .whole, acrossPasses: Bool = false,
        _ read: () throws(ReadFailure) -> Value
    ) throws(ReadFailure) -> Value {
        let (memo, lifetime): (Memo, Memo.Lifetime) = (
            context.madeMemo(), !isFinishedPart ? .passes : acrossPasses ? .document : .whileUsed
        )
        if let known = memo.recall(subject(codec, part)) as? Memo.Outcome<Value> {
            if lifetime == .document { known.lifetime = lifetime }
            context.journal.replay(known.effects)
            return try known.result.get()
        }
        let (start, round, wasInside): (DecodingContext.Checkpoint, Int, Bool) = (
            context.checkpoint, memo.round, memo.isInsideFinishedValue
        )
        var effects: Journal.Effects = Journal.Effects()
        func keep(_ result: Result<Value, ReadFailure>) {
            let outcome: Memo.Outcome<Value> = Memo.Outcome(by: codec, in: source)
            (outcome.result, outcome.effects, outcome.lifetime) = (result, effects, lifetime)
            if context.finalError == nil { memo.keep(outcome, for: subject(codec, part)) }
        }
        if lifetime != .passes { memo.isInsideFinishedValue = true }
        defer { memo.isInsideFinishedValue = wasInside }
        do {
            let value: Value = try context.recording(in: &effects, read)
            // A discarded pass takes back what is still pending, so a value that waits for that cannot be kept.
            let end: DecodingContext.Checkpoint = context.checkpoint
            let isSettled: Bool = end.completions == start.completions && end.changes == start.changes
            if lifetime != .passes || (isSettled && (effects.hooksRun > 0 || memo.round != round)) {
                keep(.success(value))
            }
            return value
        } catch {
            keep(.failure(error))
            throw error
        }
    }
}
