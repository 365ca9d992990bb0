import Foundation

/// A calendar date with an optional time and zone, read from text without a formatter.
///
/// There is one grammar, with a file each for days in digits, days with a month's name, times and zones. The
/// *plain* texts are a part of it: `yyyy-MM-dd`, `yyyy/MM/dd` or `MM/dd/yyyy`, then perhaps `HH:mm`, seconds and a
/// fraction, then perhaps `Z`, `GMT`, `UTC` or an offset. A rule that takes anything else clears `isPlain`.
package struct DateText {
    /// How the day is spelt.
    enum Layout {
        /// `2024-03-01`, or only `2024-03`.
        case dashes
        /// `2024/03/01`.
        case slashes
        /// `03/01/2024`.
        case monthFirst
        /// `20240301`, or only `2024`.
        case compact
        /// `Fri, 01 Mar 2024`, as in the headers of HTTP and mail.
        case header
        /// `Fri Mar 01`, with the year before or after the time.
        case monthName
    }

    /// The last part of the time that is given.
    enum Precision: Int { case day, minute, second, fraction }

    package internal(set) var year: Int = 0
    var month: Int = 1
    var day: Int = 1
    var secondOfDay: Int = 0
    var fraction: Double = 0
    /// Seconds east of UTC; nil if the text names no zone.
    var offset: Int?

    var layout: Layout = .dashes
    var precision: Precision = .day
    var hasT: Bool = false
    var namesZone: Bool = false
    var isPlain: Bool = true
    /// The readings of a text that has two: day and month either way round, or two zones of one name.
    package var doubt: String?

    /// Whether the text is a full ISO 8601 date, time and zone, in the spelling of RFC 3339 or near it.
    package var isISO8601: Bool {
        isPlain && hasT && layout == .dashes && (precision == .second || precision == .fraction) && offset != nil
            && !namesZone
    }

    init() {}

    /// Nil unless the whole text is a plain date that exists.
    package init?(_ text: Bytes) {
        var cursor: TextCursor = TextCursor(text: text)
        guard readDateInDigits(&cursor, localZone: nil), cursor.isAtEnd, isPlain else { return nil }
    }

    /// Nil unless the whole text is a date that exists, in any form that is known.
    ///
    /// `localZone`, or else the process's zone, chooses between the meanings of an abbreviation such as `CST`.
    @inline(__always)
    package init?(anyForm text: Bytes, localZone: TimeZone?) {
        var cursor: TextCursor = TextCursor(text: text)
        if !readDateInDigits(&cursor, localZone: localZone) {
            (self, cursor.position) = (DateText(), 0)
            guard readDateInWords(&cursor, localZone: localZone) else { return nil }
        }
        guard cursor.isAtEnd else { return nil }
    }
}
