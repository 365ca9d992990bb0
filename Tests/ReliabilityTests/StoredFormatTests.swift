import SmartCompat
import Testing

/// What a release wrote must still open. The same value is still written the same, unless the changelog says otherwise.
///
/// In the extensions of this type, each literal is the text that an earlier release wrote for the value beside it. Apps
/// hold such text in their caches and files, so add new samples and leave these as they are. Values differ from the
/// initial values of their models, so that a property which fell back cannot pass for one that was read.
struct StoredFormatTests {
    static let moment = Date(timeIntervalSince1970: 1_700_000_000)
    static let fraction = Date(timeIntervalSince1970: 1_700_000_000.125)
    static let microseconds = Date(timeIntervalSince1970: 1_700_000_000.123456)
    static let before1970 = Date(timeIntervalSince1970: -86_400.5)
    static let early1970 = Date(timeIntervalSince1970: 5)
    static let year1960 = Date(timeIntervalSince1970: -315_619_200)
    /// In seconds, this date has the digits of a day, and the next has those of a year.
    static let likeADay = Date(timeIntervalSince1970: 20_240_301)
    static let likeAYear = Date(timeIntervalSince1970: 1995)

    // MARK: Checks

    /// Checks a model against what `toJSONString` wrote with mapped keys. The encoder wrote the same text.
    func expectModel<Model: SmartCodableX & Equatable>(
        _ model: Model, writing: Set<SmartEncodingOption> = [], reading: Set<SmartDecodingOption> = [],
        _ stored: String, at location: SourceLocation = #_sourceLocation
    ) throws {
        #expect(Model.deserialize(from: stored, options: reading) == model, sourceLocation: location)
        #expect(model.toJSONString(useMappedKeys: true, options: writing) == stored, sourceLocation: location)
        let encoder = SmartJSONEncoder()
        (encoder.useMappedKeys, encoder.smartOptions) = (true, writing)
        #expect(String(decoding: try encoder.encode(model), as: UTF8.self) == stored, sourceLocation: location)
    }

    /// Checks a value against what the encoder wrote with mapped and sorted keys.
    func expectEncoded<Value: Codable & Equatable>(
        _ value: Value, _ stored: String, at location: SourceLocation = #_sourceLocation
    ) throws {
        let encoder = SmartJSONEncoder()
        (encoder.useMappedKeys, encoder.outputFormatting) = (true, .sortedKeys)
        #expect(try SmartJSONDecoder().decode(Value.self, from: Data(stored.utf8)) == value, sourceLocation: location)
        #expect(String(decoding: try encoder.encode(value), as: UTF8.self) == stored, sourceLocation: location)
    }

    /// Checks a value against the file that `write` made.
    func expectFile<Value: Equatable>(
        _ value: Value, _ stored: String, at location: SourceLocation = #_sourceLocation
    ) throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        defer { try? FileManager.default.removeItem(at: file) }
        try Data(stored.utf8).write(to: file)
        #expect(read(Value.self, from: file) == value, sourceLocation: location)
        try FileManager.default.removeItem(at: file)
        write(value, to: file)
        #expect(try String(contentsOf: file, encoding: .utf8) == stored, sourceLocation: location)
    }

    /// Spells an untyped tree by Foundation's writer, so that two of them can be compared.
    static func outline(_ tree: Any) -> String {
        do {
            return String(
                decoding: try JSONSerialization.data(withJSONObject: tree, options: .sortedKeys), as: UTF8.self)
        } catch {
            Issue.record(error)
            return ""
        }
    }
}
