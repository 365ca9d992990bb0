import Foundation

extension Date {
    /// The instant in UTC, as `2023-11-14T22:13:20Z`, with any milliseconds or microseconds if they are asked for.
    package func iso8601(keepingFraction: Bool) -> String {
        withISO8601(keepingFraction: keepingFraction) { String(decoding: $0, as: UTF8.self) }
    }

    /// Lends the same text.
    package func withISO8601<Result>(keepingFraction: Bool, _ body: (Bytes) -> Result) -> Result {
        guard timeIntervalSinceReferenceDate.isFinite else { return "".withBytes(body) }
        let whole: Double = timeIntervalSinceReferenceDate.rounded(.down)
        let micros: Int = keepingFraction ? Int(((timeIntervalSinceReferenceDate - whole) * 1e6).rounded()) : 0
        // We write the years -1 to 9999 ourselves. Foundation's calendar is Julian back then, and would write the last
        // days of the year -1 as the first of the year 0, which read back as other days.
        guard (-63_177_062_400..<252_423_993_600).contains(whole) else {
            guard micros > 0 else { return Date.ISO8601FormatStyle().format(self).withBytes(body) }
            let text: String = Date.ISO8601FormatStyle().format(Date(timeIntervalSinceReferenceDate: whole))
            // So far from 2001 a `Date` is coarser than a microsecond, and its fraction is never rounded up to 1.
            return "\(text.dropLast()).\(String(1_000_000 + micros).dropFirst().prefix(micros % 1000 == 0 ? 3 : 6))Z"
                .withBytes(body)
        }
        // Counted from 1 March of the year -400, so that a leap day ends its year and a cycle of 400 years starts here.
        let seconds: Int64 = Int64(whole) + Int64(micros / 1_000_000) + (146_403 + 5 * 146_097) * 86400
        // All of these are small and positive, and the processor divides such numbers fastest without a sign.
        let (days, clock): (UInt32, UInt32) = (UInt32(UInt64(seconds) / 86400), UInt32(UInt64(seconds) % 86400))
        let inCycle: UInt32 = days % 146_097
        let years: UInt32 = (inCycle &- inCycle / 1460 &+ inCycle / 36524 &- inCycle / 146_096) / 365
        let inYear: UInt32 = inCycle &- (365 &* years &+ years / 4 &- years / 100)
        let months: UInt32 = (5 &* inYear &+ 2) / 153
        var text: (UInt64, UInt64, UInt64, UInt64) = (0, 0, 0, 0)
        return withUnsafeMutableBytes(of: &text) { text in
            let start: UnsafeMutablePointer<UInt8> = text.baseAddress.unsafelyUnwrapped.assumingMemoryBound(
                to: UInt8.self)
            var count: Int = 0
            @_transparent func append(_ character: Unicode.Scalar) {
                (start[count], count) = (UInt8(truncatingIfNeeded: character.value), count &+ 1)
            }
            @_transparent func append(_ value: UInt32, digits: Int) {
                var rest: UInt32 = value
                for place in 0..<digits {
                    (start[count &+ digits &- 1 &- place], rest) = (
                        .zero &+ UInt8(truncatingIfNeeded: rest % 10), rest / 10
                    )
                }
                count &+= digits
            }
            @_transparent func append(_ separator: Unicode.Scalar, _ value: UInt32, digits: Int = 2) {
                append(separator)
                append(value, digits: digits)
            }
            let year: Int32 = Int32(days / 146_097 &* 400 &+ years &+ months / 10) - 400
            if year < 0 { append("-") }
            append(year.magnitude, digits: 4)
            append("-", (months &+ 2) % 12 &+ 1)
            append("-", inYear &- (153 &* months &+ 2) / 5 &+ 1)
            append("T", clock / 3600)
            append(":", clock / 60 % 60)
            append(":", clock % 60)
            if micros % 1000 != 0 {
                append(".", UInt32(micros), digits: 6)
            } else if micros % 1_000_000 != 0 {
                append(".", UInt32(micros / 1000), digits: 3)
            }
            append("Z")
            return body(Bytes(start: start, count: count))
        }
    }
}
