/// Indexing a whole value: one pass, without recursion. While a container is open its entry's `place` holds the
/// enclosing container, so the index doubles as the stack.
extension JSONScanner {
    /// Levels that have a key filter of their own. Deeper ones share one, and suspect every key after a nested value.
    static let rememberedLevels: Int = 42

    /// What is done with a value. It is a constant in each caller, so each gets a loop with no trace of the others.
    private enum Job { case index, resume, skip }

    /// Indexes the whole text.
    mutating func parse(from start: Int) throws {
        entries.reserve(end / 10 + min(end / 4, 64) + 2)
        try expectEnd(from: index(from: start))
    }

    /// Adds the value at `start` to the index, and returns the position after it.
    @inline(never)
    mutating func index(from start: Int) throws -> Int {
        try withUnsafeTemporaryAllocation(of: KeyFilter.self, capacity: JSONScanner.rememberedLevels) { filters in
            try index(from: start, filters: filters)
        }
    }

    @inline(never)
    private mutating func index(from start: Int, filters: UnsafeMutableBufferPointer<KeyFilter>) throws -> Int {
        try parse(from: start, filters: filters, .index)
    }

    /// Checks the value at `start`, and returns the position after it.
    @inline(never)
    mutating func skip(from start: Int) throws -> Int {
        try parse(from: start, filters: UnsafeMutableBufferPointer(start: nil, count: 0), .skip)
    }

    /// Goes on from the bookmark to the end of the root value, and moves the bookmark along.
    @inline(never)
    mutating func resume(filters: UnsafeMutableBufferPointer<KeyFilter>) throws {
        _ = try parse(from: bookmark.position, filters: filters, .resume)
    }

    /// `filters[n]` is written when an object opens inside `n` containers, and read only while that object is open.
    @inline(__always)
    private mutating func parse(from start: Int, filters: UnsafeMutableBufferPointer<KeyFilter>, _ job: Job) throws
        -> Int
    {
        let (resumes, skips, firstEntry): (Bool, Bool, Int) = (job == .resume, job == .skip, entries.count)
        let text: Text = Text(base: base, end: end)
        var position: Int = start
        var container: Int = resumes ? bookmark.container : 0
        var depth: Int = resumes ? bookmark.depth : 0
        var inObject: Bool = depth > 0 && entries[unchecked: container].kind == .object
        var firstStage: Bookmark.Stage? = resumes ? bookmark.stage : nil
        var byte: UInt8 =
            resumes && firstStage == .afterValue ? 0 : try token(&position, text, likely: .openBrace, in: container)
        while true {
            let stage: Bookmark.Stage? = resumes ? firstStage.take() : nil
            var isEmpty: Bool = resumes && stage == .opened && byte == (inObject ? .closeBrace : .closeBracket)
            let isPastValue: Bool = resumes && (isEmpty || stage == .afterValue)
            if inObject, !(resumes && (isPastValue || stage == .atValue)) {
                position =
                    skips
                    ? try skipKey(at: position, text, first: byte, in: container)
                    : try scanKey(
                        at: position, text, first: byte, in: container, keys: &filters[JSONScanner.filter(at: depth)])
                guard try token(&position, text, likely: .colon, in: container) == .colon else {
                    throw unexpected(at: position, .colon)
                }
                position &+= text[position &+ 1] == .space ? 2 : 1
                byte = try token(&position, text, likely: .quote, in: container)
            }
            if resumes, !isPastValue { try markValue(at: position, container, depth) }
            if isPastValue {
                // The value is counted again below.
                if !isEmpty { entries[unchecked: container].size &-= 1 }
            } else if resumes, bookmark.checkedText > 0 {
                position = try resumeString(at: position)
            } else if byte == .quote {
                position = try scanString(at: position &+ 1, in: text)
            } else if byte.isDigit || byte == .minus {
                position = try scanNumber(at: position, in: text)
                if resumes { try requireEndOfNumber(at: position) }
            } else if byte.opensContainer {
                guard depth < depthLimit else { throw Fault(cause: .tooDeep, offset: position) }
                depth &+= 1
                inObject = byte == .openBrace
                if inObject, !skips { filters.initializeElement(at: JSONScanner.filter(at: depth), to: KeyFilter()) }
                entries.append(Entry(inObject ? .object : .array, place: container))
                container = entries.count &- 1
                position &+= 1
                if resumes { mark(.opened, at: position, container, depth) }
                byte = try token(&position, text, likely: .quote, in: container)
                if byte != (inObject ? .closeBrace : .closeBracket) { continue }
                isEmpty = true
            } else {
                position = try scanLiteral(at: position)
                if resumes { try requireEndOfNumber(at: position) }
            }
            // A value has ended, or an empty container is about to: close containers until one goes on.
            while true {
                if resumes, !isEmpty { mark(.afterValue, at: position, container, depth) }
                // Skipping keeps no entries but those of the open containers.
                if skips { entries.count = depth == 0 ? firstEntry : container &+ 1 }
                if depth == 0 { return position }
                let closer: UInt8 = inObject ? .closeBrace : .closeBracket
                if !isEmpty {
                    entries[unchecked: container].size &+= 1
                    byte = try token(&position, text, likely: .comma, in: container)
                    if byte == .comma {
                        let comma: Int = position
                        position &+= 1
                        byte = try token(&position, text, likely: .quote, in: container)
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
                if !skips, depth >= JSONScanner.rememberedLevels {
                    filters[JSONScanner.filter(at: depth)] = KeyFilter(full: true)
                }
            }
        }
    }

    @inline(__always)
    private mutating func skipKey(at quote: Int, _ text: Text, first: UInt8, in object: Int) throws -> Int {
        let stop: Int = _fastPath(first == .quote) ? text.nextStop(from: quote &+ 1, quote: .quote) : quote
        return _fastPath(first == .quote && text[stop] == .quote)
            ? stop &+ 1 : try scanUnusualKey(at: quote, in: object)
    }

    /// The place of the key filter for the innermost of `depth` open containers.
    @inline(__always)
    private static func filter(at depth: Int) -> Int { min(depth, rememberedLevels) &- 1 }

}
