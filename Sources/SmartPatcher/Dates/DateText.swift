import Foundation

/// A calendar date with an optional time and zone, read from text without a formatter.
package struct DateText {
    private var year: Int = 0
    private var month: Int = 0
    private var day: Int = 0
    private var hour: Int = 0
    private var secondOfDay: Int = 0
    private var fraction: Double = 0
    /// Seconds east of UTC; nil if the text names no zone.
    private var offset: Int?
    /// Whether day and month could be the other way round.
    private(set) var isAmbiguous: Bool = false
    /// The form of the text as a `DateFormatter` pattern.
    package var pattern: String {
        let days: String = isYearFirst ? (hasSlashes ? "yyyy/MM/dd" : "yyyy-MM-dd") : "MM/dd/yyyy"
        let time: String = ["", "HH:mm", "HH:mm:ss", "HH:mm:ss.SSS"][timeParts]
        return days + (timeParts == 0 ? "" : hasT ? "'T'" : " ") + time + (offset == nil ? "" : "XXXXX")
    }
    package var timeZone: TimeZone? { offset.flatMap { TimeZone(secondsFromGMT: $0) } }
    /// Whether the text is a full ISO 8601 date, time and zone.
    package var isISO8601: Bool { hasT && !hasSlashes && timeParts >= 2 && offset != nil && !namesZone }

    private var isYearFirst: Bool = true
    private var hasSlashes: Bool = false
    private var hasT: Bool = false
    private var namesZone: Bool = false
    private var timeParts: Int = 0

    private struct Cursor {
        let text: Bytes
        var position: Int = 0

        var isAtEnd: Bool { position == text.count }

        mutating func take(_ character: Unicode.Scalar) -> Bool {
            guard position < text.count, text[position] == UInt8(ascii: character) else { return false }
            position += 1
            return true
        }

        mutating func take(word: StaticString) -> Bool {
            guard word.withUTF8Buffer({ text[position...].starts(with: $0) }) else { return false }
            position += word.utf8CodeUnitCount
            return true
        }

        /// A number of `least` to `most` digits.
        mutating func number(_ least: Int, _ most: Int) -> Int? {
            let start: Int = position
            var value: Int = 0
            while position < text.count, position - start < most, text[position].isDigit {
                value = value * 10 + Int(text[position] - 0x30)
                position += 1
            }
            return position - start >= least ? value : nil
        }
    }

    /// Nil unless the whole text is a date that exists.
    package init?(_ text: Bytes) {
        var cursor: Cursor = Cursor(text: text)
        guard readDay(&cursor), cursor.isAtEnd || readTime(&cursor), cursor.isAtEnd || readZone(&cursor), cursor.isAtEnd
        else { return nil }
        // 24:00:00 is the end of the day, and nothing comes after it.
        if hour == 24, secondOfDay > 86400 || fraction > 0 { return nil }
    }

    private mutating func readDay(_ cursor: inout Cursor) -> Bool {
        guard let first = cursor.number(1, 4), cursor.position != 3 else { return false }
        isYearFirst = cursor.position == 4
        hasSlashes = cursor.take("/")
        guard hasSlashes || (isYearFirst && cursor.take("-")), let second = cursor.number(1, 2),
            cursor.take(hasSlashes ? "/" : "-"), let third = isYearFirst ? cursor.number(1, 2) : cursor.number(4, 4)
        else { return false }
        (year, month, day) = isYearFirst ? (first, second, third) : (third, first, second)
        isAmbiguous = !isYearFirst && day <= 12 && day != month
        let isLeap: Bool = year % 4 == 0 && (year < 1582 || year % 100 != 0 || year % 400 == 0)
        let length: Int = month == 2 ? (isLeap ? 29 : 28) : 30 + (month + month / 8) % 2
        return year > 0 && (1...12).contains(month) && (1...length).contains(day)
    }

    private mutating func readTime(_ cursor: inout Cursor) -> Bool {
        hasT = cursor.take("T") || cursor.take("t")
        guard hasT || cursor.take(" "), let hour = cursor.number(1, 2), hour <= 24, cursor.take(":"),
            let minute = cursor.number(2, 2), minute < 60
        else { return false }
        (self.hour, secondOfDay, timeParts) = (hour, hour * 3600 + minute * 60, 1)
        guard cursor.take(":") else { return true }
        guard let second = cursor.number(2, 2), second <= 60 else { return false }
        (secondOfDay, timeParts) = (secondOfDay + second, 2)
        guard cursor.take(".") else { return true }
        let start: Int = cursor.position
        guard var nanoseconds = cursor.number(1, 9) else { return false }
        for _ in cursor.position - start..<9 { nanoseconds *= 10 }
        while cursor.number(1, 1) != nil {}
        (fraction, timeParts) = (Double(nanoseconds) / 1e9, 3)
        return true
    }

    private mutating func readZone(_ cursor: inout Cursor) -> Bool {
        _ = cursor.take(" ")
        offset = 0
        if cursor.take("Z") || cursor.take("z") { return true }
        namesZone = cursor.take(word: "GMT") || cursor.take(word: "UTC")
        if namesZone, cursor.isAtEnd { return true }
        let isWest: Bool = cursor.take("-")
        guard isWest || cursor.take("+"), let hours = cursor.number(2, 2), hours <= 18 else { return false }
        let hasMinutes: Bool = cursor.take(":") || !cursor.isAtEnd
        guard let minutes = hasMinutes ? cursor.number(2, 2) : 0, minutes < 60 else { return false }
        offset = (isWest ? -60 : 60) * (hours * 60 + minutes)
        return true
    }

    package var date: Date {
        let clock: Double = Double(daysSince2001) * 86400 + Double(secondOfDay)
        if let offset { return Date(timeIntervalSinceReferenceDate: clock - Double(offset) + fraction) }
        let zone: TimeZone = NSTimeZone.default
        func shift(at instant: Double) -> Double {
            Double(zone.secondsFromGMT(for: Date(timeIntervalSinceReferenceDate: instant)))
        }
        // As in Foundation, a time that occurs twice is the later one, and one that is skipped keeps the old offset.
        let coming: Double = shift(at: clock + 86400)
        let applying: Double = shift(at: clock - coming) == coming ? coming : shift(at: clock - 86400)
        return Date(timeIntervalSinceReferenceDate: clock - applying + fraction)
    }

    /// Before 15 October 1582 the days are Julian, as in Foundation's calendar and formatters.
    private var daysSince2001: Int {
        let marchYear: Int = month <= 2 ? year - 1 : year
        let days: Int = marchYear * 365 + marchYear / 4 + (153 * ((month + 9) % 12) + 2) / 5 + day
        return days - 730_792 + ((year, month, day) < (1582, 10, 15) ? -2 : marchYear / 400 - marchYear / 100)
    }
}
