// Setting a call up takes as long as reading a small message. So a thread keeps the context of its last call, and the next
// goes on with that if the revision of its settings is the same.

extension DecodingContext {
    /// Runs a call. `revision` is nil if nothing tells when the settings change.
    @inline(__always)
    package static func lend<Result>(
        for revision: Int?, of coder: AnyObject?, to purpose: Purpose = [],
        settings: @autoclosure () -> SmartDecodingSettings,
        _ call: (DecodingContext) throws -> Result
    ) rethrows -> Result {
        let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
        let revisions: (own: Int, process: Int) = (revision ?? -1, Revision.process.number)
        let context: DecodingContext
        if let idle = thread.pointee.idleDecoding.take(), idle.revisions == revisions, idle.purpose == purpose {
            context = idle
            context.reopen()
            context.beginAgain(for: coder)
        } else {
            context = DecodingContext(settings(), to: purpose)
            context.revisions = revisions
            context.isKept = revision != nil && context.settings.holdsNoCode
        }
        // The reference lies in a variable of its own, so that handing it back needs no count.
        var lent: DecodingContext? = consume context
        defer {
            let isFree: Bool = isKnownUniquelyReferenced(&lent)
            if lent.unsafelyUnwrapped.endLoan(isFree: isFree) { swap(&thread.pointee.idleDecoding, &lent) }
        }
        return try call(lent.unsafelyUnwrapped)
    }
}

extension EncodingContext {
    /// Runs a call. `revision` is nil if nothing tells when the settings change.
    @inline(__always)
    static func lend<Result>(
        for revision: Int?, of coder: AnyObject?, settings: @autoclosure () -> SmartEncodingSettings,
        _ call: (EncodingContext) throws -> Result
    ) rethrows -> Result {
        let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
        let context: EncodingContext
        if let idle = thread.pointee.idleEncoding.take(), idle.revisions.own == revision {
            context = idle
            context.reopen()
            context.beginAgain(for: coder)
        } else {
            context = EncodingContext(settings())
            context.revisions.own = revision ?? -1
            context.isKept = revision != nil && context.settings.holdsNoCode
        }
        var lent: EncodingContext? = consume context
        defer {
            let isFree: Bool = isKnownUniquelyReferenced(&lent)
            if lent.unsafelyUnwrapped.endLoan(isFree: isFree), lent.unsafelyUnwrapped.stream.isWorthKeeping {
                swap(&thread.pointee.idleEncoding, &lent)
            }
        }
        return try call(lent.unsafelyUnwrapped)
    }
}
