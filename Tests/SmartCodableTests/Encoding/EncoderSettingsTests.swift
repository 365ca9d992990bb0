import Foundation
import SmartCodable
import Testing

/// Every inherited setting gives the bytes that it gives in Foundation.
struct EncoderSettingsTests {
    static let infoKey = CodingUserInfoKey(rawValue: "info")!

    struct Renamed: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }
        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    /// Writes what its encoder tells it.
    struct Witness: Encodable {
        func encode(to encoder: any Encoder) throws {
            let path = encoder.codingPath.map { $0.intValue.map(String.init) ?? $0.stringValue }
            try (path + [encoder.userInfo[infoKey] as? String ?? "none"]).encode(to: encoder)
        }
    }

    struct Silent: Encodable { func encode(to encoder: any Encoder) throws {} }
    enum Choice: Encodable { case someCase(innerValue: Int, String) }

    struct Sample: Encodable {
        var someText = "a/b \"q\" \\ \n\t\r\u{8}\u{C}\u{1}\u{1F}\u{7F} é \u{2028} 🌉"
        var someDates = [Date(timeIntervalSince1970: 1_700_000_000.25), Date(timeIntervalSince1970: -1)]
        var rawBytes = Data([251, 255, 0])
        var doubles: [Double] = [
            0, -0.0, 1, 0.1, 1e15, 1e16, 1e21, 1e-4, 1e-7, .leastNonzeroMagnitude, .greatestFiniteMagnitude,
        ]
        var floats: [Float] = [0.1, 16_777_216, 1e20, -3]
        var edgeValues = (Int64.min...Int64.max)
        var largest = UInt64.max
        var exact: [Decimal] = [0, 1.5, -120]
        var homeURL = URL(string: "https://a.example/b?c=d")
        var id = UUID(uuidString: "E621E1F8-C36C-495A-93FC-0C247A3E6E5F")
        var byName: [String: [Int]] = ["keptKey": [1], "Zed": [], "a10": [], "a9": [], "é": [], "": []]
        var byNumber = [10: true, 9: false]
        var byPairs = [1.5: "x"]
        var emptyObject: [String: Int] = [:]
        var gaps: [[Int?]] = [[nil, 1], []]
        var silent = [Silent()]
        var choice = Choice.someCase(innerValue: 1, "s")
        var deepWitness = [Witness()]
    }

    private func compare(
        _ value: some Encodable, at place: SourceLocation = #_sourceLocation,
        _ configure: (JSONEncoder) -> Void = { _ in }
    ) {
        let texts: [String?] = [SmartJSONEncoder(), JSONEncoder()].map { encoder in
            configure(encoder)
            encoder.outputFormatting.insert(.sortedKeys)
            return (try? encoder.encode(value)).map { String(decoding: $0, as: UTF8.self) }
        }
        #expect(texts[0] == texts[1], sourceLocation: place)
    }

    @Test func formatting() {
        compare(Sample())
        compare(Sample()) { $0.outputFormatting = .prettyPrinted }
        compare(Sample()) { $0.outputFormatting = .withoutEscapingSlashes }
        compare(Sample()) { $0.userInfo[Self.infoKey] = "given" }
    }

    @Test func dates() {
        let formatter = DateFormatter()
        formatter.dateFormat = "yyyy/MM/dd HH"
        let strategies: [JSONEncoder.DateEncodingStrategy] = [
            .deferredToDate, .secondsSince1970, .millisecondsSince1970, .iso8601, .formatted(formatter),
            .custom { try Witness().encode(to: $1) }, .custom { _, _ in },
            .custom { _, _ in throw CancellationError() },
        ]
        for strategy in strategies { compare(Sample()) { $0.dateEncodingStrategy = strategy } }
    }

    @Test func data() {
        let strategies: [JSONEncoder.DataEncodingStrategy] = [
            .base64, .deferredToData, .custom { try ["size": $0.count].encode(to: $1) }, .custom { _, _ in },
        ]
        for strategy in strategies { compare(Sample()) { $0.dataEncodingStrategy = strategy } }
    }

    @Test func keys() {
        compare(Sample()) { $0.keyEncodingStrategy = .convertToSnakeCase }
        compare(Sample()) {
            $0.keyEncodingStrategy = .custom { Renamed(stringValue: $0.map(\.stringValue).joined(separator: ">")) }
        }
    }

    @Test func floats() {
        let values = ["d": [Double.infinity, -.infinity, .nan]]
        compare(values)
        let words = JSONEncoder.NonConformingFloatEncodingStrategy.convertToString(
            positiveInfinity: "up", negativeInfinity: "down", nan: "none")
        compare(values) { $0.nonConformingFloatEncodingStrategy = words }
        compare([Float.nan]) { $0.nonConformingFloatEncodingStrategy = words }
    }

    @Test func anyRoot() {
        compare(1.5)
        compare("a")
        compare(Int?.none)
        compare(Date(timeIntervalSince1970: 0))
        compare(Data([1]))
        compare([Int]()) { $0.outputFormatting = .prettyPrinted }
        compare(Silent())
        #expect(throws: EncodingError.self) { try SmartJSONEncoder().encode(Silent()) }
    }

    @Test func ownSettingsWinOverInheritedOnes() throws {
        struct Pair: Encodable {
            var firstName = "a"
            var lastName: String?
        }
        let encoder = SmartJSONEncoder()
        encoder.keyEncodingStrategy = .convertToSnakeCase
        encoder.smartKeyEncodingStrategy = .firstLetterUpper
        #expect(try encoder.encode(Pair()) == Data(#"{"FirstName":"a"}"#.utf8))
        encoder.smartOptions = [.key(.useDefaultKeys), .explicitNulls]
        #expect(try encoder.encode(Pair()) == Data(#"{"firstName":"a","lastName":null}"#.utf8))
    }

    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    @Test func aValueWithAConfigurationIsWrittenByOurRules() throws {
        struct Inner: SmartCodableX { @SmartKey("n") var number = 0 }
        struct Scaled: EncodableWithConfiguration, EncodingConfigurationProviding {
            static let encodingConfiguration = 100
            func encode(to encoder: any Encoder, configuration: Int) throws {
                try [Inner(number: configuration)].encode(to: encoder)
            }
        }
        let encoder = SmartJSONEncoder()
        encoder.useMappedKeys = true
        #expect(try encoder.encode(Scaled(), configuration: 10) == Data(#"[{"n":10}]"#.utf8))
        #expect(try encoder.encode(Scaled(), configuration: Scaled.self) == Data(#"[{"n":100}]"#.utf8))
    }

    @Test(arguments: ["", #"\"#, #"a\"[{,:}]"#, #"1234567\"\\"#, "12345678\n[]", #"[]{}:,[]{}:,é\"#])
    func prettyTextLeavesStringsAlone(text: String) throws {
        let value = [text: [[text, text], []]]
        let (ours, theirs) = (SmartJSONEncoder(), JSONEncoder())
        (ours.outputFormatting, theirs.outputFormatting) = (.prettyPrinted, .prettyPrinted)
        #expect(try ours.encode(value) == theirs.encode(value))
    }
}
