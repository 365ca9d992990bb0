/// How a stream is divided into records. The text is UTF-8, with or without a byte-order mark.
public struct SmartFraming: Sendable, Hashable {
    private enum Style: Hashable {
        case lines, documents, events
        case array(SmartPath)
    }

    private let style: Style

    /// JSON Lines: one record on each line. A line ends with LF, CRLF or CR, and blank lines are skipped.
    public static let lines: SmartFraming = SmartFraming(style: .lines)

    /// One JSON value after another, on any number of lines. White space, comments and the record separators of RFC 7464 may
    /// stand between them.
    ///
    /// Here and in an array, an object with unmatched brackets or quotes is skipped up to the next line that starts with
    /// `{` at the same indentation. Without such a layout, the error is `malformed` or `cutOff`.
    public static let documents: SmartFraming = SmartFraming(style: .documents)

    /// The elements of the one array that the stream holds.
    public static let array: SmartFraming = SmartFraming(style: .array([]))

    /// The elements of the array at a dotted path, such as `data.rows`. Digits index an array, as in `pages.0.rows`.
    ///
    /// The rest of the document is skipped without being kept, and only its brackets and quotes are checked.
    /// Of a repeated key, the first counts.
    public static func array(at path: String) -> SmartFraming { SmartFraming(style: .array(SmartPath(dotted: path))) }

    /// Server-sent events, each with one record as its data. Blank data is skipped, and `[DONE]` ends the stream.
    public static let events: SmartFraming = SmartFraming(style: .events)

    func makeFramer(allowsJSON5: Bool) -> any Framer {
        switch style {
        case .lines: LineFramer()
        case .documents: DocumentFramer(allowsJSON5: allowsJSON5)
        case .events: EventFramer()
        case .array(let path): ArrayFramer(path: path, allowsJSON5: allowsJSON5)
        }
    }

    /// False if no record can become whole with this byte, so that single bytes can be gathered without delaying one.
    func mayEndRecord(_ byte: UInt8) -> Bool {
        switch style {
        case .lines, .events: byte.isLineEnd
        case .documents, .array: byte.endsWord || byte == .apostrophe
        }
    }
}
