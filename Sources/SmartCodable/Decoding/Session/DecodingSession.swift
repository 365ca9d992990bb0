import Foundation

/// The state of one decoding call.
///
/// A call has one `Source` for its input, and one more for each piece of JSON inside a string. A `ValueDecoder` is a
/// position in a source. A `Reader` for each type does the reading, and `PropertySlot` has the one fallback routine.
final class DecodingSession {
    let settings: DecodingSettings
    /// Nil unless somebody will read the diagnostics; then none is built.
    let log: DiagnosticLog?
    /// Tells this call from the others on its thread.
    let serial: Int
    let tracksKeys: Bool
    /// No setting of the call changes or notes keys.
    let readsKeysDirectly: Bool

    @exclusivity(unchecked) var stack: StackGuard = StackGuard()
    /// A limit was passed. No fallback and no `try?` makes up for that.
    @exclusivity(unchecked) var fatalError: (any Error)?
    @exclusivity(unchecked) var ruleBook: RuleBook = RuleBook()
    @exclusivity(unchecked) var spellings: KeySpellings?
    /// How many `init(from:)` calls are open.
    @exclusivity(unchecked) var depth: Int = 0
    @exclusivity(unchecked) var frames: [ObjectFrame] = []
    /// The depth of the last frame, or 0.
    @exclusivity(unchecked) var frameDepth: Int = 0
    @exclusivity(unchecked) var embedded: [Source.Place: Source] = [:]
    var embeddedBytesLeft: Int = 0
    /// Types that are being read from `{}`, so that one which holds itself ends.
    var defaulting: [ObjectIdentifier] = []
    /// The model whose hooks are not run: the root under `smartDecode`, or any during a trial.
    @exclusivity(unchecked) var skipsHooksAtDepth: Int = -1
    @exclusivity(unchecked) var isTrial: Bool = false
    /// The cache of the thread that runs the call. Nil once the call has returned, if somebody kept a decoder.
    @exclusivity(unchecked) var thread: UnsafeMutablePointer<ThreadCache>? = ThreadCache.current

    var isDetached: Bool { thread == nil }

    init(_ settings: consuming DecodingSettings, isReporting: Bool = false) {
        log = isReporting || settings.logLevel != .none ? DiagnosticLog() : nil
        tracksKeys = log != nil && settings.reportsUnreadKeys
        readsKeysDirectly = !tracksKeys && settings.keyStyle == .unchanged && settings.customKeys == nil
        self.settings = settings
        ThreadCache.current.pointee.calls &+= 1
        serial = ThreadCache.current.pointee.calls
    }

    /// Runs the call. With `current`, the input is applied on top of that value.
    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    func decode<Value: Decodable>(_ type: Value.Type, from input: DecodingInput, over current: Value? = nil) throws
        -> Value
    {
        defer { if settings.logLevel != .none { publish(for: type) } }
        do {
            return try input.withDocument(syntax: settings.effectiveSyntax, recordsRepairs: log != nil) {
                document, repairs in
                var source: Source = Source(document, session: self)
                defer {
                    thread?.pointee.decodingContainers.release(self)
                    if !embedded.isEmpty { embedded = [:] }
                    if !isKnownUniquelyReferenced(&source) { detach(source) }
                }
                if let repairs { source.record(repairs) }
                return try read(type, from: source, over: current)
            }
        } catch {
            recordFailure(error, of: type)
            throw (error as? ModelRejection)?.error ?? error
        }
    }

    private func read<Value: Decodable>(_ type: Value.Type, from source: Source, over current: Value?) throws -> Value {
        embeddedBytesLeft = max(64 << 20, min(source.document.byteCount, Limits.bytes / 16) * 16)
        var site: ValueDecoder = ValueDecoder(source, node: 0, mode: settings.isStrict ? [] : .tolerant)
        let reader: Reader<Value> = Reader.shared
        if settings.isSmartDecode { site.mode.insert(.insideModel) }
        if settings.isSmartDecode, reader.holdsOneObject { skipsHooksAtDepth = 0 }
        if let path = settings.designatedPath { site = try site.following(path) }
        do throws(ReadFailure) {
            let value: Value =
                if let current { try reader.update(current, at: site) } else { try reader.read(at: site) }
            if let fatalError { throw ReadFailure(fatalError) }
            if tracksKeys { recordUnreadKeys(in: source) }
            return value
        } catch {
            throw fatalError ?? site.error(for: error, expected: type)
        }
    }

    /// Lets a decoder that the model has kept go on working after the input is gone, on any one thread.
    private func detach(_ source: Source) {
        source.document.takeOwnership()
        stack = .unanchored
        thread = nil
    }

    /// Ends the call for good.
    func passLimit(_ error: any Error) -> ReadFailure {
        let failure: any Error = fatalError ?? DecodingError(unreadable: error)
        fatalError = failure
        return ReadFailure(failure)
    }

    @inline(__always)
    func rules(for model: (some SmartMappable).Type) -> Unmanaged<ModelRules>? {
        if let known = ruleBook.known(for: model) { return known }
        let rules: ModelRules? = ModelRules.of(model)
        return ruleBook.add(rules, for: model)
    }
}
