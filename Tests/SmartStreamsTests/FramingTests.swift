import SmartStreams
import Testing

private let a = #"{"a":1}"#
private let b = #"{"b":2}"#
private let c = #"{"c":3}"#
private let tricky = #"{"]":"}\"[\\","//":"/*é"}"#
private let page = "<!DOCTYPE html>\n<html><body>502 Bad Gateway</body></html>"

@Suite struct FramingTests {
    static let lineCases: [Case] = [
        Case("", []), Case("\u{FEFF}", []), Case(" \n\t\r\n", []), Case("1", ["1"]),
        Case("\(a)\n\(b)", [a, b]),
        Case("\u{FEFF}\(a)\r\n\r\n  \(b) \r\(c)\n", [a, b, c]),
        Case("1\n\"x\"\nnull\n[2]\n\(tricky)\n", ["1", "\"x\"", "null", "[2]", tricky]),
        Case("\"a\u{2028}b\u{85}\"\n", [SmartValue.string("a\u{2028}b\u{85}").description]),
        Case("\(a)\r\n\r\n{\"x\":\r\noops\r\n\(b)\r\n", [a, b], dropped: [3, 4]),
        Case("\(a)\(b)\n\(c)", [c], dropped: [1]),
        Case("// note\n\(a) // note\n/x\n//", [a], dropped: [3]),
        Case("\(a)\nthe end", [a], dropped: [2]),
        Case("\(a)\n{\"b\":", [a], error: .cutOff), Case("\(a)\ntru", [a], error: .cutOff),
        Case(page, [], error: .server),
    ]

    @Test(arguments: lineCases) func lines(_ row: Case) { row.check(.lines) }

