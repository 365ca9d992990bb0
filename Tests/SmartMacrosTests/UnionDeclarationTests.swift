import Foundation
import SmartMacros
import Testing

/// Every shape of union, compiled for real, under Foundation's coders.
@Suite struct UnionDeclarationTests {
    struct Text: Codable, Equatable { var text: String }
    struct Echo: Codable, Equatable { var kind: String }
    enum Level: Int, Codable { case low }

    @SmartUnion(tag: "kind", fallback: "unknown")
    indirect enum Flat: Equatable {
        case text(Text)
        @SmartTag("opt") case optional(Text?)
        @SmartTag(-2) case numbered
        case move(x: Int, y: Int? = 5, note: String?)
        case `default`
        case echo(Echo)
        case inner(Keyed<Int>)
        case level(Level)
        case list(Set<Int>)
        #if SMART_NEVER_SET
        case branch(Text)
        #else
        case branch
        #endif
        case unknown
    }

    @SmartUnion(tag: "op", payload: "data")
    enum Keyed<Value: Codable & Equatable & Sendable>: Codable, Equatable {
        case value(Value)
        case names([String])
        case maybe(Int?)
        case ping
        @SmartTag(7) case pair(first: Int, `default`: Value)
    }

    static let flatRows: [(String, Flat)] = [
        (#"{"kind":"text","text":"a"}"#, .text(Text(text: "a"))),
        (#"{"kind":"opt","text":"a"}"#, .optional(Text(text: "a"))),
        (#"{"kind":"opt"}"#, .optional(nil)),
        (#"{"kind":-2}"#, .numbered),
        (#"{"kind":"move","x":1,"y":2}"#, .move(x: 1, y: 2, note: nil)),
        (#"{"kind":"default"}"#, .default),
        (#"{"kind":"echo"}"#, .echo(Echo(kind: "echo"))),
        (#"{"data":1,"kind":"inner","op":"value"}"#, .inner(.value(1))),
        (#"{"kind":"branch"}"#, .branch),
        (#"{"kind":"unknown"}"#, .unknown),
    ]

    @Test(arguments: flatRows)
    func payloadBesideTheTag(json: String, value: Flat) throws {
        #expect(try foundationDecode(Flat.self, json) == value)
        #expect(try foundationJSON(value) == json)
        #expect(try PropertyListDecoder().decode(Flat.self, from: PropertyListEncoder().encode(value)) == value)
    }

    static let keyedRows: [(String, Keyed<Int>)] = [
        (#"{"data":1,"op":"value"}"#, .value(1)),
        (#"{"data":["a"],"op":"names"}"#, .names(["a"])),
        (#"{"op":"maybe"}"#, .maybe(nil)),
        (#"{"op":"ping"}"#, .ping),
        (#"{"data":{"default":2,"first":1},"op":7}"#, .pair(first: 1, default: 2)),
    ]

    @Test(arguments: keyedRows)
    func payloadUnderItsKey(json: String, value: Keyed<Int>) throws {
        #expect(try foundationDecode(Keyed<Int>.self, json) == value)
        #expect(try foundationJSON(value) == json)
    }

    @Test(arguments: [#"{"kind":"poll"}"#, #"{"kind":9}"#, #"{"kind":null}"#, #"{"kind":[]}"#, "{}"])
    func unusableTagTakesTheFallback(json: String) throws {
        #expect(try foundationDecode(Flat.self, json) == .unknown)
    }

    @Test func numberInAStringAndDefaultValues() throws {
        #expect(try foundationDecode(Flat.self, #"{"kind":"-2"}"#) == .numbered)
        #expect(try foundationDecode(Flat.self, #"{"kind":"move","x":1}"#) == .move(x: 1, y: 5, note: nil))
    }

    @Test(arguments: [#"{"kind":"text"}"#, #""text""#, "[]"])
    func fallbackDoesNotHideABrokenValue(json: String) {
        #expect(throws: DecodingError.self) { try foundationDecode(Flat.self, json) }
    }

    @Test(arguments: [(#"{"op":"x"}"#, "Unknown Keyed<Int> tag: x"), ("{}", "Missing Keyed<Int> tag: op")])
    func withoutFallbackTheErrorNamesTheTag(json: String, message: String) {
        do {
            Issue.record("decoded \(try foundationDecode(Keyed<Int>.self, json))")
        } catch {
            #expect("\(error)".contains(message))
        }
    }

    @Test(arguments: [Flat.level(.low), .list([1])])
    func payloadThatIsNoObjectThrows(value: Flat) {
        #expect(throws: EncodingError.self) { try foundationJSON(value) }
        #expect(throws: EncodingError.self) { try PropertyListEncoder().encode(value) }
    }

    @SmartUnion(tag: "t", fallback: "other") enum KeepsTag: Equatable {
        case known
        case other(String)
    }
    @SmartUnion(tag: "t", fallback: "other") enum KeepsObject: Equatable { case other([String: String]) }

    @Test func fallbackKeepsWhatCame() throws {
        let json = #"{"a":"b","t":"new"}"#
        #expect(try foundationDecode(KeepsTag.self, json) == .other("new"))
        #expect(try foundationJSON(KeepsTag.other("new")) == #"{"t":"new"}"#)
        #expect(try foundationJSON(foundationDecode(KeepsObject.self, json)) == json)
    }

    struct Incoming: Decodable, Equatable { var size: Int }
    @SmartUnion(tag: "t") enum ReadOnly: Decodable, Equatable { case file(Incoming) }

    @Test func unionThatListsOnlyDecodable() throws {
        #expect(try foundationDecode(ReadOnly.self, #"{"t":"file","size":1}"#) == .file(Incoming(size: 1)))
    }

    @SmartUnion(tag: "kind") indirect enum Ping { case again(Pong) }
    @SmartUnion(tag: "kind") indirect enum Pong { case again(Ping) }

    @Test(arguments: [JSONDecoder(), SmartJSONDecoder()])
    func unionsThatHoldEachOtherEndInAnError(decoder: JSONDecoder) {
        #expect(throws: DecodingError.self) { try decoder.decode(Ping.self, from: Data(#"{"kind":"again"}"#.utf8)) }
    }

    struct Saying: SmartCodableX, Equatable { var text = "", likes = 0 }

    @SmartUnion(tag: "kind", fallback: "unknown")
    enum Piece: Equatable {
        case saying(Saying)
        case move(x: Int, y: Int = 7, z: Int? = 8)
        case unknown
    }

    @Test(arguments: [
        (#"{"id":2}"#, Piece.saying(Saying(text: "hi", likes: 9))),
        (#"{"text":"new"}"#, .saying(Saying(text: "new", likes: 9))),
        (#"{"kind":"saying","likes":"1"}"#, .saying(Saying(text: "hi", likes: 1))),
        (#"{"kind":"move","x":1}"#, .move(x: 1)),
    ])
    func anUpdateMergesThePayloadUnlessTheTagChanges(json: String, expected: Piece) {
        struct Holder: SmartCodableX {
            @SmartFlat var flat = Piece.saying(Saying(text: "hi", likes: 9))
            var nested = Piece.saying(Saying(text: "hi", likes: 9))
        }
        var holder = Holder()
        SmartUpdater.update(&holder, from: json)
        SmartUpdater.update(&holder, from: #"{"nested":\#(json)}"#)
        #expect(holder.flat == expected && holder.nested == expected)
    }

    @Test(arguments: [
        (#""x":"1","y":null"#, Piece.move(x: 1)), (#""x":1,"y":"bad","z":"bad""#, .move(x: 1)),
        (#""x":"1","y":"2","z":null"#, .move(x: 1, y: 2, z: nil)),
    ])
    func aDeclaredDefaultIsTheInitialValue(members: String, expected: Piece) throws {
        #expect(try reportedDecode(Piece.self, #"{"kind":"move",\#(members)}"#).value == expected)
    }

    @SmartUnion(tag: "t", payload: "d")
    enum Request: Equatable {
        case page(size: Int = 20, after: String?)
        case item(id: Int)
    }

    @Test func anAbsentPayloadLeavesTheDefaults() throws {
        #expect(try foundationDecode(Request.self, #"{"t":"page","size":1}"#) == .page(after: nil))
        #expect(try reportedDecode(Request.self, #"{"t":"page","d":null}"#).value == .page(after: nil))
        #expect(try reportedDecode(Request.self, #"{"t":"page","d":{"size":"x"}}"#).value == .page(after: nil))
        #expect(throws: DecodingError.self) { try reportedDecode(Request.self, #"{"t":"item","id":1}"#) }
    }

    @Test(arguments: [#"{"kind":"poll"}"#, "{}"])
    func strictModeTakesNoFallbackCase(json: String) {
        let strict = SmartJSONDecoder()
        strict.isStrict = true
        #expect(throws: DecodingError.self) { try strict.decode(Piece.self, from: Data(json.utf8)) }
    }

    struct Costly: SmartCodableX, Equatable {
        var count = 1, ratio = 0.0, cents = 0
        var limit: Int? = 7
        @SmartIgnored var isSelected = false
        @SmartKey("heading", "meta.caption") var title = "none"

        static func mappingForValue() -> [SmartValueTransformer]? {
            [CodingKeys.cents <--- FastTransformer<Int, Double> { $0.map { Int($0 * 100) } }]
        }
    }

    @SmartUnion(tag: "t", payload: "d", fallback: "other")
    enum Parcel: Equatable {
        @SmartTag(1) case costly(Costly)
        case move(x: Int, y: Int = 7, z: Int?)
        case other(SmartValue)
    }

    private func updated(_ parcel: Parcel, _ json: String) -> Parcel {
        struct Holder: SmartCodableX { var parcel = Parcel.other(.null) }
        var holder = Holder(parcel: parcel)
        SmartUpdater.update(&holder, from: #"{"parcel":\#(json)}"#)
        return holder.parcel
    }

    @Test func aPayloadIsUpdatedAsAModelIs() {
        var costly = Costly(count: 9, ratio: .infinity, cents: 435, limit: nil)
        costly.isSelected = true
        #expect(updated(.costly(costly), #"{"t":1,"d":{"count":"x"}}"#) == .costly(costly))
        let result = updated(.costly(costly), #"{"d":{"meta":{"caption":"new"}}}"#)
        costly.title = "new"
        #expect(result == .costly(costly))
    }

    @Test(arguments: [
        (#"{"d":{"x":"bad","z":"5"}}"#, Parcel.move(x: 1, y: 2, z: 5)), (#"{"t":"move"}"#, .move(x: 1, y: 2, z: 3)),
        (#"{"d":{"y":null,"z":null}}"#, .move(x: 1, y: 7, z: nil)), (#"{"t":"new"}"#, .other(["t": "new"])),
    ])
    func labelledValuesAreUpdatedOneByOne(json: String, expected: Parcel) {
        #expect(updated(.move(x: 1, y: 2, z: 3), json) == expected)
    }

    @Test func anUnknownCaseIsKeptOrReplacedWhole() {
        #expect(updated(.other(["t": "poll", "q": 1]), #"{"x":1}"#) == .other(["t": "poll", "q": 1]))
        #expect(updated(.other(["t": "poll", "q": 1]), #"{"t":"video"}"#) == .other(["t": "video"]))
    }
}
