import Foundation

extension SmartDate {
    /// The form of a date in JSON.
    public enum DateStrategy: Sendable {
        /// Seconds since 1970.
        case timestamp
        /// Whole milliseconds since 1970.
        case timestampMilliseconds
        /// ISO 8601 in UTC, with a fraction of a second if the date has one.
        case iso8601
        /// A day, as in `2024-03-01`. It starts at midnight in UTC, so that it is the same day in every time zone.
        case day
        /// The text of a formatter.
        case formatted(DateFormatter)
    }
}

extension SmartDate.DateStrategy {
    private static let formatters: Locked<[String: DateFormatter]> = Locked([:])

    /// The format in which to write back a date that was read from `value`; nil if there is none to remember.
    ///
    /// Text that no formatter can spell becomes ISO 8601. Microseconds, nanoseconds, objects and arrays have no format
    /// of their own, and become seconds or ISO 8601. `zone` is that of text that names none, or nil for the process's.
    init?(of value: SmartValue, zone: TimeZone? = nil) {
        if let text = value.string, let parts = text.withBytes({ DateText(anyForm: $0, localZone: zone) }) {
            self.init(of: parts, text: text, zone: zone)
            return
        }
        var policy: SmartPatchPolicy = SmartPatchPolicy()
        policy.timeZone = zone
        guard let date = value.converted(to: Date.self, policy: policy) else { return nil }
        if let number = value.number ?? value.string?.withBytes({ SmartNumber(loose: $0.trimmed) }) {
            self = Timestamp(number)?.unit == .milliseconds ? .timestampMilliseconds : .timestamp
        } else if value.string?.withBytes({ DateText($0.trimmed) }) != nil,
            Timestamp.years.contains(date.timeIntervalSince1970)
        {
            // Plain text between blanks is written as if no format had been seen, provided that seconds read back.
            return nil
        } else {
            self = .iso8601
        }
    }

    private init(of parts: DateText, text: String, zone localZone: TimeZone?) {
        self = .iso8601
        // A formatter's calendar is Julian before 1582, and would spell another day.
        guard !parts.isISO8601, !parts.isJulianToFoundation else { return }
        let zone: TimeZone = parts.timeZone ?? localZone ?? NSTimeZone.default
        // On Linux a formatter traps in a zone that is 15 hours or more from UTC, and the input chooses the zone.
        guard abs(zone.secondsFromGMT()) < 15 * 3600 else { return }
        if let pattern = parts.plainPattern {
            self = .formatted(Self.formatter(pattern, zone: zone))
            return
        }
        // A formatter that spells the very text that was read is sure to give the same instant back.
        let date: Date = parts.date(in: localZone)
        let formatters: some Sequence<DateFormatter> = parts.likelyPatterns.lazy.map { Self.formatter($0, zone: zone) }
        if let exact = formatters.first(where: { $0.string(from: date) == text }) { self = .formatted(exact) }
    }

    /// Formatters are slow to make, so some are kept. The input chooses their zones, so not all.
    private static func formatter(_ pattern: String, zone: TimeZone) -> DateFormatter {
        formatters.withLock { formatters in
            if let known = formatters[pattern + zone.identifier] { return known }
            let formatter: DateFormatter = DateFormatter()
            formatter.locale = Locale(identifier: "en_US_POSIX")
            formatter.calendar = Calendar(identifier: .gregorian)
            (formatter.timeZone, formatter.dateFormat) = (zone, pattern)
            if formatters.count >= 64 { formatters.removeAll() }
            formatters[pattern + zone.identifier] = formatter
            return formatter
        }
    }

    /// The date, if the value is in this format. ISO 8601 is left to guessing, which reads it.
    func date(from value: SmartValue) -> Date? {
        var stamp: Double? { value.converted(to: Double.self).flatMap { $0.isFinite ? $0 : nil } }
        switch self {
        case .timestamp: return stamp.map { Date(timeIntervalSince1970: $0) }
        case .timestampMilliseconds: return stamp.map { Date(timeIntervalSince1970: $0 / 1000) }
        case .iso8601: return nil
        case .day:
            return value.string?.withBytes { DateText(anyForm: $0, localZone: TimeZone.utc) }.flatMap {
                $0.doubt == nil ? $0.date(in: TimeZone.utc) : nil
            }
        case .formatted(let formatter): return value.string.flatMap { $0.isEmpty ? nil : formatter.date(from: $0) }
        }
    }

    /// What tells the format from any other.
    var identity: String {
        guard case .formatted(let formatter) = self else { return "\(self)" }
        return
            "\(formatter.dateFormat ?? "") \(formatter.timeZone.identifier) \(formatter.locale.identifier) \(formatter.calendar.identifier)"
    }

    var shape: Shape {
        switch self {
        case .timestamp: .seconds(since: 1970)
        case .timestampMilliseconds: .explained(.scalar(Int64.self), "Milliseconds since 1970-01-01 UTC.")
        case .iso8601: .text(.dateTime)
        case .day: .text(.day)
        case .formatted(let formatter): .explained(.text(nil), "A date in the format \(formatter.dateFormat ?? "").")
        }
    }

    func json(for date: Date) -> SmartValue {
        switch self {
        case .timestamp: .number(SmartNumber(date.timeIntervalSince1970))
        case .timestampMilliseconds:
            .number(SmartNumber((date.keptIn9999(offset: 0).timeIntervalSince1970 * 1000).rounded()))
        case .iso8601: .string(date.iso8601(keepingFraction: true))
        case .day: .string(String(date.iso8601(keepingFraction: false).prefix { $0 != "T" }))
        case .formatted(let formatter):
            .string(formatter.string(from: date.keptIn9999(offset: formatter.timeZone.secondsFromGMT(for: date))))
        }
    }
}

extension Date {
    /// The date, unless rounding it to milliseconds would carry it out of the year 9999 at `offset` seconds from UTC.
    /// Then it is the last millisecond of that year, since few servers read a later one.
    fileprivate func keptIn9999(offset: @autoclosure () -> Int) -> Date {
        let (end, oneDay): (Date, Double) = (Date(timeIntervalSince1970: Timestamp.years.upperBound), 86400)
        guard self > end - oneDay else { return self }
        let localEnd: Date = end - Double(offset())
        return self < localEnd ? min(self, localEnd - 0.001) : self
    }
}

extension TimeZone {
    fileprivate static let utc: TimeZone? = TimeZone(secondsFromGMT: 0)
}
