import Foundation
import SmartCodable
import Testing

struct InheritedSettingTests: DecodingSuite {
    struct Box<Value: Codable & Equatable>: SmartCodableX, Equatable { var value: Value? }
    struct Plain: Codable, Equatable { var value: Date }

    /// The value, decoded through a reference that knows only of `JSONDecoder`.
    private func value<Value: Codable & Equatable>(_ json: String, _ setUp: (JSONDecoder) -> Void) throws -> Value? {
        let decoder: JSONDecoder = SmartJSONDecoder()
        setUp(decoder)
        return try decoder.decode(Box<Value>.self, from: Data(#"{"value":\#(json)}"#.utf8)).value
    }

    @Test func oneInstantInFourSpellings() throws {
        let json = #"[1700000000.25,1700000000250,"1700000000250","2023-11-15T06:13:20.250+08:00"]"#
        #expect(try value(json) { _ in } == [Date](repeating: Date(timeIntervalSince1970: 1_700_000_000.25), count: 4))
    }

    @Test func withNoStrategyTheEpochDependsOnThePlace() throws {
        let json = #"{"value":5}"#
        let (unix, reference) = (Date(timeIntervalSince1970: 5), Date(timeIntervalSinceReferenceDate: 5))
        #expect(try decode(Plain.self, json).value == reference)
        #expect(try decode([Date].self, #"[5,"5"]"#) == [reference, reference])
        #expect(try decode(Box<Date>.self, json).value == unix)
        #expect(try value(#"{"k":[\#(json)]}"#) { _ in } == ["k": [Plain(value: unix)]])
        #expect(try SmartJSONDecoder().smartDecode(Plain.self, from: json).value == unix)
        struct Mixed: Decodable, Equatable { var model: Box<Date>, after: Date }
        #expect(
            try decode(Mixed.self, #"{"model":\#(json),"after":5}"#) == Mixed(model: Box(value: unix), after: reference)
        )
    }

    @Test func aDateStrategyHoldsInsideModelsToo() throws {
        let formatter = DateFormatter()
        (formatter.locale, formatter.timeZone) = (Locale(identifier: "en_US_POSIX"), TimeZone(secondsFromGMT: 0))
        formatter.dateFormat = "dd.MM.yyyy"
        let rows: [(JSONDecoder.DateDecodingStrategy, String, Double?)] = [
            (.deferredToDate, "5", 978_307_205), (.secondsSince1970, "2000000000000", 2e12),
            (.secondsSince1970, #""17""#, 17), (.secondsSince1970, #""2023-11-14""#, nil),
            (.millisecondsSince1970, "1500", 1.5), (.iso8601, #""1970-01-02T01:00:00+01:00""#, 86400),
            (.iso8601, "5", nil), (.formatted(formatter), #""02.01.1970""#, 86400),
            (.formatted(formatter), #""1970-01-02T00:00:00Z""#, nil),
            (.custom { Date(timeIntervalSince1970: try Double(from: $0) * 60) }, #""2""#, 120),
        ]
        for (strategy, json, seconds) in rows {
            let expected = seconds.map(Date.init(timeIntervalSince1970:))
            #expect(try value(json) { $0.dateDecodingStrategy = strategy } == expected, "\(json)")
            #expect(try decode(Box<Date>.self, #"{"value":\#(json)}"#, [.date(strategy)]).value == expected, "\(json)")
        }
    }

    @Test func aCustomDateStrategySeesNumbersAsNumbers() throws {
        let dates: [Date]? = try value(#"[1,"1"]"#) {
            $0.dateDecodingStrategy = .custom { (try? String(from: $0)) == nil ? .distantPast : .distantFuture }
        }
        #expect(dates == [.distantPast, .distantFuture])
    }

    @Test func aTransformerSeesNumbersAsNumbers() throws {
        struct Kind: ValueTransformable {
            func transformFromJSON(_ value: Any) -> Date? { value is String ? .distantFuture : .distantPast }
            func transformToJSON(_ value: Date) -> String? { nil }
        }
        struct Log: SmartCodableX, Equatable {
            var time: Date?
            static func mappingForValue() -> [SmartValueTransformer]? { [CodingKeys.time <--- Kind()] }
        }
        #expect(try decode([Log].self, #"[{"time":1},{"time":"1"}]"#).map(\.time) == [.distantPast, .distantFuture])
    }

    @Test func aCustomDateStrategyCanTellTheModelsKeys() throws {
        struct Event: Decodable {
            enum CodingKeys: CodingKey { case day }
            var day: Date
        }
        let decoder = SmartJSONDecoder()
        decoder.dateDecodingStrategy = .custom {
            $0.codingPath.last is Event.CodingKeys ? .distantFuture : .distantPast
        }
        let found = try decoder.decode(Event.self, from: Data(#"{"day":1}"#.utf8)).day
        #expect(found == .distantFuture)
    }

    @Test func theMoreSpecificDateSettingWins() throws {
        let decoder = SmartJSONDecoder()
        func seconds() throws -> Double? {
            try decoder.smartDecode([Date].self, from: "[2000]")[0].timeIntervalSince1970
        }
        decoder.dateDecodingStrategy = .deferredToDate
        #expect(try seconds() == 978_309_200)
        decoder.smartDateDecodingStrategy = .millisecondsSince1970
        #expect(try seconds() == 2)
        decoder.smartOptions = [.date(.secondsSince1970)]
        #expect(try seconds() == 2000)
    }

    @Test func aSubclassMayOverrideTheSettings() throws {
        final class Custom: SmartJSONDecoder, @unchecked Sendable {
            override var dateDecodingStrategy: DateDecodingStrategy {
                get { .millisecondsSince1970 }
                set {}
            }
            override var isStrict: Bool {
                get { true }
                set {}
            }
        }
        #expect(try Custom().decode([Date].self, from: Data("[2000]".utf8)) == [Date(timeIntervalSince1970: 2)])
        #expect(failure([Int].self, #"["1"]"#, by: Custom()) == "typeMismatch /0")
    }

    @Test func dataStrategies() throws {
        #expect(try value(#""AQI=""#) { _ in } == Data([1, 2]))
        #expect(try value(#""AQI""#) { _ in } == Data([1, 2]))
        #expect(try value(#""A?I""#) { _ in } == Data?.none)
        #expect(try value("[1,2]") { $0.dataDecodingStrategy = .deferredToData } == Data([1, 2]))
        #expect(
            try value(#""a""#) { $0.dataDecodingStrategy = .custom { Data(try String(from: $0).utf8) } } == Data([97]))
    }

    @Test func floatStrategy() throws {
        let words = JSONDecoder.NonConformingFloatDecodingStrategy.convertFromString(
            positiveInfinity: "up", negativeInfinity: "down", nan: "none")
        let json = #"["up","down","1.5"]"#
        #expect(try value(json) { $0.nonConformingFloatDecodingStrategy = words } == [Float.infinity, -.infinity, 1.5])
        #expect(try value(json) { _ in } == [Float]?.none)
        #expect(Box<Double>.deserialize(from: #"{"value":"none"}"#, options: [.float(words)])?.value?.isNaN == true)
    }

    struct Named: Codable, Equatable { var firstName: String, scores: [String: Int] }

    @Test func keyStrategiesSpareDictionaries() throws {
        let expected = Named(firstName: "7", scores: ["top_score": 1])
        let snake = #"{"first_name":7,"scores":{"top_score":1}}"#
        #expect(try value(snake) { $0.keyDecodingStrategy = .convertFromSnakeCase } == expected)
        let prefixed = #"{"x_firstName":7,"x_scores":{"top_score":1}}"#
        struct Key: CodingKey {
            var stringValue: String
            var intValue: Int? { nil }
            init(stringValue: String) { self.stringValue = stringValue }
            init?(intValue: Int) { nil }
        }
        let renamed: Named? = try value(prefixed) {
            $0.keyDecodingStrategy = .custom { path in
                Key(stringValue: String(path[path.count - 1].stringValue.dropFirst(path.count == 2 ? 2 : 0)))
            }
        }
        #expect(renamed == expected)
    }

    @Test func json5() throws {
        let text = "{firstName:'Ann', /* c */ scores:{a:0x1F, b:+2, c:3.,},}"
        #expect(
            try value(text) { $0.allowsJSON5 = true } == Named(firstName: "Ann", scores: ["a": 31, "b": 2, "c": 3]))
        #expect(failure(Named.self, text) == "dataCorrupted /")
        let decoder = SmartJSONDecoder()
        decoder.allowsJSON5 = true
        #expect(try decoder.decodeWithReport(Named.self, from: Data(text.utf8)).report.diagnostics.isEmpty)
        (decoder.isStrict, decoder.assumesTopLevelDictionary) = (true, true)
        #expect(try decoder.decode([String: Int].self, from: Data("a: 1, b: 2".utf8)) == ["a": 1, "b": 2])
    }

    @Test func userInfoReachesEveryDepth() throws {
        struct Tenant: Codable, Equatable {
            var names: [String]
            init(from decoder: any Decoder) { names = decoder.userInfo.map { "\($0.rawValue)=\($1)" } }
        }
        let key = try #require(CodingUserInfoKey(rawValue: "tenant"))
        let tenants: [Tenant]? = try value(#""[0]""#) { $0.userInfo[key] = "north" }
        #expect(tenants?.first?.names == ["tenant=north"])
    }

    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    @Test func decodingWithAConfigurationIsTolerantToo() throws {
        struct Scaled: DecodableWithConfiguration, DecodingConfigurationProviding {
            static let decodingConfiguration = 100
            var value: Int
            init(from decoder: any Decoder, configuration: Int) throws {
                value = try Int(from: decoder) * configuration
            }
        }
        let decoder: JSONDecoder = SmartJSONDecoder()
        #expect(try decoder.decode(Scaled.self, from: Data(#""4""#.utf8), configuration: 10).value == 40)
        #expect(try decoder.decode(Scaled.self, from: Data(#""4""#.utf8), configuration: Scaled.self).value == 400)
    }

    struct Order: SmartCodableX, Equatable {
        enum State: String, SmartCaseDefaultable { case open }
        var id = 0, tags: [Int] = [], state = State.open, note: String? = "none"
    }

    @Test(arguments: [
        (#"{"id":"1","tags":[],"state":"open"}"#, "typeMismatch /id"),
        (#"{"id":null,"tags":[],"state":"open"}"#, "valueNotFound /id"),
        (#"{"tags":[],"state":"open"}"#, "keyNotFound /id"),
        (#"{"id":1.5,"tags":[],"state":"open"}"#, "dataCorrupted /id"),
        (#"{"id":1,"tags":[1,"2"],"state":"open"}"#, "typeMismatch /tags/1"),
        (#"{"id":1,"tags":"[1]","state":"open"}"#, "typeMismatch /tags"),
        (#"{"id":1,"tags":[],"state":"shut"}"#, "dataCorrupted /state"),
        (#"{"id":1,"tags":[],"state":"open","note":1}"#, "typeMismatch /note"),
        (#"{"id":1,"tags":[],"state":"open",}"#, "dataCorrupted /"),
    ])
    func strictModeThrowsForEveryRepair(json: String, expected: String) {
        let options: Set<SmartDecodingOption> = [.numberStrategy(.truncate), .badElements(.useDefault)]
        #expect(failure(Order.self, json, by: decoder(isStrict: true)) == expected)
        #expect(failure(Order.self, json, by: decoder(options, isStrict: true)) == expected)
        #expect(failure(Order.self, json) == nil)
    }

    @Test func strictModeReadsAnAbsentOptionalAsNil() throws {
        let data = Data(#"{"id":1,"tags":[],"state":"open"}"#.utf8)
        #expect(try decoder(isStrict: true).decode(Order.self, from: data) == Order(id: 1, note: nil))
    }

    @Test func aSettingCountsWhenItIsTheOnlyOneAndIsSetAfterACall() throws {
        func check<Value: Decodable & Equatable>(_ json: String, _ expected: Value, _ set: (JSONDecoder) -> Void) throws
        {
            let decoder = decoder(isStrict: true)
            #expect((try? decoder.decode(Value.self, from: Data(json.utf8))) == nil, "\(json)")
            set(decoder)
            #expect(try decoder.decode(Value.self, from: Data(json.utf8)) == expected)
        }
        struct Named: Decodable, Equatable { var firstName: String }
        try check("[1]", Data([1])) { $0.dataDecodingStrategy = .deferredToData }
        try check(#""up""#, Double.infinity) {
            $0.nonConformingFloatDecodingStrategy = .convertFromString(
                positiveInfinity: "up", negativeInfinity: "", nan: "")
        }
        try check(#"{"first_name":"A"}"#, Named(firstName: "A")) { $0.keyDecodingStrategy = .convertFromSnakeCase }
        try check("['a']", ["a"]) { $0.allowsJSON5 = true }
        try check(#""a":1"#, ["a": 1]) { $0.assumesTopLevelDictionary = true }
    }
}
