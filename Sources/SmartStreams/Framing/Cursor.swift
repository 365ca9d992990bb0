/// A framer's view of the bytes that have come. It borrows the splitter's window, and lives for one call.
struct Cursor {
    /// The place of the first byte that is not consumed.
    struct Position {
        var offset: Int = 0
        var line: Int = 1
        /// How many blanks stand before it on its line; nil if anything else does.
        var indent: Int? = 0
        /// If so, a line feed here is the second half of a line end.
        var followsCarriageReturn: Bool = false
    }

    /// The bytes past the limit that a framer may need to see, such as `data: ` and a line end.
    static let lookahead: Int = 16

    let window: Bytes
    /// The most bytes of one record.
    let limit: Int
    /// No byte will follow those in the window.
    let isFinal: Bool
    var position: Position

    var line: Int { position.line }

    /// The unconsumed bytes. They stop soon after the limit, so that a large chunk shows no more than small ones would.
    var text: Bytes {
        Bytes(rebasing: window[position.offset..<position.offset + min(unconsumed, limit + Cursor.lookahead)])
    }

    /// Whether `text` cannot grow unless some of it is consumed.
    var isFull: Bool { unconsumed >= limit + Cursor.lookahead }

    /// Whether `text` reaches the end of the stream.
    var isLast: Bool { isFinal && !isFull }

    private var unconsumed: Int { window.count - position.offset }

    /// Moves past `count` bytes, and counts the lines in them.
    mutating func consume(_ count: Int) {
        let passed: Bytes = Bytes(rebasing: window[..<(position.offset + count)])
        while let end = passed.firstLineEnd(from: position.offset) {
            consumeInLine(end - position.offset)
            consumeLineEnd()
        }
        consumeInLine(passed.count - position.offset)
    }

    /// Moves past `count` bytes that are known to hold no line end.
    mutating func consumeInLine(_ count: Int) {
        guard count > 0 else { return }
        position.offset += count
        (position.indent, position.followsCarriageReturn) = (nil, false)
    }

    /// Moves past the CR or LF that comes next.
    mutating func consumeLineEnd() {
        let isCarriageReturn: Bool = window[position.offset] == .carriageReturn
        if isCarriageReturn || !position.followsCarriageReturn { position.line += 1 }
        position.offset += 1
        (position.indent, position.followsCarriageReturn) = (0, isCarriageReturn)
    }

    /// Moves past white space, and gives the byte after it if that has come.
    mutating func skipWhiteSpace(andSeparators: Bool = false) -> UInt8? {
        while position.offset < window.count {
            let byte: UInt8 = window[position.offset]
            if byte.isLineEnd {
                consumeLineEnd()
            } else if byte.isBlank {
                position.offset += 1
                (position.indent, position.followsCarriageReturn) = (position.indent.map { $0 + 1 }, false)
            } else if andSeparators, byte == .recordSeparator {
                position.offset += 1
                position.followsCarriageReturn = false
            } else {
                return byte
            }
        }
        return nil
    }

    /// Moves past a byte-order mark, if one is next. False if that cannot be told yet.
    mutating func skipByteOrderMark() -> Bool {
        let mark: [UInt8] = [.byteOrderMarkStart, 0xBB, 0xBF]
        if text.starts(with: mark) {
            position.offset += mark.count
            position.followsCarriageReturn = false
            return true
        }
        return isLast || !mark.starts(with: text)
    }

    /// Consumes the next `count` bytes as a record.
    mutating func takeRecord(_ count: Int, ending: RawRecord.Ending = .seen) throws(SmartStreamError) -> Frame {
        let record: RawRecord = try record(count, ending: ending)
        consume(count)
        return .record(record)
    }

    /// The next `count` bytes as a record.
    func record(_ count: Int, ending: RawRecord.Ending) throws(SmartStreamError) -> RawRecord {
        guard count <= limit else { throw .tooLarge(limit: limit, line: line) }
        return RawRecord(content: .window(position.offset..<position.offset + count), line: line, ending: ending)
    }
}
