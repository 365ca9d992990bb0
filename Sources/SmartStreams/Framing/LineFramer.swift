/// JSON Lines: each line that is neither blank nor a comment is a record.
struct LineFramer: Framer {
    private var lines: LineScanner = LineScanner()
    private var comments: RecordScanner = RecordScanner(allowsJSON5: false)
    /// The latest line that has left a bracket open, and the first byte of the earliest.
    private var open: (line: Int, first: UInt8)?
    private var isAtStart: Bool = true

    mutating func next(_ cursor: inout Cursor) throws(SmartStreamError) -> Frame? {
        guard let first = cursor.skipWhiteSpace(andSeparators: true) else { return nil }
        if first == .slash || first == UInt8(ascii: "#") || first == UInt8(ascii: "<") {
            guard let isComment = cursor.isAtComment, let isHash = cursor.isAtHashComment, let isPage = cursor.isAtPage
            else { return nil }
            if isComment { return try comments.takeComment(&cursor) }
            if isHash { return lines.takeComment(&cursor) }
            if isPage { return .foreignText(otherwise: nil) }
        }
        let start: Cursor.Position = cursor.position
        let frame: Frame? = try lines.takeRecord(&cursor)
        guard frame != nil else { return nil }
        let line: Bytes = Bytes(rebasing: cursor.window[start.offset..<cursor.position.offset])
        if open != nil || line.last != .closeBrace { try checkLayout(of: line, at: start) }
        isAtStart = false
        return frame
    }

    /// Fails for a document that is spread over lines, some of which would otherwise pass for its records.
    private mutating func checkLayout(of line: Bytes, at start: Cursor.Position) throws(SmartStreamError) {
        let (first, last): (UInt8, UInt8?) = (line[0], line.last { !$0.isBlank })
        let continues: Bool =
            open?.line == start.line - 1 && (start.indent ?? 0 > 0 || first == .quote || last == .comma)
        let closes: Bool = open != nil && (first == .closeBrace || first == .closeBracket)
        if continues || closes || (isAtStart && first == .openBracket && line.dropFirst().allSatisfy(\.isBlank)) {
            let framing: String = open?.first ?? first == .openBracket ? ".array" : ".documents or .array(at:)"
            throw SmartStreamError(
                .malformed, "a document is spread over several lines; read it with \(framing)", line: start.line)
        }
        if last == .openBrace || last == .openBracket || (first == .openBracket && last == .comma) {
            open = (start.line, open?.first ?? first)
        }
    }
}

/// Finds the end of the line that starts at the cursor. Only CR and LF end a line.
struct LineScanner {
    private var scanned: Int = 0

    /// The length of the line without its end, or nil until it is whole. The caller consumes it.
    mutating func length(at cursor: Cursor) -> Int? {
        let text: Bytes = cursor.text
        let length: Int? = text.firstLineEnd(from: min(scanned, text.count)) ?? (cursor.isLast ? text.count : nil)
        scanned = length == nil ? text.count : 0
        return length
    }

    /// Consumes the rest of the line as a comment, once it is whole.
    mutating func takeComment(_ cursor: inout Cursor) -> Frame? {
        guard let length = length(at: cursor) else { return nil }
        cursor.consumeInLine(length)
        return .repair(.comment, line: cursor.line)
    }

    /// Consumes the rest of the line as a record, once it is whole.
    mutating func takeRecord(_ cursor: inout Cursor) throws(SmartStreamError) -> Frame? {
        guard let length = length(at: cursor) else { return nil }
        let text: Bytes = cursor.text
        let ending: RawRecord.Ending =
            length < text.count ? .seen : text.isStartOfScalar ? .streamInRecord : .streamInText
        let record: RawRecord = try cursor.record(length, ending: ending)
        cursor.consumeInLine(length)
        return .record(record)
    }
}
