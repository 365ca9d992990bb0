/// A text that arrives in pieces, and the JSON value in it so far.
package final class GrowingText {
    /// Nil until the value has begun. If prose may surround it, a better candidate may take its place.
    package private(set) var value: GrowingValue?

    private let syntax: Syntax
    private let recordsRepairs: Bool
    private var text: RawBuffer<UInt8> = RawBuffer()
    private var finder: JSONFinder?
    /// The text is UTF-16, say, or lacks its outer braces, and can be parsed only as a whole.
    private var needsWholeText: Bool = false

    package init(syntax: Syntax, recordsRepairs: Bool) { (self.syntax, self.recordsRepairs) = (syntax, recordsRepairs) }

    /// The text so far, which is valid until the next call.
    package var bytes: Bytes { text.contents }

    /// Parses a further piece. Documents that were lent are no longer valid.
    /// - Throws: `SmartParseError` if the text can never become JSON.
    package func append(_ piece: Bytes) throws {
        // The other half is room for a copy of the open string.
        guard piece.count < Limits.bytes / 2 - text.count else { throw SmartParseError(.tooLarge, at: 0, in: bytes) }
        text.append(contentsOf: piece)
        advance(isUrgent: false)
        guard !needsWholeText, let fault = finder.map(\.fault) ?? value?.fault else { return }
        let mayBeWide: Bool = text.count < 2 ? bytes[0] == 0 || bytes[0] >= 0xFE : false
        needsWholeText =
            mayBeWide || WideEncoding(of: bytes) != nil
            || (syntax.contains(.impliedRootObject) && Document.lacksBraces(bytes, from: start, syntax: syntax))
        if !needsWholeText { throw SmartParseError(fault.cause, at: fault.offset, in: bytes) }
    }

    /// Whether `value` is certain to be what parsing the text as a whole would give.
    package func isWhole() -> Bool {
        let hasEnded: Bool = advance(isUrgent: true)
        guard !needsWholeText, WideEncoding(of: bytes) == nil, value?.hasEnded == true else { return false }
        guard let finder else { return hasEnded && !syntax.contains(.impliedRootObject) }
        // Brackets in a root string or in a leading comment are not prose if the whole text is JSON.
        let first: UInt8? = bytes[start...].first { $0 > .space }
        return finder.fault == nil && first != .quote && first != .apostrophe && first != .slash
    }

    /// Lends the document of `value`, or of one whose place it took, until the next call.
    ///
    /// - Parameters:
    ///   - value: A value of this text that has at least one node.
    ///   - levels: How many of its open nodes are shown.
    ///   - showsText: Whether an open string has its text, and is not empty. Its last character is always held back,
    ///     since an accent, a skin tone or the other half of a flag would turn it into another.
    package func document(of value: GrowingValue, levels: Int, showsText: Bool) -> Document {
        let count: Int = text.count
        defer { text.count = count }
        if showsText, value.endsInString, levels == value.openNodes.count {
            var string: Substring = value.openString(in: bytes).dropLast()
            // The copy lies in the buffer's spare room, where it stays until the next piece comes.
            string.withUTF8 { text.append(contentsOf: $0) }
        }
        return value.seal(levels: levels, in: bytes, string: count..<text.count)
    }

    private var start: Int { bytes.hasByteOrderMark ? 3 : 0 }

    @discardableResult
    private func advance(isUrgent: Bool) -> Bool {
        // Until the first character is whole, it may be a byte-order mark.
        guard !needsWholeText, value != nil || bytes.settledCount > 0 else { return false }
        guard syntax.contains(.surroundingText) else {
            value = value ?? GrowingValue(in: bytes, from: start, syntax: syntax, recordsRepairs: recordsRepairs)
            return value?.advance(in: bytes, expectsEnd: true, isUrgent: isUrgent) == true
        }
        if finder == nil { finder = JSONFinder(from: start, syntax: syntax, recordsRepairs: recordsRepairs) }
        finder?.advance(in: bytes, isUrgent: isUrgent)
        value = finder?.value
        return false
    }
}
