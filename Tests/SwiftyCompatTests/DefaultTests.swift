import Foundation
import SmartCompat
import Testing

private enum Yes: DefaultValue { static let defaultValue = true }

private enum Guest: DefaultValue {
    typealias Value = String?
    static let defaultValue: Value = "guest"
}

private enum Plan: Int, Codable {
    case unknown = 0
    case free, paid
}
extension Plan: EnumCodable { static let defaultCase = Plan.unknown }
extension Plan: DefaultValue { static let defaultValue = Plan.defaultCase }

private enum Tone: String, Codable, DefaultValue {
    case light, dark
    static let defaultValue = Tone.dark
}

private struct Account: Codable, Hashable, Sendable {
    @Default<Int> var age: Int
    @Default<String> var name: String
    @Default<Yes> var isOpen: Bool
    @Default<Guest> var role: String?
    @Default<Plan> var plan: Plan
    @Default<Tone> var tone: Tone
    @Default<[Int]> var zones: [Int]
    @Default<Set<String>> var tags: Set<String>
    @Default<[String: Int]> var scores: [String: Int]
    @Default<Double?> var rate: Double?
}

private let keys = ["age", "name", "isOpen", "role", "plan", "tone", "zones", "tags", "scores", "rate"]

struct DefaultTests {
    private func decodedEverywhere<T: Decodable>(_ type: T.Type, _ text: String) throws -> [T] {
        let data = Data(text.utf8)
        return [
            try JSONDecoder().decode(type, from: data), try SmartJSONDecoder().decode(type, from: data),
            try #require(parsed(text).decodeObjcet(type)),
        ]
    }

    @Test func theDefaults() {
        let account = Account()
        #expect(account.age == 0 && account.name == "" && account.isOpen && account.role == "guest")
        #expect(account.plan == .unknown && account.tone == .dark && account.rate == nil)
        #expect(account.zones.isEmpty && account.tags.isEmpty && account.scores.isEmpty)
        func fallback<T: DefaultValue>(_: T.Type) -> T.Value { T.defaultValue }
        func isZero<T: DefaultValue>(_ type: T.Type) -> Bool where T.Value: Numeric { fallback(type) == 0 }
        #expect(isZero(Int8.self) && isZero(Int16.self) && isZero(Int32.self) && isZero(Int64.self))
        #expect(isZero(UInt8.self) && isZero(UInt16.self) && isZero(UInt32.self) && isZero(UInt64.self))
        #expect(isZero(UInt.self) && isZero(Float.self) && isZero(Double.self) && isZero(CGFloat.self))
        #expect(isZero(Decimal.self) && !fallback(Bool.self) && fallback(JSON.self) == JSON.null)
        #expect(fallback([String: Int].self) == [:] && [String: Int].Value.self == Int.self)
    }

