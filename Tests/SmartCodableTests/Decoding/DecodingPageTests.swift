import Foundation
import SmartCodable
import Testing

/// Keeps docs/decoding.md true.
struct DecodingPageTests: DecodingSuite {
    @Test func modelsAndOptions() {
        struct Item: SmartCodableX {
            var name = "unnamed"
            var count = 1
            var tags: [Int] = []
        }

        let item = Item.deserialize(from: #"{"name":null,"count":"3","tags":[1,"2"]}"#)
        // name "unnamed", count 3, tags [1, 2]
        #expect(item?.toJSONString() == #"{"name":"unnamed","count":3,"tags":[1,2]}"#)

        let rounded = Item.deserialize(from: #"{"COUNT":2.5}"#, options: [.numberStrategy(.rounded), .key(.flexible)])
        // count 3
        #expect(rounded?.count == 3)
    }

    @Test func requiredFieldsAndValidation() {
        struct Booking: SmartCodableX, SmartValidatable {
            struct NoGuests: Error {}

            @SmartRequired var id = 0
            var guests = 1

            func validate() throws {
                if guests < 1 { throw NoGuests() }
            }
        }

        let bookings = [Booking].deserialize(from: #"[{"id":"7"},{"guests":2},{"id":9,"guests":0}]"#)
        // only booking 7
        #expect(bookings?.map(\.id) == [7])
    }

    @Test func strictMode() {
        let strict = SmartJSONDecoder()
        strict.isStrict = true
        let refused = try? strict.decode([Int].self, from: Data(#"[1,"2"]"#.utf8))  // nil: typeMismatch at index 1
        #expect(refused == nil)
    }

    @Test func anAmbiguousDateIsReported() throws {
        struct Trip: SmartCodableX, Equatable { var day: Date? }
        #expect(try decode(Trip.self, #"{"day":"01/02/2024"}"#) == decode(Trip.self, #"{"day":"2024-01-02"}"#))
        #expect(try events(Trip.self, #"{"day":"01/02/2024"}"#) == ["day ambiguous: guessed"])
    }

    struct Cell<Value: Decodable & Equatable>: SmartDecodable, Equatable { var value: Value? }

    private func result<Value: Decodable & Equatable>(_ type: Value.Type, _ json: String) throws -> String? {
        try decode(Cell<Value>.self, #"{"value":\#(json)}"#).value.map { "\($0)" }
    }

    @Test func everyRowOfTheConversionTableHolds() throws {
        let types: [String: any (Decodable & Equatable).Type] = [
            "Bool": Bool.self, "Int": Int.self, "UInt8": UInt8.self, "Double": Double.self, "Float": Float.self,
            "Decimal": Decimal.self, "String": String.self, "URL": URL.self, "UUID": UUID.self, "Data": Data.self,
            "Date": Date.self,
            "[Int]": [Int].self, "[String: Int]": [String: Int].self,
        ]
        func spans(_ cell: Substring) -> [String] {
            cell.split(separator: "`").enumerated().filter { $0.offset % 2 == 1 }.map { String($0.element) }
        }
        let lines = try page("decoding").split(separator: "\n").drop { $0 != "| Wanted | Accepted | Refused |" }
        let rows = lines.dropFirst(2).prefix { $0.hasPrefix("|") }.map { $0.split(separator: "|").map(spans) }
        #expect(rows.count == types.count)
        for row in rows {
            let type = try #require(types[row[0][0]])
            try #require(!row[1].isEmpty && row[1].count % 2 == 0 && !row[2].isEmpty)
            for position in stride(from: 0, to: row[1].count, by: 2) {
                let found = try result(type, row[1][position])
                #expect(found == row[1][position + 1], "\(row[1][position]) as \(type)")
            }
            for json in row[2] {
                let found = try result(type, json)
                #expect(found == nil, "\(json) as \(type)")
            }
        }
    }
}
