import Foundation
import SmartMacroEngine
import SmartMacros

/// Decodes with Foundation's decoder.
func foundationDecode<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> Value {
    try JSONDecoder().decode(type, from: Data(json.utf8))
}

/// Encodes with Foundation's encoder, keys sorted.
func foundationJSON(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    return String(decoding: try encoder.encode(value), as: UTF8.self)
}

/// Decodes with tolerance, and gives the path and kind of each diagnostic.
func reportedDecode<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> (value: Value, report: [String]) {
    let (value, report) = try SmartJSONDecoder().decodeWithReport(type, from: Data(json.utf8))
    return (value, report.diagnostics.map { "\($0.path) \($0.kind)" })
}

extension Macro {
    func source(for declaration: String) throws -> String {
        try expand(MacroRequest(declaration: declaration)).get()
    }
}

/// The same numbers for the same seed.
struct Generator: RandomNumberGenerator {
    var state: UInt64

    mutating func next() -> UInt64 {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return state ^ (state >> 29)
    }
}

/// The kind and the path of a decoding error.
func failure(_ error: any Error) -> String {
    func text(_ kind: String, _ path: [any CodingKey]) -> String { "\(kind) \(path.map(\.stringValue))" }
    return switch error as? DecodingError {
    case .keyNotFound(let key, let context): text("missing", context.codingPath + [key])
    case .valueNotFound(_, let context): text("null", context.codingPath)
    case .typeMismatch(_, let context): text("mismatch", context.codingPath)
    case .dataCorrupted(let context): text("corrupted", context.codingPath)
    default: "\(error)"
    }
}

/// The error of this type that `work` throws.
func thrown<Failure: Error>(_ type: Failure.Type, by work: () throws -> Any) -> Failure? {
    do { _ = try work() } catch { return error as? Failure }
    return nil
}
