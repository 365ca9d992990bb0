import Foundation
import SmartCodable
import Testing

struct BadElementTests: DecodingSuite {
    struct Seat: SmartCodableX, Hashable { var row = 1 }
    struct Series: SmartCodableX, Equatable { var a = [-1], b: [Int?] = [-1] }
    struct Tables: SmartCodableX, Equatable { var set: Set = [-1], byName = ["k": -1], byNumber = [0: -1] }

    let series = #"{"a":[5,null,"6",{},7],"b":[5,null,"x"]}"#
    let tables = #"{"set":[1,"2",[],1],"byName":{"a":"1","b":null,"c":3},"byNumber":{"1":1,"2":"x"}}"#

    @Test func aBadElementCostsOnlyItselfOnRequest() throws {
        let drop: Set<SmartDecodingOption> = [.badElements(.drop)]
        #expect(try decode(Series.self, series) == Series(b: [5, nil, nil]))
        #expect(try decode(Series.self, series, drop) == Series(a: [5, 6, 7], b: [5, nil, nil]))
        let expected = [
            "a[1] null: dropped", "a[2] wrongType: converted", "a[3] wrongType: dropped", "b[2] wrongType: used nil",
        ]
        #expect(try events(Series.self, series, drop) == expected)
        #expect(try decode(Tables.self, tables) == Tables(set: [1, 2], byName: ["a": 1, "c": 3], byNumber: [1: 1]))
        #expect(try decode([Int: Int].self, #"{"one":1,"2":2}"#) == [2: 2])
        #expect(try decode([String: Int?].self, #"{"a":null,"b":"x"}"#) == ["a": nil, "b": nil])
        #expect(try decode([[Double]].self, #"[[1,"2",true],3,[[]],[4]]"#, drop) == [[1, 2], [], [4]])
    }

    @Test func theWholeCollectionFailsOnRequest() throws {
        let options: Set<SmartDecodingOption> = [.badElements(.failCollection)]
        #expect(try decode(Series.self, series, options) == Series())
        #expect(try decode(Tables.self, tables, options) == Tables())
        #expect(try decode(Series.self, #"{"a":["1"],"b":[null]}"#, options) == Series(a: [1], b: [nil]))
        #expect(try report(Series.self, #"{"a":["1","x"],"b":[]}"#, options).diagnostics.map(\.path) == [["a"]])
        #expect(failure([Int].self, #"[1,"x"]"#, by: decoder(options)) == "typeMismatch /1")
    }

    @Test func theTypesDefaultStandsInOnRequest() throws {
        let options: Set<SmartDecodingOption> = [.badElements(.useDefault)]
        #expect(try decode(Series.self, series, options) == Series(a: [5, 0, 6, 0, 7], b: [5, nil, nil]))
        #expect(try decode(Tables.self, tables, options).byName == ["a": 1, "b": 0, "c": 3])
        #expect(try decode([Seat].self, #"[3,{"row":2}]"#, options) == [Seat(), Seat(row: 2)])
        #expect(try events([Seat].self, "[null]", options) == ["[0] null: used the type's default"])
        #expect(failure([URL].self, "[[]]", by: decoder(options)) == "typeMismatch /0")
    }

    @Test func aScalarIsNeverWrappedNorAnArrayUnwrapped() throws {
        #expect(try decode(Series.self, #"{"a":5,"b":{"x":1}}"#) == Series())
        #expect(try decode(Seat.self, #"{"row":[4]}"#) == Seat())
    }

    struct Reply<Body: Codable & Equatable>: SmartCodableX, Equatable { var status = 0, body: Body? }

    @Test func aGenericEnvelopeTakesAnyPayload() throws {
        let json = #"{"status":"200","body":[{"row":"4"},{}]}"#
        #expect(try decode(Reply<[Seat]>.self, json) == Reply(status: 200, body: [Seat(row: 4), Seat()]))
        #expect(try decode(Reply<Seat>.self, json) == Reply(status: 200))
        #expect(try decode(Reply<String>.self, #"{"body":1.50}"#).body == "1.50")
        #expect(try decode(Reply<Reply<Int>>.self, #"{"body":{"body":"7"}}"#).body?.body == 7)
    }

    struct Keyed<Value: Decodable & Equatable>: Decodable, Equatable { var value: Value? }

    struct Unkeyed<Value: Decodable & Equatable>: Decodable, Equatable {
        var value: Value?
        init(from decoder: any Decoder) throws {
            var container = try decoder.unkeyedContainer()
            value = try container.decodeIfPresent(Value.self)
        }
    }

    struct Single<Value: Decodable & Equatable>: Decodable, Equatable {
        var value: Value
        init(from decoder: any Decoder) throws { value = try decoder.singleValueContainer().decode(Value.self) }
    }

    private func check<Value: Decodable & Equatable>(_ json: String, _ expected: Value?) throws {
        #expect(try decode(Keyed<Value>.self, #"{"value":\#(json)}"#).value == expected, "\(json)")
        #expect(try decode(Unkeyed<Value>.self, "[\(json)]").value == expected, "\(json)")
        #expect((try? decode(Single<Value>.self, json))?.value == expected, "\(json)")
        #expect((try? decode([Value].self, "[\(json)]"))?.first == expected, "\(json)")
        #expect((try? decode([String: Value].self, #"{"k":\#(json)}"#))?["k"] == expected, "\(json)")
        #expect((try? decode(Value.self, json)) == expected, "\(json)")
    }

    @Test func everyContainerConvertsAlike() throws {
        try check(#"" 12 ""#, 12)
        try check(#""12px""#, Int?.none)
        try check("300", Int8?.none)
        try check(#""255""#, UInt8.max)
        try check(#""yes""#, true)
        try check("2", Bool?.none)
        try check("6.10", "6.10")
        try check("null", String?.none)
        try check(#""0.5""#, Float(0.5))
        try check(#""0.5""#, CGFloat(0.5))
        try check(#""4.35""#, Decimal(string: "4.35"))
        try check(#""""#, URL?.none)
        try check(#""AQI=""#, Data([1, 2]))
        try check(#"{"row":"2"}"#, Seat(row: 2))
    }
}
