/// A text that arrives in pieces, and the JSON value in it so far.
package final class GrowingText {
    /// Nil until the value has begun. If prose may surround it, a better candidate may take its place.
    package private(set) var value: GrowingValue?

    private let syntax: Syntax
    private let recordsRepairs: Bool
    private let canRead: ((Document) -> Bool)?
    private var text: RawBuffer<UInt8> = RawBuffer()
    private var finder: JSONFinder?
    /// The text is UTF-16, say, or lacks its outer braces, and can be parsed only as a whole.
    private var needsWholeText: Bool = false

    /// `canRead` helps to choose among several values in prose.
    package init(syntax: Syntax, recordsRepairs: Bool, canRead: ((Document) -> Bool)?) {
        (self.syntax, self.recordsRepairs, self.canRead) = (syntax, recordsRepairs, canRead)
    }

    /// The text so far, which is valid until the next call.
    package var bytes: Bytes { text.contents }

    /// Parses a further piece. Documents that were lent are no longer valid.
    /// - Throws: `SmartParseError` if the text can never become JSON.
    package func append(_ piece: Bytes) throws {
        guard piece.count < Limits.bytes - 16 - text.count else { throw SmartParseError(.tooLarge, at: 0, in: bytes) }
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

    private var start: Int { bytes.hasByteOrderMark ? 3 : 0 }

    @discardableResult
    private func advance(isUrgent: Bool) -> Bool {
        // Until the first character is whole, it may be a byte-order mark.
        guard !needsWholeText, value != nil || bytes.settledCount > 0 else { return false }
        guard syntax.contains(.surroundingText) else {
            value = value ?? GrowingValue(in: bytes, from: start, syntax: syntax, recordsRepairs: recordsRepairs)
            return value?.advance(in: bytes, expectsEnd: true, isUrgent: isUrgent) == true
        }
        if finder == nil {
            finder = JSONFinder(from: start, syntax: syntax, recordsRepairs: recordsRepairs, canRead: canRead)
        }
        finder?.advance(in: bytes, isUrgent: isUrgent)
        value = finder?.value(in: bytes)
        return false
    }
}
