/// Finds the end of an object whose brackets or quotes do not match, from the layout of its lines.
///
///     {"id": 1, "name": "An
///     {"id": 2, "name": "Bo"}
///
/// The broken record starts its line, so the next record is the next `{` that starts a line with the same indentation.
/// Where the layout leaves a doubt this throws, since a guess could pass off a nested object as a record.
struct LayoutRecovery {
    private enum Place {
        /// After this many blanks at the start of a line.
        case indentation(Int)
        case insideRecord
        /// After the `}` of an indented record, where only a comma may follow.
        case afterRecord
    }

    /// Where the scanner noticed the fault. It may have taken the next record for a member by then.
    private let faultOffset: Int
    private var offset: Int = 0
    private var place: Place = .insideRecord
    private var lineEnd: Int = 0
    private var length: Int?

    init(faultOffset: Int) { self.faultOffset = faultOffset }

    /// Whether the byte at `offset` starts its line with the indentation of the record at the cursor.
    static func isAligned(_ offset: Int, at cursor: Cursor) -> Bool {
        guard let indent = cursor.position.indent else { return false }
        let text: Bytes = cursor.text
        guard let last = text[..<offset].lastIndex(where: { !$0.isBlank }) else { return false }
        return text[last].isLineEnd && offset - last - 1 == indent
    }

    /// Whether each line from the cursor on starts with `{` at one indentation, up to a last one that closes the array.
    static func hasRecordOnEachLine(at cursor: Cursor) -> Bool {
        guard let indent = cursor.position.indent, cursor.text.first == .openBrace else { return false }
        var lines: [Slice<Bytes>] = cursor.text.split(whereSeparator: \.isLineEnd).filter { !$0.allSatisfy(\.isBlank) }
        // At the limit, the last line is only a start.
        guard let last = lines.popLast(), !cursor.isLast || last.last(where: { !$0.isBlank }) == .closeBracket else {
            return false
        }
        return lines.count > 1
            && lines.dropFirst().allSatisfy {
                $0.prefix(while: \.isBlank).count == indent && $0.dropFirst(indent).first == .openBrace
            }
    }

    /// The length of the broken record at the cursor, without its last line end; nil until that is known.
    mutating func length(at cursor: Cursor) throws(SmartStreamError) -> Int? {
        let text: Bytes = cursor.text
        guard let indent = cursor.position.indent, text.first == .openBrace else { throw lost(at: cursor) }
        while length == nil || offset < faultOffset {
            guard offset < text.count else {
                if cursor.isLast { throw lost(at: cursor) }
                return nil
            }
            guard read(text[offset], indent: indent) else { throw lost(at: cursor) }
            offset += 1
        }
        return length
    }

    /// False if the byte puts the layout in doubt.
    private mutating func read(_ byte: UInt8, indent: Int) -> Bool {
        if byte.isLineEnd {
            if case .indentation = place {} else { lineEnd = offset }
            place = .indentation(0)
            return true
        }
        switch place {
        case .insideRecord: return true
        case .afterRecord: return byte.isBlank || byte == .comma
        case .indentation(let column) where byte.isBlank: place = .indentation(column + 1)
        case .indentation(let column) where column > indent: place = .insideRecord
        case .indentation(indent) where byte == .closeBrace: place = .afterRecord
        case .indentation(let column):
            // A second record before the fault means that these lines may be a list inside the broken one. Refusing
            // that also keeps the same bytes from being scanned over and over.
            guard length == nil, byte == (column == indent ? .openBrace : .closeBracket) else { return false }
            (length, place) = (lineEnd, .insideRecord)
        }
        return true
    }

    private func lost(at cursor: Cursor) -> SmartStreamError {
        let reason: String = "a record's brackets or quotes do not match, so the records after it cannot be found"
        return SmartStreamError(.malformed, reason, line: cursor.line)
    }
}
