import SmartStreams
import Testing

private let recipe = #"""
    {"title": "Cre\#u{300}pe \ud83d\udc68\u200d\ud83c\udf73 🇫🇷🇧🇪 👍🏽\r\n\\ud83d é", "serves": 125, "level": "easygoing",
     "meal": "teatime", "made": "2024-05-06T07:08:09+02:00", "link": "https://example.com/a/b",
     "uuid": "E621E1F8-C36C-495A-93FC-0C247A3E6E5F", "tags": ["sweet"], "notes": ["one", "", "three"],
     "parts": [{"name": "egg", "grams": "60", "note": "large"}, {"note": "cold", "grams": 250, "name": "milk"}],
     "steps": [{"text": "Whisk", "id": 10}, {"id": 21, "text": "Fry"}, {"text": "no id"}], "unread": ["x", {"y": 1}],
     "main": {"grams": 100, "name": "flour"}, "byName": {"salt": {"name": "salt", "grams": 25}},
     "extra": {"list": [1.5e3, true, null, "text"], "empty": {}}}
    """#

/// Whether `later` has all of `earlier`. Only text under one of the given keys may have grown.
private func grows(_ earlier: SmartValue, into later: SmartValue, key: String = "") -> Bool {
    switch (earlier, later) {
    case (.string(let old), .string(let new)) where ["title", "notes", "text", "name", "note", "list"].contains(key):
        new.starts(with: old)
    case (.array(let old), .array(let new)):
        old.count <= new.count && zip(old, new).allSatisfy { grows($0, into: $1, key: key) }
    case (.object(let old), .object(let new)):
        old.allSatisfy { member in new[member.key].map { grows(member.value, into: $0, key: member.key) } == true }
    default: earlier == later
    }
}

private func tree(_ value: some Encodable) throws -> SmartValue {
    try SmartJSONDecoder().decode(SmartValue.self, from: SmartJSONEncoder().encode(value))
}

private func soFar<Value: Decodable>(_ text: String, _ type: Value.Type) throws -> Value? {
    var reader = SmartPartialReader<Value>()
    try reader.append(text)
    return reader.value()
}

private func parseError(_ body: () throws -> Void) -> SmartParseError? {
    do { try body() } catch DecodingError.dataCorrupted(let context) {
        return context.underlyingError as? SmartParseError
    } catch {}
    return nil
}

@Suite struct PartialReaderTests {
    /// Checks over every prefix that the value only grows, ends as `decode` does, and is the same in one piece.
    private func checkEveryPrefix<Value: Codable & Equatable>(_ text: String, _ type: Value.Type, changes: Int) throws {
        let (values, reader) = try snapshots(text, as: type)
        let whole = try SmartJSONDecoder().decode(type, from: Data(text.utf8))
        #expect(try reader.finish() == whole && values.last == whole)
        var seen = 0
        for (count, value) in zip(1..., values) {
            var fresh = SmartPartialReader<Value>()
            try fresh.append(Data(text.utf8.prefix(count)))
            try #require(fresh.value() == value, "after \(count) bytes")
            guard count > 1, let earlier = values[count - 2], earlier != value else { continue }
            let later = try #require(value, "after \(count) bytes")
            try #require(grows(tree(earlier), into: tree(later)), "after \(count) bytes: \(earlier), then \(later)")
            seen += 1
        }
        #expect(seen >= changes)
    }

    @Test func aBackslashBeforeABrokenCharacterIsNotReadPast() throws {
        var reader = SmartPartialReader<String>()
        for byte in #""a\"#.utf8 + [0xEB, 0xEB] {
            try reader.append(Data([byte]))
            #expect("a".hasPrefix(reader.value() ?? ""))
        }
        #expect(throws: DecodingError.self) { try reader.finish() }
    }

    @Test func modelOnlyGrows() throws { try checkEveryPrefix(recipe, Recipe.self, changes: 50) }
    @Test func plainTypeOnlyGrows() throws { try checkEveryPrefix(recipe, PlainRecipe.self, changes: 12) }
    @Test func declaredModelOnlyGrows() throws { try checkEveryPrefix(recipe, DeclaredRecipe.self, changes: 25) }

    @Test func unionWaitsForItsTag() throws {
        let text = #"[{"id":1,"type":"steps"},{"type":"step","id":2,"text":"abc"}]"#
        try checkEveryPrefix(text, [Block].self, changes: 4)
    }

    @Test(arguments: [
        ("", nil), (" ", nil), ("12", nil), ("12 ", "12"), ("[", "[]"), ("[-", "[]"), ("[12", "[]"), ("[1.", "[]"),
        ("[12,", "[12]"), ("[tru", "[]"), ("[true", "[true]"), (#"{"a"#, "{}"), (#"{"a":"#, "{}"),
        (#"{"a":""#, #"{"a":""}"#), (#"{"a":"xyz"#, #"{"a":"xy"}"#), (#""ab\"#, #""a""#), (#""ab\ud83d"#, #""a""#),
        (#""ab\ud83d\ude00"#, #""ab""#), (#"{"a":[{"b":[1,"#, #"{"a":[{"b":[1]}]}"#), ("[1, /", "[1]"),
        ("[1, // 2,", "[1]"),
    ])
    func prefix(text: String, shown: String?) throws { #expect(try soFar(text, SmartValue.self)?.description == shown) }

    @Test func nothingIsMadeUpForAKeyThatMayCome() throws {
        #expect(try soFar(#"{"name":"egg","#, Part.self) == nil)
        #expect(try soFar(#"{"name":"egg","grams":6,"#, Part.self) == Part(name: "egg", grams: 6, note: nil))
        #expect(try soFar(#"{"name":"egg"}"#, Part.self) == nil)
        #expect(try soFar(#"{"serves":2,"#, DeclaredRecipe.self) == nil)
        #expect(try soFar(#"{"text":"a","id":1"#, Step.self) == nil)
        #expect(try soFar("{", Recipe.self) == Recipe())
    }

    @Test func transformerSeesOnlyWholeValuesOnce() throws {
        struct Shouting: ValueTransformable {
            nonisolated(unsafe) static var seen: [String] = []
            func transformFromJSON(_ value: Any) -> String? {
                Shouting.seen.append("\(value)")
                return "\(value)".uppercased()
            }
            func transformToJSON(_ value: String) -> String? { value }
        }
        struct Loud: SmartCodableX {
            var word = ""
            var rest = ""
            static func mappingForValue() -> [SmartValueTransformer]? { [CodingKeys.word <--- Shouting()] }
        }
        let (values, reader) = try snapshots(#"{"word":"hey","rest":"more"}"#, as: Loud.self)
        #expect(try Set(values.map { $0?.word }) == ["", "HEY"] && reader.finish().word == "HEY")
        #expect(Shouting.seen == ["hey"])
    }

    @Test func hooksAndReportsWaitForTheEndAndRunOnce() throws {
        let text = #"{"children":[{"name":"a","children":[{"name":1},]},{"name":"bad"},{"name":"c"}],"name":"root"}"#
        let (partial, whole) = (Tally(), Tally())
        let (values, reader) = try snapshots(text, as: Hooked.self, decoder: partial.decoder())
        #expect(values.contains { $0?.name == "ro" } && partial.reports.isEmpty)
        #expect(try reader.finish().children.map(\.name) == ["a", "c"])
        _ = try whole.decoder().decode(Hooked.self, from: Data(text.utf8))
        #expect(partial.events == whole.events && whole.events.count == 10)
        #expect(partial.reports.map(\.description) == whole.reports.map(\.description) && whole.reports.count == 1)
    }

    @Test func hooksRunOnceInsideAPlainType() throws {
        struct Page: Decodable {
            let items: [Hooked]
            let total: Int
        }
        let tally = Tally()
        let text = #"{"items":[{"name":"a"},{"name":"bad"},{"name":"b"}],"total":"2"}"#
        #expect(try snapshots(text, as: Page.self, decoder: tally.decoder()).reader.finish().total == 2)
        #expect(tally.events == ["a", "bad", "b"].flatMap { ["finish \($0)", "validate \($0)"] })
    }

    @Test func strictReaderHidesOnlyTheElementThatLacksKeys() throws {
        let text = #"[{"name":"a","grams":1},{"name":"b\ud83d\ude00","#
        let (values, _) = try snapshots(text, as: [Part].self, decoder: makeDecoder { $0.isStrict = true })
        #expect(values.last == [Part(name: "a", grams: 1, note: nil)])
    }

    @Test(arguments: ["[1 2", "{\"a\" 1", "[1]]", "{} {", "Sure, here", "[01]", "<html>"])
    func textThatCanNeverBeJSONThrowsAsDecodeDoes(text: String) throws {
        let tally = Tally()
        var reader = SmartPartialReader<SmartValue>(decoder: tally.decoder())
        let error = try #require(parseError { try reader.append(text) })
        #expect(error == parseError { _ = try SmartJSONDecoder().decode(SmartValue.self, from: Data(text.utf8)) })
        #expect(error == parseError { try reader.append("]") } && error == parseError { _ = try reader.finish() })
        #expect(tally.reports.count == 1)
    }

    @Test func finishThrowsForEveryProperPrefix() throws {
        var reader = SmartPartialReader<Recipe>()
        #expect(parseError { _ = try reader.finish() }?.kind == .empty)
        for byte in recipe.utf8.dropLast() {
            try reader.append(Data([byte]))
            #expect(parseError { _ = try reader.finish() }?.kind == .cutOff)
        }
    }

    @Test func otherSpellingsEndAsDecodeDoes() throws {
        let json5 = "\u{FEFF}/* a */{n\\u006ftes:['x\\\r\ny',],serves:0x10,// b\n\u{A0}título:NaN}// c"
        let (values, reader) = try snapshots(json5, as: Recipe.self, decoder: makeDecoder { $0.allowsJSON5 = true })
        #expect(try reader.finish() == Recipe(serves: 16, notes: ["xy"]) && values.last == reader.finish())
        #expect(try snapshots("125", as: Int.self).reader.finish() == 125)
        let bare = makeDecoder { $0.assumesTopLevelDictionary = true }
        #expect(try snapshots(#""id": 3"#, as: Row.self, decoder: bare).reader.finish() == Row(id: 3))
        var wide = SmartPartialReader<Row>()
        for byte in try #require(#"{"id":4}"#.data(using: .utf16)) { try wide.append(Data([byte])) }
        #expect(try wide.finish() == Row(id: 4))
    }

    @Test func copiesGoOnByThemselves() throws {
        var first = SmartPartialReader<[Int]>()
        try first.append("[1,")
        var second = first
        try first.append("2]")
        #expect(second.value() == [1])
        try second.append("3]")
        #expect(try first.finish() == [1, 2] && second.finish() == [1, 3])
    }

    @Test func keptDecoderOutlivesTheReader() throws {
        struct Later: Decodable {
            let decoder: any Decoder
            init(from decoder: any Decoder) { self.decoder = decoder }
        }
        var reader = SmartPartialReader<[Later]>()
        try reader.append(#"[{"id":7},"#)
        let kept = try #require(reader.value()?.first)
        try reader.append(String(repeating: "[1],", count: 2000))
        #expect(try Row(from: kept.decoder) == Row(id: 7))
        reader = SmartPartialReader()
        #expect(try Row(from: kept.decoder) == Row(id: 7))
    }

    @Test func longCommentAndDeepNesting() throws {
        let text = "[1,/*" + String(repeating: "x", count: 20_000) + "*/2]"
        #expect(try snapshots(text, as: [Int].self).reader.finish() == [1, 2])
        var reader = SmartPartialReader<SmartValue>()
        #expect(parseError { try reader.append(String(repeating: "[", count: 600)) }?.kind == .limit)
    }
}
