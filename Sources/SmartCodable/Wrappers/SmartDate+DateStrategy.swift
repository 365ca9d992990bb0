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
        /// The text of a formatter.
        case formatted(DateFormatter)
    }
}

extension SmartDate.DateStrategy {
    private static let formatters: Locked<[String: DateFormatter]> = Locked([:])

    /// The format that a value has; nil if it is no date.
    init?(of value: SmartValue) {
        if let text = value.string, let parts = text.withBytes(DateText.init) {
            self =
                parts.isISO8601
                ? .iso8601 : .formatted(Self.formatter(parts.pattern, zone: parts.timeZone ?? NSTimeZone.default))
        } else if let stamp = value.converted(to: Double.self) {
            self = Date.isMilliseconds(stamp) ? .timestampMilliseconds : .timestamp
        } else {
            return nil
        }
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
        let stamp: Double? = value.converted(to: Double.self).flatMap { $0.isFinite ? $0 : nil }
        switch self {
        case .timestamp: return stamp.map { Date(timeIntervalSince1970: $0) }
        case .timestampMilliseconds: return stamp.map { Date(timeIntervalSince1970: $0 / 1000) }
        case .iso8601: return nil
        case .formatted(let formatter): return value.string.flatMap { $0.isEmpty ? nil : formatter.date(from: $0) }
        }
    }

    func json(for date: Date) -> SmartValue {
        switch self {
        case .timestamp: .number(SmartNumber(date.timeIntervalSince1970))
        case .timestampMilliseconds: .number(SmartNumber((date.timeIntervalSince1970 * 1000).rounded()))
        case .iso8601: .string(date.iso8601(keepingFraction: true))
        case .formatted(let formatter): .string(formatter.string(from: date))
        }
    }
}
