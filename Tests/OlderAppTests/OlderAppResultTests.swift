import Foundation
import SmartCodable
import Testing

/// The results that an older app relies on, and those that differ on purpose.
struct OlderAppResultTests {
    enum Gear: Int, SmartCaseDefaultable {
        case low = 1
        case mid
    }
    struct Seat: SmartCodable { var row = 1 }

    /// A model with no initial value to fall back on.
    struct Box<T: Codable>: SmartCodable { var v: T? }

    /// What a value becomes as a `T`, written back; nil if it is refused.
    private func read<T: Codable>(_ value: String, as type: T.Type, _ options: Set<SmartDecodingOption> = []) -> String?
    {
        guard let box = Box<T>.deserialize(from: #"{"v":\#(value)}"#, options: options), box.v != nil else {
            return nil
        }
        return box.toJSONString().map { String($0.dropFirst(5).dropLast()) }
    }

    @Test func conversions() {
        #expect([#""YES""#, "0.0", "2"].map { read($0, as: Bool.self) } == ["true", "false", nil])
        #expect([#""008""#, "2e3", "1.9", "true"].map { read($0, as: Int.self) } == ["8", "2000", nil, nil])
        #expect([#""1.5""#, "true"].map { read($0, as: CGFloat.self) } == ["1.5", nil])
        #expect(["2.50", "3.0", "true", "[]"].map { read($0, as: String.self) } == [#""2.50""#, #""3.0""#, nil, nil])
        #expect([#""aGk=""#, #""a""#].map { read($0, as: Data.self) } == [#""aGk=""#, nil])
        #expect(["12", #""""#].map { read($0, as: URL.self) } == [nil, nil])
        #expect([#""2""#, "3"].map { read($0, as: Gear.self) } == ["2", nil])
        #expect(read(#""{\"row\":\"4\"}""#, as: Seat.self) == #"{"row":4}"#)
        #expect([#""[1]""#, "1"].map { read($0, as: Set<Int>.self) } == ["[1]", nil])
        #expect(read(#""{\"a\":1}""#, as: [String: Int].self) == #"{"a":1}"#)
    }

    @Test func numbersKeepEveryDigitOrFail() {
        #expect(read("9223372036854775808", as: Int64.self, [.numberStrategy(.truncate)]) == nil)
        #expect(read("18446744073709551616", as: UInt64.self, [.numberStrategy(.rounded)]) == nil)
        #expect(read("-9223372036854775809", as: Int64.self) == nil)
        #expect(read(#""9007199254740993.0""#, as: Int64.self) == "9007199254740993")
        #expect(read("18446744073709551616", as: String.self) == #""18446744073709551616""#)
        #expect(read("1234567890.123456789", as: Decimal.self) == "1234567890.123456789")
        #expect(read("1e40", as: Float.self) == nil)
    }

    @Test func dates() {
        for value in ["1700000000", #""1700000000000""#, #""2023-11-15T06:13:20+0800""#] {
            #expect(read(value, as: Date.self) == "1700000000")
        }
        #expect(read(#""1700000000""#, as: Date.self, [.date(.secondsSince1970)]) == "1700000000")
        #expect(read("1700000000", as: Date.self, [.date(.iso8601)]) == nil)
        let parts = DateComponents(year: 2023, month: 11, day: 14)
        let midnight = Calendar(identifier: .gregorian).date(from: parts)
        for text in [
            "2023-11-14 00:00:00", "2023-11-14", "2023/11/14", "11/14/2023", "2023-11-14 00:00", "2023-11-14T00:00:00",
        ] {
            #expect(Box<Date>.deserialize(from: ["v": text])?.v == midnight, "\(text)")
        }
    }

