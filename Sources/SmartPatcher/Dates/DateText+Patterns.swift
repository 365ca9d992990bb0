import Foundation

/// The form of the text in the terms of `DateFormatter`, for writing a date as it was read.
extension DateText {
    /// The zone of the text's offset; nil if it has none, or one that a formatter cannot write.
    package var timeZone: TimeZone? { offset.flatMap { $0 % 60 == 0 ? TimeZone(secondsFromGMT: $0) : nil } }

    /// The pattern of a plain text; nil for any other, and where a formatter might write the year 10000.
    package var plainPattern: String? {
        guard isPlain, !isJulianToFoundation, !(year == 9999 && secondOfDay >= DateText.secondsPerDay) else {
            return nil
        }
        let days: String = layout == .dashes ? "yyyy-MM-dd" : layout == .slashes ? "yyyy/MM/dd" : "MM/dd/yyyy"
        let time: String = ["", "HH:mm", "HH:mm:ss", "HH:mm:ss.SSS"][precision.rawValue]
        return days + (precision == .day ? "" : hasT ? "'T'" : " ") + time + (offset == nil ? "" : "XXXXX")
    }

    /// The usual patterns of texts that begin as this one does. It may be that none of them spells it.
    package var likelyPatterns: [String] {
        switch layout {
        case .dashes: precision == .day ? ["yyyy-MM", "yyyy-MM-ddXXXXX"] : []
        case .slashes: []
        case .monthFirst: ["M/d/yyyy h:mm:ss a"]
        case .compact where precision == .day: ["yyyyMMdd", "yyyy"]
        case .compact: hasT ? ["yyyyMMdd'T'HHmmssXX", "yyyyMMdd'T'HHmmss"] : ["yyyyMMddHHmmss"]
        case .header: ["EEE, dd MMM yyyy HH:mm:ss 'GMT'", "EEE, dd MMM yyyy HH:mm:ss Z", "EEE, d MMM yyyy HH:mm:ss Z"]
        case .monthName:
            [
                "EEE MMM dd HH:mm:ss Z yyyy", "EEE MMM dd HH:mm:ss 'UTC' yyyy", "MMM d, yyyy, h:mm:ss a",
                "MMM d, yyyy h:mm:ss a", "MMM d, yyyy",
            ]
        }
    }
}
