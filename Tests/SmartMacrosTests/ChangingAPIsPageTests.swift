import Foundation
import SmartMacros
import Testing

/// The examples of docs/changing-apis.md.
@Suite struct ChangingAPIsPageTests {
    enum Status: String { case open, shipped }

    @SmartModel struct Order {
        var note = ""
        let status: SmartOpenEnum<Status>
        @SmartExtras var extras = SmartObject()
    }

    @Test func whatIsUnknownGoesBack() {
        var order = Order.deserialize(from: #"{"note":"","status":"held","tax":1.50}"#)
        order?.note = "Ring twice"
        let body = order?.toJSONString()  // {"note":"Ring twice","status":"held","tax":1.50}
        #expect(body == #"{"note":"Ring twice","status":"held","tax":1.50}"#)
    }

    @SmartModel struct ProfilePatch {
        var name: SmartNullable<String> = .absent
        var phone: SmartNullable<String> = .absent
        var age: SmartNullable<Int> = .absent
    }

    @Test func patchBody() {
        let patch = ProfilePatch(name: "Ada", phone: .null).toJSONString()  // {"name":"Ada","phone":null}
        #expect(patch == #"{"name":"Ada","phone":null}"#)
    }

    @Test func collectingDrift() throws {
        let drift = SmartDriftCollector(muting: ["items[*].price"])
        let decoder = SmartJSONDecoder()
        decoder.onReport = { drift.add($0) }

        _ = try decoder.decode(Order.self, from: Data(#"{"note":7,"status":"open"}"#.utf8))
        let summaries = drift.drain()  // ["Order": note: Number for String, converted, once]
        let upload = try JSONEncoder().encode(summaries)
        #expect(summaries.mapValues(\.description) == ["Order": "note: Number for String, converted, once"])
        #expect(try JSONDecoder().decode([String: SmartSummary].self, from: upload) == summaries)

        _ = try decoder.decode(Order.self, from: Data(#"{"note":"","status":"held"}"#.utf8))
        #expect(drift.drain().isEmpty)
    }

    @SmartModel struct Contact { let name: String, homePhone: String? }

    @Test func aRenamedKeyIsAFaultAndAnAddedOneANote() throws {
        let decoder = SmartJSONDecoder()
        decoder.smartOptions = [.reportsUnreadKeys]
        let json = Data(#"{"name":"a","home_phone":"1","added":2}"#.utf8)
        let report = try decoder.decodeWithReport(Contact.self, from: json).report
        #expect(report.faults.map(\.path.description) == ["home_phone"])
        #expect(report.diagnostics.contains { $0.path.description == "added" })
    }
}
