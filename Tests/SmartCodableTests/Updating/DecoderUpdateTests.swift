import Foundation
import SmartCodable
import Testing

private struct Size: Codable, Equatable { var w: Int, h: Int }
private struct Refusal: Error {}

private struct Window: SmartCodableX, SmartValidatable, Equatable {
    var zone = TimeZone(identifier: "GMT")
    var size = Size(w: 1, h: 2)
    var meta: SmartValue = ["a": 1]
    var sizes = ["main": Size(w: 1, h: 2)]
    var title = "none"
    func validate() throws { if size.w < 0 { throw Refusal() } }
}

struct DecoderUpdateTests: DecodingSuite {
    private func updated<Value: Codable>(_ value: Value, by json: String, _ decoder: SmartJSONDecoder = .init()) throws
        -> Value
    {
        var value = value
        try decoder.update(&value, from: Data(json.utf8))
        return value
    }

    @Test func onlyWhatIsNamedChanges() throws {
        let rows: [(String, Window)] = [
            (#"{"zone":{"identifier":"Asia/Tokyo"}}"#, Window(zone: TimeZone(identifier: "Asia/Tokyo"))),
            (#"{"zone":{"identifier":"Nowhere"}}"#, Window()), (#"{"zone":{}}"#, Window()),
            (#"{"size":"{\"w\":5}"}"#, Window(size: Size(w: 5, h: 2))), (#"{"size":{"x":1}}"#, Window()),
            (#"{"meta":{"b":2}}"#, Window(meta: ["a": 1, "b": 2])),
            (#"{"meta":{"a":null,"b":{"c":1}}}"#, Window(meta: ["b": ["c": 1]])),
            (#"{"sizes":{"main":{"h":7}}}"#, Window(sizes: ["main": Size(w: 1, h: 7)])),
            (#"{"sizes":"{\"main\":null}"}"#, Window(sizes: [:])), (#"{"sizes":{"other":null}}"#, Window()),
        ]
        for (json, expected) in rows {
            var window = Window()
            SmartUpdater.update(&window, from: json)
            #expect(window == expected, "\(json)")
            #expect(try updated(Window(), by: json) == expected, "\(json)")
        }
    }

    @Test func anyCodableValueCanBeUpdated() throws {
        enum Day: String, Codable { case mon, tue }
        struct Celsius: Codable, Equatable {
            var kelvin: Int, label: String
            enum CodingKeys: CodingKey { case degrees, label }
            init(kelvin: Int, label: String) { (self.kelvin, self.label) = (kelvin, label) }
            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: CodingKeys.self)
                kelvin = try container.decode(Int.self, forKey: .degrees) + 273
                label = try container.decode(String.self, forKey: .label)
            }
            func encode(to encoder: any Encoder) throws {
                var container = encoder.container(keyedBy: CodingKeys.self)
                try container.encode(kelvin - 273, forKey: .degrees)
                try container.encode(label, forKey: .label)
            }
        }
        let cold = Celsius(kelvin: 274, label: "a")
        #expect(try updated(cold, by: #"{"degrees":7}"#) == Celsius(kelvin: 280, label: "a"))
        #expect(try updated(cold, by: #"{"label":"b"}"#) == Celsius(kelvin: 274, label: "b"))
        #expect(try updated(Size(w: 1, h: 2), by: #"{"h":"5"}"#) == Size(w: 1, h: 5))
        #expect(try updated(Size?.some(Size(w: 1, h: 2)), by: #"{"h":5}"#) == Size(w: 1, h: 5))
        #expect(try updated(Size?.some(Size(w: 1, h: 2)), by: "null") == nil)
        #expect(try updated(["a": 1, "b": 2], by: #"{"a":null,"c":3}"#) == ["b": 2, "c": 3])
        #expect(try updated([Day.mon: 1], by: #"{"tue":2}"#) == [.mon: 1, .tue: 2])
        #expect(try updated([1, 2] as [Int], by: "[3]") == [3])
        #expect(try updated(1, by: #""2""#) == 2)
        #expect(try updated(Day.mon, by: #""tue""#) == .tue)
        #expect(try updated(DateComponents(year: 1, day: 2), by: #"{"day":3}"#) == DateComponents(year: 1, day: 3))
    }

    @Test func aSystemTypeIsUpdatedLikeAnyOther() throws {
        let parts = try #require(URLComponents(string: "https://a.example/x"))
        #expect(try updated(parts, by: #"{"port":8}"#).string == "https://a.example:8/x")
        #expect(throws: DecodingError.self) { try updated(parts, by: #"{"scheme":"1 2"}"#) }
        let day = DateComponents(timeZone: TimeZone(identifier: "GMT"), year: 1, day: 2)
        #expect(try updated(day, by: #"{"timeZone":null,"day":"3"}"#) == DateComponents(year: 1, day: 3))
        #expect(throws: DecodingError.self) { try updated(day, by: #"{"day":"3"}"#, decoder(isStrict: true)) }
        var length = Measurement(value: 1, unit: UnitLength.meters)
        let report = try decoder().update(&length, from: Data(#"{"value":"2.5"}"#.utf8))
        #expect(
            length == Measurement(value: 2.5, unit: .meters) && report.diagnostics.map(\.path.description) == ["value"])
    }

    @Test func theReportTellsWhatWasDone() throws {
        var window = Window(title: "old")
        let report = try decoder().update(&window, from: Data(#"{"size":{"w":"5","h":"x"},"title":null}"#.utf8))
        #expect(window == Window(size: Size(w: 5, h: 2)))
        #expect(
            report.diagnostics.map { "\($0.path): \($0.action)" }
                == ["size.w: converted", "size.h: kept the current value", "title: kept the initial value"])
        #expect(try decoder().update(&window, from: Data(#"{"title":"a"}"#.utf8)).diagnostics.isEmpty)
    }

    @Test func theDecodersSettingsApply() throws {
        struct Trip: Codable, Equatable {
            var startDay: Date, seatCount: Int, span: DateInterval, parts: DateComponents
        }
        let (start, decoder) = (Date(timeIntervalSince1970: 1000), SmartJSONDecoder())
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let trip = Trip(
            startDay: start, seatCount: 1, span: .init(start: start, duration: 1), parts: .init(weekOfYear: 1))
        let strategies: [(JSONDecoder.DateDecodingStrategy, String)] = [
            (.millisecondsSince1970, "2000"), (.secondsSince1970, "2"), (.iso8601, #""1970-01-01T00:00:02Z""#),
            (.custom { Date(timeIntervalSince1970: 2 * (try Double(from: $0))) }, "1"),
        ]
        for (strategy, day) in strategies {
            decoder.dateDecodingStrategy = strategy
            let json = #"{"start_day":\#(day),"span":{"duration":5},"parts":{"week_of_year":2}}"#
            #expect(
                try updated(trip, by: json, decoder)
                    == Trip(
                        startDay: start - 998, seatCount: 1, span: .init(start: start, duration: 5),
                        parts: .init(weekOfYear: 2)), "\(strategy)")
        }
    }

    @Test(arguments: [
        (#"{"title":"new","size":{"w":-1}}"#, false), (#"{"title":"new""#, false), ("[]", false), ("null", false),
        (#"{"size":{"w":"5"},"title":"new"}"#, true), (#"{"title":"new","sizes":{"main":{"w":"x"}}}"#, true),
    ])
    func whatThrowsChangesNothing(json: String, isStrict: Bool) {
        var window = Window()
        #expect(throws: DecodingError.self) { try decoder(isStrict: isStrict).update(&window, from: Data(json.utf8)) }
        #expect(window == Window())
    }
}
