/// One value after another. Text that starts no value is a bad record as far as the end of its line.
struct DocumentFramer: Framer {
    private let allowsJSON5: Bool
    private var values: RecordScanner
    /// Set while the rest of a line is being read as one record.
    private var strayLine: LineScanner?

    private var comments: LineScanner = LineScanner()
    /// Set after a record separator: the scanner of the document, how far it has come, and how far the search for the next
    /// separator has.
    private var separated: (scanner: BracketWalk, scanned: Int, searched: Int)?

    init(allowsJSON5: Bool) { (self.allowsJSON5, values) = (allowsJSON5, RecordScanner(allowsJSON5: allowsJSON5)) }

    mutating func next(_ cursor: inout Cursor) throws(SmartStreamError) -> Frame? {
        if strayLine != nil { return try takeStrayLine(&cursor) }
        guard let first = skipFiller(&cursor), let isComment = cursor.isAtComment else { return nil }
        if isComment { return try values.takeComment(&cursor) }
        if first == UInt8(ascii: "#") || first == UInt8(ascii: "<") {
            guard let isHash = cursor.isAtHashComment, let isPage = cursor.isAtPage else { return nil }
            if isHash { return comments.takeComment(&cursor) }
            if isPage { return .foreignText(otherwise: nil) }
        }
        if separated != nil, first == .openBrace || first == .openBracket || first == .quote || !first.endsWord {
            return try takeSeparated(&cursor)
        }
        separated = nil
        switch first {
        // Records may follow a needless comma or closer on the same line, and must not be lost with it.
        case .comma, .closeBrace, .closeBracket: return try cursor.takeRecord(1)
        case .colon, .slash: return try takeStrayLine(&cursor)
        default: break
        }
        switch try values.extent(at: cursor) {
        case nil: return nil
        case .broken(let length): return cursor.takeBroken(length)
        case .whole(let length):
            if first.endsWord || (allowsJSON5 && first == .apostrophe) { return try cursor.takeRecord(length) }
            let text: Bytes = cursor.text
            guard length < text.count, isScalar(Bytes(rebasing: text[..<length]), before: text[length]) else {
                return try takeStrayLine(&cursor)
            }
            return try cursor.takeRecord(length)
        }
    }

    /// Moves past white space, and past the byte-order marks that joining files leaves between documents.
    private mutating func skipFiller(_ cursor: inout Cursor) -> UInt8? {
        while let first = cursor.skipWhiteSpace() {
            if first == .recordSeparator {
                separated = (BracketWalk(allowsJSON5: allowsJSON5), 0, 0)
                cursor.consumeInLine(1)
                continue
            }
            guard first == .byteOrderMarkStart else { return first }
            let offset: Int = cursor.position.offset
            guard cursor.skipByteOrderMark() else { return nil }
            if cursor.position.offset == offset { return first }
        }
        return nil
    }

    /// A document of RFC 7464. If the next separator comes before its end, it has been cut short.
    private mutating func takeSeparated(_ cursor: inout Cursor) throws(SmartStreamError) -> Frame? {
        guard var (scanner, scanned, searched) = separated.take() else { return nil }
        let text: Bytes = cursor.text
        searched = text[min(searched, text.count)...].firstIndex(of: .recordSeparator) ?? text.count
        if scanner.scanWhole(Bytes(rebasing: text[..<searched]), from: &scanned) == .ended {
            return try cursor.takeRecord(scanned)
        }
        if searched < text.count { return cursor.takeBroken(searched) }
        if cursor.isLast { throw .cutOff(inside: "a record", line: cursor.line) }
        separated = (scanner, scanned, searched)
        return nil
    }

    /// Tells a number or a literal from the first word of a line of prose, or of a time such as `12:30`.
    private func isScalar(_ word: Bytes, before next: UInt8) -> Bool {
        guard next != .colon, next != .slash else { return false }
        return word[0].isDigit || word[0] == .minus || Bytes.literals.contains { $0.utf8.elementsEqual(word) }
    }

    private mutating func takeStrayLine(_ cursor: inout Cursor) throws(SmartStreamError) -> Frame? {
        var line: LineScanner = strayLine ?? LineScanner()
        let frame: Frame? = try line.takeRecord(&cursor)
        strayLine = frame == nil ? line : nil
        return frame
    }
}
