import Foundation
import SmartCodable
import Testing

struct BuiltInWrapperTests {
    struct Bag: SmartCodableX {
        @SmartAny var one: Any? = "initial"
        @SmartAny var list: [Any] = []
        @SmartAny var extra: [String: Any] = [:]
    }

    @Test func zeroAndOneAreNotBooleans() throws {
        struct Flags: SmartCodableX {
            var code = ""
            var on = false
            var off = true
            @SmartAny var extra: [String: Any] = [:]
        }
        let flags = try #require(Flags.deserialize(from: #"{"code":1,"on":1,"off":"0","extra":{"n":1,"b":true}}"#))
        #expect(flags.toJSONString() == #"{"code":"1","on":true,"off":false,"extra":{"b":true,"n":1}}"#)
    }

    @Test func anyHoldsFoundationsTree() throws {
        let json = #"{"one":9007199254740993,"list":[1.5,"a",null,[true]],"extra":{"big":98765432109876543210123}}"#
        let bag = try #require(Bag.deserialize(from: json))
        #expect(bag.one is NSNumber)
        #expect(bag.one as? Int == 9_007_199_254_740_993)
        #expect(bag.list[0] as? Double == 1.5)
        #expect(bag.list[2] is NSNull)
        #expect(bag.list[3] as? [Bool] == [true])
        #expect(bag.extra["big"] as? String == "98765432109876543210123")
        #expect(bag.toJSONString()?.hasPrefix(#"{"one":9007199254740993,"list":[1.5,"a",null,[true]],"#) == true)
    }

    @Test func anyKeepsItsInitialValue() throws {
        let bag = try #require(Bag.deserialize(from: #"{"one":null,"list":{},"extra":[]}"#))
        #expect(bag.toJSONString() == #"{"one":"initial","list":[],"extra":{}}"#)
        #expect(Bag.deserialize(from: #"{"one":null}"#, options: [.ignoreNull(false)])?.one is NSNull)
    }

    @Test func anyWritesModelsAndNullForTheUnknown() {
        struct Tag: SmartCodableX { @SmartKey("n") var name = "t" }
        let bag = Bag(one: nil, list: [Tag(), Thumbnail(), Int?.none as Any], extra: ["tags": [Tag()]])
        #expect(
            bag.toJSONString(useMappedKeys: true)
                == #"{"one":null,"list":[{"n":"t"},null,null],"extra":{"tags":[{"n":"t"}]}}"#)
    }

    final class Thumbnail {}

    struct Cache: SmartCodableX {
        @SmartIgnored var secret = "kept"
        @SmartIgnored var image = Thumbnail()
        @SmartIgnored(isEncodable: true) var version = 3
        @SmartIgnored(isEncodable: true) var opaque = Thumbnail()
        @SmartIgnored(isEncodable: true) var unset: Int?
        @SmartIgnored var length = -1
        static func mappingForValue() -> [SmartValueTransformer]? {
            [CodingKeys.length <--- FastTransformer<Int, String> { $0?.count }]
        }
    }

    @Test func ignoredKeepsItsValueAndItsArgument() throws {
        let json = #"[{"secret":"x","image":1,"version":9,"length":"four"},{"length":[]}]"#
        let caches = try #require([Cache].deserialize(from: json))
        #expect(caches.map(\.secret) == ["kept", "kept"])
        #expect(caches.map(\.length) == [4, -1])
        #expect(caches[0].image !== caches[1].image)
        #expect(caches[0].toJSONString(options: [.explicitNulls]) == #"{"version":3,"opaque":null,"unset":null}"#)
    }

    struct Event: SmartCodableX, Equatable {
        @SmartDate var free: Date?
        @SmartDate(encodeFormat: .timestampMilliseconds) var fixed: Date?
    }

    @Test(arguments: [
        "1700000000.25", "1700000000250", #""2023-11-14T22:13:20Z""#, #""2023-11-14T22:13:20.250Z""#,
        #""2023-11-14 22:13:20""#, #""2023-11-14""#, #""2023\/11\/14""#, #""11\/14\/2023""#, #""2023-11-14 22:13""#,
    ])
    func dateIsWrittenAsItWasRead(value: String) {
        let json = #"{"free":\#(value),"fixed":null}"#
        #expect(Event.deserialize(from: json, options: [.date(.deferredToDate)])?.toJSONString() == json)
    }

    @Test func declaredDateFormatWins() throws {
        let event = try #require(Event.deserialize(from: #"{"fixed":"2023-11-14T22:13:20.250Z"}"#))
        #expect(event.toJSONString() == #"{"free":null,"fixed":1700000000250}"#)
        #expect(Event.deserialize(from: #"{"fixed":5000}"#)?.fixed == Date(timeIntervalSince1970: 5))
        var fresh = try #require(Event.deserialize(from: #"{"free":"soon"}"#))
        (fresh.free, fresh.fixed) = (Date(timeIntervalSince1970: 2), Date(timeIntervalSince1970: 2))
        #expect(fresh.toJSONString(options: [.date(.iso8601)]) == #"{"free":2,"fixed":2000}"#)
    }

    enum Tide: String, SmartCaseDefaultable { case ebb, flood }
    struct Point: Codable, Equatable { var x: Int }

