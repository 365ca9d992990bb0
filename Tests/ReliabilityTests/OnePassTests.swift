import SmartCompat
import SmartMacros
import Testing

/// A declared model is read in one pass unless somebody wants a report. Both ways have to give the same value or the
/// same error, whatever is wrong with the text.
struct OnePassTests {
    enum Tone: String, Codable { case low, high }
    struct Plain: Codable { var n: Int, tone: Tone? }
    struct Odd: Error {}

    @SmartModel struct Part {
        let id: Int
        var aVeryLongNameForAProperty: String? = "x", tone = Tone.low
        func validate() throws { if id == 7 { throw Odd() } }
    }
    @SmartModel class Base {
        let id: Int
        var limit: Int? = 7
    }
    @SmartModel final class Derived: Base { var parts: [Part] = [] }
    @SmartUnion(tag: "t", fallback: "unknown") indirect enum Block {
        case part(Part)
        case pair(left: Block?, count: Int = 1)
        case unknown
    }
    @SmartModel(keys: .snakeCase) struct Root {
        let userID: Int
        var name = "none", ratio = 0.5, isOn: Bool?, at: Date?, price: Decimal?
        var grid: [[Double]] = [], tags: [String] = [], holes: [Int?] = [], parts: [String: Part] = [:],
            counts: [String: Int?] = [:]
        let first: Part
        var derived: Derived?, blocks: [Block] = [], plain: [Plain] = []
        @SmartField("meta.size", "size") var size = 0
    }

