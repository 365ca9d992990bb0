/// Finds where records begin and end. It decodes none of them.
///
/// A framer is called again with the same unconsumed text and more after it. It remembers how far it has looked, so
/// that a record which comes byte by byte is still scanned once.
protocol Framer: Sendable {
    /// The next frame, or nil if the text holds no further one.
    mutating func next(_ cursor: inout Cursor) throws(SmartStreamError) -> Frame?
}

/// One thing that a framer has found.
enum Frame {
    case record(RawRecord)
    /// The lines of a record whose brackets or quotes do not match.
    case broken(RawRecord, lastLine: Int)
    /// Text between records that is not strictly JSON.
    case repair(TextRepair.Kind, line: Int)
    /// A line that the framing says to ignore, but that no real stream of this kind would consist of.
    case stray(line: Int)
    /// The text from here on is no part of the framing, and so is taken for the server's error. If there is another error
    /// to give, that is so only for an object with the member `error`.
    indirect case foreignText(otherwise: SmartStreamError?)
    /// What a client needs to reconnect.
    case eventID(String?)
    case retry(milliseconds: Double)
    /// The event `[DONE]`.
    case done
}

/// A record that has not been decoded yet.
struct RawRecord {
    enum Content {
        /// Offsets in the splitter's window, which hold until it is asked for the next frame.
        case window(Range<Int>)
        case copied([UInt8])
    }

    /// What ended the record, which tells a broken record from one that was cut off.
    enum Ending {
        /// Its own end was seen.
        case seen
        /// The stream ended in a line that may be a record or any other text.
        case streamInText
        /// The stream ended in what is known to be a record.
        case streamInRecord

        func isCutOff(_ error: SmartParseError) -> Bool {
            self == .streamInRecord || (self == .streamInText && error.kind == .cutOff)
        }
    }

    let content: Content
    let line: Int
    var ending: Ending = .seen
    var event: SmartServerEvent?
}
