import SmartStreams
import Testing

@Suite struct ReaderTests {
    static let firstRecords: [(SmartFraming, String)] = [
        (.lines, "{\"id\":1}\r"), (.documents, "{\"id\":1}"), (.array, "[{\"id\":1}"),
        (.array(at: "r"), "{\"r\":[{\"id\":1}"), (.events, "data: {\"id\":1}\r\n\r"),
    ]

    @Test(arguments: firstRecords) func aRecordComesWithItsLastByte(_ framing: SmartFraming, _ text: String) throws {
        var reader = SmartStreamReader<Row>(framing)
        for byte in text.utf8 {
            #expect(try reader.next() == nil)
            reader.append(Data([byte]))
        }
        #expect(try reader.next() == Row(id: 1))
    }

    @Test func recordsKnowTheirPlaceAndEvent() throws {
        var reader = finished(
            "event: add\nid: 7\ndata: {}\n\ndata: x\n\nid: a\0b\ndata: {}\n\nid\nevent:  end\ndata: {}", .events)
        var places: [String] = []
        while let record = try reader.nextRecord(), let event = record.event {
            places.append("\(record.index)|\(record.line)|\(event.name)|\(event.id ?? "none")")
        }
        #expect(places == ["0|3|add|7", "2|8|message|7", "3|12| end|none"])
    }

    @Test func theReportNamesLinesAndIndices() throws {
        var reader = finished("[\n{\"id\":\"1\"},\n\n7,\n{\"id\" 3},\n]", .array)
        reader.collectsDiagnostics = true
        #expect(try reader.rest() == [Row(id: 1)])
        let report = reader.report
        #expect(report.dropped.map { [$0.line, $0.index] } == [[4, 1], [5, 2]])
        #expect(report.dropped.last?.description == "line 5, record 2: expected ':' after the key, found '3'")
        #expect(report.dropped.first?.underlyingError is DecodingError)
        #expect(report.diagnostics.map { [$0.line, $0.index] } == [[2, 0], [6, nil]])
        #expect(report.diagnostics.map(\.diagnostic.kind) == [.wrongType, .repairedText])
    }

    @Test func theReportIsBoundedAndItsCountsAreExact() throws {
        var reader = finished(String(repeating: "x\n{\"id\":\"1\"}\n", count: 1200), .lines)
        reader.collectsDiagnostics = true
        #expect(try reader.rest().count == 1200)
        let report = reader.report
        #expect((report.deliveredCount, report.droppedCount, report.diagnosticCount) == (1200, 1200, 1200))
        #expect((report.dropped.count, report.diagnostics.count) == (1000, 1000))
        #expect(report.description.hasSuffix("400 more not listed"))
    }

    @Test(arguments: [true, false]) func aStrictReaderThrowsAndGoesOn(isStrict: Bool) throws {
        let decoder = makeDecoder {
            if isStrict { $0.isStrict = true } else { $0.smartOptions = [.badElements(.failCollection)] }
        }
        var reader = finished("{\"id\":1}\n[]\n{\"id\":3}", .lines, decoder: decoder)
        #expect(try reader.next() == Row(id: 1))
        let error = reader.failure()
        #expect(error?.kind == .badRecord)
        #expect([error?.line, error?.index] == [2, 1])
        #expect(try reader.rest() == [Row(id: 3)])
    }

    @Test func anErrorThatEndsTheStreamIsThrownAgain() {
        var reader = finished("[{},\n{", .array)
        for _ in 0..<2 {
            #expect(reader.failure()?.description == "line 2: the stream is cut off: it ends inside a record")
        }
    }

    @Test func anErrorPageIsNamed() {
        for framing in [SmartFraming.lines, .documents, .array, .events] {
            var reader = finished("<html>\n</html>\n", framing)
            #expect(reader.failure()?.kind == .server)
        }
    }

    @Test func bytesAfterFinishAreNotLostInSilence() throws {
        var reader = finished("{\"id\":1}", .lines)
        reader.append(Data("{}".utf8))
        #expect(try reader.next() == Row(id: 1))
        #expect(reader.failure()?.kind == .appendedAfterFinish)
    }

    @Test func recordsMayBeLargerAndSmallerThanAChunk() throws {
        let texts = [String(repeating: "é]\\\"", count: 40_000)] + (0..<20_000).map(String.init)
        var reader = SmartStreamReader<String>(.array)
        let data = try JSONEncoder().encode(texts)
        for chunk in [data.prefix(5), data[5..<200_000], data[200_000...]] { reader.append(chunk) }
        reader.finish()
        #expect(try reader.rest() == texts)
    }

    @Test func aRecordThatIsTooDeepCostsOnlyItself() {
        let deep = String(repeating: "[{\"a\":", count: 400) + "1" + String(repeating: "}]", count: 400)
        let outcome = read([Data("[1,\(deep),2]".utf8)], with: SmartStreamReader(.array))
        #expect(outcome == Outcome(values: ["1", "2"], droppedLines: [1]))
    }
}
