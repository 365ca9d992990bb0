/// Stepping through a text for a reader that knows what it expects, so that only the unexpected is indexed.
///
/// `position` is at the first byte of a value when one is to be read, and just after it afterwards. Nothing here throws: a
/// fault sets `isBroken`, and the reader then has the whole text indexed to learn of its cause.
extension JSONScanner {
    package init() {
        self.init(
            base: UnsafePointer(bitPattern: 64).unsafelyUnwrapped, end: 0, syntax: [], depthLimit: 0,
            recordsRepairs: false)
    }

    /// Moves to the root of a text. False if that is not plain UTF-8, and so has to be indexed.
    package mutating func start(on text: Bytes, syntax: Syntax) -> Bool {
        guard let start = text.baseAddress, text.count < Limits.bytes - 16,
            syntax.isSubset(of: [.repairs, .trailingCommas]),
            WideEncoding(of: text) == nil
        else { return false }
        (base, end, self.syntax, depthLimit) = (start, text.count, syntax, Limits.depth)
        (entries.count, isBroken) = (0, false)
        var first: Int = text.hasByteOrderMark ? 3 : 0
        guard (try? token(&first, Text(base: base, end: end), likely: .openBrace, in: 0)) != nil else { return false }
        position = first
        return true
    }

    /// Checks that nothing follows the root.
    package mutating func finish() { if position < end { attempt { try $0.expectEnd(from: $0.position) } } }

    /// The first byte of the value here.
    @inlinable package var byte: UInt8 { peek(position) }

    package var text: Bytes { Bytes(start: base, count: end) }

    @inline(__always)
    private mutating func attempt(_ step: (inout JSONScanner) throws -> Void) {
        do { try step(&self) } catch { breakOff() }
    }

    /// Takes the text for broken from here on.
    @inline(never)
    package mutating func breakOff() { (isBroken, position) = (true, end) }

    // MARK: Containers

    /// Enters the container here. False, without moving, if it does not start with this bracket.
    @inlinable
    package mutating func open(_ bracket: UInt8) -> Bool {
        guard peek(position) == bracket, depthLimit > 0 else { return false }
        (position, depthLimit) = (position &+ 1, depthLimit &- 1)
        return true
    }

    // The steps that every member takes are inlined by force, and hand their positions on by value, so that a loop of
    // them stays in registers. With `@inline(__always)` the optimiser declines, and they take twice as long.

    /// The position of the next token.
    @_transparent
    mutating func token(from start: Int, _ text: Text) -> Int {
        var position: Int = start
        if _fastPath(text[position] > .slash || text[position] == .quote) { return position }
        if text[position] == .space {
            position &+= 1
        } else if text[position] == .lineFeed {
            position = text.skipIndentation(from: position &+ 1)
        }
        return _fastPath(text[position] > .space && text[position] != .slash) ? position : unusualToken(from: position)
    }

    @inline(never)
    private mutating func unusualToken(from start: Int) -> Int {
        position = start
        attempt { scanner in
            var position: Int = start
            _ = try scanner.token(&position, in: 0)
            scanner.position = position
        }
        return position
    }

    /// The position of the next element or key. It is -1 once the scanner has moved past the closing bracket.
    @_transparent
    mutating func step(from start: Int, _ text: Text, isAtStart: Bool, closer: UInt8) -> Int {
        var position: Int = text[start] == .comma ? start : token(from: start, text)
        if _fastPath(text[position] == .comma && !isAtStart) {
            position = token(from: position &+ 1, text)
            if _fastPath(text[position] != closer && position < text.end) { return position }
            attempt { try $0.allow(.trailingComma, at: 0, node: 0) }
        } else if isAtStart, text[position] != closer, position < text.end {
            return position
        }
        if _fastPath(text[position] == closer && !isBroken) {
            (self.position, depthLimit) = (position &+ 1, depthLimit &+ 1)
        } else {
            breakOff()
        }
        return -1
    }

    /// The position of the value after a key.
    @_transparent
    mutating func passColon(from start: Int, _ text: Text) -> Int {
        let colon: Int = _fastPath(text[start] == .colon) ? start : unusualToken(from: start)
        guard _fastPath(text[colon] == .colon) else {
            breakOff()
            return text.end
        }
        return token(from: colon &+ 1, text)
    }

    /// The string that starts at `start`, and has more than plain ASCII from `stop` on; nil if it is broken.
    @inline(never)
    private mutating func unusualString(at start: Int, from stop: Int) -> Entry? {
        guard (try? scanString(at: start, from: stop, quote: .quote)) != nil else { return nil }
        entries.count &-= 1
        return entries.base[entries.count]
    }

    /// Moves to the next element of the open array; false after the last.
    @inline(__always)
    package mutating func nextElement(isFirst: Bool) -> Bool {
        let next: Int = step(from: position, Text(base: base, end: end), isAtStart: isFirst, closer: .closeBracket)
        if next >= 0 { position = next }
        return next >= 0
    }

    /// Moves to the value of the next member of the open object, and returns its key; nil after the last.
    package mutating func nextKey(isFirst: Bool) -> Entry? {
        let quote: Int = step(from: position, Text(base: base, end: end), isAtStart: isFirst, closer: .closeBrace)
        return quote < 0 ? nil : key(at: quote)
    }

