/// Finds the end of one value or comment by its brackets alone, so that a stream can pass over a record that is not JSON.
///
/// It checks no grammar, and has the scanner's `Text` find the ends of strings and comments. Its state has a fixed size and it
/// never looks back, so the bytes that it has passed may be let go.
package struct BracketWalk: Sendable {
    package enum Outcome {
        /// The value ends just before the offset.
        case ended
        case needsMore
        /// The byte before the offset is a `{` where no value can stand. The scan can go on.
        case misplacedBrace
        /// The byte at the offset shows that a bracket or a quote is missing.
        case mismatched
    }

    private enum Mode {
        case start, structure, word, string, escape, afterMultilineString
        case slash, lineComment, blockComment, blockCommentAsterisk
    }

    private let allowsJSON5: Bool
    private var mode: Mode = .start
    private var depth: Int = 0
    /// A bit for each of the outer 64 levels, set if it is an object. Deeper levels are only counted.
    private var objects: UInt64 = 0
    /// The last byte outside strings and comments that was not white space.
    private var previous: UInt8 = 0
    private var quote: UInt8 = .quote
    private var isMultiline: Bool = false

    package init(allowsJSON5: Bool) { self.allowsJSON5 = allowsJSON5 }

    /// Whether the text so far is whole if the stream ends here.
    package var mayEndWithStream: Bool {
        depth == 0 && (mode == .word || mode == .lineComment || mode == .afterMultilineString)
    }

    /// Scans on from `offset`. The first byte ever scanned is neither white space nor a comma, colon or closer.
    package mutating func scan(_ text: Bytes, from offset: inout Int) -> Outcome {
        guard let base = text.baseAddress else { return .needsMore }
        let text: JSONScanner.Text = JSONScanner.Text(base: base, end: text.count)
        // Local copies stay in registers.
        var (scanner, position): (BracketWalk, Int) = (self, offset)
        var outcome: Outcome?
        while outcome == nil, position < text.end { outcome = scanner.step(text, &position) }
        (self, offset) = (outcome == .ended ? BracketWalk(allowsJSON5: allowsJSON5) : scanner, position)
        return outcome ?? .needsMore
    }

    /// The same for a caller that has no use for a misplaced brace. After a mismatch it stays where it is.
    package mutating func scanWhole(_ text: Bytes, from offset: inout Int) -> Outcome {
        while true {
            let outcome: Outcome = scan(text, from: &offset)
            if outcome != .misplacedBrace { return outcome }
        }
    }

    @inline(__always)
    private mutating func step(_ text: JSONScanner.Text, _ offset: inout Int) -> Outcome? {
        let byte: UInt8 = text[offset]
        switch mode {
        case .start: mode = byte.endsWord || (allowsJSON5 && byte == .apostrophe) ? .structure : .word
        case .structure: return scanStructure(text, &offset)
        case .string: return scanString(text, &offset)
        case .word:
            if byte.endsWord { return .ended }
            offset += 1
        case .escape: (mode, isMultiline, offset) = (.string, isMultiline || byte.isLineEnd, offset + 1)
        case .afterMultilineString:
            // The parser allows a raw line end in a string. But if a word follows, this quote really opened a string.
            return byte.endsWord && byte != .quote ? endToken() : .mismatched
        case .slash:
            guard byte == .slash || byte == .asterisk else { return endToken() }
            (mode, offset) = (byte == .slash ? .lineComment : .blockComment, offset + 1)
        case .lineComment:
            offset = text.nextLineEnd(from: offset)
            if offset < text.end { return endToken() }
        case .blockComment, .blockCommentAsterisk:
            let closes: Bool = mode == .blockCommentAsterisk && byte == .slash
            let stop: Int? = closes ? offset + 1 : text.endOfBlockComment(from: offset)
            offset = stop ?? text.end
            if stop != nil { return endToken() }
            mode = text[text.end - 1] == .asterisk ? .blockCommentAsterisk : .blockComment
        }
        return nil
    }

    /// Moves by blocks to the next byte that matters: a bracket or a slash, or in a string a backslash or a control
    /// character. Where it stops inside a string, that becomes the mode.
    @inline(__always)
    private mutating func passPlainText(_ text: JSONScanner.Text, _ offset: inout Int) {
        let start: Int = offset
        // `inString` has a bit set for each byte from an opening quote up to its closing one.
        var (inString, isInString): (UInt64, Bool) = (0, false)
        while offset &+ Block.size <= text.end {
            let block: Block = Block(at: text.base + offset)
            inString = Block.singleBits(of: block.marks(equalTo: .quote)) ^ (isInString ? 1 : 0)
            inString ^= inString &<< 4
            inString ^= inString &<< 8
            inString ^= inString &<< 16
            inString ^= inString &<< 32
            let stops: UInt64 =
                Block.bits(of: block.marks(below: .space) .| block.marks(equalTo: .backslash)) & inString
                | Block.singleBits(of: block.marksOfBrackets() .| block.marks(equalTo: .slash)) & ~inString
            guard stops == 0 else {
                (offset, isInString) = (offset &+ Block.position(ofLowest: stops), stops & (0 &- stops) & inString != 0)
                break
            }
            (offset, isInString) = (offset &+ Block.size, inString &>> 60 != 0)
        }
        if isInString {
            (mode, quote, previous, isMultiline) = (.string, .quote, .quote, false)
            return
        }
        var last: Int = offset &- 1
        while last >= start, text.base[last] <= .space { last &-= 1 }
        if last >= start { previous = text.base[last] }
    }

    @inline(__always)
    private mutating func scanStructure(_ text: JSONScanner.Text, _ offset: inout Int) -> Outcome? {
        while offset < text.end {
            if Block.isFast, depth > 0, !allowsJSON5 {
                passPlainText(text, &offset)
                if mode != .structure || offset == text.end { return nil }
            }
            let byte: UInt8 = text[offset]
            offset &+= 1
            if byte == .quote || (byte == .apostrophe && allowsJSON5) {
                (mode, quote, previous, isMultiline) = (.string, byte, byte, false)
                let outcome: Outcome? = scanString(text, &offset)
                if outcome != nil || mode != .structure { return outcome }
            } else if byte.opensContainer {
                let isMisplaced: Bool = byte == .openBrace && !expectsValue
                let bit: UInt64 = 1 << depth
                objects = byte == .openBrace ? objects | bit : objects & ~bit
                (depth, previous) = (depth + 1, byte)
                if isMisplaced { return .misplacedBrace }
            } else if byte.closesContainer {
                guard depth > UInt64.bitWidth || isInObject == (byte == .closeBrace) else {
                    offset -= 1
                    return .mismatched
                }
                (depth, previous) = (depth - 1, byte)
                if depth == 0 { return .ended }
            } else if byte == .slash {
                mode = .slash
                return nil
            } else if byte > .space {
                previous = byte
            }
        }
        return nil
    }

    @inline(__always)
    private mutating func scanString(_ text: JSONScanner.Text, _ offset: inout Int) -> Outcome? {
        let quote: UInt8 = quote
        let stop: Int = text.first(from: offset) {
            Block.firstMarked($0.marksOfStringStops(in: quote))
        } matching: {
            $0.stopsString(in: quote)
        }
        guard stop < text.end else {
            offset = stop
            return nil
        }
        offset = stop &+ 1
        if text[stop] == quote {
            guard isMultiline else { return endToken() }
            mode = .afterMultilineString
        } else if text[stop] == .backslash {
            mode = .escape
        } else if text[stop].isLineEnd {
            isMultiline = true
        }
        return nil
    }

    /// Ends a string or a comment, which is the whole value unless it stands in brackets.
    @inline(__always)
    private mutating func endToken() -> Outcome? {
        mode = .structure
        return depth == 0 ? .ended : nil
    }

    private var isInObject: Bool { objects >> (depth - 1) & 1 == 1 }

    private var expectsValue: Bool {
        depth == 0 || previous == .colon || previous == .openBracket || (previous == .comma && !isInObject)
    }
}
