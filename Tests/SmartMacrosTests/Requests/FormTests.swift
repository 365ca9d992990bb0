import Foundation
import SmartMacros
import Testing

@SmartModel private struct Item: Equatable { let price: String, count: Int }
@SmartModel(keys: .snakeCase) private struct Checkout: Equatable {
    var lineItems: [Item] = []
    var tags: [String] = ["new"]
    var metadata: [String: String] = [:]
    var isLive = false
    var limit: Int?
}

@Suite struct FormTests {
    @Test(arguments: [
        Checkout(tags: []), Checkout(lineItems: [Item(price: "007", count: 2)], isLive: true, limit: -1),
        Checkout(tags: ["null", #"["a"]"#, "a&b=c+d %41", "é\n"], metadata: ["a][b": "{}", "c": ""]),
        Checkout(tags: ["[1]"], metadata: ["0": "x"]),
    ]) private func whatIsWrittenReadsBack(value: Checkout) throws {
        #expect(try SmartFormDecoder().decode(Checkout.self, from: SmartFormEncoder().encode(value)) == value)
    }

    @Test func nestingIsWrittenInBrackets() throws {
        #expect(
            try SmartFormEncoder().encode(Checkout(lineItems: [Item(price: "a b", count: 2)], tags: []))
                == "line_items[0][price]=a%20b&line_items[0][count]=2&tags=&metadata=&is_live=false")
        #expect(throws: EncodingError.self) { try SmartFormEncoder().encode(["a[b]": 1]) }
        #expect(throws: EncodingError.self) { try SmartFormEncoder().encode([1]) }
    }

    @Test(arguments: [
        ("tags=a+b", ["a b"]), ("?tags=a&tags=b", ["a", "b"]), ("tags[]=a&&tags[]=100%", ["a", "100%"]),
        ("tags%5B1%5D=b&tags%5B0%5D=a", ["a", "b"]), ("tags[999999999]=b&tags[3]=a", ["a", "b"]),
        (#"tags=["a"]"#, [#"["a"]"#]), ("", ["new"]),
    ]) func lists(form: String, tags: [String]) throws {
        #expect(try SmartFormDecoder().decode(Checkout.self, from: form).tags == tags)
    }

    @Test(arguments: [0, 1, 2, 3, 4]) func badFormsThrow(row: Int) {
        let forms = [
            "a=1&a[b]=2", "a[b]=2&a=1", "a=%FF", "a" + String(repeating: "[b]", count: 32) + "=1",
            String(repeating: "a", count: 5 << 20),
        ]
        #expect(throws: DecodingError.self) { try SmartFormDecoder().decode(SmartValue.self, from: forms[row]) }
    }
}
