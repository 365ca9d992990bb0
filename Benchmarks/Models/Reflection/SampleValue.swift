import SmartCodable

/// The type of a property in the reflection suite, which writes its documents and checks its results by JSON text.
protocol SampleValue {
    /// What a document sends. No model has it as an initial value.
    static var sent: String { get }
    var json: String { get }
}

extension Int: SampleValue {
    static var sent: String { "4711" }
    var json: String { description }
}

extension Double: SampleValue {
    static var sent: String { "47.25" }
    var json: String { description }
}

extension Bool: SampleValue {
    static var sent: String { "true" }
    var json: String { description }
}

extension String: SampleValue {
    static var sent: String { "sent".json }
    var json: String { "\"\(self)\"" }
}

extension SmartAny: SampleValue where T: SampleValue {
    static var sent: String { T.sent }
    var json: String { wrappedValue.json }
}

extension SmartKey: SampleValue where T: SampleValue {
    static var sent: String { T.sent }
    var json: String { wrappedValue.json }
}

extension SmartCompact.Array: SampleValue where T: SampleValue {
    static var sent: String { "[\(T.sent)]" }
    var json: String { "[\(wrappedValue.map(\.json).joined(separator: ","))]" }
}
