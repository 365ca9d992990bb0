import SmartCodable
import Testing

struct QuickStartTests {
    @Test func readme() throws {
        // swift-format-ignore
        do {
            struct Item: SmartCodableX { var name = "unnamed"; var count = 1; var price: Decimal = 0 }
            struct Order: SmartCodableX { var id = 0; var paid = false; var items: [Item] = [] }

            let text = #"{"id":"42","paid":1,"items":[{"name":null,"count":"many","price":"4.35"}]}"#
            let order = Order.deserialize(from: text)  // id 42, paid, one item: "unnamed", 1, 4.35

            let (_, report) = try SmartJSONDecoder().decodeWithReport(Order.self, from: Data(text.utf8))
            print(report)

            let readme = URL(fileURLWithPath: "../../README.md", relativeTo: URL(fileURLWithPath: #filePath))
            #expect(try String(contentsOf: readme, encoding: .utf8).contains("```text\n\(report)\n```"))
            #expect(order?.toJSONString() == #"{"id":42,"paid":true,"items":[{"name":"unnamed","count":1,"price":4.35}]}"#)
            #expect(report.diagnostics.map { "\($0.path)" } == ["id", "paid", "items[0].name", "items[0].count", "items[0].price"])
        }
    }
}
