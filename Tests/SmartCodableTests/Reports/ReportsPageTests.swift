import Foundation
import SmartCodable
import Testing

/// Keeps docs/reports.md true.
struct ReportsPageTests: DecodingSuite {
    @Test func theTreeAndTheSummaryAreAsShown() throws {
        struct Line: SmartCodableX {
            @SmartRequired var price: Decimal = 0
            var note: String?
        }
        struct Basket: SmartCodableX {
            var userName = ""
            var lines: [Line] = []
        }

        let json = Data(#"{"user_name":"ann","lines":[{"price":"4.35","note":""},{"price":"2"}]}"#.utf8)
        let decoder = SmartJSONDecoder()
        decoder.smartOptions = [.reportsUnreadKeys]
        let (basket, report) = try decoder.decodeWithReport(Basket.self, from: json)

        let shown = try page("reports").components(separatedBy: "```text\n").dropFirst()
            .map { $0.components(separatedBy: "\n```")[0] }
        #expect(shown == [report.description, report.summary.description])
        #expect(basket.lines.map(\.price.description) == ["4.35", "2"])
    }

    #if compiler(>=6.2) && (os(Linux) || os(macOS))
    @Test func theSentinelCallsItsHandler() async {
        await #expect(processExitsWith: .success) {
            let logs = SharedList<String>()
            SmartSentinel.debugMode = .alert
            SmartSentinel.onLogGenerated { log in logs.append(log) }
            _ = try SmartJSONDecoder().smartDecode([Int].self, from: #"["1"]"#)
            #expect(logs.elements.count == 1)
        }
    }
    #endif
}
