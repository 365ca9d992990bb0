/// Finds the end of the value or comment that starts at the cursor, also when its brackets or quotes do not match.
struct RecordScanner {
    enum Extent {
        /// It has this many bytes. The parser may still refuse them.
        case whole(Int)
        /// It is broken, and the next record comes after this many bytes.
        case broken(Int)
    }

    private var scanner: BracketWalk
    private var scanned: Int = 0
    private var recovery: LayoutRecovery?
    private let allowsJSON5: Bool

    init(allowsJSON5: Bool) { (self.allowsJSON5, scanner) = (allowsJSON5, BracketWalk(allowsJSON5: allowsJSON5)) }

    /// Nil until the end has come. The caller consumes the bytes.
    mutating func extent(at cursor: Cursor) throws(SmartStreamError) -> Extent? {
        let extent: Extent? = recovery == nil ? try scan(cursor) : try recover(cursor)
        if extent != nil { self = RecordScanner(allowsJSON5: allowsJSON5) }
        return extent
    }

    /// Consumes the comment at the cursor, once it is whole.
    mutating func takeComment(_ cursor: inout Cursor) throws(SmartStreamError) -> Frame? {
        guard case .whole(let length)? = try extent(at: cursor) else { return nil }
        let line: Int = cursor.line
        cursor.consume(length)
        return .repair(.comment, line: line)
    }

    private mutating func scan(_ cursor: Cursor) throws(SmartStreamError) -> Extent? {
        let text: Bytes = cursor.text
        while true {
            switch scanner.scan(text, from: &scanned) {
            case .ended: return .whole(scanned)
            case .needsMore:
                guard cursor.isLast else { return nil }
                guard scanner.mayEndWithStream else { throw .cutOff(inside: "a record", line: cursor.line) }
                return .whole(scanned)
            case .misplacedBrace:
                // Anywhere else the brace may follow a forgotten comma, and then the brackets still show the end.
                guard LayoutRecovery.isAligned(scanned - 1, at: cursor) else { continue }
                recovery = LayoutRecovery(faultOffset: scanned - 1)
            case .mismatched: recovery = LayoutRecovery(faultOffset: scanned)
            }
            return try recover(cursor)
        }
    }

    private mutating func recover(_ cursor: Cursor) throws(SmartStreamError) -> Extent? {
        try recovery?.length(at: cursor).map { .broken($0) }
    }
}

extension Cursor {
    /// Whether a comment starts here; nil if that cannot be told yet.
    var isAtComment: Bool? {
        let text: Bytes = text
        guard text.first == .slash else { return false }
        return text.count > 1 ? text[1] == .slash || text[1] == .asterisk : isLast ? false : nil
    }

    /// Whether a page of HTML starts here; nil if that cannot be told yet.
    var isAtPage: Bool? { startsWithAny(of: ["<!doctype", "<html"]) }

    /// Whether a comment in the manner of a shell starts here; nil if that cannot be told yet.
    var isAtHashComment: Bool? { startsWithAny(of: ["# "]) }

    private func startsWithAny(of marks: [String]) -> Bool? {
        let start: String = String(decoding: text.prefix(Self.lookahead), as: UTF8.self).lowercased()
        if marks.contains(where: { start.utf8.starts(with: $0.utf8) }) { return true }
        return !isLast && marks.contains { $0.utf8.starts(with: start.utf8) } ? nil : false
    }

    /// Consumes the next `count` bytes as a broken record.
    mutating func takeBroken(_ count: Int) -> Frame {
        let record: RawRecord = RawRecord(content: .window(position.offset..<position.offset + count), line: line)
        consume(count)
        return .broken(record, lastLine: line)
    }
}