    @inline(__always)
    mutating func key(at quote: Int) -> Entry? {
        let text: Text = Text(base: base, end: end)
        let stop: Int = text.nextStop(from: quote &+ 1, quote: .quote)
        let plain: Entry = Entry(.string, place: quote &+ 1, count: stop &- quote &- 1)
        guard text[quote] == .quote, let key = text[stop] == .quote ? plain : unusualString(at: quote &+ 1, from: stop)
        else {
            breakOff()
            return nil
        }
        position = passColon(from: quote &+ key.count &+ 2, text)
        return key
    }

    // MARK: Values

    /// Stores the value here if it is simply of this type. False, without moving, says nothing.
    package mutating func take(_ type: PlainType, into slot: UnsafeMutableRawPointer) -> Bool {
        let next: Int = take(type, at: position, Text(base: base, end: end), into: slot)
        if next >= 0 { position = next }
        return next >= 0
    }

    /// Moves past the string here, if there is one.
    package mutating func takeString() -> String? {
        withUnsafeTemporaryAllocation(of: String.self, capacity: 1) { slot in
            take(.string, into: slot.baseAddress.unsafelyUnwrapped) ? slot.moveElement(from: 0) : nil
        }
    }

    /// Stores the elements of the open array from here on, as far as they are of this type and `room` is left.
    /// - Returns: How many were stored, and whether the array has ended. If not, the scanner is at an element.
    @inline(__always)
    package mutating func takeRun(of type: PlainType, into slots: UnsafeMutableRawPointer, stride: Int, room: Int) -> (
        count: Int, hasEnded: Bool
    ) {
        let text: Text = Text(base: base, end: end)
        var (position, count, offset): (Int, Int, Int) = (position, 0, 0)
        while offset &+ stride < room {
            let next: Int = take(type, at: position, text, into: slots + offset)
            guard next >= 0 else { break }
            (count, offset) = (count &+ 1, offset &+ stride)
            position = step(from: next, text, isAtStart: false, closer: .closeBracket)
            if position < 0 { return (count, true) }
        }
        self.position = position
        return (count, false)
    }

    /// The same for a whole array, which it opens. Nil, having stored nothing and without moving, says nothing.
    package mutating func takeList(of type: PlainType, into slots: UnsafeMutableRawPointer, stride: Int, room: Int)
        -> Int?
    {
        let (start, limit): (Int, Int) = (position, depthLimit)
        guard open(.openBracket) else { return nil }
        guard nextElement(isFirst: true) else { return isBroken ? nil : 0 }
        let (count, hasEnded): (Int, Bool) = takeRun(of: type, into: slots, stride: stride, room: room)
        if hasEnded, !isBroken { return count }
        if type == .string || type == .optionalString {
            slots.assumingMemoryBound(to: String.self).deinitialize(count: count)
        }
        if !isBroken { (position, depthLimit) = (start, limit) }
        return nil
    }

    /// Returns the position after the value, or -1. `slot` has room for the type, and holds no value.
    @_transparent
    mutating func take(_ type: PlainType, at start: Int, _ text: Text, into slot: UnsafeMutableRawPointer)
        -> Int
    {
        // Strings are the commonest, and a branch of their own is predicted better than the jump of a `switch`.
        if _fastPath(type == .string || type == .optionalString) {
            guard text[start] == .quote else { return -1 }
            let stop: Int = text.nextStop(from: start &+ 1, quote: .quote)
            guard _fastPath(text[stop] == .quote) else {
                return takeUnusualString(at: start &+ 1, from: stop, into: slot)
            }
            // An optional string that has a value is stored just as that value is.
            slot.assumingMemoryBound(to: String.self).initialize(
                to: String(ascii: text.base + start + 1, count: stop &- start &- 1, readable: text.end &- start &- 1))
            return stop &+ 1
        }
        switch type {
        case .none, .string, .optionalString: return -1
        case .int, .optionalInt:
            guard let (value, next) = NumberText.integer(text.base, from: start, end: text.end) else { return -1 }
            if type == .int {
                slot.storeBytes(of: value, as: Int.self)
            } else {
                slot.storeBytes(of: value, as: Int?.self)
            }
            return next
        case .double, .optionalDouble:
            guard text[start].isDigit || text[start] == .minus,
                let (value, next) = NumberText.double(text.base, from: start, end: text.end)
            else { return -1 }
            if type == .double {
                slot.storeBytes(of: value, as: Double.self)
            } else {
                slot.storeBytes(of: value, as: Double?.self)
            }
            return next
        case .bool, .optionalBool:
            guard let literal = text.literal(at: start), literal != .null else { return -1 }
            if type == .bool {
                slot.storeBytes(of: literal == .true, as: Bool.self)
            } else {
                slot.storeBytes(of: literal == .true, as: Bool?.self)
            }
            return start &+ (literal == .true ? 4 : 5)
        }
    }

