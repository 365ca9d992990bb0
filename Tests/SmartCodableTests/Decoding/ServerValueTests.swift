import Foundation
import SmartCodable
import Testing

private struct Holder<Value: Codable & Equatable>: SmartCodableX, Equatable { var value: Value? }
private struct PlainHolder<Value: Codable>: Codable { var value: Value? }
private enum Day: String, Codable { case mon, tue }
private enum Rank: Int, Codable {
    case low = 1
    case high
}
private enum Twin: String, Codable { case ab, aB }
private struct Tag: RawRepresentable, Codable, Hashable { let rawValue: String }

private let id = UUID(
    uuid: (0xE6, 0x21, 0xE1, 0xF8, 0xC3, 0x6C, 0x49, 0x5A, 0x93, 0xFC, 12, 0x24, 0x7A, 0x3E, 0x6E, 0x5F))

/// What servers send for dates, collections and Foundation's scalars, as it reaches a model by each entry point.
struct ServerValueTests: DecodingSuite {
    private func check<Value: Codable & Equatable>(
        _ sent: String, gives expected: Value?, isSameInPlainTypes: Bool = true,
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let json = #"{"value":\#(sent)}"#
        let (data, tree) = (Data(json.utf8), try SmartValue(parsing: json))
        var (updated, patched) = (Holder<Value>(), Holder<Value>())
        SmartUpdater.update(&updated, from: json)
        try decoder().update(&patched, from: data)
        var results: [(String, Value?)] = [
            ("deserialize", try #require(Holder<Value>.deserialize(from: json)).value),
            ("decode", try decode(Holder<Value>.self, json).value),
            ("tree", try decoder().decode(Holder<Value>.self, from: tree).value),
            ("smartDecode", try decoder().smartDecode(Holder<Value>.self, from: json).value),
            ("path", try decoder().decode(Holder<Value>.self, from: Data("[\(json)]".utf8), at: "0").value),
            ("SmartUpdater", updated.value), ("update", patched.value),
        ]
        if isSameInPlainTypes { results.append(("plain", try decoder().decode(PlainHolder.self, from: data).value)) }
        for (entry, result) in results {
            #expect(result == expected, "\(sent) by \(entry)", sourceLocation: sourceLocation)
        }
    }

    @Test(arguments: [
        ("631152000000", 631_152_000.0), ("1700000000000000", 1_700_000_000), ("1700000000000000000", 1_700_000_000),
        ("-631152000000", -631_152_000), (#""1700000000000""#, 1_700_000_000), ("1700000000.5", 1_700_000_000.5),
    ])
    func aNumberIsReadInItsUnit(sent: String, seconds: Double) throws {
        // In a plain type a number counts from 2001, as it does for Foundation.
        try check(sent, gives: Date(timeIntervalSince1970: seconds), isSameInPlainTypes: false)
    }

    @Test(arguments: [
        #""\/Date(1700000000000+0100)\/""#, #""Tue, 14 Nov 2023 22:13:20 GMT""#, #""20231114T221320Z""#,
        #""2023-11-14T23:13:20+01:00[Europe/Paris]""#, #"{"_seconds":1700000000,"_nanoseconds":0}"#,
        #""Tue Nov 14 22:13:20 +0000 2023""#, #""2023-11-14 22:13:20+00""#, #""2023-11-14 22:13:20 UTC""#,
    ])
    func serversSpellOneInstant(sent: String) throws {
        try check(sent, gives: Date(timeIntervalSince1970: 1_700_000_000))
    }

    @Test(arguments: [("20240301", 2024, 3), ("1995", 1995, 1), ("2024-03", 2024, 3), ("20240301000000", 2024, 3)])
    func digitsAreADayInTheLocalZone(text: String, year: Int, month: Int) throws {
        let start = Calendar(identifier: .gregorian).date(from: DateComponents(year: year, month: month))
        try check("\"\(text)\"", gives: try #require(start) as Date)
    }

    @Test(arguments: [#""0000""#, #""20241301""#, #""2024-02-30""#, #""""#, "true", #"{"a":1}"#])
    func noDateIsMadeUp(sent: String) throws { try check(sent, gives: Date?.none) }

    @Test func theLastInstantReadsBack() throws {
        struct Offer: SmartCodableX { @SmartDate var end: Date? }
        let first = try #require(Offer.deserialize(from: #"{"end":"9999-12-31T23:59:59.9999999Z"}"#))
        let second = try #require(Offer.deserialize(from: first.toJSONString())?.end)
        #expect(abs(second.timeIntervalSince1970 - 253_402_300_800) < 0.01)
    }

    @Test func datesInTheReport() throws {
        #expect(try report(PlainHolder<Date>.self, #"{"value":"2024-03-01T08:00:00Z"}"#).faults.isEmpty)
        #expect(try events(Holder<Date>.self, #"{"value":"2024-03-01T08:00:00Z"}"#) == [])
        #expect(
            try events(Holder<Date>.self, #"{"value":99999999999}"#) == ["value outOfRange: kept the initial value"])
    }

    @Test func dictionariesTakeAnyKeyThatTextSpells() throws {
        try check(#"{"mon":1,"tue":"2","sun":3}"#, gives: [Day.mon: 1, .tue: 2])
        try check(#"["mon",1]"#, gives: [Day.mon: 1])
        try check(#"{"9007199254740993":"a"}"#, gives: [Int64(9_007_199_254_740_993): "a"])
        try check(#"{"255":1,"256":2,"-1":3,"1.5":4}"#, gives: [UInt8(255): 1])
        try check(#"{"1":"a","3":"c"}"#, gives: [Rank.low: "a"])
        try check(#"{"\#(id)":1,"x":2}"#, gives: [id: 1])
        try check(#"{"a":1}"#, gives: [Tag(rawValue: "a"): 1])
        #expect(
            try events(Holder<[Day: Int]>.self, #"{"value":{"mon":1,"sun":3}}"#) == ["value.sun invalid: dropped"])
    }

    @Test func collectionsChangeShape() throws {
        try check(#"{"0":"a","2":"c"}"#, gives: ["a", "c"])
        try check(#"{"5":1,"2":"2"}"#, gives: [1, 2])
        try check(#"{"0":1,"2":1}"#, gives: Set([1]))
        try check(#"{"0":"a","b":"c"}"#, gives: [String]?.none)
        try check("[]", gives: [String: Int]())
        try check("[]", gives: [Day: Int]())
        try check("[1]", gives: [String: Int]?.none)
        try check(#"["a","b"]"#, gives: [0: "a", 1: "b"])
        try check(#""{\"a\":1}""#, gives: ["a": 1])
        try check(#""{\"mon\":\"1\"}""#, gives: [Day.mon: 1])
        try check(#"{"a":{"0":1},"b":"[2]"}"#, gives: ["a": [1], "b": [2]])
    }

    @Test func spellings() throws {
        try check(
            #""https://a.example/x%20y z""#, gives: URL(string: "https://a.example/x%20y%20z"),
            isSameInPlainTypes: false)
        try check(#"" https://a.example/x\n""#, gives: URL(string: "https://a.example/x"))
        try check(#"" ""#, gives: URL?.none, isSameInPlainTypes: false)
        try check("5", gives: URL?.none)
        try check(#""-_8""#, gives: Data([0xFB, 0xFF]))
        try check(#""+/8=\r\n""#, gives: Data([0xFB, 0xFF]))
        try check(#""e621e1f8c36c495a93fc0c247a3e6e5f""#, gives: id)
        try check(#""{\#(id)}""#, gives: id)
        try check(#"["t","N","y","F"]"#, gives: [true, false, true, false])
        try check(#""MON""#, gives: Day.mon)
        try check(#"["Tue","sun"]"#, gives: [Day.tue])
        try check(#""AB""#, gives: Twin?.none)
    }

    @Test func aDictionaryBringsFoundationsValuesAsTheyAre() throws {
        func check<Value: Codable & Equatable>(_ value: Value) throws {
            var updated = Holder<Value>()
            SmartUpdater.update(&updated, from: ["value": value])
            #expect(updated.value == value)
            #expect(Holder<Value>.deserialize(from: ["value": value])?.value == value)
            #expect(Holder<[Value]>.deserialize(from: ["value": [value]])?.value == [value])
            #expect(try decoder().smartDecode(PlainHolder<Value>.self, from: ["value": value]).value == value)
        }
        let date = Date(timeIntervalSinceReferenceDate: 0.123456789)
        try check(date)
        try check(Data([0xFB, 0xFF]))
        try check(try #require(URL(string: "https://a.example/x")))
        try check(id)
        try check(try #require(Decimal(string: "0.07")))
        #expect(Holder<Date>.deserialize(from: ["value": date], options: [.date(.iso8601)])?.value == date)
        #expect(Holder<Int>.deserialize(from: ["value": date]) == Holder())
    }

    @Test func snakeCaseFindsWhatItCannotSpell() throws {
        struct Coin: SmartDecodable, Equatable { var avatarURL = "", userID = 0, change24h = 0 }
        struct PlainCoin: Decodable, Equatable { let avatarURL: String, userID: Int, change24h: Int }
        struct Named: SmartDecodable {
            var userName = ""
            enum CodingKeys: String, CodingKey { case userName = "user_name" }
        }
        let snake = SmartJSONDecoder()
        snake.keyDecodingStrategy = .convertFromSnakeCase
        let data = Data(#"{"avatar_url":"a","user_id":4,"change_24h":5}"#.utf8)
        #expect(try snake.decode(Coin.self, from: data) == Coin(avatarURL: "a", userID: 4, change24h: 5))
        #expect(try snake.decode(PlainCoin.self, from: data) == PlainCoin(avatarURL: "a", userID: 4, change24h: 5))
        #expect(try snake.decode(Named.self, from: Data(#"{"user_name":"a"}"#.utf8)).userName == "a")
        #expect(try snake.decode(Coin.self, from: Data(#"{"user_id":1,"userID":2}"#.utf8)).userID == 2)
        #expect(try decode(Coin.self, #"{"user_id":4}"#, [.key(.fromSnakeCase)]).userID == 4)
        #expect(try decode(Coin.self, #"{"user_id":4}"#).userID == 0)
    }

    @Test func transformers() throws {
        struct Bill: SmartCodableX {
            var rate: Decimal = 0, rates: [Decimal] = [], days: [Date] = [], width: CGFloat = 9
            static func mappingForKey() -> [SmartKeyTransformer] { [CodingKeys.rate <--- "vat"] }
            static func mappingForValue() -> [SmartValueTransformer] {
                [
                    CodingKeys.rate <--- FastTransformer<Decimal, Decimal> { $0 },
                    CodingKeys.rates <--- FastTransformer<Decimal, Decimal> { $0 },
                    CodingKeys.days <--- SmartDateTransformer(strategy: .timestampMilliseconds),
                    CodingKeys.width <--- FastTransformer<CGFloat, Any> { _ in nil },
                ]
            }
        }
        let bill = try #require(Bill.deserialize(from: #"{"vat":0.07,"rates":[0.07,1],"days":[1000,2000],"width":5}"#))
        #expect(bill.days.map(\.timeIntervalSince1970) == [1, 2])
        #expect(
            bill.toJSONString(useMappedKeys: true) == #"{"vat":0.07,"rates":[0.07,1],"days":[1000,2000],"width":9}"#)
    }
}
