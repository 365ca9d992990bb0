/// The time of day.
extension DateText {
    /// Reads `8:05:00`, or the `080500` of ISO 8601. Parts may be left off the end, and the last may have a fraction.
    mutating func readTime(_ cursor: inout TextCursor) -> Bool {
        let start: Int = cursor.position
        guard let hour = cursor.number(1, 2) else { return false }
        let hasColons: Bool = cursor.take(":")
        if !hasColons {
            isPlain = false
            guard cursor.position == start + 2, hasT || (layout == .compact && cursor.isAtDigit) else { return false }
        }
        var lastUnit: Int = 3600
        (secondOfDay, precision) = (hour * 3600, .minute)
        if hasColons || cursor.isAtDigit {
            guard let minute = cursor.number(2, 2), minute < 60 else { return false }
            (secondOfDay, lastUnit) = (secondOfDay + minute * 60, 60)
            if hasColons ? cursor.take(":") : cursor.isAtDigit {
                guard let second = cursor.number(2, 2), second <= 60 else { return false }
                (secondOfDay, lastUnit, precision) = (secondOfDay + second, 1, .second)
            }
        }
        guard readFraction(&cursor, ofUnit: lastUnit) else { return false }
        // 24:00:00 is the end of the day, and nothing comes after it.
        return hour < 24 || (secondOfDay == DateText.secondsPerDay && fraction == 0)
    }

    @inline(__always)
    private mutating func readFraction(_ cursor: inout TextCursor, ofUnit seconds: Int) -> Bool {
        if !cursor.take(".") {
            guard cursor.take(",") else { return true }
            isPlain = false
        }
        guard let part = cursor.fraction() else { return false }
        (fraction, precision) = (part, .fraction)
        if seconds == 1 { return true }
        let billionths: Int64 = Int64((part * 1e9).rounded()) * Int64(seconds)
        secondOfDay += Int(billionths / 1_000_000_000)
        (fraction, isPlain) = (Double(billionths % 1_000_000_000) / 1e9, false)
        // By ISO 8601 `T10.30` is 10:18, but people mean half past ten.
        if seconds == 3600, part > 0, cursor.text[cursor.position - 3] == UInt8(ascii: ".") {
            doubt = "a fraction of the hour, or minutes past it"
        }
        // No other form divides an hour or a minute.
        return hasT
    }

    /// Reads `AM` or `PM` if it is there. False if the hour does not go with it.
    mutating func readHalfOfDay(_ cursor: inout TextCursor) -> Bool {
        var ahead: TextCursor = cursor
        _ = ahead.takeSpaces()
        let word: String = ahead.take(while: \.isLetter).uppercased()
        guard word == "AM" || word == "PM" else { return true }
        let halfDay: Int = DateText.secondsPerDay / 2
        guard (1...12).contains(secondOfDay / 3600) else { return false }
        (secondOfDay, isPlain, cursor) = (secondOfDay % halfDay + (word == "PM" ? halfDay : 0), false, ahead)
        return true
    }
}
