/// The one JSON parser: a single pass, without recursion, that checks the text and writes its index.
///
/// It decodes nothing. Strings and numbers are only checked and measured; `Document` reads them on demand. While a
/// container is open its entry's `place` holds the enclosing container, so the index doubles as the parser's stack.
///
/// Every read goes through `peek`, or follows a comparison with `end`.
struct Parser: ~Copyable {
    /// A parse error before its line and column have been worked out.
    struct Fault: Error {
        let cause: SmartParseError.Cause
        let offset: Int
    }

    let base: UnsafePointer<UInt8>
    let end: Int
    let syntax: Syntax
    let depthLimit: Int
    let recordsRepairs: Bool
    var entries: RawBuffer<Entry> = RawBuffer()
    var repairs: [TextRepair] = []

    /// Levels whose key filter is kept across a nested value. Below them every later key is just suspected.
    private static let rememberedLevels: Int = 42

    mutating func parse(from start: Int) throws {
        entries.reserve(end / 10 + min(end / 4, 64) + 2)
        try withUnsafeTemporaryAllocation(of: KeyFilter.self, capacity: Parser.rememberedLevels) { filters in
            try parse(from: start, filters: filters)
        }
    }

    @inline(__always)
    func peek(_ position: Int) -> UInt8 { position < end ? base[position] : 0 }

    /// `filters[n]` is written when level `n + 1` opens and read only when it closes.
    @inline(never)
    private mutating func parse(from start: Int, filters: UnsafeMutableBufferPointer<KeyFilter>) throws {
        let text: Text = Text(base: base, end: end)
        var position: Int = start
        var container: Int = 0
        var depth: Int = 0
        var inObject: Bool = false
        var keys: KeyFilter = KeyFilter()
        var byte: UInt8 = try token(&position, text, in: 0)
        while true {
            if inObject {
                position = try scanKey(at: position, text, first: byte, in: container, keys: &keys)
                guard try token(&position, text, in: container) == 0x3A else { throw unexpected(at: position, .colon) }
                position &+= text[position &+ 1] == 0x20 ? 2 : 1
                byte = try token(&position, text, in: container)
            }
            var isEmpty: Bool = false
            if byte == 0x22 {
                position = try scanString(at: position &+ 1, in: text)
            } else if byte.isDigit || byte == 0x2D {
                position = try scanNumber(at: position, in: text)
            } else if byte | 0x20 == 0x7B {
                guard depth < depthLimit else { throw Fault(cause: .tooDeep, offset: position) }
                if depth < Parser.rememberedLevels { filters.initializeElement(at: depth, to: keys) }
                depth &+= 1
                keys = KeyFilter()
                inObject = byte == 0x7B
                entries.append(Entry(inObject ? .object : .array, place: container))
                container = entries.count &- 1
                position &+= 1
                byte = try token(&position, text, in: container)
                if byte != (inObject ? 0x7D : 0x5D) { continue }
                isEmpty = true
            } else {
                position = try scanLiteral(at: position)
            }
            // A value has ended, or an empty container is about to: close containers until one goes on.
            while true {
                if depth == 0 { return try expectEnd(from: position) }
                let closer: UInt8 = inObject ? 0x7D : 0x5D
                if !isEmpty {
                    entries[unchecked: container].size &+= 1
                    byte = try token(&position, text, in: container)
                    if byte == 0x2C {
                        let comma: Int = position
                        position &+= 1
                        byte = try token(&position, text, in: container)
                        if byte != closer { break }
                        try allow(.trailingComma, at: comma, node: container)
                    } else if byte != closer {
                        throw unexpected(at: position, inObject ? .commaOrBrace : .commaOrBracket)
                    }
                }
                isEmpty = false
                position &+= 1
                let parent: Int = Int(truncatingIfNeeded: entries[unchecked: container].place)
                entries[unchecked: container].place = UInt32(truncatingIfNeeded: entries.count)
                container = parent
                inObject = entries[unchecked: parent].kind == .object
                depth &-= 1
                keys = depth < Parser.rememberedLevels ? filters[depth] : KeyFilter(full: true)
            }
        }
    }

