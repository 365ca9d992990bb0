extension Parser {
    /// Indexes the string whose first byte is at `start`, and returns the position after its closing quote.
    @inline(__always)
    mutating func scanString(at start: Int, quote: UInt8 = 0x22) throws -> Int {
        var position: Int = start
        var flags: Entry.Flags = []
        while true {
            while position &+ 8 <= end {
                let word: UInt64 = Word.load(base + position)
                // A byte that is zero, or below a blank, borrows and so gains its top bit; one above ASCII has it.
                let quotes: UInt64 = (word ^ (Word.ones &* UInt64(quote))) &- Word.ones
                let backslashes: UInt64 = (word ^ (Word.ones &* 0x5C)) &- Word.ones
                let stops: UInt64 = (quotes | backslashes | (word &- Word.ones &* 0x20) | word) & Word.tops
                if stops != 0 {
                    position &+= Word.firstMarked(stops)
                    break
                }
                position &+= 8
            }
            let byte: UInt8 = peek(position)
            if _fastPath(byte == quote) { break }
            if byte >= 0x80 {
                flags.insert(.nonASCII)
                position = try skipNonASCII(at: position)
            } else if byte == 0x5C {
                flags.insert(.escaped)
                position = try skipEscape(at: position)
            } else {
                if byte < 0x20 { try allowControlCharacter(at: position) }
                position &+= 1
            }
        }
        entries.append(Entry(.string, place: start, count: position &- start, flags: flags))
        return position &+ 1
    }

    @inline(never)
    private mutating func allowControlCharacter(at position: Int) throws {
        guard position < end else { throw Fault(cause: .cutOff, offset: end) }
        try allow(.controlCharacter, at: position, node: entries.count)
    }

    /// Moves past a run of multi-byte characters, refusing overlong forms, surrogates and values beyond U+10FFFF.
    @inline(never)
    func skipNonASCII(at start: Int) throws -> Int {
        var position: Int = start
        while true {
            let word: UInt32 =
                position &+ 4 <= end
                ? UInt32(littleEndian: UnsafeRawPointer(base + position).loadUnaligned(as: UInt32.self))
                : UInt32(peek(position)) | UInt32(peek(position + 1)) << 8 | UInt32(peek(position + 2)) << 16
            if word & 0xC0_C0F0 == 0x80_80E0, word & 0x200F != 0, word & 0x200F != 0x200D {
                position &+= 3
            } else if word & 0xC0E0 == 0x80C0, word & 0x1E != 0 {
                position &+= 2
            } else if word & 0x80 == 0 {
                return position
            } else if word & 0xC0C0_C0F8 == 0x8080_80F0, (1...16).contains((word & 7) << 2 | (word >> 12) & 3) {
                position &+= 4
            } else {
                let lead: UInt8 = base[position]
                let needed: Int = (0xC2...0xF4).contains(lead) ? (~lead).leadingZeroBitCount : 0
                let isCut: Bool = needed > end - position && (position + 1..<end).allSatisfy { base[$0] & 0xC0 == 0x80 }
                throw Fault(cause: isCut ? .cutOff : .notUnicode("UTF-8"), offset: position)
            }
        }
    }

    @inline(never)
    private mutating func skipEscape(at position: Int) throws -> Int {
        let text: Bytes = Bytes(start: base, count: end)
        switch peek(position &+ 1) {
        case 0x22, 0x5C, 0x2F, 0x62, 0x66, 0x6E, 0x72, 0x74:
            return position &+ 2
        case 0x75:
            guard let (scalar, length) = Escapes.unicode(in: text, at: position) else { break }
            if scalar == nil { try allow(.loneSurrogate, at: position, node: entries.count) }
            return position &+ length
        case 0x78:
            if syntax.contains(.json5), Escapes.hex(in: text, at: position + 2, digits: 2) != nil {
                return position + 4
            }
        case let byte where syntax.contains(.json5) && position + 1 < end && !(0x31...0x39).contains(byte):
            if byte == 0x0D && peek(position + 2) == 0x0A { return position + 3 }
            return byte < 0x80 ? position + 2 : position + 1
        default: break
        }
        let isCut: Bool = end - position < 6 && !text[position...].contains(0x22)
        throw Fault(cause: isCut ? .cutOff : .badEscape, offset: position)
    }
}
