/// Reads declared models straight from the text, with no index of the whole.
///
/// It has no rule of its own. A value that simply fits is made where it is met. Any other is indexed alone, as a *piece*,
/// and takes the general way from there. For `{"id":7,"name":"Ada","age":"36"}`, the id and the name wait in `scratch`
/// until the model's initializer asks for them, and so does the age, which its codec has read from the piece `"36"`.
///
/// A codec's `scan` always moves past its whole value, even if it then throws.
package final class OnePass {
    /// How a container leads to the value that is being read in it.
    enum Step: BitwiseCopyable {
        case index(Int)
        case key(Entry)
        case field(Unmanaged<BoundTable>, Int)
    }

    @exclusivity(unchecked) var scanner: JSONScanner = JSONScanner()
    @exclusivity(unchecked) var scratch: Scratch = Scratch()
    /// One for each open container.
    @exclusivity(unchecked) var steps: RawBuffer<Step> = RawBuffer()
    /// How many more bytes unions may look through for their tags. Each level of them reads its value again, so
    /// without a bound the time would not be linear.
    @exclusivity(unchecked) var lookAheadLeft: Int = 0
    /// The catalog's number for the call, and the mode in which that reads models.
    @exclusivity(unchecked) private(set) var call: Int = 0
    @exclusivity(unchecked) private(set) var tolerance: Cursor.Mode = []
    @exclusivity(unchecked) private var unmanagedContext: Unmanaged<DecodingContext>?
    /// The present request's `runsHooks`. It is true between calls, so that `meetHook()` then does nothing.
    @exclusivity(unchecked) private var runsHooks: Bool = true
    /// The source of the last piece, which serves the next one too unless somebody still holds it.
    @exclusivity(unchecked) private var last: Source?
    /// Earlier ones that somebody may still hold, and how many of them it takes to look again.
    @exclusivity(unchecked) private var held: (sources: [Source], limit: Int) = ([], 16)

    @inline(__always)
    func withContext<Result>(_ body: (DecodingContext) -> Result) -> Result {
        unmanagedContext.unsafelyUnwrapped._withUnsafeGuaranteedRef(body)
    }
    var context: DecodingContext { @inline(__always) get { unmanagedContext.unsafelyUnwrapped.takeUnretainedValue() } }

    /// How a call's text is read.
    package struct Request {
        let syntax: Syntax
        let mode: Cursor.Mode
        /// The dotted path of the value that is wanted; nil for the root.
        let path: String?
        /// Whether hooks may run in the order of the text, and before all of that is known to be JSON.
        let runsHooks: Bool

        package init(syntax: Syntax, mode: Cursor.Mode, path: String? = nil, runsHooks: Bool = true) {
            (self.syntax, self.mode, self.path, self.runsHooks) = (syntax, mode, path, runsHooks)
        }
    }

    /// The number of the call, for another module.
    package var callNumber: Int { call }

    /// The first byte of the value that is read next.
    package var byte: UInt8 { scanner.byte }

    /// Reads a whole text.
    /// - Returns: The address of the value, in the scratch memory. Nil if the text is not UTF-8 or not JSON, if the
    ///   path does not simply lead to a value, or if the pass has been given up.
    func read(_ text: Bytes, by codec: AnyCodec, as request: Request, in context: DecodingContext) throws
        -> UnsafeMutableRawPointer?
    {
        guard scanner.start(on: text, syntax: request.syntax) else { return nil }
        scratch.restart()
        let slot: UnsafeMutableRawPointer = scratch.take(codec.stride, aligns: true)
        (unmanagedContext, lookAheadLeft, steps.count) = (.passUnretained(context), 4 &* min(text.count, .max / 4), 0)
        (call, tolerance, runsHooks) = (context.catalog.call, context.tolerance, request.runsHooks)
        context.embedded.bytesLeft = Source.embeddedAllowance(forInputOf: text.count)
        defer { end() }
        if let path = request.path, !follow(path) { return nil }
        let start: Int = scanner.position
        do { try codec.scan(into: slot, from: self, mode: request.mode) } catch {
            if context.finalError == nil { finishText() }
            if scanner.isBroken { return nil }
            throw context.finalError
                ?? outline(at: start, mode: request.mode).finalError(for: error, expected: codec.type)
        }
        finishText()
        guard scanner.isBroken || context.finalError != nil else { return slot }
        codec.destroy(slot, count: 1)
        if !scanner.isBroken, let error = context.finalError { throw error }
        return nil
    }

    /// Moves to the value at a dotted path. False if there is none, or it is a string, which may hold JSON.
    @inline(never)
    private func follow(_ path: String) -> Bool {
        for case .key(let name) in SmartPath(dotted: path).components {
            if scanner.byte == .openBrace {
                guard let key = name.withBytes({ scanner.enter(member: $0) }) else { return false }
                steps.append(.key(key))
            } else {
                guard name.utf8.allSatisfy(\.isDigit), let index = Int(name), scanner.enter(element: index) else {
                    return false
                }
                steps.append(.index(index))
            }
        }
        return scanner.byte != .quote
    }

    /// Checks all that follows the value that was wanted.
    @inline(__always)
    private func finishText() {
        for step in steps.contents.reversed() {
            if case .index = step { scanner.leave(isObject: false) } else { scanner.leave(isObject: true) }
        }
        scanner.finish()
    }

    private func end() {
        runsHooks = true
        scratch.trim()
        if scanner.mayHaveRepeatedKeys { (context.mayHaveRepeatedKeys, scanner.mayHaveRepeatedKeys) = (true, false) }
        if scanner.isBroken { context.finalError = nil }
        guard last != nil else { return }
        context.releaseSource()
        context.catalog.endCall()
        retire()
        sweep()
        guard !held.sources.isEmpty else { return }
        // A decoder that a model has kept must go on working after the input is gone.
        let copy: Piece.Text = Piece.Text(copying: scanner.text)
        for source in held.sources {
            source.piece?.text = copy
            source.document.rebase(onto: copy.bytes.base)
        }
        held = ([], 16)
    }

    /// Fails once the text has turned out not to be JSON, so that nothing more is made of it.
    @inline(__always)
    func checkText() throws(ReadFailure) {
        if _slowPath(scanner.isBroken) { throw context.end(with: ReadFailure(.invalid)) }
    }

    /// The same, and also once anything else has ended the call.
    package func checkCall() throws(ReadFailure) {
        try checkText()
        if withContext({ $0.finalError != nil }), let error = context.finalError { throw ReadFailure(error) }
    }

    /// Has to precede a hook. A pass that runs none is given up, and the call starts again on an index of the whole text.
    package func meetHook() throws(ReadFailure) {
        guard !runsHooks else { return }
        scanner.breakOff()
        try checkText()
    }

    /// Moves back to a value that has been read to its end, to read it again.
    func goBack(to start: Int) {
        (lookAheadLeft, scanner.position) = (lookAheadLeft - (scanner.position - start), start)
    }

    // MARK: Pieces

    /// Moves past the value here, and gives its cursor.
    func piece(mode: Cursor.Mode) throws(ReadFailure) -> Cursor {
        let first: Int = scanner.entryCount
        defer { scanner.entryCount = first }
        scanner.indexValue()
        try checkText()
        let piece: Cursor = cursor(from: first, mode: mode)
        if mode.contains(.validates), !piece.document.repeatedKeys.isEmpty { scanner.mayHaveRepeatedKeys = true }
        return piece
    }

    /// The cursor of the value at `start`, which has been read already, without anything that is inside it.
    @inline(never)
    func outline(at start: Int, mode: Cursor.Mode) -> Cursor {
        let first: Int = scanner.entryCount
        defer { scanner.entryCount = first }
        scanner.indexOutline(at: start)
        return cursor(from: first, mode: mode)
    }

    func cursor(from first: Int, of record: Record? = nil, mode: Cursor.Mode) -> Cursor {
        if !isKnownUniquelyReferenced(&last) || !last.unsafelyUnwrapped.isUnused { freeSource() }
        let source: Source = last.unsafelyUnwrapped
        Unmanaged.passUnretained(source.piece.unsafelyUnwrapped)._withUnsafeGuaranteedRef { piece in
            source.document = scanner.document(from: first, of: record, in: &piece.entries)
            piece.steps.count = 0
            for position in 0..<steps.count { piece.steps.append(steps[unchecked: position]) }
        }
        return Cursor(source, node: 0, mode: mode)
    }

    /// Makes `last` a source that can take the next piece.
    @inline(never)
    private func freeSource() {
        // Most often it is only the idle container of a Codable type that holds the last one.
        context.catalog.releaseSources()
        if isKnownUniquelyReferenced(&last), last.unsafelyUnwrapped.isUnused { return }
        retire()
        if held.sources.count >= held.limit { sweep() }
        let piece: Piece = Piece()
        last = Source(of: scanner.document(from: scanner.entryCount, in: &piece.entries), in: context, piece: piece)
    }

    private func retire() {
        if !isKnownUniquelyReferenced(&last), let last { held.sources.append(last) }
        last = nil
    }

    private func sweep() {
        guard !held.sources.isEmpty else { return }
        let kept: [Source] = held.sources.indices.compactMap {
            isKnownUniquelyReferenced(&held.sources[$0]) ? nil : held.sources[$0]
        }
        held = (kept, 16 + 2 * kept.count)
    }
}

/// What the source of a piece has that others do not.
final class Piece {
    final class Text {
        var bytes: RawBuffer<UInt8> = RawBuffer()
        init(copying text: Bytes) { bytes.append(contentsOf: text) }
    }

    @exclusivity(unchecked) var entries: RawBuffer<Entry> = RawBuffer()
    /// The way from the root to the piece.
    @exclusivity(unchecked) var steps: RawBuffer<OnePass.Step> = RawBuffer()
    /// A copy of the input, if the piece has outlasted its call.
    var text: Text?

    func path(in document: Document) -> [any CodingKey] {
        steps.contents.map { step in
            switch step {
            case .index(let index): return PathKey(intValue: index)
            case .key(let key): return PathKey(stringValue: document.string(of: key))
            case .field(let table, let position):
                let field: Field = table.takeUnretainedValue().fields[position]
                return PathKey(stringValue: field.ownsKey ? field.firstKey : field.name)
            }
        }
    }
}
