import SmartCompat
import SmartMacros
import Testing

/// What is written reads back as an equal value, with default settings on both sides, for every kind of model, every
/// argument of `@SmartField` and every wrapper. A date has whole seconds only where its format has no more.
struct RoundTripTests {
    enum Day: String, Codable, CaseIterable, ConvertibleEnum { case mon, tue }
    struct Plain: Codable, Equatable { var at: Date, hours: [Day: Int], note: String? }
    @SmartModel struct Part: Equatable { var size = 1, label: String? = "part" }

    @SmartModel(keys: .snakeCase) struct Declared: Equatable {
        let imageURLs: [String]
        var limit: Int? = 7
        var ratio = 0.5, price: Decimal = 1, bytes = Data(), id = UUID(), link: URL?
        var at = Date.distantPast, hours: [Day: Int] = [:], grid: [[Int?]] = [], plain: Plain?
        var status = SmartOpenEnum<Day>.known(.mon), patch = SmartNullable<Int>.absent, tree: SmartValue = 1
        @SmartField("a.b", "other") var dotted = ""
        @SmartField("coords.1") var y = 0
        @SmartField("coords.0") var x = 0
        @SmartField("@odata\\.type") var type = ""
        @SmartField(default: 20, description: "How many.") var pageSize: Int?
        @SmartField(dateFormat: .iso8601) var iso: Date?
        @SmartField(dateFormat: .timestamp) var seconds: [Date] = []
        @SmartField(dateFormat: .timestampMilliseconds) var milliseconds: Date?
        @SmartField(transformer: SmartDataTransformer()) var blob: Data?
        @SmartField(transformer: SmartURLTransformer(prefix: "https://")) var photo: URL?
        @SmartField(flat: true) var part: Part?
        @SmartField(ignored: true) var isSelected = false
        @SmartExtras var extras = SmartObject()
    }

    @SmartModel class Base { var limit: Int? = 7, at: Date? }
    @SmartModel final class Derived: Base { var hours: [Day: Int]? = [.mon: 1], parts: [Part] = [] }

    @SmartUnion(tag: "t", fallback: "unknown") enum Union: Equatable {
        case part(Part)
        case labelled(limit: Int? = 7, at: Date)
        case empty
        case unknown(String)
    }
    @SmartUnion(tag: "t", payload: "p") indirect enum Boxed: Equatable {
        case text(String?)
        case nested(Boxed)
        case pair(a: Int? = 1, b: Date)
    }

    struct PartX: SmartCodableX, Equatable { var size = 1 }
    struct Mapped: SmartCodableX, Equatable {
        var id = 0, at: Date?, hours: [Day: Int] = [:]
        @SmartKey("nick", "a.b") var name = ""
        @SmartRequired var count = 0
        @SmartDate var seen: Date?
        @SmartDate(encodeFormat: .iso8601) var iso: Date?
        @SmartHexColor var tint: ColorObject?

