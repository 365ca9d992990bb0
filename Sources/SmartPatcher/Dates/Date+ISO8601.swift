import Foundation

extension Date {
    /// The instant in UTC, as `2023-11-14T22:13:20Z`, with any milliseconds or microseconds if they are asked for.
    package func iso8601(keepingFraction: Bool) -> String {
        guard timeIntervalSinceReferenceDate.isFinite else { return "" }
        let whole: Double = timeIntervalSinceReferenceDate.rounded(.down)
        let micros: Int = keepingFraction ? Int(((timeIntervalSinceReferenceDate - whole) * 1e6).rounded()) : 0
        // From the year 0 to 9999, the year has four digits.
        guard (-63_145_526_400..<252_423_993_600).contains(whole) else {
            guard micros > 0 else { return Date.ISO8601FormatStyle().format(self) }
            let text: String = Date.ISO8601FormatStyle().format(Date(timeIntervalSinceReferenceDate: whole))
            // So far from 2001 a `Date` is coarser than a microsecond, and its fraction is never rounded up to 1.
            return "\(text.dropLast()).\(String(1_000_000 + micros).dropFirst().prefix(micros % 1000 == 0 ? 3 : 6))Z"
        }
        // Counted from 1 March of the year -400, so that a leap day ends its year and a cycle of 400 years starts here.
        let seconds: Int64 = Int64(whole) + Int64(micros / 1_000_000) + (146_403 + 5 * 146_097) * 86400
        let (days, clock): (Int, Int) = (Int(seconds / 86400), Int(seconds % 86400))
        let inCycle: Int = days % 146_097
        let years: Int = (inCycle - inCycle / 1460 + inCycle / 36524 - inCycle / 146_096) / 365
        let inYear: Int = inCycle - (365 * years + years / 4 - years / 100)
        let months: Int = (5 * inYear + 2) / 153
        var text: [UInt8] = []
        text.reserveCapacity(27)
        func append(_ separator: Unicode.Scalar?, _ value: Int, unit: Int) {
            if let separator { text.append(UInt8(ascii: separator)) }
            for place in sequence(first: unit, next: { $0 > 1 ? $0 / 10 : nil }) {
                text.append(UInt8(0x30 + value / place % 10))
            }
        }
        append(nil, -400 + days / 146_097 * 400 + years + months / 10, unit: 1000)
        append("-", (months + 2) % 12 + 1, unit: 10)
        append("-", inYear - (153 * months + 2) / 5 + 1, unit: 10)
        append("T", clock / 3600, unit: 10)
        append(":", clock / 60 % 60, unit: 10)
        append(":", clock % 60, unit: 10)
        if micros % 1000 != 0 {
            append(".", micros, unit: 100_000)
        } else if micros % 1_000_000 != 0 {
            append(".", micros / 1000, unit: 100)
        }
        text.append(UInt8(ascii: "Z"))
        return String(decoding: text, as: UTF8.self)
    }
}
