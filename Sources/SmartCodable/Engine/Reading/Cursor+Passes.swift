/// How far the passes over one plain value have come. It is a class so that it takes little stack at each level.
final class FailedPasses {
    /// Whether the pass with conversions has failed too.
    let hasConverted: Bool
    /// Why the exact pass failed, and why the latest did.
    let first: ReadFailure
    let last: ReadFailure
    /// Keeps a stand-in document alive, or the next could have its address and be taken for it.
    let source: Source

    init(hasConverted: Bool, first: ReadFailure, last: ReadFailure, source: Source) {
        (self.hasConverted, self.first, self.last, self.source) = (hasConverted, first, last, source)
    }
}

extension Cursor {
    /// Reads so that tolerance never changes a right answer: exactly; if that throws, with conversions; and only if
    /// that throws too, with fallbacks. The cursor's own mode says how far that may go.
    ///
    /// - Parameters:
    ///   - type: The type that is read.
    ///   - allowsFallbacks: Whether the type may be handed values that were not sent.
    ///   - pass: Reads the value once.
    @inline(__always)
    func inPasses<Value>(
        of type: Any.Type, allowsFallbacks: @autoclosure () -> Bool = true,
        _ pass: (Cursor) throws(ReadFailure) -> Value
    ) throws(ReadFailure) -> Value {
        var (remembered, failed): (Int, FailedPasses?) = context.memo == nil ? (0, nil) : earlierPasses(of: type)
        defer {
            if !mode.contains(.provisional), context.trials == 0 { context.memo?.forgetPassing(after: remembered) }
        }
        while true {
            let cursor: Cursor = try nextPass(after: failed, allowsFallbacks: allowsFallbacks)
            let (start, found): (DecodingContext.Checkpoint, Int) = (context.checkpoint, context.journal.membersFound)
            do throws(ReadFailure) {
                let value: Value = try pass(cursor)
                if let failed, cursor.fallsBack { try refuseIfInvented(found: found, after: failed) }
                return value
            } catch {
                failed = try discard(cursor, of: type, from: start, because: error, after: failed)
            }
        }
    }

    @inline(never)
    private func earlierPasses(of type: Any.Type) -> (remembered: Int, failed: FailedPasses?) {
        let memo: Memo = context.madeMemo()
        return (memo.passing.count, memo.failedPasses.isEmpty ? nil : memo.failedPasses[subject(type)])
    }

    private func subject(_ type: Any.Type) -> Memo.Subject {
        Memo.Subject(place: place, reader: ObjectIdentifier(type))
    }

    @inline(__always)
    private func nextPass(after failed: FailedPasses?, allowsFallbacks: () -> Bool) throws(ReadFailure) -> Cursor {
        guard let failed else { return with(mode.subtracting(.tolerant).union(converts ? .provisional : [])) }
        return try laterPass(after: failed, allowsFallbacks: allowsFallbacks)
    }

    @inline(never)
    private func laterPass(after failed: FailedPasses, allowsFallbacks: () -> Bool) throws(ReadFailure) -> Cursor {
        let exact: Mode = mode.subtracting(.tolerant)
        if !failed.hasConverted, converts { return with(exact.union([.converts, .provisional])) }
        guard fallsBack, holdsValues, allowsFallbacks() else { throw converts ? failed.last : failed.first }
        return with(mode.union(.provisional))
    }

    /// Whether there are values inside this one, which alone could fall back.
    var holdsValues: Bool { entry.isContainer || context.embedded.sources[place] != nil }

    /// Refuses a value that was made of fallbacks alone, from an object that has nothing to do with it. It throws what
    /// the exact read did, as Foundation would.
    @inline(never)
    private func refuseIfInvented(found: Int, after failed: FailedPasses) throws(ReadFailure) {
        guard context.journal.membersFound == found, !mode.contains(.sharesObject), !context.gathersProblems,
            let memberCount, memberCount > 0 || mode.contains(.required)
        else { return }
        throw ReadFailure(.unrecognized, because: failed.first, at: nil)
    }

    /// Throws the failure of the last pass that the mode allows.
    @inline(never)
    private func discard(
        _ pass: Cursor, of type: Any.Type, from start: DecodingContext.Checkpoint, because failure: ReadFailure,
        after earlier: FailedPasses?

    ) throws(ReadFailure) -> FailedPasses {
        if pass.fallsBack { context.giveUp(since: start) } else { context.rollBack(to: start) }
        guard !pass.fallsBack, context.finalError == nil else {
            document.mark(node, as: .whole)
            releaseMembers()
            throw failure
        }
        let failed: FailedPasses = FailedPasses(
            hasConverted: pass.converts, first: earlier?.first ?? failure, last: failure, source: source)
        let memo: Memo = context.madeMemo()
        memo.round += 1
        // Only a value inside another plain one is read again, and a scalar is too cheap to remember.
        if mode.contains(.provisional), holdsValues { memo.failedPasses[subject(type)] = failed }
        if pass.converts == converts, !fallsBack {
            releaseMembers()
            throw failure
        }
        return failed
    }
}
