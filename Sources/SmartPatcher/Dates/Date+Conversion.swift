import Foundation

extension Date: SmartPatchable {
    /// Guesses the format.
    ///
    /// A number or numeric string counts from 1970, in the largest unit from seconds to nanoseconds that puts it within
    /// the years 1 to 9999. It is `.outOfRange` unless that is in the years 1800 to 2200, or is a well-known "never".
    /// Text of 4 or 8 digits is a year or a day up to 2200 and a guessed count above, and 14 digits may be a day and time.
    /// Other text may be a calendar date of ISO 8601, or what common servers write, such as
    /// `Tue, 14 Nov 2023 22:13:20 GMT` or `/Date(1700000000000)/`. The objects of Firestore and PHP and the arrays of
    /// Jackson are converted.
    ///
    /// The outcome is `.guessed` where there is a second reading:
    ///
    /// | Sent | Reading taken |
    /// |---|---|
    /// | `01/02/2024` | 2 January |
    /// | `AST`, `BST`, `CDT`, `CST`, `IST` or `PST` with no offset, unless the policy's zone has that name | The North American, British or Indian one |
    /// | A weekday or a zone's name that contradicts the numbers | The numbers |
    /// | `2024-03-01T10.30` | 10:18, as ISO 8601 has it |
    /// | 1 to 999 in the seventh place of Jackson's array | Nanoseconds |
    ///
    /// A zone may be `Z`, an offset, a common abbreviation, or a name such as `Europe/Paris`. In a mail header, `CDT`,
    /// `CST` and `PST` are North American and no guess. `CET`, `EET` and `WET` with no offset are refused during those
    /// regions' summer time. Text that names no zone is read in the policy's `timeZone`. A year of two digits takes its
    /// century from the weekday, or else from RFC 5322. The locale and the user's calendar play no part. Postgres's
    /// `infinity` and `BC`, Gson's objects and Mongo's `$date` are refused.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<Date> {
        guard !policy.isLoose else {
            guard let number = value.numeric else { return .unusable }
            let date: Date? = number.double.flatMap { $0.isFinite ? Date(timeIntervalSince1970: $0) : nil }
            return SmartConversion(fitting: date, isExact: value.number != nil)
        }
        switch value {
        case .string(let text): return text.withBytes { conversion(fromText: $0.trimmed, localZone: policy.timeZone) }
        case .number(let number): return conversion(fromCount: number)
        case .object(let members): return conversion(fromMembers: members, policy: policy).asConverted
        case .array(let fields): return conversion(fromFields: fields, localZone: policy.timeZone)
        case .null, .bool: return .unusable
        }
    }

    private static var leastDigitsBeforeAPoint: Int { 7 }
    /// Digits such as `3600` or `86400000` are likelier a count. The year 9999 stands for never.
    private static var implausibleYears: Range<Int> { 2201..<9999 }

    package static func conversion(fromText text: Bytes, localZone: TimeZone?) -> SmartConversion<Date> {
        let mayBeYearOrDay: Bool = (text.count == 4 || text.count == 8) && text.allSatisfy(\.isDigit)
        if mayBeYearOrDay, let year = Int(String(decoding: text.prefix(4), as: UTF8.self)),
            implausibleYears.contains(year), let count = SmartNumber(loose: text)?.double
        {
            return .guessed(Date(timeIntervalSince1970: count))
        }
        if let parts = DateText(anyForm: text, localZone: localZone) {
            return parts.doubt != nil ? .guessed(parts.date(in: localZone)) : .exact(parts.date(in: localZone))
        }
        if let date = Date(microsoftText: text) { return .exact(date) }

        // Short text with a point, such as `10.30`, is far likelier a time or a day than a moment of 1 January 1970.
        let wholeDigits: Int = text.drop { $0 == .minus || $0 == .plus }.prefix(while: \.isDigit).count
        let isCount: Bool = wholeDigits >= leastDigitsBeforeAPoint || text.dropFirst().allSatisfy(\.isDigit)
        guard isCount, !mayBeYearOrDay, let number = SmartNumber(loose: text) else { return .unusable }
        return conversion(fromCount: number).asConverted
    }

    private static func conversion(fromCount number: SmartNumber) -> SmartConversion<Date> {
        guard let stamp = Timestamp(number), stamp.isPlausible else { return .outOfRange }
        return .exact(stamp.date)
    }

    /// Reads the `/Date(1700000000000+0100)/` of .NET. The milliseconds are in UTC, whatever offset follows them.
    private init?(microsoftText text: Bytes) {
        var cursor: TextCursor = TextCursor(text: text)
        // The slashes are sent escaped, and keep their backslashes in JSON that was encoded twice.
        guard cursor.take(word: "/Date(") || cursor.take(word: "\\/Date(") else { return nil }
        let sign: Double = cursor.take("-") ? -1 : 1
        guard let milliseconds = Double(cursor.take(while: \.isDigit)),
            !(cursor.take("+") || cursor.take("-")) || cursor.number(4, 4) != nil,
            cursor.take(word: ")/") || cursor.take(word: ")\\/"), cursor.isAtEnd
        else { return nil }
        self.init(declaredSeconds: sign * milliseconds / 1000)
    }

    /// A count from 1970 whose unit is known; nil if it is more than a zone's offset away from the years 1 to 9999.
    init?(declaredSeconds seconds: Double) {
        let (years, margin): (Range<Double>, Double) = (Timestamp.years, Double(DateText.secondsPerDay))
        guard (years.lowerBound - margin..<years.upperBound + margin).contains(seconds) else { return nil }
        self.init(timeIntervalSince1970: seconds)
    }
}
