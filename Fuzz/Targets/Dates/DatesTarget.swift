import Foundation
import SmartPatcher

/// Dates: text that is taken for a date names the instant that Foundation's calendar gives for its numbers, and a
/// well-formed date is taken exactly if it exists, in every form. Whatever is read can be written and read again.
package enum DatesTarget: FuzzTarget {
    private static let calendar: Calendar = {
        var calendar: Calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = TimeZone(secondsFromGMT: 0) ?? calendar.timeZone
        return calendar
    }()

    private static let months: [String] = [
        "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    ]

    package static func check(_ input: UnsafeBufferPointer<UInt8>) throws {
        let text: String = String(decoding: input, as: UTF8.self)
        let conversion: SmartConversion<Date> = Date.conversion(from: .string(text), policy: SmartPatchPolicy())
        try require(conversion.value?.timeIntervalSince1970.isFinite != false, "a date that is not finite")
        if let date = conversion.value { try checkReadsBack(date) }
        if let parts = DateText(input) {
            try require(conversion.value == parts.date(in: nil), "the conversion and the reader disagree")
            try checkAccepted(text, conversion: conversion)
        }
        if input.count >= 7 { try checkWellFormed(input.prefix(7).map(Int.init)) }
    }

    private static func checkReadsBack(_ date: Date) throws {
        // The year 0 and the day after 9999 are read, but an offset can lead beyond them.
        let startOfYear0: Double = -62_167_219_200
        guard date.timeIntervalSince1970 >= startOfYear0,
            date.timeIntervalSince1970 < Timestamp.years.upperBound + 86400
        else { return }
        let text: String = date.iso8601(keepingFraction: true)
        let distance: Double? = SmartValue.string(text).converted(to: Date.self)?.timeIntervalSince(date)
        try require(abs(distance ?? .infinity) < 2e-6, "\(text) does not read back")
    }

    private static func checkAccepted(_ text: String, conversion: SmartConversion<Date>) throws {
        let day: Substring = text.prefix { !"Tt ".contains($0) }
        let time: Substring = text.dropFirst(day.count + 1).prefix { !"ZzGU+- ".contains($0) }
        let zone: Substring = text.dropFirst(day.count + 1 + time.count).drop { $0 == " " }
        var numbers: [Int] = day.split { $0 == "-" || $0 == "/" }.compactMap { Int($0) }
        try require(numbers.count == 3, "a day without three numbers")
        if day.prefix(while: \.isNumber).count < 4 {
            let isGuess: Bool = if case .guessed = conversion { true } else { false }
            try require(isGuess == (numbers[1] <= 12 && numbers[0] != numbers[1]), "a guess is not reported as one")
            numbers = [numbers[2], numbers[0], numbers[1]]
        }
        guard let midnight = start(ofDay: numbers), let date = conversion.value else {
            return try require(false, "a day that does not exist")
        }
        let clock: Double = zip(time.split(separator: ":"), [3600, 60, 1]).reduce(0) {
            $0 + (Double($1.0) ?? .nan) * $1.1
        }
        let offset: Double = midnight.timeIntervalSince(date) + clock
        guard !zone.isEmpty else {
            // In the hour that summer time skips, either offset will do.
            let local: Double = Double(NSTimeZone.default.secondsFromGMT(for: date))
            return try require(abs(offset - local) <= 3600.001, "another local instant")
        }
        let digits: String = zone.filter(\.isNumber)
        let minutes: Int = (Int(digits.prefix(2)) ?? 0) * 60 + (Int(digits.dropFirst(2)) ?? 0)
        try require(abs(offset - Double(minutes * (zone.contains("-") ? -60 : 60))) < 1e-3, "another instant")
    }

    private static func checkWellFormed(_ bytes: [Int]) throws {
        let day: [Int] = [(bytes[0] << 8 | bytes[1]) % 9999 + 1, bytes[2] % 14, bytes[3] % 33]
        let time: [Int] = [bytes[4] % 24, bytes[5] % 60, bytes[6] % 60]
        let month: String = (1...12).contains(day[1]) ? months[day[1] - 1] : "Xyz"
        let clock: String = String(format: "%02ld:%02ld:%02ld", arguments: time)
        let year: String = String(format: "%04ld", day[0])
        let texts: [String] = [
            String(format: "%04ld-%02ld-%02ldT", arguments: day) + "\(clock)+05:30",
            String(format: "%04ld%02ld%02ldT%02ld%02ld%02ld+0530", arguments: day + time),
            "\(day[2]) \(month) \(year) \(clock) +0530", "\(month) \(day[2]) \(clock) GMT+05:30 \(year)",
        ]
        let seconds: Int = time[0] * 3600 + time[1] * 60 + time[2] - 19800
        let expected: Date? = start(ofDay: day)?.addingTimeInterval(Double(seconds))
        for text in texts {
            try require(SmartValue.string(text).converted(to: Date.self) == expected, "\(text) was misread")
        }
    }

    /// Nil if there is no such day. Foundation's calendar is Julian before 1582, so it is asked about a later day: the
    /// Gregorian calendar repeats itself every 400 years.
    private static func start(ofDay day: [Int]) -> Date? {
        if day[0] < 1600 { return start(ofDay: [day[0] + 400, day[1], day[2]])?.addingTimeInterval(-146_097 * 86400) }
        guard let date = calendar.date(from: DateComponents(year: day[0], month: day[1], day: day[2])) else {
            return nil
        }
        let found: DateComponents = calendar.dateComponents([.year, .month, .day], from: date)
        return [found.year, found.month, found.day] == day ? date : nil
    }

    package static var seeds: [String] {
        [
            "2024-02-29", "2023/1/2 3:04", "01/02/2024", "12/31/1999 23:59:60", "2024-03-10T02:30:00.123456789012Z",
            "1582-10-04t00:00:00-0800", "0001-01-01 00:00:00 +14", "9999-12-31T23:59:59.5+05:45", "1700000000123",
            "-1.5e9", "1500-02-29", "2024-03-01T24:00:00GMT-08:00", "2024-03-01 8:00 UTC",
            "20240301T080000,5Z", "+002024-03-01T08.5-01", "2024-03", "/Date(-1700000000000+0100)/",
            "Friday, 01-Mar-24 08:00:00 GMT", "Fri Mar  1 08:00:00 CST 2024", "Mar 1, 2024, 8:00:00 PM",
            "2024-03-01T08:00+01:00[Europe/Paris][u-ca=iso8601]", "2024-03-01 08:00:00 +0100 CET m=+0.5",
            "Fri Mar 01 2024 08:00:00 GMT+0100 (CET)", "9999-12-31T23:59:59.9999999Z", "253402300799999999",
        ]
    }
}
