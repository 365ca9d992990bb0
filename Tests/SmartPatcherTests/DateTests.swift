import Foundation
import SmartPatcher
import Testing

struct DateTests {
    /// Seeded instants in whole milliseconds, from 1902 to 2100.
    private static let instants: [Date] = sequence(first: UInt64(7)) { $0 &* 6_364_136_223_846_793_005 &+ 1 }
        .dropFirst().prefix(150).map {
            Date(timeIntervalSince1970: Double(($0 >> 16) % 6_200_000_000_000) / 1000 - 2.1e9)
        }

    private static func formatter(_ pattern: String, _ zone: TimeZone) -> DateFormatter {
        let formatter = DateFormatter()
        formatter.locale = Locale(identifier: "en_US_POSIX")
        (formatter.timeZone, formatter.dateFormat) = (zone, pattern)
        return formatter
    }

    private static func compare(_ formatter: DateFormatter, at instants: [Date]) throws {
        for instant in instants {
            let text = formatter.string(from: instant)
            guard let expected = formatter.date(from: text) else { continue }
            let found = try #require(SmartValue.string(text).converted(to: Date.self), "\(text)")
            #expect(abs(found.timeIntervalSince(expected)) < 0.0005, "\(text) in \(formatter.timeZone.identifier)")
        }
    }

    private static let localPatterns = [
        "yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd", "yyyy/MM/dd", "MM/dd/yyyy", "yyyy-MM-dd HH:mm", "yyyy-MM-dd'T'HH:mm:ss",
    ]

    @Test func timestamps() throws {
        let date = Date(timeIntervalSince1970: 1_700_000_000.25)
        try check(
            Date.self,
            [
                "1700000000.25": .exact(date), "1700000000250": .exact(date), #""1700000000250""#: .converted(date),
                #""2023-11-15T06:13:20.250+08:00""#: .exact(date), "1e12": .exact(Date(timeIntervalSince1970: 1e9)),
                "-5": .exact(Date(timeIntervalSince1970: -5)), "1e999": .outOfRange, "true": .unusable,
            ])
    }

    @Test(arguments: [
        "", "soon", "2023-02-29", "1900-02-29", "2023-04-31", "2023-13-01", "13/01/2023", "2023-01/01", "2023-01-01x",
        "2023-01-01T", "2023-01-01 24:30", "2023-01-01 10:60", "2023-01-01T10:00:00+25:00", "2023-01-01T10:00:00.",
        "nan",
    ])
    func refused(text: String) { #expect(SmartValue.string(text).converted(to: Date.self) == nil) }

    @Test func onlyADayThatCouldBeAMonthIsAGuess() {
        let guesses = ["01/02/2024", "01/13/2024", "02/02/2024", "2024/01/02"].map { text in
            if case .guessed = Date.conversion(from: .string(text), policy: SmartPatchPolicy()) { true } else { false }
        }
        #expect(guesses == [true, false, false, false])
    }

    @Test(arguments: [0, 28_800, -12_600, 20_700, 50_400, -43_200])
    func textWithAZoneAgreesWithFoundation(offset: Int) throws {
        let zone = try #require(TimeZone(secondsFromGMT: offset))
        // Before 1582 the calendar of Foundation is Julian, and ours is not.
        let ancient = [-1.22e10, 2.5e11].map(Date.init(timeIntervalSince1970:))
        for ending in ["Z", ".SSSZ", "XXXXX", ".SSSXXXXX", "X"] {
            try Self.compare(Self.formatter("yyyy-MM-dd'T'HH:mm:ss" + ending, zone), at: Self.instants + ancient)
        }
    }

    @Test func textWithoutAZoneIsLocal() throws {
        for pattern in Self.localPatterns {
            try Self.compare(Self.formatter(pattern, NSTimeZone.default), at: Self.instants)
        }
    }

    #if compiler(>=6.2) && (os(Linux) || os(macOS))
    // The default zone is process-wide, so this has a process of its own.
    @Test func localTextAgreesWithFoundationAroundChangesOfTheClock() async {
        await #expect(processExitsWith: .success) {
            for name in [
                "America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "Asia/Kathmandu", "Pacific/Auckland",
            ] {
                let zone = try #require(TimeZone(identifier: name))
                NSTimeZone.default = zone
                var instants = Self.instants
                var start = Date(timeIntervalSince1970: 1.6e9)
                for _ in 0..<4 {
                    guard let change = zone.nextDaylightSavingTimeTransition(after: start) else { break }
                    instants += (-8...8).map { change + Double($0) * 900 }
                    start = change + 86_400
                }
                for pattern in Self.localPatterns { try Self.compare(Self.formatter(pattern, zone), at: instants) }
            }
        }
    }
    #endif

    @Test(
        arguments: [
            ("1970-01-01T08:00:00GMT+08:00", 0), ("1970-01-01T00:01:00UTC", 60), ("1970-01-01 00:00:00 GMT-0100", 3600),
            ("1970-01-01T24:00:00Z", 86400), ("1970-01-01T24:00:01Z", nil), ("1970-01-01T24:00:00.5Z", nil),
            ("1970-01-01T00:00:00GMTZ", nil),
        ] as [(String, Double?)])
    func namedZonesAndTheEndOfTheDay(text: String, seconds: Double?) {
        #expect(SmartValue.string(text).converted(to: Date.self)?.timeIntervalSince1970 == seconds)
    }
}
