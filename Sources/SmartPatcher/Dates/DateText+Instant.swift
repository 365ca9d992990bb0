import Foundation

/// The calendar: from the numbers that were read to an instant.
extension DateText {
    package static var secondsPerDay: Int { 86400 }

    /// Whether the day is in the years 1 to 9999. ISO 8601 also has the year 0, and in UTC the greatest dates of .NET,
    /// Go and Python fall on the day after 9999 when they come with a zone.
    var dayExists: Bool {
        guard (1...9999).contains(year) || (layout == .dashes && (year == 0 || (year, month, day) == (10000, 1, 1)))
        else { return false }
        let isLeap: Bool = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
        let length: Int = month == 2 ? (isLeap ? 29 : 28) : 30 + (month + month / 8) % 2
        return (1...12).contains(month) && (1...length).contains(day)
    }

    /// Whether Foundation's calendar, which is Julian before 15 October 1582, counts this day otherwise.
    package var isJulianToFoundation: Bool { (year, month, day) < (1582, 10, 15) }

    /// From 1 for Monday to 7 for Sunday.
    var weekday: Int { (daysSince2001 % 7 + 7) % 7 + 1 }

    /// The nearest instant, in the process's zone if the text names none.
    package var date: Date { Date(timeIntervalSinceReferenceDate: wholeSeconds(in: nil) + fraction) }

    /// The instant, in `localZone` or else the process's zone if the text names none.
    ///
    /// In the year 9999 a `Date` is exact only to 30 microseconds. There the fraction is never rounded up to a whole
    /// second, which would put .NET's greatest date into the year 10000.
    package func date(in localZone: TimeZone?) -> Date {
        let whole: Double = wholeSeconds(in: localZone)
        let nearest: Double = whole + fraction
        return Date(timeIntervalSinceReferenceDate: year < 9999 ? nearest : min(nearest, (whole + 1).nextDown))
    }

    /// The offset that a zone has when its clocks show this day and time.
    func offset(in zone: TimeZone) -> Int {
        let (clock, oneDay): (Double, Double) = (clock, Double(DateText.secondsPerDay))
        func shift(at instant: Double) -> Int {
            zone.secondsFromGMT(for: Date(timeIntervalSinceReferenceDate: instant))
        }
        // As in Foundation, a time that occurs twice is the later one, and one that is skipped keeps the old offset.
        let coming: Int = shift(at: clock + oneDay)
        return shift(at: clock - Double(coming)) == coming ? coming : shift(at: clock - oneDay)
    }

    @inline(__always)
    private func wholeSeconds(in localZone: TimeZone?) -> Double {
        clock - Double(offset ?? offset(in: localZone ?? NSTimeZone.default))
    }

    /// Seconds since 2001, as if the zone were UTC.
    private var clock: Double { Double(daysSince2001) * Double(DateText.secondsPerDay) + Double(secondOfDay) }

    /// The calendar is Gregorian throughout, as in ISO 8601. The year is moved up by one cycle to keep it positive.
    @inline(__always)
    private var daysSince2001: Int {
        let marchYear: Int = (month <= 2 ? year - 1 : year) + 400
        let days: Int = marchYear * 365 + marchYear / 4 + (153 * ((month + 9) % 12) + 2) / 5 + day
        return days - 730_792 - 146_097 + marchYear / 400 - marchYear / 100
    }
}
