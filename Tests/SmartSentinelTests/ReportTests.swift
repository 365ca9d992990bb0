import Foundation
import SmartSentinel
import Testing

struct ReportTests {
    private func converted(_ path: SmartPath) -> SmartDiagnostic {
        SmartDiagnostic(
            path: path, kind: .wrongType, expected: "Int", found: "String", action: .converted, value: "\"4\"")
    }

    @Test func tree() {
        let missing = SmartDiagnostic(
            path: [0, "paid"], kind: .missing, expected: "Bool", found: "nothing", action: .keptInitialValue)
        let report = SmartReport(
            typeName: "Array<Order>", diagnostics: [converted([0, "id"]), converted([1, "ids", 2]), missing])
        let expected = """
            ================================  [Smart Sentinel]  ================================
            Array<Order> 👈🏻 👀
               ╆━ Index 0
                  ┆┄ id: Expected to decode 'Int' but found 'String' instead. Got "4". Converted.
                  ┆┄ paid: No value associated with key. Kept the initial value.
               ╆━ Index 1
                  ╆━ ids
                     ┆┄ Index 2: Expected to decode 'Int' but found 'String' instead. Got "4". Converted.
            ====================================================================================
            """
        #expect(report.description == expected)
    }

    @Test func theListIsCappedAndTheCountsAreExact() throws {
        let report = SmartReport(
            typeName: "Feed", diagnostics: (0..<12_004).map { converted(["items", .index($0), "n"]) })
        #expect(report.diagnostics.count == 10_000 && report.omittedCount == 2004)
        #expect(report.summary.description == "items[*].n: String for Int, converted, 12,004 times")
        #expect(
            try JSONDecoder().decode(SmartSummary.self, from: JSONEncoder().encode(report.summary)) == report.summary)
    }

    @Test(arguments: ["a\n   ┆┄ forged", "\u{1B}[2J", "a\u{2028}b", "\r", "\u{202E}x", "\u{85}"])
    func textCannotForgeALine(text: String) {
        var diagnostic = converted([.key(text), .key(text)])
        diagnostic.detail = text
        let report = SmartReport(typeName: "T", diagnostics: [diagnostic])
        let unsafe = "\(report)\(report.summary)\(diagnostic)".unicodeScalars.filter {
            [.control, .format, .lineSeparator].contains($0.properties.generalCategory)
        }
        #expect(String(unsafe) == "\n\n\n\n")
    }

    @Test func whatAnAlertDoesNotShowTakesNoRoomInItsList() {
        var log = DiagnosticLog(level: .alert)
        for _ in 0..<10_000 {
            log.add(
                SmartDiagnostic(path: ["a"], kind: .missing, expected: "Int", found: "nothing", action: .usedDefault))
        }
        log.add(SmartDiagnostic(path: ["a"], kind: .wrongType, expected: "Int", found: "String", action: .usedDefault))
        #expect(log.report(typeName: "Rows").diagnostics.map(\.kind) == [.wrongType])
    }

    #if compiler(>=6.2) && (os(Linux) || os(macOS))
    // The Sentinel and standard output are process-wide, so this has a process of its own.
    @Test func aLogCanGoToTheHandlerAlone() async throws {
        let result = try await #require(processExitsWith: .success, observing: [\.standardOutputContent]) {
            let fault = SmartDiagnostic(path: [], kind: .invalid, expected: "Int", found: "String", action: .dropped)
            var logs: [String] = []
            SmartSentinel.onLogGenerated { logs.append($0) }
            SmartSentinel.publish(SmartReport(typeName: "Loud", diagnostics: [fault]), level: .alert)
            SmartSentinel.printsLogs = false
            SmartSentinel.publish(SmartReport(typeName: "Quiet", diagnostics: [fault]), level: .alert)
            #expect(logs.map { $0.contains("Quiet") } == [false, true])
        }
        let output = String(decoding: result.standardOutputContent, as: UTF8.self)
        #expect(output.contains("Loud") && !output.contains("Quiet"))
    }
    #endif
}
