import LocalServer
import SmartMacros
import SmartStreams
import Testing

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

@SmartModel struct OpenAIChunk {
    @SmartModel struct Call {
        let index: Int
        @SmartField("function.name") let name: String?
        @SmartField("function.arguments") let text: String?
    }
    @SmartField("choices.0.delta.tool_calls") var calls: [Call] = []
}

@SmartModel struct AnthropicEvent {
    let index: Int?
    @SmartField("content_block.name") let name: String?
    @SmartField("delta.partial_json") let text: String?
}

struct ToolCall<Arguments: Decodable> {
    var name = ""
    var reader = SmartPartialReader<Arguments>()
    var isEmpty = true

    /// Takes in one delta, and gives the arguments so far.
    mutating func add(name: String?, text: String?) throws -> Arguments? {
        self.name += name ?? ""
        isEmpty = isEmpty && text?.isEmpty != false
        try reader.append(text ?? "")
        return reader.value()
    }

    mutating func finish() throws -> Arguments {
        if isEmpty { try reader.append("{}") }
        return try reader.finish()
    }
}

/// The recipe of docs/language-models.md, against a server on this machine.
@Suite struct ToolCallTests {
    @SmartModel struct Weather: Equatable { let city: String? }

    private static let deltas: [(index: Int, name: String?, text: String)] = [
        (0, "weather", ""), (1, "weather", #"{"ci"#), (0, nil, #"{"city":"Par"#), (2, "here", ""),
        (1, nil, #"ty":"Os"#),
        (0, nil, #"is"}"#), (1, nil, #"lo"}"#),
    ]

    private func chunks(of body: String) throws -> (chunks: AsyncThrowingStream<Data, any Error>, session: URLSession) {
        let download = Download()
        let session = URLSession(configuration: .ephemeral, delegate: download, delegateQueue: nil)
        session.dataTask(with: try serveOnce(body)).resume()
        return (download.chunks, session)
    }

    private func check(_ calls: [Int: ToolCall<Weather>], shown: [String]) throws {
        var calls = calls
        #expect(shown == ["0 Pa", "1 O", "0 Paris", "1 Oslo"])
        #expect((0...2).map { calls[$0]?.name } == ["weather", "weather", "here"])
        #expect(try (0...2).map { try calls[$0]?.finish().city } == ["Paris", "Oslo", nil])
    }

    @Test func openAI() async throws {
        let events = Self.deltas.map { index, name, text in
            let function: SmartValue = ["name": name.map { .string($0) } ?? .null, "arguments": .string(text)]
            return #"data: {"choices":[{"delta":{"tool_calls":[{"index":\#(index),"function":\#(function)}]}}]}"#
                + "\n\n"
        }
        let (chunks, session) = try chunks(of: events.joined() + "data: {\"choices\":[]}\n\ndata: [DONE]\n\n")
        defer { session.invalidateAndCancel() }
        var shown: [String] = []
        func show(_ index: Int, _ weather: Weather?) { shown += weather?.city.map { ["\(index) \($0)"] } ?? [] }

        var calls: [Int: ToolCall<Weather>] = [:]
        for try await chunk in chunks.smartValues(of: OpenAIChunk.self, framing: .events) {
            for delta in chunk.calls {
                show(delta.index, try calls[delta.index, default: ToolCall()].add(name: delta.name, text: delta.text))
            }
        }
        try check(calls, shown: shown)
    }

    @Test func anthropic() async throws {
        let events = Self.deltas.map { index, name, text in
            let start = name.map {
                #"event: content_block_start\#ndata: {"index":\#(index),"content_block":{"name":"\#($0)","input":{}}}\#n\#n"#
            }
            return (start ?? "")
                + #"event: content_block_delta\#ndata: {"index":\#(index),"delta":{"partial_json":\#(SmartValue.string(text))}}\#n\#n"#
        }
        let (chunks, session) = try chunks(
            of: events.joined() + "event: message_stop\ndata: {\"type\":\"message_stop\"}\n\n")
        defer { session.invalidateAndCancel() }
        var (calls, shown): ([Int: ToolCall<Weather>], [String]) = ([:], [])
        func show(_ index: Int, _ weather: Weather?) { shown += weather?.city.map { ["\(index) \($0)"] } ?? [] }

        for try await event in chunks.smartValues(of: AnthropicEvent.self, framing: .events) {
            guard let index = event.index, event.name != nil || event.text != nil else { continue }
            show(index, try calls[index, default: ToolCall()].add(name: event.name, text: event.text))
        }
        try check(calls, shown: shown)
    }

    @Test func theDownloadRecipeEndsWithTheServersError() async throws {
        let request = URLRequest(url: try serveOnce("event: error\ndata: {\"error\":{\"message\":\"overloaded\"}}\n\n"))
        var message: String?
        do { try await printEvents(from: request) } catch let error as SmartStreamError {
            message = error.serverMessage
        }
        #expect(message == "overloaded")
    }
}
