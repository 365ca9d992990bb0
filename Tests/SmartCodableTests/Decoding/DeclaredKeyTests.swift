import Foundation
import SmartCodable
import Testing

struct DeclaredKeyTests: DecodingSuite {
    struct Shelf: SmartCodableX, Equatable { @SmartKey("heading", "meta.caption") var title = "none" }

    struct MappedShelf: SmartCodableX, Equatable {
        var title = "none"
        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.title <--- ["heading", "meta.caption"]] }
    }

    @Test(arguments: [
        (#"{"heading":null,"meta":{"caption":"Maps"}}"#, "Maps"), (#"{"meta":"oops"}"#, "none"),
        (#"{"title":"Atlases"}"#, "Atlases"), (#"{"title":"Atlases","x":1}"#, "none"),
        (#"{"meta":{"caption":"b"},"heading":1}"#, "1"),
        (#"{"heading":[],"meta":{"caption":"b"}}"#, "b"), (#"{"meta":{"caption":"b"},"meta.caption":"a"}"#, "a"),
    ])
    func aKeyOnThePropertyMeansTheSameAsAMapping(json: String, title: String) throws {
        #expect(try decode(Shelf.self, json).title == title)
        #expect(try decode(MappedShelf.self, json).title == title)
        #expect(
            try events(Shelf.self, json, [.reportsUnreadKeys]) == events(MappedShelf.self, json, [.reportsUnreadKeys]))
    }

    @Test func aKeyOnThePropertyIsWrittenOnRequest() throws {
        let shelf = try decode(Shelf.self, #"{"meta":{"caption":"Maps"}}"#)
        #expect(shelf.toJSONString() == #"{"title":"Maps"}"#)
        #expect([shelf].toJSONString(useMappedKeys: true) == #"[{"heading":"Maps"}]"#)
    }

    @Test func keysOnWrappedAndInheritedProperties() throws {
        class Base: SmartCodableX {
            @SmartKey("ts") @SmartDate var time: Date? = nil
            @SmartKey("n") var count: Int? = 7
            required init() {}
        }
        final class Derived: Base {}
        let model = try #require(Derived.deserialize(from: #"{"ts":"5","count":1}"#))
        #expect(model.time == Date(timeIntervalSince1970: 5) && model.count == 7)
    }

    struct Card: SmartCodableX, Equatable { var windSpeed = 0, iconURL = "", extras: [String: Int] = [:] }

    @Test(arguments: [
        #"{"WindSpeed":14,"icon_url":"w.png"}"#, #"{"wind speed":14,"ICON-URL":"w.png"}"#,
        #"{"wind_speed":1,"windSpeed":14,"iconURL":"w.png","iconurl":"x"}"#,
        #"{"_wind_speed_":"14","WINDSPEED":1,"icon\u005furl":"w.png"}"#,
    ])
    func flexibleKeysIgnoreStyleAndAnExactKeyWins(json: String) throws {
        let expected = Card(windSpeed: 14, iconURL: "w.png")
        #expect(try decode(Card.self, json, [.key(.flexible)]) == expected)
        let wide = "{" + (0..<100).map { #""k\#($0)":0,"# }.joined() + json.dropFirst()
        let decoder = SmartJSONDecoder()
        decoder.smartKeyDecodingStrategy = .flexible
        #expect(try decoder.smartDecode(Card.self, from: wide) == expected)
    }

    @Test func flexibleKeysReachMappingsButNotDictionaries() throws {
        #expect(try decode(Shelf.self, #"{"META":{"Caption":"a"}}"#, [.key(.flexible)]).title == "a")
        #expect(try decode(Card.self, #"{"EXTRAS":{"A_b":1}}"#, [.key(.flexible)]).extras == ["A_b": 1])
    }

    @Test func aModelsOwnStrategyHoldsForItsOwnKeysOnly() throws {
        struct Station: SmartCodableX, Equatable {
            var lastCard = Card(), stationName = ""
            static func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy? { .fromSnakeCase }
        }
        let json = #"{"last_card":{"wind_speed":1,"WindSpeed":2,"iconURL":"i"},"station_name":"s"}"#
        #expect(try decode(Station.self, json) == Station(lastCard: Card(iconURL: "i"), stationName: "s"))
        let styled = try decode(Station.self, json, [.key(.firstLetterLower)])
        #expect(styled.lastCard.windSpeed == 2 && styled.stationName == "s")
        let written = #"{"last_card":{"windSpeed":0,"iconURL":"","extras":{}},"station_name":""}"#
        #expect(Station().toJSONString(useMappedKeys: true) == written)
    }

    @Test func aSubclassMayChooseAnotherStrategy() {
        class Base: SmartCodableX {
            var userName = ""
            required init() {}
            class func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy? { .useDefaultKeys }
        }
        final class Loose: Base {
            override class func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy? { .flexible }
        }
        let json = #"{"user_name":"a"}"#
        #expect(Base.deserialize(from: json, options: [.key(.fromSnakeCase)])?.userName == "")
        #expect(Loose.deserialize(from: json)?.userName == "a")
    }

    @Test func nilIsWrittenAsNullOnRequest() throws {
        struct Plain: Codable, Equatable { var rank: Int? }
        struct Slot: SmartCodableX, Equatable {
            var owner: String?, plain: Plain?
            @SmartKey("meta.n") var count: Int? = nil
            @SmartIgnored var cache: Int?
        }
        struct Rota: SmartCodableX, Equatable { var slots: [String: [Slot]] = [:] }
        let json = #"{"slots":{"k":[{"owner":null,"plain":{"rank":null},"meta":{"n":null}}]}}"#
        let rota = try decode(Rota.self, json)
        #expect(rota.toJSONString() == #"{"slots":{"k":[{"plain":{}}]}}"#)
        #expect(rota.toJSONString(useMappedKeys: true, options: [.explicitNulls]) == json)
        #expect(Slot().toDictionary(options: [.explicitNulls])?["owner"] is NSNull)
    }
}