    @Test(arguments: [nil, "null", #"[{"x":[]}]"#])
    func missingNullAndUnusableValuesGiveTheDefault(value: String?) throws {
        let members = value.map { value in keys.map { "\"\($0)\":\(value)" } } ?? []
        for account in try decodedEverywhere(Account.self, "{\(members.joined(separator: ","))}") {
            #expect(account == Account())
        }
    }

    @Test func valuesAreReadAndWrittenFlat() throws {
        let text = """
            {"age":3,"isOpen":false,"name":"n","plan":2,"rate":0.5,"role":"r","scores":{"a":1},"tags":["t"],\
            "tone":"light","zones":[1]}
            """
        for account in try decodedEverywhere(Account.self, text) {
            #expect(try JSON(JSONEncoder().encode(account)) == parsed(text))
            #expect(try JSON(SmartJSONEncoder().encode(account)) == parsed(text))
        }
    }

    @Test func propertyLists() throws {
        let list: [String: Any] = ["age": "old", "name": "n", "plan": 9, "tone": "dim", "role": "$null"]
        let data = try PropertyListSerialization.data(fromPropertyList: list, format: .xml, options: 0)
        let account = try PropertyListDecoder().decode(Account.self, from: data)
        #expect(account == Account(name: Default(wrappedValue: "n")))
        #expect(try PropertyListDecoder().decode(Account.self, from: PropertyListEncoder().encode(account)) == account)
    }

    @Test func ourDecoderConvertsFirstAndReportsTheFallback() throws {
        struct Pass: Codable {
            @Default<Int> var age: Int
            @Default<Int> var seat: Int
            @Default<Plan> var plan: Plan
        }
        let data = Data(#"{"age":"7","seat":"aisle","plan":"2"}"#.utf8)
        let (pass, report) = try SmartJSONDecoder().decodeWithReport(Pass.self, from: data)
        #expect(pass.age == 7 && pass.seat == 0 && pass.plan == .paid)
        #expect(report.diagnostics.map(\.path) == [["age"], ["seat"], ["plan"]])
        #expect(try JSONDecoder().decode(Pass.self, from: data).age == 0)
    }

    @Test func aWrapperWorksOutsideAKeyedContainer() throws {
        for list in try decodedEverywhere([Default<Yes>].self, "[false,null,{}]") {
            #expect(list.map(\.wrappedValue) == [false, true, true])
        }
    }

    @Test func theDecodersStrategiesReachTheValue() throws {
        struct Pass: Codable {
            @Default<[Int]> var zones: [Int]
            @Default<Date?> var ends: Date?
        }
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .iso8601
        let texts = ["{}", #"{"zones":null,"ends":""}"#, #"{"ends":"1970-01-01T00:01:00Z"}"#]
        let passes = try texts.map { try decoder.decode(Pass.self, from: Data($0.utf8)) }
        #expect(passes.map(\.zones) == [[], [], []] && passes.map(\.ends?.timeIntervalSince1970) == [nil, nil, 60])
    }

    @Test func anUnknownRawValueGivesTheDefaultCase() throws {
        struct Order: Decodable { let plan: Plan }
        for plans in try decodedEverywhere([Plan].self, #"[1,9,null,"x",2]"#) {
            #expect(plans == [.free, .unknown, .unknown, .unknown, .paid])
        }
        for text in [#"{"plan":9}"#, #"{"plan":null}"#] {
            #expect(try decodedEverywhere(Order.self, text).allSatisfy { $0.plan == .unknown })
        }
        #expect(try JSONEncoder().encode([Plan.paid]) == Data("[2]".utf8))
    }

    @Test func ourDecoderConvertsARawValueAndReportsAnUnknownCase() throws {
        let (plans, report) = try SmartJSONDecoder().decodeWithReport([Plan].self, from: Data(#"["2",9]"#.utf8))
        #expect(plans == [.paid, .unknown] && report.diagnostics.map(\.kind) == [.wrongType, .unknownCase])
    }

    @Test func anEnumMayAdoptBothEnumProtocols() throws {
        enum Size: String, EnumCodable, SmartCaseDefaultable {
            case small, other
            static let defaultCase = Size.other
        }
        #expect(try decodedEverywhere([Size].self, #"["small","huge"]"#).allSatisfy { $0 == [.small, .other] })
    }

    @Test func aModelsInitialValueComesBeforeTheDefault() throws {
        struct Model: SmartCodableX { @Default<Int> var age = 18 }
        struct Plain: Codable { @Default<Int> var age = 18 }
        #expect(try decodedEverywhere(Model.self, "{}").map(\.age) == [0, 18, 18])
        #expect(try decodedEverywhere(Plain.self, "{}").map(\.age) == [0, 0, 0])
    }

    @Test(arguments: [#"{"age":"x","plan":1}"#, #"{"age":1,"plan":9}"#, #"{"age":1,"plan":"1"}"#])
    func aStrictDecoderThrows(text: String) {
        struct Pass: Codable {
            @Default<Int> var age: Int
            var plan: Plan
        }
        let decoder = SmartJSONDecoder()
        decoder.isStrict = true
        #expect(throws: DecodingError.self) { try decoder.decode(Pass.self, from: Data(text.utf8)) }
    }
}
