import SmartMacros
import Testing

/// The models of the samples of format 2.
enum Format2 {
    enum Day: String, Codable { case mon, tue }

    @SmartModel(keys: .snakeCase) struct Shop: Equatable {
        let imageURLs: [String]
        let userIDs: [Int]
        let hours: [Day: Int]
        @SmartField("coords.0") let x: Int
        @SmartField("coords.1") let y: Int
        @SmartField("@odata.type") let kind: String
        var limit: Int? = 7
    }

    @SmartUnion(tag: "t") enum Event: Equatable { case paid(cents: Int, at: Date) }
    @SmartModel struct Ledger: Equatable { let events: [Event] }
    @SmartModel struct Era: Equatable { let start: Date, end: Date }
    @SmartModel struct Charter: Equatable { @SmartField(dateFormat: .iso8601) let signed: Date }

    struct User: SmartCodableX, Equatable {
        var id = 0
        @SmartKey("nick") var name = ""
        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.id <--- "user_id"] }
    }

    static let shop = Shop(imageURLs: ["a"], userIDs: [1], hours: [.mon: 9], x: 3, y: 4, kind: "k", limit: 2)
    static let event = Event.paid(cents: 5, at: Date(timeIntervalSince1970: 1_700_000_000))
    static let era = Era(start: Date(timeIntervalSince1970: -9e9), end: Date(timeIntervalSince1970: 9e9))
    static let charter = Charter(signed: Date(timeIntervalSince1970: -23_811_062_400))
    static let user = User(id: 8, name: "ada")
}

extension StoredFormatTests {
    @Test func keysAndDictionariesOfFormat2() {
        let shop = #"""
            {"image_ur_ls":["a"],"user_i_ds":[1],"hours":["mon",9],"coords":{"0":3,"1":4},"@odata":{"type":"k"},"limit":2}
            """#
        #expect(Format2.Shop.deserialize(from: shop) == Format2.shop)
        #expect(Format2.User.deserialize(from: #"{"id":8,"name":"ada"}"#) == Format2.user)
        let ledger = #"{"events":[{"t":"paid","cents":5,"at":1700000000}]}"#
        #expect(Format2.Ledger.deserialize(from: ledger)?.events == [Format2.event])
    }

    /// Nothing tells these dates from a server's, so each needs the setting that the changelog names.
    @Test func datesOfFormat2OpenWithTheirSetting() {
        let (event, era) = (#"{"t":"paid","cents":5,"at":721692800}"#, #"{"start":-9000000000,"end":9000000000}"#)
        #expect(Format2.Event.deserialize(from: event, options: [.date(.deferredToDate)]) == Format2.event)
        #expect(Format2.Era.deserialize(from: era) == nil)
        #expect(Format2.Era.deserialize(from: era, options: [.date(.secondsSince1970)]) == Format2.era)

        let charter = Format2.Charter.deserialize(
            from: #"{"signed":"1215-06-10T00:00:00Z"}"#, options: [.date(.iso8601)])
        #expect(charter == Format2.charter)
        let stamps = #"""
            {"unstated":-62135769600,"seconds":-62135769600,"milliseconds":-62135769600000,\#
            "iso":"0001-01-01T00:00:00Z","formatted":"01.01.0001 00:00:00.000"}
            """#
        let read = Stamps.deserialize(from: stamps, options: [.date(.iso8601)])
        #expect(
            [read?.unstated, read?.seconds, read?.milliseconds, read?.iso, read?.formatted].allSatisfy {
                $0 == .distantPast
            })
    }

    @Test func aSummaryOfFormat2() throws {
        let stored = #"""
            {"entries":[{"place":"[*].d","kind":"ambiguous","expected":"Date","found":"String","action":"guessed",\#
            "isNote":false,"count":1},{"place":"[*]","kind":"undecodedSubclass","expected":"B","found":"Dictionary",\#
            "action":"ignored","isNote":false,"count":1}]}
            """#
        let summary = try JSONDecoder().decode(SmartSummary.self, from: Data(stored.utf8))
        #expect(
            "\(summary)"
                == "[*].d: ambiguous Date, guessed, once\n[*]: the properties of B are never decoded, ignored, once")
    }
}
