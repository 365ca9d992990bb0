// swift-format-ignore-file: AlwaysUseLowerCamelCase

import LocalServer
import SmartMacros
import Testing

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// The recipes of docs/in-an-app.md.
struct AppRecipeTests {
    @SmartModel struct Order {
        let id: Int
        var items: [String] = []
    }

    func order(at url: URL, session: URLSession = .shared) async throws -> Order {
        let (data, response) = try await session.data(from: url)
        guard (response as? HTTPURLResponse)?.statusCode == 200 else { throw URLError(.badServerResponse) }
        return try SmartJSONDecoder().decode(Order.self, from: data)
    }

    @Test func urlSession() async throws {
        let body = String(decoding: untidyOrder, as: UTF8.self)
        let (found, failing, session) = (try serveOnce(body), try serveOnce(body, status: 500), URLSession.shared)
        let value = try await order(at: found, session: session)
        #expect(value.id == 7 && value.items == ["tea"])
        await #expect(throws: URLError(.badServerResponse)) { try await order(at: failing, session: session) }
    }

    @Test func alamofire() async throws {
        let (AF, url) = (AlamofireStandIn(), "mock://a")
        let order = try await AF.request(url).validate().serializingDecodable(Order.self, decoder: SmartJSONDecoder())
            .value
        #expect(order.id == 7 && order.items == ["tea"])
    }

    @Test func vapor() throws {
        ContentConfiguration.global.use(decoder: SmartJSONDecoder(), for: .json)
        let decoder = try #require(ContentConfiguration.global.decoders[.json])
        #expect(try decoder.decode(Order.self, body: untidyOrder).id == 7)
    }
}

/// Foundation's own decoder refuses this, so a recipe that reads it has reached ours.
private let untidyOrder = Data(#"{"id":"7","items":["tea",null]}"#.utf8)

// Alamofire and Vapor each make `JSONDecoder` conform to a protocol of their own. These stand-ins show that a call through
// such a conformance reaches our subclass. They show nothing else about those libraries.

private protocol DataDecoder: Sendable {
    func decode<Value: Decodable>(_ type: Value.Type, from data: Data) throws -> Value
}

extension JSONDecoder: DataDecoder {}

private struct AlamofireStandIn {
    struct DataTask<Value: Decodable & Sendable> {
        let decoder: any DataDecoder
        var value: Value { get async throws { try decoder.decode(Value.self, from: untidyOrder) } }
    }

    func request(_: String) -> Self { self }
    func validate() -> Self { self }
    func serializingDecodable<Value>(_: Value.Type, decoder: any DataDecoder) -> DataTask<Value> {
        DataTask(decoder: decoder)
    }
}

private protocol ContentDecoder {
    func decode<Value: Decodable>(_ type: Value.Type, body: Data) throws -> Value
}

extension JSONDecoder: ContentDecoder {
    fileprivate func decode<Value: Decodable>(_ type: Value.Type, body: Data) throws -> Value {
        try decode(type, from: body)
    }
}

private struct ContentConfiguration {
    enum MediaType { case json }

    /// Only one test touches this.
    nonisolated(unsafe) static var global = ContentConfiguration()
    var decoders: [MediaType: any ContentDecoder] = [:]

    mutating func use(decoder: any ContentDecoder, for type: MediaType) { decoders[type] = decoder }
}
