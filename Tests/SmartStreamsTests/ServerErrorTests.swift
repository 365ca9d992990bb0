import SmartMacros
import SmartStreams
import Testing

@SmartModel private struct Chunk: Equatable { var text = "" }
@SmartModel private struct Needy: Equatable { let text: String }
@SmartModel private struct Aware: Equatable { let text: String?, error: SmartValue? }
private struct ChunkX: SmartCodableX, Equatable { var text = "" }
private struct PlainChunk: Codable, Equatable { let text: String }

/// The values, the final error and the report, which have to be the same at every size of chunk.
private func outcome<Value: Decodable & Equatable>(
    _ text: String, _ framing: SmartFraming, as type: Value.Type, limit: Int? = nil
)
    -> (values: [Value], error: SmartStreamError?, report: SmartStreamReport)
{
    let data = Data(text.utf8)
    let all = (1...max(1, data.count)).map { size -> ([Value], SmartStreamError?, SmartStreamReport) in
        var (reader, values) = (SmartStreamReader<Value>(framing), [Value]())
        if let limit { reader.maximumRecordSize = limit }
        do {
            for start in stride(from: 0, to: data.count + size, by: size) {
                if start < data.count { reader.append(data.dropFirst(start).prefix(size)) } else { reader.finish() }
                while let value = try reader.next() { values.append(value) }
            }
        } catch { return (values, error as? SmartStreamError, reader.report) }
        return (values, nil, reader.report)
    }
    #expect(
        all.allSatisfy {
            $0.0 == all[0].0 && $0.1?.description == all[0].1?.description && $0.1?.body == all[0].1?.body
        })
    return all[0]
}

@Suite struct ServerErrorTests {
    private static let good = #"{"text":"a"}"#, bad = #"{"error":{"message":"overloaded"}}"#
    private static let page = "<html>\n<title>overloaded</title>\n</html>"
    private static let endings: [String] = [
        "data: \(bad)\n\n", #"data: {"error":"overloaded"}"#, "event: error\ndata: {\"message\":\"overloaded\"}\n\n",
        "event: error\ndata: overloaded\n\n", "error: {\"message\":\"overloaded\"}\n\ndata: [DONE]\n\n",
        "{\n  \"error\": {\n    \"message\": \"overloaded\"\n  }\n}\n\ndata: [DONE]\n\n", page, "overloaded\n",
        #"data: {"text":"","error":{"message":"overloaded"}}"#,
    ]
    private static let rows: [(SmartFraming, String)] =
        endings.flatMap { [(.events, "data: \(good)\n\n\($0)"), (.events, "data: \(good)\n\($0)")] } + [
            (.lines, "\(good)\n\(bad)\n\(good)\n"), (.lines, "\(good)\n\(page)"), (.documents, good + bad),
            (.documents, good + page), (.array, "[\(good),\(bad)]"), (.array, "[\(good),\(page)"),
        ]

