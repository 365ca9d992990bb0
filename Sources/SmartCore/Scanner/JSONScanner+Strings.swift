extension JSONScanner {
    /// Indexes the string whose first byte is at `start`, and returns the position after its closing quote.
    @inline(__always)
    mutating func scanString(at start: Int, in text: Text) throws -> Int {
        let stop: Int = text.nextStop(from: start, quote: .quote)
        guard _fastPath(text[stop] == .quote) else { return try scanString(at: start, from: stop, quote: .quote) }
        entries.append(Entry(.string, place: start, count: stop &- start))
        return stop &+ 1
    }

    /// The same for a string with more than plain ASCII, which has been checked up to `resume`.
    @inline(never)
    mutating func scanString(at start: Int, from resume: Int, quote: UInt8) throws -> Int {
        let text: Text = Text(base: base, end: end)
        var position: Int = resume
        var flags: Entry.Flags = []
        while true {
            let byte: UInt8 = text[position]
            if byte == quote { break }
            if !byte.isASCII {
                flags.insert(.nonASCII)
                position = text.skipCommonCharacters(from: position, quote: quote)
                if !text[position].isASCII { position = try skipNonASCII(at: position) }
            } else if byte == .backslash {
                flags.insert(syntax.contains(.json5) ? [.escaped, .json5Escapes] : .escaped)
                if escapeMeanings[Int(text[position &+ 1])] != 0 {
                    position = text.nextStop(from: position &+ 2, quote: quote)
                } else if let (value, length) = Escapes.unicode(in: self.text, at: position),
                    !Escapes.isSurrogate(value)
                {
                    position &+= length
                } else {
                    position = text.nextStop(from: try skipEscape(at: position), quote: quote)
                }
            } else {
                if byte < .space { try allowControlCharacter(at: position) }
                position = text.nextStop(from: position &+ 1, quote: quote)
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
            // Each test matches the fixed bits of a character of that length, and then the range of its value.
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
                let isCut: Bool =
                    needed > end - position && (position + 1..<end).allSatisfy { UTF8.isContinuation(base[$0]) }
                throw Fault(cause: isCut ? .cutOff : .notUnicode("UTF-8"), offset: position)
            }
        }
    }

    @inline(never)
    private mutating func skipEscape(at position: Int) throws -> Int {
        let text: Bytes = Bytes(start: base, count: end)
        switch peek(position &+ 1) {
        case UInt8(ascii: "u"):
            guard let (value, length) = Escapes.unicode(in: text, at: position) else { break }
            if Escapes.isSurrogate(value) { try allow(.loneSurrogate, at: position, node: entries.count) }
            return position &+ length
        case UInt8(ascii: "x"):
            if syntax.contains(.json5), Escapes.hex(in: text, at: position + 2, digits: 2) != nil {
                return position + 4
            }
        case let byte where syntax.contains(.json5) && position + 1 < end && (byte == .zero || !byte.isDigit):
            if byte == .carriageReturn && peek(position + 2) == .lineFeed { return position + 3 }
            return byte.isASCII ? position + 2 : position + 1
        default: break
        }
        let rest: Slice<Bytes> = text[(position + 1)...]
        let isCut: Bool =
            rest.count < 5 && !rest.contains(.quote)
            && [nil, UInt8(ascii: "u"), UInt8(ascii: "x")].contains(rest.first)
        guard !isCut, syntax.contains(.repairs), !syntax.contains(.json5) else {
            throw Fault(cause: isCut ? .cutOff : .badEscape, offset: position)
        }
        try allow(.strayBackslash, at: position, node: entries.count)
        return position + 1
    }
}