    static let documentCases: [Case] = [
        Case("", []), Case("\(a)\(b) \(tricky)", [a, b, tricky]),
        Case("{\r\n  \"a\": 1\r\n}\r\n\u{FEFF}{\n\"b\":\n2\n}", [a, b]),
        Case("1 -2\"x\"true[3]null 4", ["1", "-2", "\"x\"", "true", "[3]", "null", "4"]),
        Case("// {\n{\"a\":/* \"} **/1 // ]\n}/**/\(b)//", [a, b]),
        Case("[\n[1],\n[2]\n]\n{\"x\":\n\(a)\n}", ["[[1],[2]]", "{\"x\":\(a)}"]),
        Case("{\"x\":\"1\n{\n\"}\(a)", [#"{"x":"1\n{\n"}"#, a]),
        Case("\(a){\"x\" 1}\(b)", [a, b], dropped: [1]),
        Case("\(a),\(b)}\(c)", [a, b, c], dropped: [1, 1]),
        Case("\(a)\nnot 5 {}\n12:30 up\n\(b)", [a, b], dropped: [2, 3]),
        Case("{\n  \"x\": [\n    {}\n    {}\n  ]\n}\n\(a)", [a], dropped: [1]),
        Case("{\n  \"x\": \"y,\n  \"z\": {}\n}\n{\n  \"a\": 1\n}", [a], dropped: [1]),
        Case("{\"x\":[1}\r\n\r\n\(a)", [a], dropped: [1]),
        Case("\(a) {\"x\":[1} \(b)", [a], error: .malformed),
        Case("{\"x\":[\n\(a),\n\(b)\n\(c)]}", [], error: .malformed),
        Case("\(a){\"x\":1\(b)", [a], error: .cutOff), Case("\(a) /* ", [a], error: .cutOff),
        Case(page, [], error: .server),
    ]

    @Test(arguments: documentCases) func documents(_ row: Case) { row.check(.documents) }

    static let arrayCases: [Case] = [
        Case("[]", []), Case("\u{FEFF} [ \(a) ,\r\n\(tricky)]\n", [a, tricky]),
        Case("[1,\"],\",null,[[2]],-3]", ["1", "\"],\"", "null", "[[2]]", "-3"]),
        Case("/* [ */[1/**/,// ]\n2,]//", ["1", "2"]),
        Case("[\(a),\n{\"x\" 1},oops,\(b)]", [a, b], dropped: [2, 2]),
        Case("[\n  {\n    \"x\": [1\n  },\n  \(a),\n  {\"x\":1\n]", [a], dropped: [2, 6]),
        Case("[\n  {\n    \"x\": [1\n  }, {\n    \"a\": 1\n  }\n]", [], error: .malformed),
        Case("[\(a),{\"x\":1,\(b),\(c)]", [a], error: .malformed),
        Case("[\(a) \(b)]", [a], error: .malformed), Case("[1,,2]", ["1"], error: .malformed),
        Case("[1][2]", ["1"], error: .malformed), Case("[1] x", ["1"], error: .malformed),
        Case("[1,23", ["1"], error: .cutOff), Case("[\(a)", [a], error: .cutOff), Case("[", [], error: .cutOff),
        Case("", [], error: .noArray), Case(a, [], error: .noArray), Case(page, [], error: .server),
        Case("[x]", [], dropped: [1], error: .noRecords),
    ]

    @Test(arguments: arrayCases) func array(_ row: Case) { row.check(.array) }

    static let pathCases: [Case] = [
        Case(#"{"data":[0,[1,2]]}"#, ["1", "2"]), Case(#"{"data":{"0":[9],"1":[1]}}"#, ["1"]),
        Case(#"{"x":{"data":[0,[9]]},"y":"data","n":-1,"d\u0061ta":[["]"],[1],[9]],"z":[9]}"#, ["1"]),
        Case(#"{"data":[0,[1]],"data":[0,[9]]}"#, ["1"]),
        Case(#"{"data":[0,[1]],"z":"#, ["1"], error: .cutOff), Case(#"{"x":[[1"#, [], error: .cutOff),
        Case(#"{"data":[0,[1]]}{}"#, ["1"], error: .malformed), Case(#"{"x":[},"data":[]}"#, [], error: .malformed),
        Case(#"{"data":[0]}"#, [], error: .noArray), Case(#"{"error":"no"}"#, [], error: .server),
        Case(#"{"data":null}"#, [], error: .noArray), Case(#"{"data":[0,{}]}"#, [], error: .noArray),
    ]

    @Test(arguments: pathCases) func arrayAtPath(_ row: Case) { row.check(.array(at: "data.1")) }

    static let eventCases: [Case] = [
        Case("", []), Case(": ping\n\nretry: 5\n\nevent: x\n\ndata:\n\n", []),
        Case("\u{FEFF}data: \(a)\n\ndata:\(b)\r\rdata: \(c)\r\n\r\n", [a, b, c]),
        Case("data: {\"a\":\r\n: note\r\nother: 1\r\ndata\r\ndata: 1}\r\n\r\n", [a]),
        Case("data: 1\ndata: 2\n\ndata: \(a)\n\n", ["1", "2", a]),
        Case("data: \(a)", [a]), Case("data: \(a)\n", [a]),
        Case("data: \(a)\n\ndata: [DONE]\n\ndata: \(b)\n\n", [a], done: true), Case("data: [DONE]", [], done: true),
        Case("data: \(a)\n\ndata: [DO", [a], error: .cutOff), Case("data: \(a)\n\ndata: {\n", [a], error: .cutOff),
        Case("data: \(a)\n\nda", [a], error: .cutOff), Case("data: \(a)\n\nevent: x\n", [a], error: .cutOff),
        Case("data: oops\n\ndata: [DONE]\n\n", [], dropped: [1], error: .noRecords, done: true),
        Case(page, [], error: .server), Case(#"{"error":"no key"}"#, [], error: .server),
        Case("other: 1\n", [], error: .noRecords),
    ]

    @Test(arguments: eventCases) func events(_ row: Case) { row.check(.events) }

    static let whole = #"{"k":[1.5e3,{"s":"é😀\u00e9\ud83d\ude00\"}"}],"t":true,"n":-1}"#

    @Test func aLineCutAnywhereCostsOnlyItself() {
        let bytes = Data(Self.whole.utf8)
        let streams: [(SmartFraming, String, String)] = [
            (.lines, "\(a)\n", "\n\(b)\n\(c)\n"), (.documents, "\(a)\n", "\n\(b)\n\(c)\n"),
            (.array, "[\(a),\n", "\n\(b),\n\(c)]"),
        ]
        for (framing, before, after) in streams {
            for length in 1..<bytes.count {
                let chunks = [Data(before.utf8), bytes.prefix(length), Data(after.utf8)]
                let outcome = read(chunks, with: SmartStreamReader(framing))
                #expect(outcome == Outcome(values: [a, b, c], droppedLines: [2]), "\(framing), \(length) bytes")
            }
        }
    }

    @Test func aStreamThatEndsAnywhereInARecordIsCutOff() {
        let bytes = Data(Self.whole.utf8)
        let starts: [(SmartFraming, String)] = [
            (.lines, "\(a)\n"), (.documents, a), (.array, "[\(a),"), (.events, "data: \(a)\n\ndata: "),
        ]
        for (framing, start) in starts {
            for length in 1..<bytes.count {
                let outcome = read([Data(start.utf8), bytes.prefix(length)], with: SmartStreamReader(framing))
                #expect(outcome == Outcome(values: [a], error: .cutOff), "\(framing), \(length) bytes")
            }
        }
    }

    @Test func theDecodersSyntaxAppliesBetweenRecords() {
        let json5 = makeDecoder { $0.allowsJSON5 = true }
        Case("{x:'}\"',rows:[{a:1},'],',],}", [a, "\"],\""]).check(.array(at: "rows"), decoder: json5)
        let strict = makeDecoder { $0.isStrict = true }
        Case("[1,]", ["1"], error: .malformed).check(.array, decoder: strict)
        Case("1 /**/ 2", ["1"], error: .malformed).check(.documents, decoder: strict)
    }

    @Test func theLimitIsExactAndOnlyOnRecords() {
        let (long, padding) = (String(repeating: "1", count: 60), String(repeating: " ", count: 60))
        for larger in [#"{"a":12}"#, "[\(long)]"] {
            Case("\(a)\r\n\(padding)\(b)\n\(larger)\n", [a, b], error: .recordTooLarge).check(.lines, limit: 7)
            Case("\(a)\(padding)\(b)\(larger)", [a, b], error: .recordTooLarge).check(.documents, limit: 7)
            Case("[\(a),\(b),\(larger)]", [a, b], error: .recordTooLarge).check(.array, limit: 7)
            Case("data: \(a)\n\ndata: \(larger)\n\n", [a], error: .recordTooLarge).check(.events, limit: 7)
        }
        Case("data: [1,\ndata: 2,\ndata: 3]\n\n", [], error: .recordTooLarge).check(.events, limit: 7)
        Case("{\"x\":[\"\(long)\"],\"r\":[\(a)],\"y\":\(long)}", [a]).check(.array(at: "r"), limit: 7)
    }

    @Test(arguments: [SmartFraming.lines, .documents, .array, .events])
    func otherEncodingsAreNamed(_ framing: SmartFraming) throws {
        let encodings: [String.Encoding] = [.utf16, .utf16BigEndian, .utf16LittleEndian, .utf32]
        for data in try encodings.map({ try #require("[1]\n".data(using: $0)) }) + [Data([0x1F, 0x8B, 8, 0])] {
            for chunks in cuts(of: data) {
                #expect(read(chunks, with: SmartStreamReader(framing)) == Outcome(error: .encoding))
            }
        }
    }
}
