import Foundation
import SmartCodable
import Testing

struct CombinedWrapperTests {
    struct Part: SmartCodableX { var size = 1 }

    struct Stacked: SmartCodableX {
        @SmartKey("t.at") @SmartDate(encodeFormat: .timestampMilliseconds) var time: Date? = nil
        @SmartKey("xs") @SmartCompact.Array var list: [Int] = [9]
        @SmartKey("raw") @SmartAny var extra: [String: Any] = ["a": 0]
        @SmartPublished @SmartKey("c") var count = 5
        @SmartPublished @SmartFlat var part = Part()
        @SmartPublished @SmartIgnored var local = "kept"
    }

    @Test func wrappersStack() throws {
        let json = #"{"t":{"at":5000},"xs":[1,"x"],"raw":{"b":1},"c":"2","size":"3","local":"sent"}"#
        let model = try #require(Stacked.deserialize(from: json))
        #expect(model.local == "kept")
        #expect(model.toJSONString(useMappedKeys: true) == #"{"t":{"at":5000},"xs":[1],"raw":{"b":1},"c":2,"size":3}"#)
        #expect(Stacked.deserialize(from: "{}")?.toJSONString() == #"{"list":[9],"extra":{"a":0},"count":5,"size":1}"#)
    }

    struct Mapped: SmartCodableX {
        @SmartAny var any: Any = 0
        @SmartDate var date: Date?
        @SmartHexColor var colour: ColorObject?
        @SmartCompact.Array var list: [Int] = []
        @SmartCompact.Dictionary var map: [Int: Int] = [:]
        @SmartPublished var text = ""

        static func mappingForKey() -> [SmartKeyTransformer]? {
            [
                CodingKeys.any <--- "a", CodingKeys.date <--- "w.d", CodingKeys.colour <--- "w.c",
                CodingKeys.list <--- "l", CodingKeys.map <--- "m", CodingKeys.text <--- "t",
            ]
        }

        static func mappingForValue() -> [SmartValueTransformer]? {
            [
                CodingKeys.date <--- SmartDateTransformer(strategy: .timestampMilliseconds),
                CodingKeys.colour <--- SmartHexColorTransformer(colorFormat: .rgb(.hash)),
                CodingKeys.list
                    <--- FastTransformer<[Int], Int>(fromJSON: { $0.map { [$0] } }, toJSON: { $0?.first }),
                CodingKeys.map
                    <--- FastTransformer<[Int: Int], Int>(fromJSON: { $0.map { [1: $0] } }, toJSON: { $0?[1] }),
                CodingKeys.text <--- FastTransformer<String, String> { $0?.uppercased() },
            ]
        }
    }

    @Test func wrappersTakeMappingsAndTransformers() throws {
        let model = try #require(
            Mapped.deserialize(from: #"{"a":[1],"w":{"d":2000,"c":"ff8800"},"l":3,"m":4,"t":"x"}"#))
        #expect(model.date == Date(timeIntervalSince1970: 2))
        #expect(model.list == [3])
        #expect(
            model.toJSONString(useMappedKeys: true) == ##"{"a":[1],"w":{"d":2000,"c":"#F80"},"l":3,"m":4,"t":"X"}"##)
    }

    struct Pass: Codable {
        @SmartCompact.Array var zones: [Int]
        @SmartDate(encodeFormat: .iso8601) var ends: Date?
        @SmartAny var note: Any?
        @SmartHexColor var colour: ColorObject?
        @SmartIgnored var uses: Int
    }

    @Test(arguments: ["{}", #"{"zones":null,"ends":"","note":null,"colour":"","uses":4}"#], [false, true])
    func wrappersAcceptMissingKeysUnderAnyDecoder(json: String, isFoundation: Bool) throws {
        let pass = try (isFoundation ? JSONDecoder() : SmartJSONDecoder()).decode(Pass.self, from: Data(json.utf8))
        #expect(pass.zones.isEmpty && pass.uses == 0)
        #expect(pass.ends == nil && pass.colour == nil)
        #expect(pass.note == nil)
    }

    @Test func wrappersRoundTripThroughFoundation() throws {
        let json = #"{"colour":"FF8800","ends":"2023-11-14T22:13:20Z","note":{"b":true,"n":1},"zones":[1]}"#
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        let pass = try JSONDecoder().decode(Pass.self, from: Data(json.utf8))
        #expect(String(decoding: try encoder.encode(pass), as: UTF8.self) == json)
    }

    @Test func flatStaysUnderItsKeyInFoundation() throws {
        struct Box: SmartCodableX { @SmartFlat var part = Part() }
        let data = try JSONEncoder().encode(Box(part: Part(size: 4)))
        #expect(String(decoding: data, as: UTF8.self) == #"{"part":{"size":4}}"#)
        #expect(try JSONDecoder().decode(Box.self, from: data).part.size == 4)
    }

    @Test func compactCollectionsKeepAnotherCodersStrategies() throws {
        struct Log: Codable {
            @SmartCompact.Array var list: [Date] = []
            @SmartCompact.Dictionary var table: [Int: Date] = [:]
        }
        let (decoder, encoder) = (JSONDecoder(), JSONEncoder())
        (decoder.dateDecodingStrategy, encoder.dateEncodingStrategy) = (.secondsSince1970, .secondsSince1970)
        encoder.outputFormatting = .sortedKeys
        let log = try decoder.decode(Log.self, from: Data(#"{"list":[60,"x"],"table":{"1":60,"2":[],"y":60}}"#.utf8))
        #expect(log.list == [Date(timeIntervalSince1970: 60)] && log.table == [1: Date(timeIntervalSince1970: 60)])
        #expect(try encoder.encode(log) == Data(#"{"list":[60],"table":{"1":60}}"#.utf8))
    }

    @Test func handWrittenCodeGetsInitialValuesFormatsAndKeysOfWrappers() throws {
        struct Visit: SmartCodableX {
            @SmartKey("heading") var title = "none"
            @SmartCompact.Array var list = [9]
            @SmartDate(encodeFormat: .formatted(Visit.dotted)) var day: Date? = nil

            static var dotted: DateFormatter {
                let formatter = DateFormatter()
                (formatter.locale, formatter.timeZone) = (
                    Locale(identifier: "en_US_POSIX"), TimeZone(secondsFromGMT: 0)
                )
                formatter.dateFormat = "dd.MM.yyyy"
                return formatter
            }

            init() {}
            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: CodingKeys.self)
                title = try container.decode(String.self, forKey: .title)
                list = try container.decode([Int].self, forKey: .list)
                day = try container.decodeIfPresent(Date.self, forKey: .day)
            }
        }
        let visit = try #require(Visit.deserialize(from: #"{"day":"02.01.1970"}"#))
        #expect(visit.list == [9] && visit.day == Date(timeIntervalSince1970: 86400))
        let strict = SmartJSONDecoder()
        strict.isStrict = true
        #expect(try strict.decode(Visit.self, from: Data(#"{"heading":"h","list":[1]}"#.utf8)).title == "h")
    }
}
