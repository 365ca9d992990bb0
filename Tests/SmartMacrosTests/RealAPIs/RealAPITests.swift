import Foundation
import SmartMacros
import Testing

@SmartModel private struct Short: Equatable { let id: Int }
@SmartModel private struct Long: Equatable { let id: Int, name: String }
@SmartModel private struct Lenient: Equatable { var id = 0 }
@SmartUnion(.untagged) private enum Scalar: Equatable {
    case text(String)
    case number(Int)
    case flag(Bool)
}
@SmartUnion(.untagged) private enum Record: Equatable {
    case lenient(Lenient)
    case short(Short)
    case long(Long)
}
@SmartUnion(.untagged) private enum Loose: Equatable {
    case lenient(Lenient)
    case flag(flag: Bool)
}
@SmartUnion(.untagged) private indirect enum Nest {
    case a(inner: Nest, a: Int)
    case b(inner: Nest, b: Int)
    case end(Int)
}
@SmartModel private struct Repo { let fullName: String }
@SmartModel private struct Page { var pageSize = 20 }
@SmartModel private struct Wait: Equatable { let time: Duration }

@Suite struct RealAPITests {
    private func check<Value: Codable & Equatable>(_ type: Value.Type, _ json: String) throws {
        let (value, report) = try SmartJSONDecoder().decodeWithReport(type, from: Data(json.utf8))
        #expect(report.faults.isEmpty, "\(report)")
        #expect(try SmartJSONDecoder().decode(type, from: Data(json.utf8)) == value)
        #expect(try SmartJSONDecoder().validate(type, from: Data(json.utf8)) == value)
        #expect(try foundationDecode(type, json) == value)
        #expect(try SmartValue(encoding: value) == SmartValue(parsing: json))
        #expect(try SmartValue(parsing: foundationJSON(value)) == SmartValue(parsing: json))
    }

    @Test(arguments: Shop.replies) func payments(json: String) throws { try check(Shop.Reply.self, json) }
    @Test(arguments: Chat.requests) func chat(json: String) throws { try check(Chat.Request.self, json) }

    @Test func formatsMeanWhatTheySay() throws {
        let charge = try #require(Shop.Charge.deserialize(from: Shop.charge))
        guard case .object(let invoice) = charge.invoice else { throw CancellationError() }
        #expect(invoice.id == 9_007_199_254_740_993 && invoice.due.timeIntervalSince1970 == 1_709_251_200)
        #expect(charge.billingPeriod.firstDay.timeIntervalSince1970 == 1_700_000_000)
        #expect(charge.rights == [.read, .write] && charge.retryAfter == .milliseconds(1500))
        #expect(
            Shop.Invoice.deserialize(from: #"{"due":"2024-03-01","id":1,"line-names":["a",{}],"reminders":{}}"#) == nil)
    }

    @Test(arguments: ["1.5", #""1.5s""#, #""PT1.5S""#]) func durations(json: String) {
        #expect(Wait.deserialize(from: #"{"time":\#(json)}"#) == Wait(time: .milliseconds(1500)))
    }

    @Test func anOlderTagIsReadAndTheFirstIsWritten() {
        let message = Chat.Message.deserialize(from: #"{"content":"a","role":"system"}"#)
        #expect(message?.toJSONString() == #"{"role":"developer","content":"a"}"#)
    }

    @Test func theBestCaseWins() {
        #expect([Scalar].deserialize(from: #"[5,"5",true,{}]"#) == [.number(5), .text("5"), .flag(true)])
        #expect(
            [Record].deserialize(from: #"[{"id":1},{"id":1,"name":"a"},{"id":"1","name":"a"},{"id":"x"}]"#) == [
                .lenient(Lenient(id: 1)), .long(Long(id: 1, name: "a")), .long(Long(id: 1, name: "a")),
                .lenient(Lenient()),
            ])
        #expect(Loose.deserialize(from: #"{"id":"x","flag":"true"}"#) == .flag(flag: true))
    }

    @Test func ifNoneFitsEachSaysWhy() {
        let error = thrown(DecodingError.self) { try reportedDecode(Chat.ToolChoice.self, #"{"custom":{}}"#) }
        let text = String(describing: error)
        #expect(["As mode", "As function", "As custom", "name"].allSatisfy(text.contains), "\(text)")
    }

    /// Trying both cases anew at each level would never end.
    @Test func nestedUnionsAreReadOnce() throws {
        let json = String(repeating: #"{"inner":"#, count: 24) + "1" + String(repeating: #","b":2}"#, count: 24)
        let nest = try SmartJSONDecoder().decode(Nest.self, from: Data(json.utf8))
        #expect(nest.toJSONString() == json)
    }

    @Test func unionsUpdate() throws {
        var charge = try #require(Shop.Charge.deserialize(from: Shop.charge))
        try SmartJSONDecoder().update(
            &charge, from: Data(#"{"customer":{"email_address":null},"invoice":"in_1"}"#.utf8))
        let account = Shop.Account(id: "cus_1", emailAddress: nil, created: Date(timeIntervalSince1970: 1_700_000_000))
        #expect(charge.customer == .object(account) && charge.invoice == .id("in_1"))
        var discount = Shop.Discount.amount(cents: 1, currency: "eur")
        try SmartJSONDecoder().update(&discount, from: Data(#"{"amount":{"cents":2}}"#.utf8))
        #expect(discount == .amount(cents: 2, currency: "eur"))
        try SmartJSONDecoder().update(&discount, from: Data(#"{"amount":null,"percent":3}"#.utf8))
        #expect(discount == .percent(3))
    }

    @Test func anErrorNamesTheNearMiss() {
        let error = thrown(DecodingError.self) { try reportedDecode(Repo.self, #"{"full_name":"a"}"#) }
        #expect("\(error!)".contains("Repo needs `fullName`; the object has `full_name`. Add `keys: .snakeCase`."))
    }

    @Test(arguments: [("{}", 0), (#"{"pageSize":"5"}"#, 1), (#"{"page_size":5}"#, 1)])
    func anAbsentDefaultIsNoFault(json: String, faults: Int) throws {
        #expect(try SmartJSONDecoder().decodeWithReport(Page.self, from: Data(json.utf8)).report.faults.count == faults)
    }
}
