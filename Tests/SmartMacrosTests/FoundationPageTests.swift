import SmartMacros
import Testing

/// The example and the differences of docs/foundation.md.
struct FoundationPageTests {
    @Test func example() throws {
        struct Reading: Codable { let level: Int }

        let decoder: JSONDecoder = SmartJSONDecoder()
        let reading = try decoder.decode(Reading.self, from: Data(#"{"level":"3"}"#.utf8))  // level 3
        #expect(reading.level == 3)
    }

    private func read<Value: Decodable>(_ type: Value.Type, _ text: String, isStrict: Bool = false) throws -> Value {
        let decoder = SmartJSONDecoder()
        decoder.isStrict = isStrict
        return try decoder.decode(type, from: Data(text.utf8))
    }

    @Test func strictModeRefusesATrailingComma() throws {
        #expect(try read([Int].self, "[1,]") == [1])
        #expect(throws: DecodingError.self) { try read([Int].self, "[1,]", isStrict: true) }
    }

    struct PlainDay: Codable { var day: Date? }
    struct ModelDay: SmartCodableX { var day: Date? }
    @SmartModel struct DeclaredDay { var day: Date? }

    @Test func strictModeGuessesDatesOnlyInModels() throws {
        let (text, day) = (#"{"day":"1970-01-01T00:01:00Z"}"#, Date(timeIntervalSince1970: 60))
        #expect(try read(PlainDay.self, text).day == day)
        #expect(throws: DecodingError.self) { try read(PlainDay.self, text, isStrict: true) }
        for text in [text, #"{"day":60}"#] {
            #expect(try read(ModelDay.self, text, isStrict: true).day == day)
            #expect(try read(DeclaredDay.self, text, isStrict: true).day == day)
        }
    }

    struct NullWatcher: Codable {
        var sawNull = false
        init() {}
        init(from decoder: any Decoder) throws { sawNull = try decoder.singleValueContainer().decodeNil() }
    }

    struct Nulls: SmartCodableX {
        var twice: Int?? = 5
        var watcher = NullWatcher()
    }

    @SmartModel struct DeclaredNulls {
        var twice: Int?? = 5
        var watcher = NullWatcher()
    }

    struct PlainNulls: Decodable { var watcher = NullWatcher() }

    @Test func nullCountsAsAbsentInAModel() throws {
        let text = #"{"twice":null,"watcher":null}"#
        let (ours, theirs) = (try read(Nulls.self, text), try JSONDecoder().decode(Nulls.self, from: Data(text.utf8)))
        #expect(ours.twice == 5 && !ours.watcher.sawNull)
        let declared = try read(DeclaredNulls.self, text)
        #expect(declared.twice == .none && declared.watcher.sawNull)
        #expect(try read(PlainNulls.self, text).watcher.sawNull)
        #expect(theirs.twice == .none && theirs.watcher.sawNull)
    }

    @Test(arguments: [true, false]) func nothingIsRoundedOrMadeOfNoText(isStrict: Bool) {
        #expect(throws: DecodingError.self) { try read(Int.self, "1.0000000000000000001", isStrict: isStrict) }
        #expect(throws: DecodingError.self) { try read(URL.self, #""""#, isStrict: isStrict) }
    }
}