    @inline(never)
    private mutating func takeUnusualString(at start: Int, from stop: Int, into slot: UnsafeMutableRawPointer) -> Int {
        let next: Int = takeSoundString(at: start, from: stop, into: slot.assumingMemoryBound(to: String.self))
        if next >= 0 { return next }
        guard let entry = unusualString(at: start, from: stop) else { return -1 }
        slot.assumingMemoryBound(to: String.self).initialize(to: string(of: entry))
        return start &+ entry.count &+ 1
    }

    /// The position after the value at `start`.
    @_transparent
    mutating func skipValue(at start: Int, _ text: Text) -> Int {
        if text[start] == .quote {
            let stop: Int = text.nextStop(from: start &+ 1, quote: .quote)
            if text[stop] == .quote { return stop &+ 1 }
        } else if let literal = text.literal(at: start) {
            return start &+ (literal == .false ? 5 : 4)
        } else if let (_, next) = NumberText.integer(text.base, from: start, end: text.end) {
            return next
        }
        position = start
        skipValue()
        return position
    }

    /// The text of a string or key that has been scanned.
    @inline(__always)
    package func string(of entry: Entry) -> String { entry.string(in: base, count: end) }

    /// Moves past the null here, if there is one.
    package mutating func takeNull() -> Bool {
        guard Text(base: base, end: end).literal(at: position) == .null else { return false }
        position &+= 4
        return true
    }

    /// Moves past the string, number or Boolean here, and returns its text if that can be taken as it stands.
    package mutating func plainToken() -> (kind: Entry.Kind, text: Bytes)? {
        let (text, byte): (Text, UInt8) = (Text(base: base, end: end), peek(position))
        var (start, stop): (Int, Int) = (position, position)
        if byte == .quote {
            (start, stop) = (start &+ 1, text.nextStop(from: start &+ 1, quote: .quote))
            guard text[stop] == .quote else { return nil }
            position = stop &+ 1
        } else if let literal = text.literal(at: start), literal != .null {
            position &+= literal == .true ? 4 : 5
            return (literal, Bytes(start: base + start, count: position &- start))
        } else {
            guard byte.isDigit || byte == .minus, let (next, _) = NumberText.scan(base, from: start, end: end) else {
                return nil
            }
            (stop, position) = (next, next)
        }
        return (byte == .quote ? .string : .number, Bytes(start: base + start, count: stop &- start))
    }

    @inline(never)
    package mutating func skipValue() { attempt { $0.position = try $0.skip(from: $0.position) } }

    /// Adds the value here to the entries, or null if it is broken.
    package mutating func indexValue() {
        let first: Int = entries.count
        attempt { scanner in
            let (start, text): (Int, Text) = (scanner.position, Text(base: scanner.base, end: scanner.end))
            if text[start] == .quote {
                scanner.position = try scanner.scanString(at: start &+ 1, in: text)
            } else {
                scanner.position =
                    text.literal(at: start) != nil ? try scanner.scanLiteral(at: start) : try scanner.index(from: start)
            }
        }
        guard isBroken else { return }
        entries.count = first
        entries.append(Entry(.null))
    }

    /// Adds to the entries the value at `start`, which has been read already: a container only as an empty one.
    package mutating func indexOutline(at start: Int) {
        guard peek(start).opensContainer else {
            let resume: Int = position
            position = start
            indexValue()
            position = resume
            return
        }
        entries.append(Entry(peek(start) == .openBrace ? .object : .array, place: entries.count + 1))
    }

    /// The first value that the object here has under a plain key, if that is a string or number as it stands.
    /// It moves back to the object, and takes the bytes that it has looked through from `allowance`.
    package mutating func lookAhead(for key: Bytes, allowance: inout Int) -> (kind: Entry.Kind, text: Bytes)? {
        let (start, limit): (Int, Int) = (position, depthLimit)
        defer { if !isBroken { (allowance, position, depthLimit) = (allowance &- (position &- start), start, limit) } }
        return allowance > 0 && enter(member: key) != nil ? plainToken() : nil
    }

    /// Enters the object here, and moves to the first value under a key. Nil if it has none before any irregular key.
    @inline(__always)
    package mutating func enter(member key: Bytes) -> Entry? {
        let start: Int = position
        guard open(.openBrace), let wanted = key.baseAddress else { return nil }
        while let name = nextKey(isFirst: position == start &+ 1), name.flags.isEmpty {
            if name.count == key.count, Word.equal(base + Int(truncatingIfNeeded: name.place), wanted, count: key.count)
            {
                return name
            }
            position = skipValue(at: position, Text(base: base, end: end))
        }
        return nil
    }

    /// Enters the array here, and moves to an element. False if it has none at that index.
    package mutating func enter(element index: Int) -> Bool {
        guard open(.openBracket), nextElement(isFirst: true) else { return false }
        for _ in 0..<index {
            skipValue()
            guard nextElement(isFirst: false) else { return false }
        }
        return true
    }

    /// Moves from the end of a value to the end of the container that it is in.
    package mutating func leave(isObject: Bool) {
        while isObject ? nextKey(isFirst: false) != nil : nextElement(isFirst: false) {
            position = skipValue(at: position, Text(base: base, end: end))
        }
    }
}
