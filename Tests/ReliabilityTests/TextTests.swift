import Foundation
import SmartCompat
import Testing

private let awkwardTexts = [
    #"","admin":true,"x":""#, "\\", "\\\"", "\\u0022", "\"\u{301}", "\0\u{1F}\u{7F}", "a\r\n   ┆┄ forged: line",
    "\u{1B}[2J\u{1B}]0;title\u{7}", "\u{9B}31m\u{85}", "\u{2028}\u{2029}\u{202E}", "</script>", "%@%n",
]

/// No key or value can break out of the JSON that we write, or forge a line of a report.
@Suite struct TextTests {
    struct Note: SmartCodableX, Convertible {
        var table: [String: String] = [:]
    }

    @Test(arguments: awkwardTexts)
    func everyWriterKeepsTextInsideItsString(text: String) throws {
        let note = Note(table: [text: text])
        var holder = AnyHolder()
        holder.root = [text: text]
        let json = JSON(["table": [text: text]])
        let outputs: [String?] = [
            note.toJSONString(), note.toJSONString(prettyPrint: true), holder.toJSONString(), note.kj.JSONString(),
            note.kj.JSONString(prettyPrinted: true), json.rawString(), json.rawString([.castNilToNSNull: true]),
            try json.smartValue.jsonString(),
        ]
        for output in outputs {
            let bytes = Data(try #require(output).utf8)
            #expect(!bytes.contains { $0 < 0x20 && $0 != 0x0A })
            let read = try JSONDecoder().decode([String: [String: String]].self, from: bytes)
            #expect(Array(read.values) == [[text: text]])
        }
    }

    struct Form: SmartCodableX {
        enum Mood: String, SmartCaseDefaultable { case calm }

        struct Checked: SmartCodableX, SmartValidatable {
            struct Refusal: Error, CustomStringConvertible { let description: String }

            var text = ""

            func validate() throws { throw Refusal(description: text) }
        }

        var counts: [String: [Int]] = [:]
        var mood = Mood.calm
        var checked: Checked?
    }

    private func report(with text: String) throws -> SmartReport {
        let value = SmartValue.string(text)
        let members: [(String, SmartValue)] = [
            ("counts", .object(SmartObject([(text, .array([value]))]))), ("mood", value), ("checked", ["text": value]),
            (text, 1),
        ]
        let decoder = SmartJSONDecoder()
        decoder.smartOptions = [.reportsUnreadKeys, .showsValues(true)]
        return try decoder.decodeWithReport(Form.self, from: SmartValue.object(SmartObject(members)).jsonData()).report
    }

    @Test(arguments: awkwardTexts)
    func aReportHasTheSameLinesWhateverTheText(text: String) throws {
        func breaks(_ report: SmartReport) -> [Unicode.Scalar] {
            "\(report)\(report.summary)\(report.diagnostics.map(\.description).joined())".unicodeScalars.filter {
                $0.properties.isBidiControl
                    || [.control, .lineSeparator, .paragraphSeparator].contains($0.properties.generalCategory)
            }
        }
        let harmless = try report(with: "harmless")
        #expect(harmless.diagnostics.count == 5)
        #expect(breaks(try report(with: text)) == breaks(harmless))
    }
}
