extension UInt8 {
    static var byteOrderMarkStart: UInt8 { 0xEF }

    /// RFC 7464 puts it before each document.
    static var recordSeparator: UInt8 { 0x1E }

    var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
    var isBlank: Bool { self == .space || self == .tab }
    var isWhiteSpace: Bool { isBlank || isLineEnd }

    /// Whether the byte cannot be part of a number, a literal or a bare key.
    var endsWord: Bool {
        switch self {
        case .comma, .colon, .quote, .slash, .openBrace, .closeBrace, .openBracket, .closeBracket: true
        default: isWhiteSpace
        }
    }
}

extension Bytes {
    /// The offset of the first CR or LF at or after `start`.
    func firstLineEnd(from start: Int) -> Int? {
        firstOffset(from: start) {
            $0.isLineEnd
        } marks: {
            Word.marks(in: $0, equalTo: .lineFeed) | Word.marks(in: $0, equalTo: .carriageReturn)
        }
    }

    /// The offset of the first `quote`, backslash or control character at or after `start`.
    @inline(__always)
    func firstStringStop(from start: Int, quote: UInt8) -> Int? {
        firstOffset(from: start) {
            $0 == quote || $0 == .backslash || $0 < .space
        } marks: {
            Word.marks(in: $0, equalTo: quote) | Word.marks(in: $0, equalTo: .backslash)
                | Word.marks(in: $0, below: .space)
        }
    }

    /// The first offset at or after `start` at which a byte may stand twice in a row. It passes over none where it does.
    @inline(__always)
    func firstPair(of byte: UInt8, from start: Int) -> Int? {
        guard let base = baseAddress else { return nil }
        var offset: Int = start
        // The loop's condition keeps all nine bytes inside the buffer.
        while offset &+ 9 <= count {
            let found: UInt64 =
                Word.marks(in: Word.load(base + offset), equalTo: byte)
                & Word.marks(in: Word.load(base + offset + 1), equalTo: byte)
            if found != 0 { return offset &+ Word.firstMarked(found) }
            offset &+= 8
        }
        return self[offset...].firstIndex(of: byte)
    }

    /// Whether the bytes are a number or a literal that may have lost its end, such as `1.` or `tru`.
    var isStartOfScalar: Bool {
        guard let first else { return false }
        guard first.isDigit || first == .minus else { return Bytes.literals.contains { $0.utf8.starts(with: self) } }
        return allSatisfy { $0.isDigit || ".-+eE".utf8.contains($0) }
    }

    /// The words that the parser reads as values.
    static var literals: [String] { ["true", "false", "null", "NaN", "Infinity"] }

    /// Searches eight bytes at a time. `marks` is the same test as `matches`, on a word.
    @inline(__always)
    private func firstOffset(from start: Int, where matches: (UInt8) -> Bool, marks: (UInt64) -> UInt64) -> Int? {
        guard let base = baseAddress else { return nil }
        var offset: Int = start
        // The loop's condition keeps all eight bytes inside the buffer.
        while offset &+ 8 <= count {
            let found: UInt64 = marks(Word.load(base + offset))
            if found != 0 { return offset &+ Word.firstMarked(found) }
            offset &+= 8
        }
        while offset < count {
            if matches(self[offset]) { return offset }
            offset &+= 1
        }
        return nil
    }
}
