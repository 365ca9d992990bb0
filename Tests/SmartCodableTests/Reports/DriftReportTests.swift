import Foundation
import SmartCodable
import Testing

struct DriftReportTests: DecodingSuite {
    struct Item: SmartCodableX { var price: Decimal = 0 }
    struct Feed: SmartCodableX { var items: [Item] = [] }

    @Test func theTreeNamesEachFault() throws {
        struct Order: SmartCodableX { var id = 0, total = 0, count = 0, paid = false }
        let lines = try report([Order].self, #"[{"id":"7","total":[],"count":null}]"#).description.split(
            separator: "\n")
        let starts = [
            "================================  [Smart Sentinel]  ================================",
            "Array<Order> 👈🏻 👀", "   ╆━ Index 0",
            "      ┆┄ id: Expected to decode 'Int' but found 'String' instead.",
            "      ┆┄ total: Expected to decode 'Int' but found 'Array' instead.",
            "      ┆┄ count: Expected to decode 'Int' but found 'null' instead.",
            "      ┆┄ paid: No value associated with key.", "====",
        ]
        #expect(lines.count == starts.count)
        for (line, start) in zip(lines, starts) { #expect(line.hasPrefix(start)) }
    }

    @Test func theSummaryGroupsByPlace() throws {
        let items = String(repeating: #"{"price":"1.5"},"#, count: 1204) + "{}"
        let summary = try report(Feed.self, #"{"items":[\#(items)]}"#).summary
        let expected = [
            "items[*].price: String for Decimal, converted, 1,204 times",
            "items[*].price: missing, kept the initial value, once",
        ]
        #expect(summary.entries.map(\.description) == expected)
        #expect(try JSONDecoder().decode(SmartSummary.self, from: JSONEncoder().encode(summary)) == summary)
        #expect(try SmartJSONDecoder().decode(SmartSummary.self, from: SmartJSONEncoder().encode(summary)) == summary)
    }

    struct Refusal: Error { var text: String }

    struct Account: SmartCodableX, SmartValidatable {
        enum Plan: String, SmartCaseDefaultable { case free }
        var age = 0, plan = Plan.free, home: URL?, id: UUID?, name = ""
        func validate() throws { if name == "secret" { throw Refusal(text: name) } }
    }

    @Test func valuesCanBeKeptOutOfMessages() throws {
        let json = #"[{"age":"secret","plan":"secret","id":"secret"},{"name":"secret"}]"#
        #expect(try report([Account].self, json).description.components(separatedBy: "secret").count > 4)
        let hidden = try report([Account].self, json, [.showsValues(false)])
        #expect(hidden.faults.count >= 5 && !"\(hidden) \(hidden.diagnostics)".contains("secret"))
    }

    @Test(arguments: [
        #"{"secret":{"age":"secret","plan":"secret"}}"#, #"{"secret":{"name":"secret"}}"#, #"{"secret":7}"#,
        #"{"secret":{"name":"\ud83c",}}"#, #"{"secret":"{\"age\":[],}"}"#, #"{"secret":{"other":"secret"}}"#,
    ])
    func theSummaryHoldsNoValuesAndNoDictionaryKeys(json: String) throws {
        let summary = try report([String: Account].self, json, [.reportsUnreadKeys, .badElements(.drop)]).summary
        #expect(summary.totalCount > 0)
        #expect(!String(decoding: try JSONEncoder().encode(summary), as: UTF8.self).contains("secret"))
    }

    @Test func theSummaryHoldsNoKeysThatAModelFoundByListingThem() throws {
        struct Scores: SmartDecodable {
            struct Name: CodingKey {
                var stringValue: String
                var intValue: Int? { nil }
                init(stringValue: String) { self.stringValue = stringValue }
                init?(intValue: Int) { nil }
            }
            init() {}
            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: Name.self)
                for key in container.allKeys { _ = try container.decode(Int.self, forKey: key) }
            }
        }
        let found = try report(Scores.self, #"{"ann":"1","bob":"2"}"#).summary.entries.map(\.place)
        #expect(found == ["[*]"])
    }

    @Test func aMillionFaultsAreCountedButNotKept() throws {
        let report = try report(
            [Int].self, "[" + String(repeating: "null,", count: 999_999) + "null]", [.badElements(.drop)])
        #expect(report.diagnostics.count == 10_000 && report.omittedCount == 990_000)
        #expect(report.summary.description == "[*]: null for Int, dropped, 1,000,000 times")
        #expect(report.description.contains("… and 990,000 more"))
    }

    @Test func countsStayExactWhenPlacesRunOutOrAModelIsDropped() throws {
        let keys = (0..<10_500).map { #""k\#($0)":0"# }.joined(separator: ",")
        let wide = try report(Item.self, #"{"price":1,\#(keys)}"#, [.reportsUnreadKeys]).summary
        #expect(wide.totalCount == 10_500 && wide.entries.count == 10_001)

        struct Batch: SmartCodableX {
            var ids: [Int] = []
            @SmartRequired var name = ""
        }
        let nulls = String(repeating: "null,", count: 10_500) + "1"
        let report = try report(
            [Batch].self, #"[{"ids":[\#(nulls)]},{"ids":[null],"name":"a"}]"#, [.badElements(.drop)])
        #expect(report.diagnostics.map(\.path.description) == ["[0].name", "[0]", "[1].ids[0]"])
        #expect(report.summary.totalCount == 3)
    }

    @Test func notesNeverCrowdOutFaults() throws {
        struct Sparse: SmartCodableX { var note: String? }
        let report = try report([Sparse].self, "[" + String(repeating: "{},", count: 10_500) + "7]")
        #expect(report.faults.map(\.path) == [[10_500]])
    }

    @Test func aHugeKeyOrValueIsShortened() throws {
        let long = String(repeating: "x", count: 100_000)
        let report = try report(Item.self, #"{"price":"\#(long)","\#(long)":1}"#, [.reportsUnreadKeys])
        #expect(report.diagnostics.count == 2 && "\(report)\(report.summary)".utf8.count < 2000)
    }
}
