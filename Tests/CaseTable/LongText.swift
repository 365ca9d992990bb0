import SmartMacros
import SmartStreams

/// Checks of what an optimised build does by blocks of bytes, and a debug build byte by byte.
package enum LongText: CaseIterable, Sendable {
    /// Strings are read, refused and written as by Foundation, wherever their escapes and characters fall.
    case strings
    /// Indented output is that of Foundation.
    case indenting
    /// A stream gives the same in one chunk as byte by byte, also where its brackets or quotes do not match.
    case streams
    /// Members that keep changing their order reach their own fields.
    case shuffledMembers

    @SmartModel fileprivate struct Holder: Equatable { let value: String }

    @SmartModel fileprivate struct Similar: Equatable {
        var a = 0, ab = 0, profileName = 0, profileNote = 0
        var aNameThatIsLongerThanOneComparison = 0
    }

    private static let pieces: [[UInt8]] = [
        "a", "seventeen letters", "é", "語", "😀", "\u{10FFFF}", "/", "{[", "]}", "error", #"\n"#, #"\""#, #"\\"#, #"\/"#,
        #"\u0001"#, #"\u00e9"#, #"\u8A9E"#, #"\ud83d\ude00"#,
    ].map { Array($0.utf8) }

    private static let badPieces: [[UInt8]] = [
        [0xF0, 0x8F, 0xBF, 0xBF], [0xF0, 0x9F, 0x98], [0xF4, 0x90, 0x80, 0x80], [0xED, 0xA0, 0x80], [0xE0, 0x9F, 0xBF],
        [0xC1, 0xBF], [0xC3], [0x80], [9], Array(#"\q"#.utf8), Array(#"\ud83d"#.utf8),
    ]

    package func faults(rounds: Int) throws -> [String] {
        var random = Damage.Random(state: 1)
        return try (0..<rounds).compactMap { round in
            switch self {
            case .strings: try Self.checkString(round, &random)
            case .indenting: try Self.checkIndenting(round, &random)
            case .streams: Self.checkStream(round, &random)
            case .shuffledMembers: try Self.checkShuffling(round, &random)
            }
        }
    }

    /// The bytes between a string's quotes. Now and then there are more than the writer escapes at once.
    private static func content(_ round: Int, _ random: inout Damage.Random) -> [UInt8] {
        let choices = pieces.shuffled(using: &random).prefix(Int.random(in: 1...pieces.count, using: &random))
        let count = Int.random(in: 0..<(round % 50 == 1 ? 2000 : 30), using: &random)
        return (0..<count).flatMap { _ in choices.randomElement(using: &random) ?? [] }
    }

    private static func checkString(_ round: Int, _ random: inout Damage.Random) throws -> String? {
        let fault = round % 4 == 0 ? badPieces.randomElement(using: &random) : nil
        let json = Data([0x22] + content(round, &random) + (fault ?? []) + content(0, &random) + [0x22])
        let expected = fault == nil ? try JSONDecoder().decode(String.self, from: json) : nil
        let decoder = SmartJSONDecoder()
        decoder.isStrict = true
        let object = #"{"value":"#.utf8 + json + "}".utf8
        let readings = [
            try? decoder.decode(String.self, from: json), try? decoder.decode(Holder.self, from: object).value,
            try? decoder.decodeWithReport(Holder.self, from: object).value.value,
        ]
        let isRight =
            try readings.allSatisfy { $0.map { Array($0.utf8) } == expected.map { Array($0.utf8) } }
            && expected.map { try SmartJSONEncoder().encode($0) == JSONEncoder().encode($0) } != false
        return isRight ? nil : "The string \(Array(json))"
    }

    private static func checkIndenting(_ round: Int, _ random: inout Damage.Random) throws -> String? {
        let text = try JSONDecoder().decode(String.self, from: Data([0x22] + content(round, &random) + [0x22]))
        let value: [[String: [String]]] = [[text: [text, ""]], [:], ["": []]]
        let written = try [JSONEncoder(), SmartJSONEncoder()].map { encoder in
            encoder.outputFormatting = .prettyPrinted
            return try encoder.encode(value)
        }
        return written[0] == written[1] ? nil : "Indenting \(text)"
    }

    private static func checkStream(_ round: Int, _ random: inout Damage.Random) -> String? {
        let (framing, start, separator, end): (SmartFraming, String, String, String) = [
            (.array, "[\n", ",\n", "\n]"), (.documents, "", "\n", "\n"), (.lines, "", "\r\n", ""),
        ][round % 3]
        let records = (0..<3).map { _ in
            #"{"more":[{"a":[1,2]}, /* } " */ {}],"value":""#.utf8 + content(0, &random) + #""}"#.utf8
        }
        var body = Array(start.utf8) + records.joined(separator: separator.utf8) + end.utf8
        for _ in 0..<round % 4 {
            body[Int.random(in: body.indices, using: &random)] =
                Array("{}[]\"\\/*\n,: ".utf8).randomElement(using: &random) ?? 0
        }
        let outcomes = [body.count, 1].map { size in
            var (reader, values) = (SmartStreamReader<Holder>(framing), [String]())
            do {
                for offset in stride(from: 0, to: body.count, by: size) {
                    reader.append(Data(body[offset..<offset + size]))
                    while let record = try reader.nextRecord() { values.append("\(record.line) \(record.value)") }
                }
                reader.finish()
                while let record = try reader.nextRecord() { values.append("\(record.line) \(record.value)") }
            } catch { values.append("\(error)") }
            return values + reader.report.dropped.map { "\($0)" }
        }
        let isRight = outcomes[0] == outcomes[1] && (round % 4 > 0 || outcomes[0].count == records.count)
        return isRight ? nil : "The stream \(String(decoding: body, as: UTF8.self)) gives \(outcomes)"
    }

    private static func checkShuffling(_ round: Int, _ random: inout Damage.Random) throws -> String? {
        let keys = [
            "a", "ab", "profileName", "profileNote", "aNameThatIsLongerThanOneComparison", "a", "profileNone", "x",
        ]
        let space = ["", " ", "\n    "][round / 20 % 3]
        let objects = (0..<10).map { _ in
            keys.enumerated().shuffled(using: &random).dropLast(Int.random(in: 0...keys.count, using: &random))
                .map { "\(space)\"\($1)\":\($0 + 1)" }.joined(separator: ",")
        }
        let (decoder, text) = (SmartJSONDecoder(), "[{" + objects.joined(separator: "},{") + "}]")
        let indexed = try decoder.decodeWithReport([Similar].self, from: Data(text.utf8)).value
        return try decoder.decode([Similar].self, from: Data(text.utf8)) == indexed ? nil : "The members of \(text)"
    }
}