    /// Moves past white space and comments, and returns the byte there; 0 at the end of the text.
    mutating func token(_ position: inout Int, in container: Int) throws -> UInt8 {
        try token(&position, Text(base: base, end: end), in: container)
    }

    @inline(__always)
    private mutating func token(_ position: inout Int, _ text: Text, in container: Int) throws -> UInt8 {
        while true {
            let byte: UInt8 = text[position]
            if _fastPath(Int8(bitPattern: byte) > 0x20 && byte != 0x2F) { return byte }
            if byte == 0x0A {
                position &+= 1
                while position &+ 8 <= text.end {
                    let others: UInt64 = Word.load(text.base + position) ^ (Word.ones &* 0x20)
                    if others != 0 {
                        position &+= Word.firstMarked(others)
                        break
                    }
                    position &+= 8
                }
            } else if byte == 0x20 || byte == 0x0D || byte == 0x09 {
                position &+= 1
            } else {
                let next: Int = try skipFiller(at: position, in: container)
                if next == position { return byte }
                position = next
            }
        }
    }

    @inline(__always)
    private mutating func scanKey(at quote: Int, _ text: Text, first: UInt8, in object: Int, keys: inout KeyFilter)
        throws -> Int
    {
        let start: Int = quote &+ 1
        let stop: Int = _fastPath(first == 0x22) ? text.nextStop(from: start, quote: 0x22) : start
        guard _fastPath(first == 0x22 && text[stop] == 0x22) else {
            // The filter knows only plain keys, so from here on every key is suspected.
            keys = KeyFilter(full: true)
            return try scanUnusualKey(at: quote, in: object)
        }
        let mayRepeat: Bool = keys.insert(text.base + start, count: stop &- start)
        entries.append(Entry(.string, place: start, count: stop &- start, flags: mayRepeat ? .mayRepeat : []))
        return stop &+ 1
    }

    @inline(never)
    private mutating func scanUnusualKey(at start: Int, in object: Int) throws -> Int {
        let next: Int =
            peek(start) == 0x22
            ? try scanString(at: start + 1, from: start + 1, quote: 0x22) : try scanJSON5Key(at: start)
        if !entries[unchecked: entries.count - 1].flags.isEmpty { entries[unchecked: object].flags = .irregularKeys }
        entries[unchecked: entries.count - 1].flags.insert(.mayRepeat)
        return next
    }

    @inline(__always)
    private mutating func scanLiteral(at position: Int) throws -> Int {
        if position &+ 4 <= end {
            switch UInt32(littleEndian: UnsafeRawPointer(base + position).loadUnaligned(as: UInt32.self)) {
            case 0x6C6C_756E:  // null
                entries.append(Entry(.null))
                return position &+ 4
            case 0x6575_7274:  // true
                entries.append(Entry(.true))
                return position &+ 4
            case 0x736C_6166 where peek(position &+ 4) == 0x65:  // false
                entries.append(Entry(.false))
                return position &+ 5
            default: break
            }
        }
        return try scanUnusualValue(at: position)
    }

    @inline(__always)
    private mutating func scanNumber(at start: Int, in text: Text) throws -> Int {
        guard let (next, isInteger) = NumberText.scan(text.base, from: start, end: text.end) else {
            return try scanUnusualValue(at: start)
        }
        if _slowPath(text[next] | 0x20 == 0x78) { return try scanUnusualValue(at: start) }
        entries.append(Entry(.number, place: start, count: next &- start, flags: isInteger ? [] : .notInteger))
        return next
    }

    private mutating func expectEnd(from start: Int) throws {
        guard start < end else { return }
        var position: Int = start
        let byte: UInt8 = try token(&position, in: 0)
        guard position < end else { return }
        let startsValue: Bool = byte | 0x20 == 0x7B || byte == 0x22 || byte.isDigit
        throw startsValue ? Fault(cause: .severalDocuments, offset: position) : unexpected(at: position, .end)
    }
}
