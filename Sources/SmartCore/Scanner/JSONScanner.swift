/// The one reader of JSON's grammar. It checks and measures tokens, and notes them in `entries`.
///
/// Two things drive it. `JSONScanner+Index.swift` notes a whole value, which `Document` then reads on demand, also while the
/// text is still growing. `JSONScanner+Steps.swift` steps through a value for a reader that knows what it expects.
///
/// Every read goes through `peek`, or follows a comparison with `end`.
@usableFromInline
package struct JSONScanner: ~Copyable {
    /// A parse error before its line and column have been worked out.
    struct Fault: Error {
        let cause: SmartParseError.Cause
        let offset: Int
    }

    @usableFromInline var base: UnsafePointer<UInt8>
    @usableFromInline var end: Int
    var syntax: Syntax
    @usableFromInline var depthLimit: Int
    let recordsRepairs: Bool
    @usableFromInline var entries: RawBuffer<Entry> = RawBuffer()
    /// The string that is being read, with its escapes undone.
    var unescaped: RawBuffer<UInt8> = RawBuffer()
    /// `Escapes.meanings`, kept here because each use of a static property costs a call.
    let escapeMeanings: UnsafePointer<UInt8> = Escapes.meanings
    var repairs: [TextRepair] = []
    /// Goes up with each repair, whether or not it is recorded.
    var repairCount: Int = 0
    /// A record may have had one key twice. Whoever reads this clears it.
    package var mayHaveRepeatedKeys: Bool = false
    /// Where `resume(filters:)` goes on. A whole text is parsed without it.
    var bookmark: Bookmark = Bookmark()
    /// Where a reader that steps through the text has come.
    @usableFromInline package var position: Int = 0
    /// That reader has met text that is not JSON. From then on every container is at its end.
    package var isBroken: Bool = false

    @inlinable @inline(__always)
    func peek(_ position: Int) -> UInt8 { position < end ? base[position] : 0 }

    /// Moves past white space and comments, and returns the byte there; 0 at the end of the text.
    mutating func token(_ position: inout Int, in container: Int) throws -> UInt8 {
        try token(&position, Text(base: base, end: end), likely: .openBrace, in: container)
    }

    /// The `likely` byte is only tried first; any other is returned as well.
    @inline(__always)
    mutating func token(_ position: inout Int, _ text: Text, likely: UInt8, in container: Int) throws -> UInt8 {
        if _fastPath(text[position] == likely) { return likely }
        while true {
            let byte: UInt8 = text[position]
            if Int8(bitPattern: byte) > Int8(UInt8.space), _fastPath(byte != .slash) { return byte }
            if byte == .space {
                position &+= 1
            } else if _fastPath(byte == .lineFeed) {
                position = text.skipIndentation(from: position &+ 1)
            } else if byte == .carriageReturn || byte == .tab {
                position &+= 1
            } else {
                let next: Int = try skipFiller(at: position, in: container)
                if next == position { return byte }
                position = next
            }
        }
    }

    @inline(__always)
    mutating func scanKey(at quote: Int, _ text: Text, first: UInt8, in object: Int, keys: inout KeyFilter)
        throws -> Int
    {
        let start: Int = quote &+ 1
        let stop: Int = _fastPath(first == .quote) ? text.nextStop(from: start, quote: .quote) : start
        guard _fastPath(first == .quote && text[stop] == .quote) else {
            // The filter knows only plain keys, so from here on every key is suspected.
            keys = KeyFilter(full: true)
            return try scanUnusualKey(at: quote, in: object)
        }
        let mayRepeat: Bool = keys.insert(text.base + start, count: stop &- start)
        entries.append(Entry(.string, place: start, count: stop &- start, flags: mayRepeat ? .mayRepeat : []))
        return stop &+ 1
    }

    @inline(never)
    mutating func scanUnusualKey(at start: Int, in object: Int) throws -> Int {
        let next: Int =
            peek(start) == .quote
            ? try scanString(at: start + 1, from: start + 1, quote: .quote) : try scanJSON5Key(at: start)
        if !entries[unchecked: entries.count - 1].flags.isEmpty { entries[unchecked: object].flags = .irregularKeys }
        entries[unchecked: entries.count - 1].flags.insert(.mayRepeat)
        return next
    }

    @inline(__always)
    mutating func scanLiteral(at position: Int) throws -> Int {
        guard let kind = Text(base: base, end: end).literal(at: position) else {
            return try scanUnusualValue(at: position)
        }
        entries.append(Entry(kind))
        return position &+ (kind == .false ? 5 : 4)
    }

    @_transparent
    mutating func scanNumber(at start: Int, in text: Text) throws -> Int {
        guard let (next, isInteger) = NumberText.scan(text.base, from: start, end: text.end) else {
            return try scanUnusualValue(at: start)
        }
        // Only JSON5 has hexadecimal numbers, whose leading zero has just been read as a whole number.
        if _slowPath(text[next].isLetter("x")) { return try scanUnusualValue(at: start) }
        entries.append(Entry(.number, place: start, count: next &- start, flags: isInteger ? [] : .notInteger))
        return next
    }

    mutating func expectEnd(from start: Int) throws {
        guard start < end else { return }
        var position: Int = start
        let byte: UInt8 = try token(&position, in: 0)
        guard position < end else { return }
        let startsValue: Bool = byte.opensContainer || byte == .quote || byte.isDigit
        throw startsValue ? Fault(cause: .severalDocuments, offset: position) : unexpected(at: position, .end)
    }
}
