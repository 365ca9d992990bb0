import SmartStreams
import Testing

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// The examples of docs/streams.md.
@Suite struct ManualTests {
    @Test func reader() throws {
        struct Row: SmartCodableX {
            var id = 0
        }

        var reader = SmartStreamReader<Row>(.lines)
        var ids: [Int] = []
        for chunk in ["{\"id\":1}\n{\"i", "d\":\"2\"}\noops\n{\"id\":3}"] {
            reader.append(Data(chunk.utf8))
            while let row = try reader.next() { ids.append(row.id) }
        }
        reader.finish()
        while let row = try reader.next() { ids.append(row.id) }
        // ids is [1, 2, 3], and reader.report.dropped names line 3.
        #expect(ids == [1, 2, 3] && reader.report.dropped.map(\.line) == [3])
    }

    @Test func unfinishedDocument() throws {
        var reader = SmartPartialReader<[String]>()
        try reader.append(#"["Whisk", "Fry gen"#)
        let soFar = reader.value()  // ["Whisk", "Fry ge"]
        try reader.append(#"tly"]"#)
        let steps = try reader.finish()
        #expect(soFar == ["Whisk", "Fry ge"] && steps == ["Whisk", "Fry gently"])
    }

    @Test func files() throws {
        try withTemporaryFile { url in
            let (rows, handle) = ([Row(id: 1), Row(id: 2)], try FileHandle(forWritingTo: url))
            var shown: [[Int64?]] = []
            func show(_ row: Row, _ done: Int64, _ total: Int64?) { shown.append([Int64(row.id), done, total]) }

            try SmartJSONEncoder().writeLines(rows, to: handle)

            let file = try SmartFileReader<Row>(contentsOf: url, framing: .lines)
            while let row = try file.next() {
                show(row, file.report.bytesRead, file.totalBytes)
            }
            #expect(shown == [[1, 18, 18], [2, 18, 18]])
        }
    }
}

// `ToolCallTests` runs the recipe for the network against a server.

final class Download: NSObject, URLSessionDataDelegate {
    let (chunks, output) = AsyncThrowingStream.makeStream(of: Data.self)

    func urlSession(_: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        output.yield(data)
    }
    func urlSession(_: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        output.finish(throwing: error)
    }
}

func printEvents(from request: URLRequest) async throws {
    let download = Download()
    let session = URLSession(configuration: .default, delegate: download, delegateQueue: nil)
    defer { session.invalidateAndCancel() }
    session.dataTask(with: request).resume()

    let rows = download.chunks.smartValues(of: Row.self, framing: .events)
    for try await record in rows.records {
        print(record.event?.name ?? "", record.value)
    }
    if !rows.report.sawDone { print("The server never sent [DONE].") }
}
