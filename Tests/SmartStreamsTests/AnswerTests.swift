import SmartMacros
import SmartStreams
import Testing

@SmartModel private struct Answer: Equatable { let id: Int }
@SmartModel private struct Note: Equatable { var text = "" }
@SmartModel private struct Arguments: Equatable { let city: String? }
@SmartModel private struct Call: Equatable { let arguments: Arguments }
@SmartUnion(tag: "type", fallback: "unknown") private enum Item: Equatable {
    case note(Note)
    case unknown
}
@SmartModel private struct Renamed: Equatable {
    @SmartField("name", "title") var name = ""
    @SmartExtras var extras = SmartObject()
}
@SmartModel private struct Long: Equatable {
    var text = ""
    var notes: [[Note]] = []
    var counts: [String: Int] = [:]
    var tags: Set<String> = []
    var tree: SmartValue?
}

@Suite struct AnswerTests {
    private let decoder = makeDecoder { $0.skipsSurroundingText = true }

    private func read<Value: Decodable & Equatable>(_ text: String, as type: Value.Type) -> Value? {
        let whole = try? decoder.decode(type, from: Data(text.utf8))
        #expect((try? snapshots(text, as: type, decoder: decoder).reader.finish()) == whole)
        return whole
    }

    @Test(arguments: [
        "<think>\n{\"id\":1}\nNo.\n</think>\n{\"id\":2}", #"<think>{"id":1} No.</think>{"id":2}"#,
        "```json\n{\"id\":1}\n```\n</think>\nIt is {\"id\":2}", "[THINK]{\"id\":1}[/THINK]{\"id\":2}",
        "```python\nx = {\"id\":1}\n```\nSo {\"id\":2}", "Use <think> tags: {\"id\":2}",
        "```json\n{\"type\":\"object\"}\n```\n```json\n{\"id\":2}\n```",
        "```json\n{\"id\": ...}\n```\n```json\n{\"id\":2}\n```",
        "```json\n{\"type\":\"object\"}\n```\nSo {\"id\":2}.",
        "It is {\"id\":2}, by\n```json\n{\"type\":\"object\"}\n```",
    ]) func theAnswerThatWasMeant(text: String) { #expect(read(text, as: Answer.self) == Answer(id: 2)) }

    @Test(arguments: ["<think>\n{\"id\":1}", "```js\n{\"id\":1}\n```", "```json\n{\"a\":1}\n```\n```json\n{\"id\":"])
    func noAnswer(text: String) { #expect(read(text, as: Answer.self) == nil) }

    @Test func aModelOfDefaultsPassesOverASchema() {
        #expect(read("```json\n{\"type\":\"object\"}\n```\n```json\n{\"text\":\"a\"}\n```", as: Note.self)?.text == "a")
    }

    @Test func aStrayBackslashIsKeptAndReported() throws {
        let text = #"{"text":"\(x\) isn\'t \under \x41\é"}"#
        let (note, report) = try SmartJSONDecoder().decodeWithReport(Note.self, from: Data(text.utf8))
        #expect(note.text == #"\(x\) isn't \under \x41\é"# && report.faults.map(\.kind) == [.repairedText])
        #expect(read(text, as: Note.self) == note && Note.deserialize(from: text) == note)
        #expect(throws: DecodingError.self) {
            try makeDecoder { $0.isStrict = true }.decode(Note.self, from: Data(text.utf8))
        }
    }

    @Test func emptyTextIsNoArguments() {
        #expect(Call.deserialize(from: #"{"arguments":""}"#) == Call(arguments: Arguments(city: nil)))
    }

    @Test func aUnionShowsOnceItsTagIsKnown() throws {
        let values = try snapshots(#"[{"text":"a","type":"note"},{"type":"note"}]"#, as: [Item].self).values
        #expect(!values.contains { $0?.contains(.unknown) == true } && values.last??.count == 2)
    }

    @Test func lookingChangesNothing() throws {
        #expect(read(#"{"title":"old","name":"new"}"#, as: Renamed.self)?.extras["title"] == "old")
    }

    /// `Benchmarks` shows that the time is linear. This shows that what makes it so loses nothing.
    @Test func longValuesGrow() throws {
        let numbers = 0..<400
        let value = Long(
            text: numbers.map { "é\($0)\n🇳🇴" }.joined(), notes: [numbers.map { Note(text: "n\($0)") }],
            counts: Dictionary(uniqueKeysWithValues: numbers.map { ("k\($0)", $0) }),
            tags: Set(numbers.map { "t\($0)" }),
            tree: .object(SmartObject(numbers.map { ("k\($0)", ["text"]) })))
        var (reader, last) = (SmartPartialReader<Long>(), Long())
        let data = try SmartJSONEncoder().encode(value)
        for start in stride(from: 0, to: data.count, by: 37) {
            try reader.append(data.dropFirst(start).prefix(37))
            let shown = reader.value() ?? last
            #expect(value.text.hasPrefix(shown.text) && shown.text.utf8.count >= last.text.utf8.count)
            #expect(shown.counts.count >= last.counts.count && shown.counts.allSatisfy { value.counts[$0] == $1 })
            last = shown
        }
        #expect(try last == value && reader.finish() == value)
    }
}