    @Test(arguments: rows) func anErrorEndsTheStreamAfterItsRecords(framing: SmartFraming, text: String) {
        func check<Value: Decodable & Equatable>(_ first: Value) {
            let (values, error, report) = outcome(text, framing, as: Value.self)
            #expect(
                values == [first] && error?.kind == .server && error?.serverMessage == "overloaded", "\(Value.self)")
            #expect(error?.body?.description.contains("overloaded") == true && !report.sawDone)
        }
        check(Chunk(text: "a"))
        check(Needy(text: "a"))
        check(ChunkX(text: "a"))
        check(PlainChunk(text: "a"))
    }

    @Test(arguments: [SmartFraming.array, .array(at: "rows")]) func anErrorInPlaceOfAnArray(framing: SmartFraming) {
        #expect(outcome(Self.bad, framing, as: Chunk.self).error?.serverMessage == "overloaded")
    }

    @Test func whatIsNoErrorStaysARecord() {
        #expect(
            outcome("event: error\ndata: \(Self.bad)\n\ndata: \(Self.bad)\n\n", .events, as: Aware.self).values.count
                == 2)
        let log = #"{"text":"a","error":{"message":"disk full"}}\#n{"error":null}\#n{"text":"error"}"#
        #expect(outcome(log, .lines, as: Chunk.self).values.map(\.text) == ["a", "", "error"])
    }

    @Test(arguments: [
        ("[\n{\"id\":1},\n{\"id\":2}\n]", ".array"), ("[{\"id\":1},\n{\"id\":2}\n]", ".array"),
        ("{\n  \"id\": 1\n}", ".documents"), ("{\"rows\":[\n{\"id\":1}\n]}", ".array(at:)"),
    ]) func aDocumentOnSeveralLinesNamesItsFraming(text: String, advice: String) {
        #expect(outcome(text, .lines, as: Row.self).error?.reason.contains(advice) == true)
    }

    @Test func framingsAsTheyAreMet() {
        let cut = outcome("data: 1\n\ndata: 12", .events, as: Int.self)
        #expect(cut.values == [1] && cut.error?.kind == .cutOff)
        #expect(
            outcome("event: a\ndata: [1]\nevent: b\ndata: [2,\ndata: 3]\ndata: [DONE]\n", .events, as: [Int].self)
                .values == [[1], [2, 3]])
        for framing in [SmartFraming.lines, .documents] {
            let sequence = outcome("\u{1E}[1]\n\u{1E}[2,\n\u{1E}[3]\n# note\n/* a\nb */\n[4]", framing, as: [Int].self)
            #expect(
                sequence.values == [[1], [3], [4]] && sequence.report.dropped.map(\.line) == [2]
                    && sequence.error == nil)
        }
        #expect(outcome("\u{1E}12\u{1E}3\n", .documents, as: Int.self).values == [3])
    }

    @Test func aCallerCanReconnect() {
        #expect(outcome("retry: 5000\n\nid: 8\n\n", .events, as: Int.self).report.retryInterval == 5)
        for text in [
            "id: 8\n\n", "id: 8\ndata: 1\n\nid: 9\ndata: [", "id: 8\ndata: 1\nid: 9\ndata: [",
            "id: 8\ndata: 1\n\nid: 9",
        ] {
            #expect(outcome(text, .events, as: SmartValue.self).report.lastEventID == "8", "\(text)")
        }
    }

    @Test(arguments: [nil, 30]) func readingResumesAfterALineThatIsCutInAList(limit: Int?) {
        let (cut, rest) = (#"{"id":9,"t":["a","#, (2...6).map { #"{"id":\#($0)}"# }.joined(separator: ",\n"))
        let (values, error, report) = outcome("[\n{\"id\":1},\n\(cut)\n\(rest)\n]", .array, as: Row.self, limit: limit)
        #expect(values.map(\.id) == Array(1...6) && error == nil && report.dropped.map(\.bytes) == [Data(cut.utf8)])
    }

    /// Whatever happens to one byte, each record that comes is a true one, and none is lost in silence.
    @Test(arguments: [SmartFraming.lines, .documents, .array, .events]) func damageAtEveryByte(framing: SmartFraming) {
        let records = [#"{"a":[1,{"b":"x"}]}"#, #"{"c":"]\""}"#, #"{"d":[[2],3]}"#]
        let text =
            framing == .array
            ? "[\n\(records.joined(separator: ",\n"))\n]"
            : records.map { framing == .events ? "data: \($0)\n\n" : "\($0)\n" }.joined()
        let bytes = Data(text.utf8)
        for position in bytes.indices {
            let cut = read([bytes.prefix(position)], with: SmartStreamReader(framing))
            let rest = String(decoding: bytes[position...].drop { $0 == 0x0A }, as: UTF8.self)
            let isBetween =
                framing != .array
                && (rest.isEmpty || records.contains { rest.hasPrefix(framing == .events ? "data: \($0)" : $0) })
            #expect(records.starts(with: cut.values) && (cut.error != nil || isBetween), "cut at \(position)")
            for byte in [UInt8(ascii: "@"), 0xFF, 0x0A] where byte != bytes[position] {
                var damaged = bytes
                damaged[position] = byte
                // The standard says to ignore a field that it does not know.
                if String(decoding: damaged, as: UTF8.self).contains("\nata:") { continue }

                let outcome = read([damaged], with: SmartStreamReader(framing))
                let intact = outcome.values.filter(records.contains)
                #expect(intact == records.filter(intact.contains))
                #expect(
                    outcome.values.count == records.count || outcome.error != nil || !outcome.droppedLines.isEmpty,
                    "\(String(decoding: damaged, as: UTF8.self).debugDescription)")
            }
        }
    }
}
