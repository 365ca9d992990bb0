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