        @SmartAny var anything: [String: Int] = [:]
        @SmartIgnored var cache = 0
        @SmartFlat var part: PartX?

        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.id <--- "user_id"] }
    }

    struct Compact: SmartCodableX {
        @SmartCompact.Array var list: [Int] = []
        @SmartCompact.Dictionary var table: [String: Int] = [:]
        @SmartPublished var count = 0
    }

    struct Wheel: Convertible, Equatable { var size = 0 }
    struct Loose: Convertible, Equatable {
        var id = UUID(), bytes = Data(), text = "", day = Day.mon, count: Int?, ratio = 0.0
        var wheels: [[Wheel]] = [], named: [String: [Wheel]] = [:]
    }

    private func check<Model: Codable>(_ make: (inout Dice) -> Model, by view: (Model) -> some Equatable) throws {
        for seed in 0..<150 * scale {
            var dice = Dice(seed: seed)
            let model = make(&dice)
            let data = try SmartJSONEncoder().encode(model)
            let read = try SmartJSONDecoder().decode(Model.self, from: data)
            try #require(view(read) == view(model), "\(String(decoding: data, as: UTF8.self))")
        }
    }

    @Test func aStructWithEveryArgument() throws {
        try check(
            { dice in
                Declared(
                    imageURLs: dice.list { $0.text() }, limit: dice.maybe { $0.whole() }, ratio: dice.fraction(),
                    price: Decimal(dice.whole()) / 100,
                    bytes: dice.bytes(), id: UUID(), link: dice.maybe { $0.link() }, at: dice.date(),
                    hours: dice.hours(),
                    grid: dice.list { $0.list { $0.maybe { $0.whole() } } },
                    plain: dice.maybe { Plain(at: $0.date(), hours: $0.hours(), note: $0.maybe { $0.text() }) },
                    status: SmartOpenEnum(rawValue: dice.pick(["tue", "sun"])),
                    patch: dice.pick([.absent, .null, .value(3)]),
                    tree: dice.pick([.null, [1, ["a": .null]], "x"]), dotted: dice.text(), y: dice.whole(),
                    x: dice.whole(), type: dice.text(),
                    pageSize: dice.maybe { $0.whole() }, iso: dice.maybe { $0.date() },
                    seconds: dice.list { $0.date() },
                    milliseconds: dice.maybe { $0.date() }, blob: dice.maybe { $0.bytes() },
                    photo: dice.maybe { $0.link() }, part: dice.maybe { $0.part() },
                    extras: SmartObject(dice.pick([[], [("more", [1, .null])]])))
            }, by: { $0 })
    }

    @Test func aSubclass() throws {
        try check(
            { dice in
                let model = Derived.deserialize(from: "{}")!
                (model.limit, model.at) = (dice.maybe { $0.whole() }, dice.maybe { $0.date() })
                (model.hours, model.parts) = (dice.maybe { $0.hours() }, dice.list { $0.part() })
                return model
            },
            by: { (model: Derived) in
                [model.limit, model.at, model.hours, model.parts.map { "\($0)" }] as [AnyHashable?]
            })
    }

    @Test func unions() throws {
        try check(
            { dice in
                [
                    Union.part(dice.part()), .labelled(limit: dice.maybe { $0.whole() }, at: dice.date()), .empty,
                    .unknown("x" + dice.text()),
                ]
            }, by: { $0 })
        try check(
            { dice in
                [Boxed.text(dice.maybe { $0.text() }), .nested(.pair(a: dice.maybe { $0.whole() }, b: dice.date()))]
            }, by: { $0 })
    }

    @Test func aModelWithEveryWrapper() throws {
        try check(
            { dice in
                var model = Mapped(id: dice.whole(), at: dice.maybe { $0.date() }, hours: dice.hours())
                (model.name, model.count) = (dice.text(), dice.whole())
                (model.seen, model.iso) = (dice.maybe { $0.date() }, dice.maybe { $0.date() })
                model.tint = SmartHexColor.toColor(
                    from: dice.pick(["FF8800FF", "01020380", "none"]), format: .rrggbbaa(.none))
                model.anything = [dice.text(): 2]
                model.part = dice.maybe { PartX(size: $0.whole()) }
                return model
            }, by: { $0 })
        try check(
            { (dice: inout Dice) in
                Compact(list: dice.list { $0.whole() }, table: [dice.text(): 1], count: dice.whole())
            }, by: { (model: Compact) in "\(model.list) \(model.table) \(model.count)" })
    }

    @Test func aConvertibleModel() {
        for seed in 0..<150 * scale {
            var dice = Dice(seed: seed)
            let model = Loose(
                bytes: dice.bytes(), text: dice.text(), day: dice.pick(Day.allCases), count: dice.maybe { $0.whole() },
                ratio: dice.fraction(),
                wheels: dice.list { $0.list { Wheel(size: $0.whole()) } },
                named: [dice.text(): [Wheel(size: dice.whole())]])
            #expect(model.kj.JSONString().kj.model(Loose.self) == model)
        }
    }
}

extension Dice {
    fileprivate mutating func maybe<Value>(_ make: (inout Dice) -> Value) -> Value? {
        below(3) == 0 ? nil : make(&self)
    }
    fileprivate mutating func list<Value>(_ make: (inout Dice) -> Value) -> [Value] {
        (0..<below(3)).map { _ in make(&self) }
    }
    fileprivate mutating func whole() -> Int { Int(truncatingIfNeeded: next()) >> below(64) }
    fileprivate mutating func fraction() -> Double { Double(whole()) / Double(1 + below(1000)) }
    fileprivate mutating func bytes() -> Data { Data(list { UInt8($0.below(256)) }) }
    fileprivate mutating func text() -> String {
        list { $0.pick(["a", "\"", "\n", "é", "😀", ".", "null", "[1]", " "]) }.joined()
    }
    fileprivate mutating func link() -> URL { URL(string: pick(["http://a.example/x%20y#z", "https://b.example"]))! }
    fileprivate mutating func hours() -> [RoundTripTests.Day: Int] { pick([[:], [.mon: 9], [.mon: 1, .tue: 2]]) }
    fileprivate mutating func part() -> RoundTripTests.Part { .init(size: whole(), label: maybe { $0.text() }) }

    /// From the year 1 to 9999, in eighths of a second.
    fileprivate mutating func date() -> Date {
        let span: Range<Int> = pick([-62_135_769_600..<253_402_300_800, 0..<2_000_000_000, 0..<30_000_000])
        return Date(timeIntervalSince1970: Double(span.lowerBound + below(span.count)) + Double(below(8)) / 8)
    }
}