    static let text = #"""
        {"user_id":1,"name":"t\u00e9a","ratio":1.5e1,"is_on":true,"at":"2024-03-01T08:00:00Z","price":4.35,"x":{"y":[1,{}]},
        "grid":[[1,2.5],[]],"tags":["a","b"],"holes":[1,null],"parts":{"a":{"id":1},"b":{"id":2,"tone":"high"}},
        "counts":{"a":1,"b":null},"first":{"aVeryLongNameForAProperty":"y","id":3},"derived":{"parts":[{"id":4}],"id":5},
        "blocks":[{"t":"part","id":6},{"left":{"id":8,"t":"part"},"t":"pair"},{"t":"new"}],"plain":[{"n":1,"tone":"low"}],
        "meta":{"size":9}}
        """#

    private static let junk = [
        "null", "7", "\"7\"", "\"a\"", "\"id\"", "\"i\\u0064\"", "\"t\"", "[]", "{}", "true", "1.5", "1e999", "\"[1]\"",
        ",", "/**/", "NaN", "",
    ]

    /// The text with some of its tokens replaced or repeated.
    private static func damaged(_ dice: inout Dice) -> Data {
        var tokens: [String] = []
        for character in text {
            let isBorder = "{}[],:".contains(character) || tokens.last.map("{}[],:".contains) != false
            let isInString = (tokens.last?.count { $0 == "\"" } ?? 0) % 2 == 1
            if isBorder, !isInString {
                tokens.append(String(character))
            } else {
                tokens[tokens.count - 1].append(character)
            }
        }
        for _ in 0...dice.below(4) {
            let position = dice.below(tokens.count)
            if "{}[],:".contains(tokens[position]), dice.below(8) > 0 { continue }
            tokens[position] = dice.below(4) == 0 ? dice.pick(tokens) : dice.pick(junk)
        }
        return Data(tokens.joined().utf8)
    }

    private func outcome(_ read: () throws -> some Encodable) -> String {
        let encoder = SmartJSONEncoder()
        encoder.outputFormatting = .sortedKeys
        do { return String(decoding: try encoder.encode(read()), as: UTF8.self) } catch { return "\(error)" }
    }

    @Test(arguments: 0..<4) func bothWaysAgree(settings: Int) {
        let decoder = SmartJSONDecoder()
        decoder.isStrict = settings == 1
        if settings == 2 { decoder.smartOptions = [.badElements(.failCollection), .key(.fromSnakeCase)] }
        if settings == 3 { decoder.smartOptions = [.badElements(.useDefault), .ignoreNull(true)] }
        var (dice, values) = (Dice(seed: settings), 0)
        for _ in 0..<600 * scale {
            let data = Self.damaged(&dice)
            let general = outcome { try decoder.decodeWithReport(Root.self, from: data).value }
            #expect(
                outcome { try decoder.decode(Root.self, from: data) } == general,
                "\(String(decoding: data, as: UTF8.self))")
            if general.hasPrefix("{") { values += 1 }
        }
        #expect(values > 100 || decoder.isStrict)
    }

    @Test(arguments: ["first", "parts.b", "blocks.0", "derived.parts.0", "blocks.3", "name", "grid.0.1", "x.y.01", ""])
    func bothWaysAgreeAtAPath(path: String) {
        let decoder = SmartJSONDecoder()
        var dice = Dice(seed: path.count)
        for _ in 0..<150 * scale {
            let data = Self.damaged(&dice)
            #expect(
                outcome { try decoder.decode(Part.self, from: data, at: path) }
                    == outcome { try decoder.decodeWithReport(Part.self, from: data, at: path).value },
                "\(String(decoding: data, as: UTF8.self))")
        }
    }

    enum LooseTone: String, ConvertibleEnum { case low, high }
    struct LoosePart: Convertible { var id = 0, aVeryLongNameForAProperty: String? = "x", tone = LooseTone.low }
    class LooseBase: Convertible {
        var id: Int? = 9, parts: [LoosePart]?
        required init() {}
    }
    final class LooseDerived: LooseBase { var limit = 7 }
    struct LooseRoot: Convertible {
        var userID = 0, name: String?, ratio: Double? = 0.5, isOn = false, price: Decimal?, x: [String: Any]?
        var grid: [[Double]] = [[0]], tags = ["none"], holes: [Int?] = [], parts: [String: LoosePart] = [:]
        var first = LoosePart(id: 1, tone: .high), derived: LooseBase? = LooseDerived(), blocks: [LooseBase?] = []
        var plain: [LoosePart]? = [LoosePart()], size = 0, counts: Any?

        // swift-format-ignore: AlwaysUseLowerCamelCase
        func kj_modelKey(from property: SmartCompat.Property) -> ModelPropertyKey {
            ["userID": ["user_id", "at"], "isOn": ["is_on"], "size": ["meta.size"]][property.name] ?? [property.name]
        }
    }

    /// Text in UTF-16 is always indexed.
    @Test func bothWaysAgreeForAConvertibleModel() throws {
        var (dice, values) = (Dice(seed: 5), 0)
        for _ in 0..<1000 * scale {
            let text = String(decoding: Self.damaged(&dice), as: UTF8.self)
            let outcomes = try [String.Encoding.utf8, .utf16].map { encoding in
                try #require(text.data(using: encoding)).kj.model(LooseRoot.self).map {
                    try SmartValue(parsing: Data($0.kj.JSONString().utf8))
                }
            }
            #expect(outcomes[0] == outcomes[1], "\(text)")
            if outcomes[0] != nil { values += 1 }
        }
        #expect(values > 200)
    }

    @TaskLocal static var finished = Locked<[Int]>([])

    struct Hooked: Convertible {
        var id = 0
        // swift-format-ignore: AlwaysUseLowerCamelCase
        func kj_didConvertToModel(from json: [String: Any]) { finished.withLock { $0.append(id) } }
    }
    struct Family: Convertible { var named: [String: Hooked] = [:], first: Hooked?, others: [Hooked] = [] }

    @Test(arguments: [
        (#"{"others":[{"id":3}],"first":{"id":2}}"#, [2, 3]), (#"{"first":{"id":2},"named":{"a":{"id":1}},}"#, [1, 2]),
        (#"{"named":{"a":{"id":1}},"first":{"id":2},"oth"#, []),
    ])
    func aConvertibleModelsHooksRunOnceInOrderAndOnlyForJSON(text: String, ids: [Int]) {
        // A type's hooks are known only after its first call.
        for _ in 0..<2 {
            Self.$finished.withValue(Locked([])) {
                _ = text.kj.model(Family.self)
                #expect(Self.finished.withLock { $0 } == ids)
            }
        }
    }

    @SmartModel struct Finished {
        let id: Int
        func didFinishMapping() { finished.withLock { $0.append(id) } }
    }
    @SmartModel struct Host { let own: Finished, guest: SmartConvertible<Hooked> }

    @Test func aConvertibleModelsHookDoesNotRepeatThoseOfADeclaredOne() throws {
        try Self.$finished.withValue(Locked([])) {
            _ = try SmartJSONDecoder().decode(Host.self, from: Data(#"{"own":{"id":1},"guest":{"id":2}}"#.utf8))
            #expect(Self.finished.withLock { $0 } == [1, 2])
        }
    }

    /// Each of these properties lies within the stride of the one before it.
    @SmartModel struct Packed {
        var at: Date?, tone = Tone.high, ratio: Double?, isOn = true, price: Decimal?, last = true
    }

    @Test func aValueLeavesThePropertyAfterItAlone() throws {
        let read = try SmartJSONDecoder().decode(
            Packed.self, from: Data(#"{"at":1709280000,"ratio":1,"price":2}"#.utf8))
        #expect(read.tone == .high && read.isOn && read.last && read.ratio == 1 && read.price == 2)
    }

    @Test func aLongListLiesInSeveralChunks() throws {
        let parts = (10..<20_000).map { $0 % 1000 == 0 ? "null" : #"{"id":\#($0)}"# }
        let read = try SmartJSONDecoder().decode([Part].self, from: Data("[\(parts.joined(separator: ","))]".utf8))
        #expect(read.map(\.id) == (10..<20_000).filter { $0 % 1000 != 0 })
    }

    @Test func aDecoderThatIsKeptOutlastsItsText() throws {
        let holders = try SmartJSONDecoder().decode(
            [Holder].self, from: Data(#"[{"kept":"a long enough text"},{"kept":"b"}]"#.utf8))
        #expect(
            try holders.map { try $0.kept.decoder.singleValueContainer().decode(String.self) } == [
                "a long enough text", "b",
            ])
        #expect(holders[1].kept.decoder.codingPath.map(\.stringValue) == ["Index 1", "kept"])
    }

    struct Kept: Decodable {
        let decoder: any Decoder
        init(from decoder: any Decoder) { self.decoder = decoder }
    }
    @SmartModel struct Holder: Decodable { let kept: Kept }
}
