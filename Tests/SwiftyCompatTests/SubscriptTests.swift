import Foundation
import SmartCompat
import Testing

struct SubscriptTests {
    private enum Field: String, JSONSubscriptType {
        case list
        var jsonKey: JSONKey { .key(rawValue) }
    }

    let sample: JSON = ["list": [1, ["a": "x"]], "a.b": 2, "none": NSNull()]

    @Test func reading() {
        let path: [any JSONSubscriptType] = ["list", 1, "a"]
        for json in [sample["list"][1]["a"], sample["list", 1, "a"], sample[["list", 1, "a"]], sample[path]] {
            #expect(json == "x")
        }
        #expect(sample[Field.list][0] == 1 && sample[Field.list, 0] == 1)
        #expect(sample[[]] == sample && sample["a.b"] == 2 && sample["none"].exists())
    }

    @Test func theFirstErrorSurvives() {
        var rows: [(JSON, SwiftyJSONError)] = [(sample["x"], .notExist), (sample["x"][0]["y"], .notExist)]
        rows += [(sample["list"][-1], .indexOutOfBounds), (sample["list", Int.max, "a"], .indexOutOfBounds)]
        rows += [
            (sample["list"][Int.min], .indexOutOfBounds), (sample[0], .wrongType), (sample["list"]["0"], .wrongType),
        ]
        rows += [(sample["none"]["a"], .wrongType), (JSON(NSObject())[0], .unsupportedType)]
        for (json, error) in rows { #expect(json.error == error && json == JSON.null && !json.exists()) }
    }

    @Test func writing() throws {
        var json = sample
        json["new"] = true
        json["list"][0] = "first"
        json["list", 1, "a"].string = "y"
        json[[Field.list, 1, "b"]] = [2]
        json["list"][1]["b"][0].intValue += 1
        json["a.b"] = json["missing"]
        json["none"] = JSON(NSObject())
        #expect(try json == parsed(#"{"list":["first",{"a":"y","b":[3]}],"a.b":null,"none":null,"new":true}"#))
        #expect(json["a.b"].exists() && json["none"].exists() && sample["list", 0] == 1)
    }

    @Test func writesWithNoPlaceDoNothing() {
        var json = sample
        json["list"][2] = 1
        json["list", -1] = 1
        json["list"]["k"] = 1
        json[0] = 1
        json["none"]["k"] = 1
        json[[]] = 1
        json["x", "y"] = 1
        #expect(json == sample)
        json["x"]["y"] = 1
        #expect(json["x"].exists() && json["x"].type == .null)
    }

    @Test func anUnknownValueKeepsItsPlaceThroughEdits() {
        var json: JSON = ["a": 1]
        json["b"] = [NSObject(), 1]
        json["b", 1] = 2
        #expect(json["b", 0].type == .unknown && json.smartValue == ["a": 1, "b": [.null, 2]])
    }

    @Test func readsAndEditsCopyNothing() throws {
        func address(_ json: JSON) -> UInt {
            json.smartValue.array?.withUnsafeBufferPointer { UInt(bitPattern: $0.baseAddress) } ?? 0
        }
        var json = try parsed(#"[{"rows":[1,2,3]}]"#)
        let before = [address(json), address(json[0]["rows"])]
        json[0]["rows"][0] = 7
        #expect([address(json), address(json[0]["rows"])] == before)
        json[0, "rows", 1].intValue += 6
        #expect([address(json), address(json[0]["rows"])] == before)
        #expect(json[0]["rows"] == [7, 8, 3])
    }

    @Test func wideDictionaries() {
        var json: JSON = [:]
        for number in 0..<20_000 { json["k\(number)"] = JSON(number) }
        #expect(json.count == 20_000 && json["k19999"] == 19_999 && json.dictionaryValue["k77"] == 77)
    }

    @Test func iteration() {
        #expect(sample.map(\.0) == ["list", "a.b", "none"] && sample["list"].map(\.0) == ["0", "1"])
        #expect(sample.indices.map { sample[$0].1 } == sample.map(\.1))
        #expect(sample["list"].first?.1 == 1 && sample.dropFirst().map(\.0) == ["a.b", "none"])
        for json in [JSON.null, 1, "text", true, JSON(NSObject()), [], [:]] {
            #expect(json.count == 0 && json.isEmpty && Array(json).isEmpty && json.indices.isEmpty)
        }
    }

    @Test func badIndicesGiveNull() {
        let indices: [JSON.Index] = [.array(0), .dictionary(3), .dictionary(-1), .dictionary(.max), .null]
        for index in indices { #expect(sample[index] == ("", JSON.null)) }
        #expect(sample[sample.index(after: .dictionary(.max))] == ("", JSON.null))
        #expect(sample[JSON.Index.dictionary(2)..<JSON.Index.dictionary(99)].map(\.0) == ["none"])
        let (left, right) = (JSONIndex.array(0), JSONIndex.dictionary(1))
        #expect(![left == right, left < right, left > right, left <= right, left >= right].contains(true))
    }
}
