import Foundation

/// The ways to decode that `JSONDecoder` does not have.
extension SmartJSONDecoder {
    /// Decodes the value at a dotted path, such as `data.hits.0`. Digits index an array where there is one, and a
    /// string at the end of the path is read as JSON.
    /// - Throws: `DecodingError`, which is `keyNotFound` if the path leads nowhere.
    public func decode<T: Decodable>(_ type: T.Type, from data: Data, at path: String) throws -> T {
        try DecodingContext.lend(for: revisionOfSettings, of: self, settings: settings) {
            try $0.decode(type, from: .data(data), at: path)
        }
    }

    /// Decodes a value straight from a tree, with no trip through text.
    @_disfavoredOverload
    public func decode<T: Decodable>(_ type: T.Type, from value: SmartValue) throws -> T {
        try DecodingContext(settings).decode(type, from: .tree(value))
    }

    /// Decodes a value, and tells what was converted, kept or dropped on the way.
    public func decodeWithReport<T: Decodable>(_ type: T.Type, from data: Data) throws -> (
        value: T, report: SmartReport
    ) {
        try reporting { try $0.decode(type, from: .data(data)) }
    }

    /// Decodes the value at a dotted path, and tells what was converted, kept or dropped on the way.
    public func decodeWithReport<T: Decodable>(_ type: T.Type, from data: Data, at path: String) throws -> (
        value: T, report: SmartReport
    ) {
        try reporting { try $0.decode(type, from: .data(data), at: path) }
    }

    /// Decodes a value from a tree, and tells what was converted, kept or dropped on the way.
    @_disfavoredOverload
    public func decodeWithReport<T: Decodable>(
        _ type: T.Type, from value: SmartValue
    ) throws -> (value: T, report: SmartReport) {
        try reporting { try $0.decode(type, from: .tree(value)) }
    }

    /// Decodes a value from `Data`, a `String`, a `[String: Any]` or an `[Any]`.
    ///
    /// With no strategy set, dates are guessed in every type. `didFinishMapping()` is not called on the root itself.
    public func smartDecode<T: Decodable>(_ type: T.Type, from input: Any) throws -> T {
        let source: DecodingInput =
            (input as? Data).map { .data($0) } ?? (input as? String).map { .text($0) } ?? .native(input)
        return try DecodingContext(settings, to: .smartDecode).decode(type, from: source)
    }

    /// Applies part of a document to a value, and tells what was converted, kept or dropped on the way.
    ///
    /// Only what the JSON names changes. Objects are merged at every depth, anything else is replaced, and null resets
    /// a property to its initial value or removes a dictionary's entry. A class instance is changed in place, and the
    /// observers of an `@Observable` one hear. If a `let` would change, the class gets a new instance instead.
    /// - Throws: `DecodingError`, and then the value is as it was.
    @discardableResult
    public func update<T: Codable>(_ value: inout T, from data: Data) throws -> SmartReport {
        let context: DecodingContext = DecodingContext(settings, to: [.update, .keepInstances, .report])
        try context.update(&value, from: .data(data))
        return context.report ?? SmartReport(typeName: name(of: T.self), diagnostics: [])
    }

    private func reporting<T>(_ call: (DecodingContext) throws -> T) throws
        -> (value: T, report: SmartReport)
    {
        let context: DecodingContext = DecodingContext(settings, to: .report)
        return (try call(context), context.report ?? SmartReport(typeName: name(of: T.self), diagnostics: []))
    }
}
