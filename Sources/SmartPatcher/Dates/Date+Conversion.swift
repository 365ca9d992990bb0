import Foundation

extension Date: SmartPatchable {
    /// Guesses the format.
    ///
    /// A number or numeric string counts from 1970: in milliseconds beyond 10^12, otherwise in seconds. Other text may
    /// be ISO 8601, or `yyyy-MM-dd`, `yyyy/MM/dd` or `MM/dd/yyyy` with an optional time. Text that names no zone is
    /// read in the process's time zone. The locale and the user's calendar play no part.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<Date> {
        if !policy.isLoose, let text = value.string, let parts = text.withBytes({ DateText($0.trimmed) }) {
            return parts.isAmbiguous ? .guessed(parts.date) : .exact(parts.date)
        }
        guard let number = value.numeric else { return .unusable }
        let date: Date? = number.double.flatMap { stamp in
            guard stamp.isFinite else { return nil }
            return Date(timeIntervalSince1970: !policy.isLoose && isMilliseconds(stamp) ? stamp / 1000 : stamp)
        }
        return SmartConversion(fitting: date, isExact: value.number != nil)
    }

    /// Whether a timestamp is taken for milliseconds: as seconds it would lie 30,000 years away.
    package static func isMilliseconds(_ stamp: Double) -> Bool { abs(stamp) > 1e12 }
}
