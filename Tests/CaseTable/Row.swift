import SmartMacros

/// A row of the table that needs a type or a declaration of its own. Its closures share nothing.
package struct Row: @unchecked Sendable, CustomStringConvertible {
    package static let all: [Row] = collections + dates + inventedValues + declarations + writing + leaksAndLimits

    package let description: String
    private let findFaults: () throws -> [String]

    package var faults: [String] {
        do { return try findFaults().map { "\(self): \($0)" } } catch { return ["\(self): threw \(error)"] }
    }

    /// A row whose outcomes all have to be the expected one.
    init<Outcome: Equatable>(
        _ name: String, gives expected: @autoclosure @escaping () -> Outcome,
        _ outcomes: @escaping () throws -> [Outcome]
    ) {
        description = name
        findFaults = { try outcomes().enumerated().filter { $1 != expected() }.map { "outcome \($0) was \($1)" } }
    }

    /// A row that has to fail each time, with these words in its error.
    init(_ name: String, failsWith words: String..., attempts: [() throws -> Any]) {
        description = name
        findFaults = {
            attempts.compactMap { attempt in
                do { return "gave \(try attempt())" } catch {
                    // Older versions of Swift print an error's message with its quotes escaped.
                    let message = "\(error)".replacingOccurrences(of: #"\'"#, with: "'")
                    return words.allSatisfy(message.contains) ? nil : "threw \(error)"
                }
            }
        }
    }

    /// A row that sends one value to an optional property of every kind of model that has one of the policies.
    ///
    /// - Parameters:
    ///   - json: What is sent.
    ///   - old: What the property holds before, which makes the row an update.
    ///   - expected: What it holds afterwards. That also has to read back once it is written.
    ///   - fault: Words that a fault in the report has to have; nil if there may be none.
    ///   - written: How the value has to be written.
    ///   - policies: The policies that the row applies to.
    init<Value: Codable & Equatable & Sendable>(
        _ json: String, over old: String? = nil, gives expected: Value?, fault: String? = nil, written: String? = nil,
        under policies: [Policy] = [.careful, .smartCodable]
    ) {
        func document(_ json: String) -> Data { Data(#"{"t":"held","value":\#(json)}"#.utf8) }
        func faults<Model: Holding>(in type: Model.Type) throws -> [String] {
            let decoder = SmartJSONDecoder()
            decoder.defaultTimeZone = TimeZone(secondsFromGMT: 0)
            var (model, report) = try decoder.decodeWithReport(type, from: document(old ?? json))
            if old != nil { report = try decoder.update(&model, from: document(json)) }
            let (said, data) = (report.faults.map(\.description), try SmartJSONEncoder().encode(model))
            let (sent, reread) = (try SmartValue(parsing: data)["value"], try decoder.decode(type, from: data).value)
            return [
                model.value as? Value == expected ? nil : "gave \(model.value as Any)",
                fault.map(said.joined().contains) ?? said.isEmpty ? nil : "reported \(said)",
                reread as? Value == expected && (written == nil || sent?.description == written)
                    ? nil : "wrote \(sent as Any)",
            ].compactMap { $0.map { "\(type) \($0)" } }
        }
        description = "\(json) as \(Value.self)"
        findFaults = {
            var found: [String] = []
            for (policy, type) in Holders<Value>.all where policies.contains(policy) { found += try faults(in: type) }
            return found
        }
    }
}

func read<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> Value {
    try SmartJSONDecoder().decode(type, from: Data(json.utf8))
}

func written(_ value: some Encodable) throws -> String {
    String(decoding: try SmartJSONEncoder().encode(value), as: UTF8.self)
}

func updated<Value: Codable>(_ value: Value, _ json: String) throws -> Value {
    var value = value
    try SmartJSONDecoder().update(&value, from: Data(json.utf8))
    return value
}
