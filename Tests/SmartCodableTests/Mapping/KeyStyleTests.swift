import Foundation
import SmartCodable
import Testing

struct KeyStyleTests {
    struct Name: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }
        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    /// An object of one key, whatever it is.
    struct OneKey: Codable, Equatable {
        var key: String

        init(_ key: String) { self.key = key }
        init(from decoder: any Decoder) throws {
            key = try decoder.container(keyedBy: Name.self).allKeys.map(\.stringValue).joined()
        }
        func encode(to encoder: any Encoder) throws {
            var values = encoder.container(keyedBy: Name.self)
            try values.encode(1, forKey: Name(stringValue: key))
        }
    }

    @Test func snakeCaseIsFoundations() throws {
        let (ourReader, theirReader) = (SmartJSONDecoder(), JSONDecoder())
        let (ourWriter, theirWriter) = (SmartJSONEncoder(), JSONEncoder())
        ourReader.smartKeyDecodingStrategy = .fromSnakeCase
        ourWriter.smartKeyEncodingStrategy = .toSnakeCase
        theirReader.keyDecodingStrategy = .convertFromSnakeCase
        theirWriter.keyEncodingStrategy = .convertToSnakeCase
        var keys = ["", "home_page_url", "homePageURL", "__a_b__", "myURLProperty", "größeÄnderung", "a_ünter_b"]
        var level = [""]
        for _ in 0..<4 {
            level = level.flatMap { key in ["a", "B", "_", "2", "cd"].map { key + $0 } }
            keys += level
        }
        for key in keys {
            let data = try JSONEncoder().encode(OneKey(key))
            #expect(try ourReader.decode(OneKey.self, from: data) == theirReader.decode(OneKey.self, from: data))
            #expect(try ourWriter.encode(OneKey(key)) == theirWriter.encode(OneKey(key)), "\(key)")
        }
    }

    struct Page: SmartCodableX {
        var homePageUrl = ""
        var pageTitle = ""
        var viewCounts: [String: Int] = [:]
        @SmartAny var extraData: [String: Any] = [:]
        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.pageTitle <--- "headLine"] }
    }

    @Test func strategyComesBeforeMappingsAndSparesData() throws {
        let json = #"{"home_page_url":"u","head_line":"t","view_counts":{"a_bC":1},"extra_data":{"c_dE":2}}"#
        let page = try #require(Page.deserialize(from: json, options: [.key(.fromSnakeCase)]))
        #expect(
            page.toJSONString()
                == #"{"homePageUrl":"u","pageTitle":"t","viewCounts":{"a_bC":1},"extraData":{"c_dE":2}}"#)
        #expect(page.toJSONString(useMappedKeys: true, options: [.key(.toSnakeCase)]) == json)
    }

    @Test func clashesGoToTheFirstKey() {
        let options: Set<SmartDecodingOption> = [.key(.fromSnakeCase)]
        #expect(
            Page.deserialize(from: #"{"home_page_url":"a","homePageUrl":"b"}"#, options: options)?.homePageUrl == "a")
        #expect(
            Page.deserialize(from: #"{"homePageUrl":"b","home_page_url":"a"}"#, options: options)?.homePageUrl == "b")
    }

    @Test func firstLetter() throws {
        struct Mixed: SmartCodableX, Equatable {
            var small = 0
            var large = 0
            enum CodingKeys: String, CodingKey {
                case small
                case large = "Large"
            }
        }
        let json = #"{"Small":1,"large":2}"#
        #expect(Mixed.deserialize(from: json, options: [.key(.useDefaultKeys)]) == Mixed())
        #expect(Mixed.deserialize(from: json, options: [.key(.firstLetterLower)]) == Mixed(small: 1))
        #expect(Mixed.deserialize(from: json, options: [.key(.firstLetterUpper)]) == Mixed(large: 2))
        #expect(Mixed().toJSONString(options: [.key(.firstLetterLower)]) == #"{"small":0,"large":0}"#)
        #expect(Mixed().toJSONString(options: [.key(.firstLetterUpper)]) == #"{"Small":0,"Large":0}"#)
    }

    @Test func flexiblePrefersAnExactKey() {
        struct Card: SmartCodableX, Equatable {
            var windSpeed = 0
            var iconURL = ""
        }
        let json = #"{"WindSpeed":14,"icon_url":"w.png","iconURL":"exact.png"}"#
        #expect(Card.deserialize(from: json, options: [.key(.flexible)]) == Card(windSpeed: 14, iconURL: "exact.png"))
    }

    struct Snake: SmartCodableX, Equatable {
        var userName = ""
        var innerPart = Camel()
        static func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy? { .fromSnakeCase }
    }
    struct Camel: SmartCodableX, Equatable { var zipCode = 0 }

    @Test func modelsOwnStyleStopsAtItsOwnKeys() throws {
        let json = #"{"user_name":"a","inner_part":{"zipCode":2}}"#
        let model = try #require(Snake.deserialize(from: json))
        #expect(model == Snake(userName: "a", innerPart: Camel(zipCode: 2)))
        #expect(Snake.deserialize(from: #"{"inner_part":{"zip_code":2}}"#) == Snake())
        #expect(Snake.deserialize(from: json, options: [.key(.firstLetterUpper)])?.userName == "a")
        #expect(model.toJSONString(useMappedKeys: true) == json)
        #expect(model.toJSONString() == #"{"userName":"a","innerPart":{"zipCode":2}}"#)
    }

    @Test func modelsOwnStyleWritesOnlyKeysThatItReads() {
        struct Icon: SmartCodableX, Equatable {
            var iconURL = ""
            var title = ""
            static func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy? { .fromSnakeCase }
            static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.title <--- "Heading"] }
        }
        let icon = Icon(iconURL: "u", title: "t")
        #expect(Icon.deserialize(from: icon.toJSONString(useMappedKeys: true)) == icon)
    }

    @available(macOS 12.3, iOS 15.4, tvOS 15.4, watchOS 8.5, *)
    @Test func keysThatStandForStringsReadBackUnderAStyle() {
        enum Link: String, Codable, CodingKeyRepresentable { case homePage }
        struct Clicks: SmartCodableX { var byLink: [Link: Int] = [:] }
        let text = Clicks(byLink: [.homePage: 1]).toJSONString(options: [.key(.toSnakeCase)])
        #expect(text == #"{"by_link":{"homePage":1}}"#)
        #expect(Clicks.deserialize(from: text, options: [.key(.fromSnakeCase)])?.byLink == [.homePage: 1])
    }
}
