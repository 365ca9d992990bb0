import Foundation
import SmartMacros
import Testing

/// The examples that use `@SmartModel` in the pages on decoding, mapping, encoding and updating.
@Suite struct CodingPagesTests {
    @SmartModel struct Item {
        let id: Int
        var name = "unnamed"
        var sizes: [Int] = []
    }

    @Test func decoding() throws {
        let data = Data(#"{"data":{"id":"3","name":null,"sizes":[1,"2"]}}"#.utf8)
        let item = try SmartJSONDecoder().decode(Item.self, from: data, at: "data")
        // id 3, name "unnamed", sizes [1, 2]
        #expect(item.toJSONString() == #"{"id":3,"name":"unnamed","sizes":[1,2]}"#)

        let rounded = Item.deserialize(from: #"{"ID":2.5}"#, options: [.numberStrategy(.rounded), .key(.flexible)])
        // id 3
        #expect(rounded?.id == 3)
    }

    @SmartModel struct Stamp { let time: Date }

    @Test func everyExampleOfADateIsRead() throws {
        let page = URL(fileURLWithPath: "../../docs/decoding.md", relativeTo: URL(fileURLWithPath: #filePath))
        let lines = try String(contentsOf: page, encoding: .utf8).split(separator: "\n")
        let rows = lines.drop { $0 != "| From | Examples |" }.prefix { $0.hasPrefix("|") }
        let examples = rows.flatMap {
            $0.split(separator: "`").enumerated().filter { $0.offset % 2 == 1 }.map(\.element)
        }
        try #require(!examples.isEmpty)
        let decoder = SmartJSONDecoder()
        decoder.defaultTimeZone = TimeZone(secondsFromGMT: 0)
        for example in examples {
            let value = example.hasPrefix("{") || example.hasPrefix("[") ? "\(example)" : "\"\(example)\""
            let time = try decoder.decode(Stamp.self, from: Data(#"{"time":\#(value)}"#.utf8)).time
            let day = example.contains(":60") ? "1970-01-01" : example.contains("/21/") ? "2024-03-21" : "2024-03-01"
            #expect("\(time)".hasPrefix(example.hasPrefix("/Date") ? "2023-11-14" : day), "\(example)")
        }
    }

    @SmartModel struct Article {
        @SmartField("heading", "meta.caption") var title = "none"
        @SmartField(transformer: SmartURLTransformer(prefix: "https://")) let photo: URL?
    }

    @Test func mapping() {
        let article = Article.deserialize(from: #"{"meta":{"caption":"Maps"},"photo":"shop.example/a b.png"}"#)
        // "Maps", https://shop.example/a%20b.png
        #expect(article?.title == "Maps" && article?.photo?.absoluteString == "https://shop.example/a%20b.png")
    }

    @SmartModel struct Leg {
        @SmartField("dist.km") let km: Int
        let note: String?
    }

    @Test func encoding() throws {
        let leg = Leg(km: 9, note: nil)
        let text = leg.toJSONString()  // {"dist":{"km":9}}
        let full = leg.toJSONString(options: [.explicitNulls])  // {"dist":{"km":9},"note":null}
        #expect(text == #"{"dist":{"km":9}}"#)
        #expect(full == #"{"dist":{"km":9},"note":null}"#)

        let encoder = SmartJSONEncoder()
        encoder.outputFormatting = .sortedKeys
        encoder.smartOptions = [.explicitNulls]
        let data = try encoder.encode(leg)  // {"dist":{"km":9},"note":null}
        #expect(data == Data(#"{"dist":{"km":9},"note":null}"#.utf8))
        #expect(Stamp(time: Date(timeIntervalSince1970: 60)).toJSONString() == #"{"time":60}"#)
    }

    @SmartModel struct Trip {
        let name: String
        let km: Int
        var note: String?
    }

    @Test func updating() throws {
        var trip = Trip(name: "Coast", km: 42, note: "hilly")
        let report = try SmartJSONDecoder().update(&trip, from: Data(#"{"km":"45","note":null}"#.utf8))
        // "Coast", 45 km, no note; the report lists the conversion
        #expect(report.faults.map { "\($0.path): \($0.action)" } == ["km: converted"])
        #expect(throws: DecodingError.self) {
            try SmartJSONDecoder().update(&trip, from: Data(#"{"km":1,"name":null}"#.utf8))
        }
        #expect(trip.toJSONString() == #"{"name":"Coast","km":45}"#)
    }

    @Test func updatingWithoutADecoder() {
        struct Volume: SmartCodableX {
            var level = 5
            var isMuted = false
        }
        var volume = Volume(level: 9)
        SmartUpdater.update(&volume, from: ["isMuted": "yes"])  // level 9, muted
        #expect(volume.level == 9 && volume.isMuted)
    }
}
