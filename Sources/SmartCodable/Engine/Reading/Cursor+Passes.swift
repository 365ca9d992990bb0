/// How far the passes over one plain value have come.
struct FailedPasses {
    /// Whether the pass with conversions has failed too.
    let hasConverted: Bool
    /// Why the exact pass failed, and why the latest did.
    let first: ReadFailure
    let last: ReadFailure
    /// Keeps a stand-in document alive, or the next could have its address and be taken for it.
    let source: Source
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
                guard let failed, cursor.fallsBack, isInvented(found: found), !context.gathersProblems else {
                    return value
                }
                // It throws what the exact read did, as Foundation would.
                throw ReadFailure(.unrecognized, because: failed.first, at: nil)
            } catch {
                failed = try discard(cursor, of: type, from: start, because: error, after: failed?.first)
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
        let exact: Mode = mode.subtracting(.tolerant)
        guard let failed else { return with(converts ? exact.union(.provisional) : exact) }
        if !failed.hasConverted, converts { return with(exact.union([.converts, .provisional])) }
        guard fallsBack, holdsValues, allowsFallbacks() else { throw converts ? failed.last : failed.first }
        return with(mode.union(.provisional))
    }

    /// Whether there are values inside this one, which alone could fall back.
    var holdsValues: Bool { entry.isContainer || context.embedded.sources[place] != nil }

    /// Whether a value was made of fallbacks alone, from an object that has nothing to do with it.
    private func isInvented(found: Int) -> Bool {
        guard context.journal.membersFound == found, !mode.contains(.sharesObject) else { return false }
        return memberCount.map { $0 > 0 || mode.contains(.required) } ?? false
    }

    /// Throws the failure of the last pass that the mode allows.
    @inline(never)
    private func discard(
        _ pass: Cursor, of type: Any.Type, from start: DecodingContext.Checkpoint, because failure: ReadFailure,
        after first: ReadFailure?
    ) throws(ReadFailure) -> FailedPasses {
        if pass.fallsBack { context.giveUp(since: start) } else { context.rollBack(to: start) }
        guard !pass.fallsBack, context.finalError == nil else {
            document.mark(node, as: .whole)
            releaseMembers()
            throw failure
        }
        let failed: FailedPasses = FailedPasses(
            hasConverted: pass.converts, first: first ?? failure, last: failure, source: source)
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
