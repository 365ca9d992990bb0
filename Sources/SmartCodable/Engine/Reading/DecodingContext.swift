/// The state of one decoding call.
///
/// A call has one `Source` for its input, and one more for each piece of JSON inside a string. A `Cursor` is a position
/// in a source. A `Codec` for each type does the reading, and `Property` has the one fallback function.
package final class DecodingContext: CallContext {

    /// What the caller wants of a call, which is a matter of the function that was called and not of the settings.
    package struct Purpose: OptionSet {
        package let rawValue: UInt8

        package init(rawValue: UInt8) { self.rawValue = rawValue }

        /// The report is kept for the caller.
        package static var report: Purpose { Purpose(rawValue: 1) }
        /// The input is applied to a value that exists.
        static var update: Purpose { Purpose(rawValue: 2) }
        /// An update changes a class instance itself, where otherwise it would make a new one.
        static var keepInstances: Purpose { Purpose(rawValue: 4) }
        /// Dates are guessed and defaults are used in every type, and the root's `didFinishMapping()` is not run.
        static var smartDecode: Purpose { Purpose(rawValue: 8) }
        /// Only what is exactly right is taken, and an absent key that has a default.
        static var validation: Purpose { Purpose(rawValue: 16) }
        /// A validation has failed, and reading goes on past each problem to find the others. The value is thrown away.
        static var problems: Purpose { Purpose(rawValue: 32) }
        /// The input is a form, in which every value is text.
        static var form: Purpose { Purpose(rawValue: 64) }
        /// A patch is tried out, so that properties which are only written are read too.
        static var rehearsal: Purpose { Purpose(rawValue: 128) }
    }

    @exclusivity(unchecked) package var settings: SmartDecodingSettings
    let purpose: Purpose
    @exclusivity(unchecked) private var madeConversions: Shared<SmartPatchPolicy>?
    /// The mode in which models are read: with tolerance, unless the call is strict.
    package let tolerance: Cursor.Mode
    /// Whether somebody will hear what happens in the call.
    let isHeard: Bool
    /// The same, until the report has been handed over. Otherwise no event is kept.
    @exclusivity(unchecked) package var isReporting: Bool
    @exclusivity(unchecked) package var journal: Journal = Journal()
    /// How many models are open.
    @exclusivity(unchecked) var depth: Int = 0
    /// How many untagged unions are trying a case.
    @exclusivity(unchecked) var trials: Int = 0
    /// What the whole text is to become, where that helps to find its JSON.
    @exclusivity(unchecked) var rootType: Any.Type?
    /// How much more time the patterns of rules may take.
    @exclusivity(unchecked) var patternAllowance: Int = Pattern.allowanceOfCall
    /// Whether a validation has passed over the second of two equal keys, or cannot rule that out.
    @exclusivity(unchecked) var mayHaveRepeatedKeys: Bool = false
    /// What the open models have gathered, innermost last. Clean input gathers nothing.
    @exclusivity(unchecked) var frames: [Frame] = []
    /// What has been read already, and may be needed again. Most calls never make one.
    @exclusivity(unchecked) var memo: Memo?
    /// The JSON that has been found inside strings, and how many more bytes of it may be parsed.
    @exclusivity(unchecked) var embedded: (sources: [Source.Place: Source], bytesLeft: Int) = ([:], 0)
    /// What is kept between the readings of a document that is still growing; nil in any other call.
    @exclusivity(unchecked) var progress: ReadingProgress?
    /// The reports for the caller and for the handler, once the call has ended, where either is wanted.
    @exclusivity(unchecked) var reports: (full: SmartReport?, handled: SmartReport?)?

    package var report: SmartReport? { reports?.full }

    init(_ settings: consuming SmartDecodingSettings, to purpose: Purpose, makeCatalog: () -> Catalog) {
        let validates: Cursor.Mode = purpose.contains(.validation) ? .validates : []
        (tolerance, self.purpose, isReporting) = (validates.union(settings.isStrict ? [] : .tolerant), purpose, false)
        var fixed: SmartDecodingSettings = settings.fixed
        if purpose.contains(.smartDecode) { fixed.own.usesTypeDefaults = fixed.own.usesTypeDefaults ?? true }
        isHeard = purpose.contains(.report) || fixed.logLevel != .none || fixed.onReport != nil
        self.settings = fixed
        super.init(userInfo: self.settings.givenUserInfo, makeCatalog: makeCatalog)
        (isReporting, catalog.keyTypes.count) = (isHeard, 0)
    }

    /// What the settings say to SmartPatcher. It is slow to copy, so it is made once and then only lent.
    var conversions: SmartPatchPolicy {
        @inline(__always) _read {
            if madeConversions == nil { madeConversions = Shared(settings.conversions) }
            yield madeConversions.unsafelyUnwrapped.value
        }
    }

    package var isUpdate: Bool { purpose.contains(.update) }

    override func reopen() {
        super.reopen()
        (isReporting, catalog.keyTypes.count) = (isHeard, 0)
        (patternAllowance, mayHaveRepeatedKeys) = (Pattern.allowanceOfCall, false)
        if isHeard { reports = nil }

    }

    /// Runs a call that only reports a failure which was found outside the engine.
    package func report(failure: any Error, of type: Any.Type) {
        guard isReporting else { return }
        open {
            makeReports(of: type, failure: failure)
            deliverReport()
        }
    }

    /// Whether a call for this codec can be run in one pass, which one that is to give a report cannot.
    @inline(__always)
    package func scans(by codec: AnyCodec) -> Bool {
        codec.isScanned && purpose.isSubset(of: .validation) && !isReporting
    }

    /// Runs such a call, and gives the address of its value, which the caller has to move at once. Nil if the text has to
    /// be indexed after all.
    package func scan(_ text: Bytes, by codec: AnyCodec, as request: OnePass.Request) throws -> UnsafeMutableRawPointer?
    {
        let slot: UnsafeMutableRawPointer? = try open {
            mayStart
                ? try Unmanaged.passUnretained(catalog.pass)._withUnsafeGuaranteedRef {
                    try $0.read(text, by: codec, as: request, in: self)
                } : nil
        }
        if slot == nil { reopen() }
        return slot
    }

    /// Tells the pass, if the call is running in one, that a hook is about to run.
    package func meetHook() throws(ReadFailure) { try catalog.madePass?.meetHook() }

    /// Runs the call: `work` is given the root of the input, or the value at a dotted path in it.
    package func run<Value>(
        _ type: Any.Type, on input: DecodingInput, at path: String? = nil, _ work: (Cursor) throws(ReadFailure) -> Value
    ) throws -> Value {
        try open {
            defer { if isReporting { deliverReport() } }
            do {
                return try input.withSource(in: self) { source in try read(type, from: source, at: path, work) }
            } catch {
                if isReporting, reports == nil { makeReports(of: type, failure: error) }
                throw error
            }
        }
    }

    @inline(__always)
    private func read<Value>(
        _ type: Any.Type, from source: Source, at path: String?, _ work: (Cursor) throws(ReadFailure) -> Value
    )
        throws
        -> Value
    {
        defer { releaseSource() }
        embedded.bytesLeft = Source.embeddedAllowance(forInputOf: source.document.byteCount)
        if isReporting { source.noteRepairs() }
        if purpose == .validation { mayHaveRepeatedKeys = !source.document.repeatedKeys.isEmpty }
        let start: Checkpoint = checkpoint
        var root: Cursor = Cursor(
            source, node: 0, mode: tolerance.union(purpose.contains(.smartDecode) ? .insideModel : []))
        do throws(ReadFailure) {
            guard mayStart else { throw end(with: SmartValueError(.stackExhausted)) }
            if let path { root = try root.following(path) }
            let value: Value = try work(root)
            if let finalError { throw ReadFailure(finalError) }
            if isReporting || !journal.changes.isEmpty { succeed(in: source, type) }
            return value
        } catch {
            throw fail(with: error, at: root, since: start, type)
        }
    }

    @inline(never)
    private func succeed(in source: Source, _ type: Any.Type) {
        InPlaceChange.publish(journal.changes)
        guard isReporting else { return }
        if settings.reportsUnreadKeys { noteUnreadKeys(in: source) }
        makeReports(of: type, failure: nil)
    }

    @inline(never)
    private func fail(with failure: ReadFailure, at root: Cursor, since start: Checkpoint, _ type: Any.Type)
        -> any Error
    {
        rollBack(to: start)
        let thrown: any Error = finalError ?? root.finalError(for: failure, expected: type)
        if isReporting {
            if finalError == nil { journal.events += failure.origin.map { [$0] } ?? [] }
            makeReports(of: type, failure: thrown)
        }
        return thrown
    }

    /// Lets go of what points back to the source, which could otherwise never be freed.
    func releaseSource() {
        guard !journal.events.isEmpty || !journal.completions.isEmpty || !embedded.sources.isEmpty || memo != nil
        else { return }
        memo?.endPasses()
        (journal, embedded.sources, memo) = (Journal(), [:], nil)
    }

    /// Ends the call for good.
    package func end(with error: any Error) -> ReadFailure {
        let failure: any Error = finalError ?? error as? DecodingError ?? DecodingError(unreadable: error)
        finalError = failure
        return ReadFailure(failure)
    }

    /// Opens a level of nesting, unless a limit forbids it. `leave()` must follow.
    @inline(__always)
    package func enter() throws(ReadFailure) {
        guard tryEnter() else { throw end(with: SmartValueError(.stackExhausted)) }
    }

    @inline(__always)
    func tryEnter() -> Bool {
        guard finalError == nil, hasRoom() else { return false }
        depth &+= 1
        return true
    }

    @inline(__always)
    package func leave() {
        if !frames.isEmpty { dropFrames() }
        depth &-= 1
    }

}
