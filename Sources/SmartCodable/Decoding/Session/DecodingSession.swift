import Foundation

/// The state of one decoding call.
///
/// A call has one `Source` for its input, and one more for each piece of JSON inside a string. A `ValueDecoder` is a
/// position in a source. A `Reader` for each type does the reading, and `PropertySlot` has the one fallback routine.
final class DecodingSession: CodingSession {
    /// A class, so that the many calls that have none stay small.
    final class UpdatedCase {
        let place: Source.Place
        let value: Any

        init(_ value: Any, at site: ValueDecoder) { (self.value, place) = (value, site.place) }
    }

    let settings: DecodingSettings
    /// Nil unless somebody will read the diagnostics; then none is built.
    let log: DiagnosticLog?
    /// Tells this call from the others on its thread.
    let serial: Int
    let tracksKeys: Bool
    /// No setting of the call changes or notes keys.
    let readsKeysDirectly: Bool

    /// How many `init(from:)` calls are open.
    @exclusivity(unchecked) var depth: Int = 0
    @exclusivity(unchecked) var frames: [ObjectFrame] = []
    /// The depth of the last frame, or 0.
    @exclusivity(unchecked) var frameDepth: Int = 0
    @exclusivity(unchecked) var embedded: [Source.Place: Source] = [:]
    var embeddedBytesLeft: Int = 0
    /// The enum that is being updated, and the object that is applied to it.
    var updatedCase: UpdatedCase?
    /// Types that are being read from `{}`, so that one which holds itself ends.
    var defaulting: [ObjectIdentifier] = []
    /// The depth at which `didFinishMapping()` is not run: the root under `smartDecode`, or a model whose wrapper ran it.
    @exclusivity(unchecked) var skipsHooksAtDepth: Int = -1
    /// The result will only be looked at, so no hook and no validation runs.
    @exclusivity(unchecked) var isTrial: Bool = false

    var isDetached: Bool { thread == nil }

    init(_ settings: consuming DecodingSettings, isReporting: Bool = false) {
        log =
            isReporting || settings.logLevel != .none
            ? DiagnosticLog(level: isReporting ? .verbose : settings.logLevel) : nil
        tracksKeys = log != nil && settings.reportsUnreadKeys
        readsKeysDirectly = !tracksKeys && settings.keyStyle == .unchanged && settings.customKeys == nil
        self.settings = consume settings
        let cache: UnsafeMutablePointer<ThreadCache> = ThreadCache.current
        cache.pointee.calls &+= 1
        serial = cache.pointee.calls
        super.init(thread: cache)
    }

    /// Runs the call.
    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    func decode<Value: Decodable>(_ type: Value.Type, from input: DecodingInput) throws -> Value {
        try run(type, on: input) { reader, root throws(ReadFailure) in try reader.read(at: root) }
    }

    /// Runs the call, which applies the input on top of `current`.
    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    func update<Value: Decodable>(_ current: Value, from input: DecodingInput) throws -> Value {
        try run(Value.self, on: input) { reader, root throws(ReadFailure) in try reader.update(current, at: root) }
    }

    private typealias Work<Value> = (Reader<Value>, ValueDecoder) throws(ReadFailure) -> Value

    private func run<Value>(_ type: Value.Type, on input: DecodingInput, _ work: Work<Value>) throws -> Value {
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
                return try open(refusal: DecodingError.init(unreadable:)) {
                    try Reader<Value>.withShared { try read(source, by: $0, work) }
                }
            }
        } catch {
            recordFailure(error, of: type)
            throw (error as? ModelRejection)?.error ?? error
        }
    }

    private func read<Value>(_ source: Source, by reader: Reader<Value>, _ work: Work<Value>) throws -> Value {
        embeddedBytesLeft = max(64 << 20, min(source.document.byteCount, Limits.bytes / 16) * 16)
        var site: ValueDecoder = ValueDecoder(source, node: 0, mode: settings.isStrict ? [] : .tolerant)
        if settings.isSmartDecode { site.mode.insert(.insideModel) }
        if settings.isSmartDecode, reader.holdsOneObject { skipsHooksAtDepth = 0 }
        if let path = settings.designatedPath { site = try site.following(path) }
        do throws(ReadFailure) {
            let value: Value = try work(reader, site)
            if let fatalError { throw ReadFailure(fatalError) }
            if tracksKeys { recordUnreadKeys(in: source) }
            return value
        } catch {
            throw fatalError ?? site.error(for: error, expected: Value.self)
        }
    }

    /// Lets a decoder that the model has kept go on working after the input is gone, on any one thread.
    private func detach(_ source: Source) {
        source.document.takeOwnership()
        (stack, thread, skipsHooksAtDepth) = (.unanchored, nil, -1)
    }

    /// Ends the call for good.
    func passLimit(_ error: any Error) -> ReadFailure {
        let failure: any Error = fatalError ?? DecodingError(unreadable: error)
        fatalError = failure
        return ReadFailure(failure)
    }
}