    @Test func badElementsAreDroppedUnlessTheOldRulesAreAskedFor() {
        #expect(read(#"[1,"2","x",null]"#, as: [Int].self, [.badElements(.drop)]) == "[1,2]")
        #expect(read(#"[1,"x",null]"#, as: [Int?].self) == "[1,null,null]")
        #expect(read(#"{"a":1,"b":"x"}"#, as: [String: Int].self) == #"{"a":1}"#)
        #expect(read(#"{"1":1,"2":"x","k":3}"#, as: [Int: Int].self) == #"{"1":1}"#)
        #expect([Seat].deserialize(from: #"[{"row":2},5]"#)?.map(\.row) == [2])

        #expect(read(#"[1,"x"]"#, as: [Int].self, [.badElements(.failCollection)]) == nil)
        #expect(read(#"{"a":"x"}"#, as: [String: Int].self, [.badElements(.failCollection)]) == nil)
        #expect(read(#"{"2":"x"}"#, as: [Int: Int].self, [.badElements(.useDefault)]) == #"{"2":0}"#)
        #expect(
            [Seat].deserialize(from: #"[{"row":2},5]"#, options: [.badElements(.useDefault)])?.map(\.row) == [2, 1])
    }

    struct Plain: Codable {
        var count: Int
        var flag: Bool
        var text: String
        var list: [Int]
        var map: [String: Int]
        var bytes: Data
        var exact: Decimal
        var seat: Seat
        var gear: Gear
        var optional: Int?
    }

    @Test func typeDefaultsStandInWhereThereIsNoInitialValue() throws {
        #expect(
            read(#"{"gear":9,"count":null}"#, as: Plain.self)
                == #"{"count":0,"flag":false,"text":"","list":[],"map":{},"bytes":"","exact":0,"seat":{"row":1},"gear":1}"#
        )
        struct Stamp: Decodable { var date: Date }

        #expect(try SmartJSONDecoder().smartDecode(Stamp.self, from: "{}").date == Date(timeIntervalSince1970: 0))
    }

    @Test func typeWithoutADefaultFailsWhatHoldsIt() {
        struct Link: Codable { var url: URL }
        #expect(read("{}", as: Link.self) == nil)
        #expect(throws: DecodingError.self) { try SmartJSONDecoder().smartDecode(Link.self, from: "{}") }
    }

    @Test func optionalKeepsItsInitialValueOnNull() {
        struct Lucky: SmartCodable { var n: Int? = 7 }
        #expect(Lucky.deserialize(from: #"{"n":null}"#)?.n == 7)
    }

    @Test func unknownRawValueIsCorruptData() {
        do {
            Issue.record("Read \(try JSONDecoder().decode(Gear.self, from: Data("9".utf8)))")
        } catch DecodingError.dataCorrupted {
        } catch {
            Issue.record(error)
        }
    }

    struct Row: SmartDecodable {
        var cells: [String?] = []

        init() {}
        init(from decoder: Decoder) throws {
            var container = try decoder.unkeyedContainer()
            cells.append(try container.decodeIfPresent(String.self))
            cells.append(try container.decodeIfPresent(Seat.self).map { "\($0.row)" })
            while !container.isAtEnd { cells.append(try container.decodeIfPresent(String.self)) }
        }
    }

    @Test func unkeyedContainerTakesOneElementACall() {
        #expect(Row.deserialize(from: #"["a",5,{},null,2]"#)?.cells == ["a", nil, nil, nil, "2"])
    }

    @Test func singleValueContainerConvertsOrThrows() throws {
        struct Metres: Decodable {
            var value: Int
            init(from decoder: Decoder) throws { value = try decoder.singleValueContainer().decode(Int.self) }
        }
        #expect(try SmartJSONDecoder().smartDecode(Metres.self, from: #""12""#).value == 12)
        #expect(throws: DecodingError.self) { try SmartJSONDecoder().smartDecode(Metres.self, from: #""far""#) }
    }

    @Test func handWrittenFallbackWinsOverTheInitialValue() {
        struct Pager: SmartDecodable {
            var size = 20
            enum CodingKeys: CodingKey { case size }
            init() {}
            init(from decoder: Decoder) throws {
                size = try decoder.container(keyedBy: CodingKeys.self).decodeIfPresent(Int.self, forKey: .size) ?? 5
            }
        }
        #expect(Pager.deserialize(from: "{}")?.size == 5)
    }

    @Test func inheritedDecodeIsTolerantAndHonoursInheritedSettings() throws {
        struct Entry: Decodable {
            var takenAt: Date
            var user: String?
            enum CodingKeys: CodingKey { case takenAt }
            init(from decoder: Decoder) throws {
                takenAt = try decoder.container(keyedBy: CodingKeys.self).decode(Date.self, forKey: .takenAt)
                user = decoder.userInfo.values.first as? String
            }
        }
        let data = Data(#"{"taken_at":"2000"}"#.utf8)
        let decoder = SmartJSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        decoder.dateDecodingStrategy = .millisecondsSince1970
        decoder.userInfo[try #require(CodingUserInfoKey(rawValue: "user"))] = "ada"
        for entry in [try decoder.decode(Entry.self, from: data), try decoder.smartDecode(Entry.self, from: data)] {
            #expect(entry.takenAt.timeIntervalSince1970 == 2 && entry.user == "ada")
        }
        #expect(decoder.userInfo.count == 1)
        decoder.isStrict = true
        #expect(throws: DecodingError.self) { try decoder.decode(Entry.self, from: data) }
    }
}
