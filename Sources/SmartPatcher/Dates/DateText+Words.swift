import Foundation

/// Dates with the English name of a month, and perhaps of a weekday.
extension DateText {
    static let monthNames: [Substring] =
        "January February March April May June July August September October November December".split(separator: " ")
    private static let months: [String: Int] = numbering(monthNames.joined(separator: " ").lowercased())
    private static let weekdays: [String: Int] = numbering("monday tuesday wednesday thursday friday saturday sunday")

    /// Each name and its first three letters, counted from 1.
    private static func numbering(_ names: String) -> [String: Int] {
        zip(names.split(separator: " "), 1...).reduce(into: [:]) { numbers, entry in
            (numbers[String(entry.0)], numbers[String(entry.0.prefix(3))]) = (entry.1, entry.1)
        }
    }

    mutating func readDateInWords(_ cursor: inout TextCursor, localZone: TimeZone?) -> Bool {
        isPlain = false
        let weekday: Int? = cursor.take(oneOf: DateText.weekdays)
        if weekday != nil { _ = (cursor.take(","), cursor.takeSpaces()) }
        guard cursor.isAtDigit ? readHeader(&cursor, weekday: weekday) : readMonthFirst(&cursor, localZone: localZone),
            cursor.isAtEnd || (offset == nil && readZone(&cursor, localZone: localZone))
        else { return false }
        // The numbers are taken, but a weekday that contradicts them gives a second reading.
        if let weekday, weekday != self.weekday {
            doubt = "the day that its numbers give, or the weekday that it names"
        }
        return true
    }

    /// Reads `01 Mar 2024 08:00:00`, and the `01-Mar-24 08:00:00` of cookies and old HTTP.
    private mutating func readHeader(_ cursor: inout TextCursor, weekday: Int?) -> Bool {
        guard let day = cursor.number(1, 2), cursor.take("-") || cursor.takeSpaces(),
            let month = cursor.take(oneOf: DateText.months), cursor.take("-") || cursor.takeSpaces(),
            let leading = cursor.number(2, 2)
        else { return false }
        (self.month, self.day, layout) = (month, day, .header)
        if cursor.isAtDigit {
            guard let trailing = cursor.number(2, 2) else { return false }
            year = leading * 100 + trailing
        } else if weekday == nil {
            // This is the rule of RFC 5322, section 4.3.
            year = leading + (leading < 50 ? 2000 : 1900)
        } else {
            // A day never falls on the same weekday a century later, so the weekday tells the century.
            year = 2000 + leading
            if self.weekday != weekday { year -= 100 }
            guard self.weekday == weekday else { return false }
        }
        return dayExists && cursor.takeSpaces() && readTime(&cursor) && readHalfOfDay(&cursor)
    }

    /// Reads `Mar 1, 2024, 8:00:00 AM` as Gson writes it, `Mar 01 2024 08:00:00` as JavaScript does, or the form of C.
    private mutating func readMonthFirst(_ cursor: inout TextCursor, localZone: TimeZone?) -> Bool {
        guard let month = cursor.take(oneOf: DateText.months), cursor.takeSpaces(), let day = cursor.number(1, 2),
            cursor.takeGap()
        else { return false }
        (self.month, self.day, layout) = (month, day, .monthName)
        let start: Int = cursor.position
        guard let year = cursor.number(4, 4) else {
            cursor.position = start
            return readTimeThenYear(&cursor, localZone: localZone)
        }
        self.year = year
        if cursor.isAtEnd { return dayExists }
        return dayExists && (cursor.take(word: " at ") || cursor.takeGap()) && readTime(&cursor)
            && readHalfOfDay(&cursor)
    }

    /// Reads the `08:00:00 2024` of C's `asctime`. Java, Ruby and Twitter put a zone before the year.
    private mutating func readTimeThenYear(_ cursor: inout TextCursor, localZone: TimeZone?) -> Bool {
        guard readTime(&cursor), readHalfOfDay(&cursor), cursor.takeSpaces() else { return false }
        let start: Int = cursor.position
        if !cursor.isAtDigit { _ = cursor.take { $0 != UInt8(ascii: " ") } }
        var zone: TextCursor = TextCursor(text: Bytes(rebasing: cursor.text[start..<cursor.position]))
        _ = cursor.takeSpaces()
        guard let year = cursor.number(4, 4) else { return false }
        self.year = year
        return dayExists && (zone.isAtEnd || readZone(&zone, localZone: localZone)) && zone.isAtEnd
    }
}

extension TextCursor {
    /// The number of the next word, in any letter case. The cursor moves only if it is one of `names`.
    fileprivate mutating func take(oneOf names: [String: Int]) -> Int? {
        var ahead: TextCursor = self
        guard let number = names[ahead.take(while: \.isLetter).lowercased()] else { return nil }
        self = ahead
        return number
    }

    /// Spaces, with a comma before them or not.
    fileprivate mutating func takeGap() -> Bool {
        _ = take(",")
        return takeSpaces()
    }
}
