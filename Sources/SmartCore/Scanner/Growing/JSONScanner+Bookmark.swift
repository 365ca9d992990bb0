extension JSONScanner {
    /// The last place from which the parser can go on once there is more text, with its state there.
    struct Bookmark {
        enum Stage { case atValue, opened, afterValue }

        var stage: Stage = .atValue
        var position: Int = 0
        var container: Int = 0
        var depth: Int = 0
        var entryCount: Int = 0
        /// How many repairs there were, and the count of the last, which the next one may add to.
        var repairs: (count: Int, lastCount: Int) = (0, 0)
        /// If the value here is a string that the text ends in, the position up to which it has been checked; else 0.
        var checkedText: Int = 0
    }

    mutating func mark(_ stage: Bookmark.Stage, at position: Int, _ container: Int, _ depth: Int) {
        bookmark = Bookmark(
            stage: stage, position: position, container: container, depth: depth, entryCount: entries.count,
            repairs: (repairs.count, repairs.last?.count ?? 0))
    }

    /// Marks the start of a value, unless a closing bracket or a comment may yet come in its place.
    mutating func markValue(at position: Int, _ container: Int, _ depth: Int) throws {
        if position == end || (position == end - 1 && base[position] == .slash) {
            throw Fault(cause: .cutOff, offset: end)
        }
        if bookmark.checkedText == 0 { mark(.atValue, at: position, container, depth) }
    }

    /// A number at the very end of the text may get more digits.
    func requireEndOfNumber(at position: Int) throws {
        if position == end, entries[unchecked: entries.count - 1].kind == .number {
            throw Fault(cause: .cutOff, offset: end)
        }
    }

    /// Goes on in the string at the bookmark, and returns the position after it.
    mutating func resumeString(at quote: Int) throws -> Int {
        let next: Int = try scanString(at: quote + 1, from: bookmark.checkedText, quote: base[quote])
        // The part that was checked earlier may have had either.
        var flags: Entry.Flags =
            syntax.contains(.json5) ? [.escaped, .nonASCII, .json5Escapes] : [.escaped, .nonASCII]
        // Each later reading would make a long string anew.
        let long: Int = 256
        if next - quote > long { flags.insert(.growing) }
        entries[unchecked: entries.count - 1].flags = flags
        return next
    }

    /// Forgets what was parsed after the bookmark.
    mutating func returnToBookmark() {
        entries.count = bookmark.entryCount
        repairs.removeLast(repairs.count - bookmark.repairs.count)
        if !repairs.isEmpty { repairs[repairs.count - 1].count = bookmark.repairs.lastCount }
    }

    /// Whether more text could make up for the fault. If the text ends in a string, the bookmark notes how far it got.
    mutating func mayRecover(from fault: Fault) -> Bool {
        let first: UInt8 = bookmark.stage == .atValue ? peek(bookmark.position) : 0
        if first == .quote || (first == .apostrophe && syntax.contains(.json5)) {
            guard fault.cause == .cutOff else { return false }
            (bookmark.checkedText, bookmark.repairs) = (fault.offset, (repairs.count, repairs.last?.count ?? 0))
            return true
        }
        if fault.cause == .cutOff || fault.cause == .empty { return true }
        if fault.offset == end - 1, base[fault.offset] == .slash { return true }
        return first.isPartOfWord && (bookmark.position..<end).allSatisfy { base[$0].isPartOfWord }
    }
}

extension Bytes {
    /// The length without an end that only the next bytes give a meaning: part of a character, of a `\u` escape or of a
    /// surrogate pair, or a carriage return.
    var settledCount: Int {
        let (unitLength, pairLength, longestCharacter): (Int, Int, Int) = (6, 12, 4)
        func isPartOfUnit(from start: Int) -> Bool {
            count - start < unitLength && zip(self[start...], "\\u".utf8).allSatisfy { $0 == $1 }
                && self[start...].dropFirst(2).allSatisfy { $0.hexValue != nil }
        }
        for start in Swift.max(0, count - pairLength + 1)..<count where self[start] == .backslash {
            if isPartOfUnit(from: start) { return start }
            guard let unit = Escapes.hex(in: self, at: start + 2, digits: 4), self[start + 1] == UInt8(ascii: "u")
            else { continue }
            if UTF16.isLeadSurrogate(UInt16(unit)), isPartOfUnit(from: start + unitLength) { return start }
        }
        guard let lead = indices.suffix(longestCharacter).last(where: { !UTF8.isContinuation(self[$0]) }) else {
            return count
        }
        if self[lead] == .carriageReturn, lead == count - 1 { return lead }
        return (~self[lead]).leadingZeroBitCount > count - lead ? lead : count
    }
}
