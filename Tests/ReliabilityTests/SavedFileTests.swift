import Foundation
import SmartCompat
import Testing

/// Files as people save them: each gives the clean result, or a message that names the cause.
@Suite struct SavedFileTests {
    private static let words = "Grüße, 名前, مرحبا, 😀"
    private static let clean = "{\n  \"n\": 12,\n  \"text\": \"\(words)\"\n}\n"
    private let expected = Outcome.read([12], text: words)

    @Test(arguments: EntryPoint.allCases)
    func everyUnicodeFormAndLineEndIsRead(entry: EntryPoint) throws {
        for encoding: String.Encoding in [
            .utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian,
        ] {
            for (mark, lineEnd) in [("", "\n"), ("\u{FEFF}", "\r\n"), ("", "\r")] {
                let text = mark + Self.clean.replacingOccurrences(of: "\n", with: lineEnd)
                #expect(entry.read(try #require(text.data(using: encoding))) == expected, "\(encoding)")
            }
        }
    }

    static let handEdited: [(String, String)] = [
        ("// saved by hand\r\n{\"n\": 12, /* é */ \"text\": \"\(words)\"} // end", "comment"),
        ("{\"n\": 12, \"text\": \"\(words)\",\r\n}", "trailing comma"),
    ]

    @Test(arguments: handEdited)
    func handEditingIsRepairedOrNamed(text: String, cause: String) throws {
        for entry in EntryPoint.allCases {
            let outcome = entry.read(text)
            #expect(
                outcome == expected || (!EntryPoint.tolerant.contains(entry) && outcome.isRefusal(naming: cause)),
                "\(entry)")
        }
        let report = try SmartJSONDecoder().decodeWithReport(Link.self, from: Data(text.utf8)).report
        #expect(report.faults.contains { $0.kind == .repairedText && $0.message.contains(cause) })
    }

    @Test func aWindowsPathIsKeptOrItsBackslashIsNamed() {
        for entry in EntryPoint.allCases {
            let outcome = entry.read(#"{"n": 12, "text": "C:\Users"}"#)
            #expect(outcome == .read([12], text: #"C:\Users"#) || outcome.isRefusal(naming: "backslash"), "\(entry)")
        }
    }

    static let unreadable: [(Data, String)] = [
        (Data("{\"text\":\"Gr".utf8) + [0xFC, 0xDF] + Data("e\"}".utf8), "UTF-8"),
        (Data("{\"text\":\"".utf8) + [0x96, 0xBC, 0x91, 0x4F] + Data("\"}".utf8), "UTF-8"),
        (Data([0xFF, 0xFE, 0x7B, 0, 0x22]), "cut off"),
        (Data([0x1F, 0x8B, 8, 0, 0, 0]), "gzip"),
        (Data(), "empty"), (Data("\u{FEFF}\r\n".utf8), "empty"),
        (Data(clean.utf8.dropLast(6)), "cut off"),
        (Data("\n<!DOCTYPE html>".utf8), "HTML"),
        (Data((clean + clean).utf8), "second document"),
        (Data("{“n”: 12}".utf8), "quotation mark"), (Data("{'n': 12}".utf8), "single quote"),
        (Data("{\"n\"：12}".utf8), "fullwidth colon"), (Data("{\"n\":\u{A0}12}".utf8), "no-break space"),

        (Data(#"{"n": 012}"#.utf8), "number"), (Data("{\r\n\"n\": 1,234}".utf8), "line 2, column 8"),
    ]

    @Test(arguments: unreadable)
    func anythingElseIsRefusedWithItsCause(data: Data, cause: String) {
        for entry in EntryPoint.allCases {
            #expect(entry.read(data).isRefusal(naming: cause), "\(entry): \(entry.read(data))")
        }
    }

    struct Amounts: SmartCodableX, Convertible, Equatable {
        var int = -1
        var double = -1.0
        var decimal: Decimal = -1
    }

    private func amounts(_ text: String) -> Data {
        Data(#"{"int":"\#(text)","double":"\#(text)","decimal":"\#(text)"}"#.utf8)
    }

    @Test(arguments: [
        "1,234", "1,5", "1.234,5", "1 234", "1'234", "1_234", "1.2.3", "12px", "12%", "$12", "(12)", "12-", "−12", "١٢",
        "１２", "1e", "",
    ])
    func numbersInOtherSpellingsAreNeverMisread(text: String) throws {
        let (read, report) = try SmartJSONDecoder().decodeWithReport(Amounts.self, from: amounts(text))
        #expect(read == Amounts())
        #expect(report.faults.map(\.action) == [.keptInitialValue, .keptInitialValue, .keptInitialValue])
    }

    /// `Convertible` takes the number before a unit, as KakaJSON does, but never the first group of a longer number.
    @Test(arguments: ["1,234", "1,5", "1.234,5", "1 234", "1'234", "1_234", "−12", "١٢"])
    func convertibleNeverTakesPartOfANumber(text: String) {
        #expect(amounts(text).kj.model(Amounts.self) == Amounts())
    }

    @Test(arguments: ["12", " 12 ", "+12", "012", "12.0", "1.2E1"])
    func numbersWithOneMeaningAreRead(text: String) {
        #expect(Amounts.deserialize(from: amounts(text)) == Amounts(int: 12, double: 12, decimal: 12))
    }

    struct Event: SmartCodableX {
        var day: Date?
        @SmartDate var wrapped: Date?
    }

    private static func read(date text: String) throws -> (dates: [Date?], kinds: [SmartDiagnostic.Kind]) {
        let data = Data(#"{"day":"\#(text)","wrapped":"\#(text)"}"#.utf8)
        let (event, report) = try SmartJSONDecoder().decodeWithReport(Event.self, from: data)
        return ([event.day, event.wrapped], report.faults.map(\.kind))
    }

    private static func checkDates() throws {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = NSTimeZone.default
        let instant = Date(timeIntervalSince1970: 1_700_000_000)
        let local = calendar.date(from: DateComponents(year: 2023, month: 7, day: 14, hour: 9, minute: 5))
        let rows = [
            ("2023-11-14T22:13:20Z", instant), ("2023-11-15T03:43:20.000+05:30", instant),
            ("2023-11-14 14:13:20 -0800", instant),
            ("2023-07-14 09:05", local), ("2023/7/14 9:05:00", local), ("07/14/2023 09:05", local),
        ]
        for (text, expected) in rows {
            let found = try read(date: text)
            #expect(found.dates == [expected, expected] && found.kinds == [], "\(text) in \(calendar.timeZone)")
        }
        let guess = try read(date: "01/02/2023")
        let second = calendar.date(from: DateComponents(year: 2023, month: 1, day: 2))
        #expect(guess.dates == [second, second] && guess.kinds == [.ambiguous, .ambiguous])
    }

    @Test func datesAreReadAndGuessesReported() throws { try Self.checkDates() }

    @Test(arguments: [
        "14/07/2023", "14.07.2023", "01.02.2023", "1/2/23", "2023-02-30", "2023-07-14 9:05 PM", "14 July 2023",
        "2023年7月14日", "2023-07-14T09:05:00 CET",
    ])
    func datesInOtherSpellingsAreNeverMisread(text: String) throws {
        let found = try Self.read(date: text)
        #expect(found.dates == [nil, nil] && found.kinds.count == 2)
    }

    #if compiler(>=6.2) && (os(Linux) || os(macOS))
    @Test func theTimeZoneAndTheLocaleChangeNothingElse() async {
        await #expect(processExitsWith: .success) {
            // The environment's locale, or else one with a decimal comma, where the system has it.
            setlocale(LC_ALL, ProcessInfo.processInfo.environment["LC_ALL"] ?? "de_DE.UTF-8")
            for zone in ["America/Los_Angeles", "Asia/Kathmandu", "Australia/Lord_Howe", "Pacific/Kiritimati"] {
                NSTimeZone.default = try #require(TimeZone(identifier: zone))
                try SavedFileTests.checkDates()
            }
            let text = #"{"int":1,"double":"1.50000000000000000000001","decimal":1.25e1}"#
            #expect(Amounts.deserialize(from: text)?.toJSONString() == #"{"int":1,"double":1.5,"decimal":12.5}"#)
        }
    }
    #endif
}
