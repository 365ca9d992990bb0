import Foundation
import SmartCodable
import Testing

/// What the suites about decoding and reports share.
protocol DecodingSuite {}

extension DecodingSuite {
    func decoder(_ options: Set<SmartDecodingOption> = [], isStrict: Bool = false) -> SmartJSONDecoder {
        let decoder = SmartJSONDecoder()
        (decoder.smartOptions, decoder.isStrict) = (options, isStrict)
        return decoder
    }

    /// A decoder that lets a type's default stand in everywhere.
    func inventing() -> SmartJSONDecoder {
        let decoder = SmartJSONDecoder()
        decoder.usesTypeDefaults = true
        return decoder
    }

    /// Decodes with a report and without, which take different routes and must agree.
    func decode<T: Decodable & Equatable>(
        _ type: T.Type, _ json: String, _ options: Set<SmartDecodingOption> = [],
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws -> T {
        let value = try decoder(options).decode(type, from: Data(json.utf8))
        let reported = try decoder(options.union([.reportsUnreadKeys])).decodeWithReport(type, from: Data(json.utf8))
        #expect(reported.value == value, sourceLocation: sourceLocation)
        return value
    }

    func report(_ type: (some Decodable).Type, _ json: String, _ options: Set<SmartDecodingOption> = []) throws
        -> SmartReport
    {
        try decoder(options).decodeWithReport(type, from: Data(json.utf8)).report
    }

    /// Each diagnostic as `path kind: action`.
    func events(_ type: (some Decodable).Type, _ json: String, _ options: Set<SmartDecodingOption> = []) throws
        -> [String]
    {
        try report(type, json, options).diagnostics.map { "\($0.path) \($0.kind): \($0.action)" }
    }

    /// The `DecodingError` that the call throws, as its case and path; nil if it succeeds.
    func failure(_ type: (some Decodable).Type, _ json: String, by decoder: JSONDecoder = SmartJSONDecoder()) -> String?
    {
        do {
            _ = try decoder.decode(type, from: Data(json.utf8))
            return nil
        } catch DecodingError.keyNotFound(let key, let context) {
            return "keyNotFound \(Self.text(of: context.codingPath + [key]))"
        } catch DecodingError.typeMismatch(_, let context) {
            return "typeMismatch \(Self.text(of: context.codingPath))"
        } catch DecodingError.valueNotFound(_, let context) {
            return "valueNotFound \(Self.text(of: context.codingPath))"
        } catch DecodingError.dataCorrupted(let context) {
            return "dataCorrupted \(Self.text(of: context.codingPath))"
        } catch {
            return "not a DecodingError: \(error)"
        }
    }

    /// The error under the `dataCorrupted` that the call throws.
    func cause(_ type: (some Decodable).Type, _ data: Data, by decoder: JSONDecoder = SmartJSONDecoder()) -> (
        any Error
    )? {
        do { _ = try decoder.decode(type, from: data) } catch {
            if case DecodingError.dataCorrupted(let context) = error { return context.underlyingError }
        }
        return nil
    }

    /// The text of a page of the manual.
    func page(_ name: String) throws -> String {
        let root = (0..<4).reduce(URL(fileURLWithPath: #filePath)) { url, _ in url.deletingLastPathComponent() }
        return try String(contentsOf: root.appendingPathComponent("docs/\(name).md"), encoding: .utf8)
    }

    static func text(of path: [any CodingKey]) -> String {
        "/" + path.map { $0.intValue.map(String.init) ?? $0.stringValue }.joined(separator: "/")
    }
}

/// A list that threads may add to.
final class SharedList<Element>: @unchecked Sendable {
    private let lock = NSLock()
    private var storage: [Element] = []

    var elements: [Element] { lock.withLock { storage } }

    func append(_ element: Element) { lock.withLock { storage.append(element) } }
}
