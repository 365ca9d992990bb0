import Foundation
import SmartCompat
import Testing

struct CodableTests {
    private struct Status: Codable { var active: JSON? }

    private struct Model: SmartCodableX {
        var active: JSON?
        var extra = JSON.null
    }

    @Test(arguments: [
        "null", "true", "1", "0", "-1.5", #""false""#, #""12""#, "[]", "{}", #"[1,true,"1",null,{"a":[0]}]"#,
    ])
    func kindsSurviveEveryCoder(text: String) throws {
        let (data, json) = (Data("[\(text)]".utf8), try parsed("[\(text)]"))
        #expect(try JSONDecoder().decode([JSON].self, from: data) == json.arrayValue)
        #expect(try SmartJSONDecoder().decode([JSON].self, from: data) == json.arrayValue)
        #expect(try JSONDecoder().decode(JSON.self, from: data) == json)
        #expect(try JSONEncoder().encode(json) == data && SmartJSONEncoder().encode(json) == data)
    }

    @Test(arguments: [("true", Type.bool), ("1", .number), (#""1""#, .string)])
    func aPropertyKeepsWhatWasSent(value: String, type: Type) throws {
        let data = Data(#"{"active":\#(value),"extra":\#(value)}"#.utf8)
        let model = try SmartJSONDecoder().decode(Model.self, from: data)
        var found = [try JSONDecoder().decode(Status.self, from: data).active, model.active, model.extra]
        found += [try SmartJSONDecoder().decode(Status.self, from: data).active]
        found += [JSON(data).decodeObjcet(Status.self)?.active]
        #expect(found.allSatisfy { $0?.type == type && $0?.boolValue == true })
    }

    @Test func decodedNumbersAreNSNumbers() throws {
        let json = try JSONDecoder().decode(JSON.self, from: Data("[1,2.5,-3,18446744073709551615]".utf8))
        #expect(json.arrayObject as? [NSNumber] == [1, 2.5, -3, NSNumber(value: UInt64.max)])
    }

    @Test func encodingKeepsEveryDigit() throws {
        let text = "[18446744073709551615,-9223372036854775808,1234567890.123456789012,0.30000000000000004]"
        #expect(try String(decoding: JSONEncoder().encode(parsed(text)), as: UTF8.self) == text)
        #expect(try String(decoding: SmartJSONEncoder().encode(parsed(text)), as: UTF8.self) == text)
        let json: JSON = [3.0, NSObject(), Int?.none as Any]
        #expect(try JSONEncoder().encode(json) == Data("[3,null,null]".utf8))
        #expect(try JSONEncoder().encode(json[1]) == Data("null".utf8))
    }

    @Test func propertyLists() throws {
        let json: JSON = ["a": [1, 0, true, 2.5, "1"]]
        #expect(try PropertyListDecoder().decode(JSON.self, from: PropertyListEncoder().encode(json)) == json)
    }

    @Test func decodingFromTheTree() throws {
        struct Point: Decodable, Equatable { let x: Int }
        let json = try parsed(#"{"points":[{"x":1},{"x":"2"}],"id":9007199254740993}"#)
        #expect(json["points"].decodeObject([Point].self) == [Point(x: 1), Point(x: 2)])
        #expect(json["id"].decodeObjcet(Int64.self) == 9_007_199_254_740_993 && JSON(5).decodeObjcet(Int.self) == 5)
        #expect(json.decodeObjcet(JSON.self) == json && json["no"].decodeObjcet(JSON.self)?.error == .notExist)
        for bad in [json["no"], JSON.null, JSON(NSObject()), "text"] {
            #expect(bad.decodeObjcet(Point.self) == nil && bad.decodeObjcet(Int.self) == nil, "\(bad)")
        }
    }

    @Test func deepValuesNeverOverflowTheStack() async throws {
        let text = String(repeating: "[", count: 512) + String(repeating: "]", count: 512)
        let json = try parsed(text)
        let outcomes = await onSmallStack {
            let written = [try? SmartJSONEncoder().encode(json), try? JSONEncoder().encode(json)]
            let read = [
                try? SmartJSONDecoder().decode(JSON.self, from: Data(text.utf8)),
                json.decodeObject([JSON].self).map { JSON($0) },
            ]
            return written.map { $0 == nil || $0 == Data(text.utf8) } + read.map { $0 == nil || $0 == json }
        }
        #expect(outcomes == [true, true, true, true])
    }

    @Test func aValueTooDeepForTheStackSaysSo() async throws {
        let text = String(repeating: "[", count: 400) + String(repeating: "]", count: 400)
        let json = try #require(await onSmallStack { try? JSONDecoder().decode(JSON.self, from: Data(text.utf8)) })
        #expect(json.rawString(options: []) == text || json.error == .elementTooDeep)
    }

    @Test(arguments: [JSONDecoder(), SmartJSONDecoder()])
    func aKeyStrategyLeavesTheKeysInsideAlone(decoder: JSONDecoder) throws {
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let status = try decoder.decode(Status.self, from: Data(#"{"active":{"user_id":[{"a_b":1}]}}"#.utf8))
        #expect(status.active == ["user_id": [["a_b": 1]]])
    }

    @Test func anUnreadableScalarCostsOnlyItself() throws {
        let json = try JSONDecoder().decode(JSON.self, from: Data(#"{"a":1,"b":[1e999,2]}"#.utf8))
        #expect(json == JSON(parseJSON: #"{"a":1,"b":[null,2]}"#))
        let contents: [String: Any] = ["name": "x", "blob": Data([1])]
        let list = try PropertyListSerialization.data(fromPropertyList: contents, format: .xml, options: 0)
        #expect(
            try PropertyListDecoder().decode(JSON.self, from: list) == JSON(parseJSON: #"{"name":"x","blob":null}"#))
    }

    @Test(arguments: ["[1234567890123456.7]", "[9007199254740.993]", "[3.141592653589793238]", "[0.1]"])
    func aLongNumberKeepsItsDigitsInJSONAndItsKindElsewhere(text: String) throws {
        let json = JSON(parseJSON: text)
        #expect(try JSONEncoder().encode(json) == Data(text.utf8))
        let copy = try PropertyListDecoder().decode(JSON.self, from: PropertyListEncoder().encode(json))
        #expect(copy[0].double == json[0].double)
    }
}
