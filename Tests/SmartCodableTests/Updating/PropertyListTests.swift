import Foundation
import SmartCodable
import Testing

struct PropertyListTests {
    static let date = Date(timeIntervalSince1970: 1_700_000_000)
    static let bytes = Data([0, 255, 7])

    struct Settings: SmartCodableX, Equatable {
        var count = 0
        var flag = false
        var text = ""
        var saved = Date.distantPast
        var history: [Date] = []
        var token = Data()
        @SmartDate(encodeFormat: .timestampMilliseconds) var seen: Date?
    }

    private func plist(_ root: Any, _ format: PropertyListSerialization.PropertyListFormat = .binary) throws -> Data {
        try PropertyListSerialization.data(fromPropertyList: root, format: format, options: 0)
    }

    @Test(arguments: [false, true])
    func takesDatesAndDataWhateverTheStrategy(isXML: Bool) throws {
        let root: [String: Any] = [
            "count": "3", "flag": true, "text": 1, "saved": Self.date, "history": [Self.date], "token": Self.bytes,
            "seen": Self.date,
        ]
        let data = try plist(root, isXML ? .xml : .binary)
        var expected = Settings(count: 3, flag: true, text: "1", saved: Self.date, history: [Self.date])
        (expected.token, expected.seen) = (Self.bytes, Self.date)
        #expect(Settings.deserializePlist(from: data) == expected)
        #expect(Settings.deserializePlist(from: data, options: [.date(.iso8601)]) == expected)
    }

    @Test func arraysPathsAndBadInput() throws {
        let data = try plist(["all": [["count": 1], ["count": 2]]])
        #expect([Settings].deserializePlist(from: data, designatedPath: "all")?.map(\.count) == [1, 2])
        #expect([Settings].deserializePlist(from: data) == nil)
        #expect(Settings.deserializePlist(from: nil) == nil)
        #expect(Settings.deserializePlist(from: data.dropLast(9)) == nil)
    }

    @Test func anyKeepsDatesAndDataAtEveryDepth() throws {
        struct Loose: SmartDecodable { @SmartAny var info: [String: Any] = [:] }
        let info: [String: Any] = ["dates": [Self.date], "token": Self.bytes, "text": "AP8H"]
        let loose = try #require(Loose.deserializePlist(from: plist(["info": info])))
        #expect(loose.info["dates"] as? [Date] == [Self.date])
        #expect(loose.info["token"] as? Data == Self.bytes)
        #expect(loose.info["text"] as? String == "AP8H")
    }

    @Test func transformersGetDatesAndData() throws {
        struct Stamp: SmartDecodable {
            var date: Date?
            var token: Data?
            static func mappingForValue() -> [SmartValueTransformer]? {
                [
                    CodingKeys.date <--- SmartDateTransformer(strategy: .timestamp),
                    CodingKeys.token <--- SmartDataTransformer(),
                ]
            }
        }
        let stamp = try #require(
            Stamp.deserializePlist(from: plist(["date": Self.date, "token": Self.bytes] as [String: Any])))
        #expect(stamp.token == Self.bytes)
        #expect(stamp.date == Self.date)
    }

    @Test func aDateIsNoNumberOrString() throws {
        struct Row: SmartCodableX { var count = 1, text = "a" }
        let contents: [String: Any] = ["count": Date(timeIntervalSince1970: 0), "text": Date()]
        let list = try PropertyListSerialization.data(fromPropertyList: contents, format: .xml, options: 0)
        #expect(Row.deserializePlist(from: list)?.toJSONString() == Row().toJSONString())
    }
}
