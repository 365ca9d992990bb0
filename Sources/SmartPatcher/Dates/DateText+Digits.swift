import Foundation

/// Dates whose day is all digits: those of ISO 8601, of SQL and of the United States.
extension DateText {
    mutating func readDateInDigits(_ cursor: inout TextCursor, localZone: TimeZone?) -> Bool {
        guard readDay(&cursor), dayExists else { return false }
        if cursor.isAtEnd { return true }
        hasT = cursor.take("T") || cursor.take("t")
        if hasT || cursor.take(" ") {
            guard readTime(&cursor), layout != .monthFirst || readHalfOfDay(&cursor) else { return false }
        } else if layout == .compact {
            // With nothing between day and time, fewer than 14 digits are a count from 1970.
            guard readTime(&cursor), precision == .second || precision == .fraction else { return false }
        } else {
            return readZoneOfDay(&cursor)
        }
        return cursor.isAtEnd || readZone(&cursor, localZone: localZone)
    }

    @inline(__always)
    private mutating func readDay(_ cursor: inout TextCursor) -> Bool {
        guard let first = cursor.number(1, 4) else { return cursor.take("+") && readLongYear(&cursor) }
        if cursor.position <= 2 { return readDayAndYear(&cursor, month: first) }
        guard cursor.position == 4 else { return false }
        year = first
        if cursor.take("-") { return readMonthAndDay(&cursor, separator: "-") }
        if cursor.take("/") {
            layout = .slashes
            return readMonthAndDay(&cursor, separator: "/")
        }
        (layout, isPlain) = (.compact, false)
        if cursor.isAtEnd { return true }
        if let monthAndDay = cursor.number(4, 4) {
            (month, day) = monthAndDay.quotientAndRemainder(dividingBy: 100)
            return true
        }
        cursor.position = 0
        return readLongYear(&cursor)
    }

    @inline(__always)
    private mutating func readMonthAndDay(_ cursor: inout TextCursor, separator: Unicode.Scalar) -> Bool {
        let start: Int = cursor.position
        guard let month = cursor.number(1, 2) else { return false }
        self.month = month
        if year == 0 || cursor.isAtEnd { isPlain = false }
        if cursor.isAtEnd { return layout == .dashes && cursor.position == start + 2 }
        guard cursor.take(separator), let day = cursor.number(1, 2) else { return false }
        self.day = day
        return true
    }

    private mutating func readDayAndYear(_ cursor: inout TextCursor, month: Int) -> Bool {
        guard cursor.take("/"), let day = cursor.number(1, 2), cursor.take("/"), let year = cursor.number(4, 4)
        else { return false }
        (self.year, self.month, self.day, layout) = (year, month, day, .monthFirst)
        if day <= 12, month <= 12, day != month, min(day, month) > 0 {
            doubt = "\(day) \(Self.monthNames[month - 1]) or \(month) \(Self.monthNames[day - 1])"
        }
        return true
    }

    /// The expanded year of ISO 8601, as in `+002024-03-01`.
    private mutating func readLongYear(_ cursor: inout TextCursor) -> Bool {
        guard let year = cursor.number(5, 6), cursor.take("-") else { return false }
        (self.year, layout, isPlain) = (year, .dashes, false)
        return readMonthAndDay(&cursor, separator: "-")
    }

    /// The zone of a day without a time, as in `2024-03-01+01:00`. A shorter offset could as well be an hour.
    private mutating func readZoneOfDay(_ cursor: inout TextCursor) -> Bool {
        (offset, isPlain) = (0, false)
        let isFullOffset: Bool = cursor.text.count - cursor.position == "+01:00".utf8.count
        return layout == .dashes && (cursor.take("Z") || (isFullOffset && readOffset(&cursor)))
    }
}
