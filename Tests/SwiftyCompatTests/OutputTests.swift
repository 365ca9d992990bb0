import Foundation
import SmartCompat
import Testing

struct OutputTests {
    let sample: JSON = ["u": "a/b", "n": [0.1 + 0.2, NSNull()]]

    @Test func rawData() throws {
        #expect(try sample.rawData() == Data(#"{"u":"a\/b","n":[0.30000000000000004,null]}"#.utf8))
        let sorted = try sample.rawData(options: [.sortedKeys, .withoutEscapingSlashes])
        #expect(sorted == Data(#"{"n":[0.30000000000000004,null],"u":"a/b"}"#.utf8))
        for json in [JSON.null, 1, "s", true, JSON(NSObject()), [Double.nan], ["k": [Double.infinity]], [Date()]] {
            #expect(throws: SwiftyJSONError.invalidJSON) { try json.rawData(options: .fragmentsAllowed) }
        }
    }

    @Test func rawString() throws {
        let json: JSON = ["a": [1, "é"]]
        let pretty = try JSONSerialization.data(withJSONObject: json.object, options: .prettyPrinted)
        let texts = [
            json.rawString(), json.rawString(.utf16), json.rawString([:]), json.description, json.debugDescription,
        ]
        for text in texts { #expect(text == String(decoding: pretty, as: UTF8.self)) }
        let compact = json.rawString([
            .jsonSerialization: JSONSerialization.WritingOptions(), .encoding: String.Encoding.utf16,
        ])
        #expect(compact == #"{"a":[1,"é"]}"#)
        let scalars: [JSON] = ["a\"b", true, 1.5, .null, JSON(NSObject()), [Double.nan]]
        #expect(scalars.map { $0.rawString() } == ["a\"b", "true", "1.5", "null", nil, nil])
        #expect(scalars.suffix(2).map(\.description) == ["unknown", "unknown"])
    }

    @Test func castingNilToNull() {
        let elements: [Any?] = [1, nil, "4", true]
        let options: [writingOptionsKeys: Any] = [.castNilToNSNull: true]
        #expect(JSON(elements).rawString(options) == #"[1,null,"4",true]"#)
        let json: JSON = ["a": 1, "b\"\n": Int?.none as Any, "c": ["d": "\u{1}"]]
        #expect(json.rawString(options) == #"{"a": 1,"b\"\n": null,"c": {"d": "\u0001"}}"#)
        #expect(JSON("bare").rawString(options) == "bare" && JSON([Double.nan]).rawString(options) == nil)
    }

    @Test func theDepthOption() {
        let json: JSON = [[1]]
        #expect(json.rawString([.castNilToNSNull: true, .maxObjextDepth: 3]) == "[[1]]")
        #expect(json.rawString([.castNilToNSNull: true, .maxObjextDepth: 2]) == nil)
        #expect(
            json.rawString([.maxObjextDepth: 1]) == json.description && JSON(1).rawString([.maxObjextDepth: 0]) == nil)
        let nine = (0..<9).reduce(JSON(1)) { inner, _ in [inner] }
        #expect(
            nine.rawString([.castNilToNSNull: true]) != nil && JSON([nine]).rawString([.castNilToNSNull: true]) == nil)
    }

    @Test func sortedKeysAreInFoundationsOrder() throws {
        let inner = ["item10": 1, "item2": 2, "Nonce": 3, "appId": 4, "app_v": 5, "appkey": 6, "A": 7, "a": 8]
        let object: [String: Any] = ["b": [inner], "C": 1]
        let expected = try JSONSerialization.data(withJSONObject: object, options: .sortedKeys)
        #expect(try JSON(object).rawData(options: .sortedKeys) == expected)
    }
}