    struct Lists: SmartCodableX {
        @SmartCompact.Array var numbers: [Int] = [9]
        @SmartCompact.Array var tides: [Tide] = []
        @SmartCompact.Array var points: [Point] = []
        @SmartCompact.Array var anything: [Any] = []
        @SmartCompact.Dictionary var names: [Int: String] = [:]
        @SmartCompact.Dictionary var loose: [String: Any] = [:]
    }

    static let dirtyLists = """
        {"numbers":[1,"4",null,"x",{}],"tides":["ebb","slack"],"points":[{"x":1},3],"anything":[1,"a"],
        "names":{"1":18,"two":"b","3":[]},"loose":{"a":{"b":[1]}}}
        """
    static let cleanLists =
        #"{"numbers":[1,4],"tides":["ebb"],"points":[{"x":1}],"anything":[1,"a"],"names":{"1":"18"},"loose":{"a":{"b":[1]}}}"#

    @Test func compactDropsWhateverTheCallSays() throws {
        let lists = Lists.deserialize(from: Self.dirtyLists, options: [.badElements(.failCollection)])
        #expect(lists?.toJSONString() == Self.cleanLists)
        #expect(Lists.deserialize(from: #"{"numbers":5}"#)?.numbers == [9])
        #expect(
            try JSONDecoder().decode(Lists.self, from: Data(Self.dirtyLists.utf8)).toJSONString() == Self.cleanLists)
    }

    struct Theme: SmartCodableX {
        @SmartHexColor var plain: ColorObject?
        @SmartHexColor(encodeHexFormat: .rrggbbaa(.hash)) var full: ColorObject?
    }

    @Test(arguments: [
        ("#f80", #""FF8800""#, ##""#FF8800FF""##), ("0xF808", #""FF880088""#, ##""#FF880088""##),
        (" 12abEF ", #""12ABEF""#, ##""#12ABEFFF""##), ("0X12ABEF80", #""12ABEF80""#, ##""#12ABEF80""##),
        ("#12345", "null", "null"), ("#GGG", "null", "null"), ("", "null", "null"), ("+ff", "null", "null"),
    ])
    func colours(text: String, plain: String, full: String) {
        let theme = Theme.deserialize(from: ["plain": text, "full": text])
        #expect(theme?.toJSONString() == #"{"plain":\#(plain),"full":\#(full)}"#)
    }

    @Test func colourFormats() throws {
        let colour = try #require(SmartHexColor.toColor(from: "#FF8800", format: .rrggbb(.hash)))
        #expect(SmartHexColor.toColor(from: "#F80", format: .rrggbb(.hash)) == nil)
        let formats: [SmartHexColor.HexFormat] = [.rgb(.none), .rgba(.zeroX), .rrggbb(.hash), .rrggbbaa(.none)]
        let written = formats.map { SmartHexColorTransformer(colorFormat: $0).transformToJSON(colour) }
        #expect(written == ["F80", "0xF80F", "#FF8800", "FF8800FF"])
        let short = SmartHexColorTransformer(colorFormat: .rrggbb(.none)).transformFromJSON("f80")
        #expect(Set([SmartHexColor(wrappedValue: colour), SmartHexColor(wrappedValue: short)]).count == 1)
    }

    @Test func publishedCodesItsValue() {
        final class Counter: SmartCodableX {
            @SmartPublished var count = 3
            @SmartPublished var name = "none"
        }
        #expect(
            Counter.deserialize(from: #"{"count":"5","name":null}"#)?.toJSONString() == #"{"count":5,"name":"none"}"#)
    }

    @Test func wrappersAreValuesThatCrossThreads() async {
        struct Every: SmartCodableX, Hashable, Sendable {
            @SmartAny var any = 1
            @SmartIgnored(isEncodable: true) var ignored = 1
            @SmartFlat var flat = ["a": 1]
            @SmartDate var date: Date?
            @SmartHexColor var colour: ColorObject?
            @SmartKey("k") var key = 1
        }
        struct Others: SmartCodableX, Sendable {
            @SmartCompact.Array var list = [1]
            @SmartCompact.Dictionary var map = [1: 1]
            @SmartPublished var value = 1
        }
        let (every, others) = await Task.detached { (Every(), Others()) }.value
        #expect(Set([every, Every(), Every(any: 2)]).count == 2)
        #expect(others.toJSONString() == #"{"list":[1],"map":{"1":1},"value":1}"#)
        #expect(SmartIgnored(wrappedValue: 1, isEncodable: true) == SmartIgnored(wrappedValue: 1))
        #expect(SmartDate(wrappedValue: nil, encodeFormat: .iso8601) == SmartDate(wrappedValue: nil))
    }

    @Test func aBadElementAmongAnyValuesCostsOnlyItself() {
        struct Table: SmartCodableX {
            @SmartAny var rows: [[String: Any]] = []
            @SmartAny var groups: [String: [Any]]? = nil
        }
        let table = Table.deserialize(from: #"{"rows":[{"a":1},null,{"a":1e999}],"groups":{"x":1,"y":[2]}}"#)
        #expect(table?.toJSONString() == #"{"rows":[{"a":1},{"a":"1e999"}],"groups":{"y":[2]}}"#)
    }
}
