import Foundation

/// Decodes one JSON document while it is still being written, as a language model's answer is.
///
/// ```swift
/// var reader = SmartPartialReader<Recipe>()
/// for try await piece in answer {
///     try reader.append(piece)
///     if let soFar = reader.value() { show(soFar) }
/// }
/// let recipe = try reader.finish()
/// ```
///
/// The text is parsed once, and a model or collection that has ended is decoded once. So the values share the class
/// instances that have ended.
public struct SmartPartialReader<Value: Decodable> {
    private var decoder: PartialDecoder<Value>

    /// A reader that decodes as `decoder` does. Its settings, and the process-wide ones, are read now.
    public init(decoder: SmartJSONDecoder = SmartJSONDecoder()) { self.init(settings: decoder.settings) }

    /// A reader that decodes with `settings`. The process-wide ones are read now.
    public init(settings: SmartDecodingSettings) { decoder = PartialDecoder(settings) }

    /// Adds the next bytes, which may be cut anywhere.
    ///
    /// - Throws: `DecodingError.dataCorrupted`, with a `SmartParseError` as its underlying error, if the text can never
    ///   become JSON. Every later `append` and `finish()` throws it again.
    public mutating func append(_ chunk: Data) throws { try chunk.withBytes { try append(bytes: $0) } }

    /// Adds the next piece of text.
    ///
    /// - Throws: The same as for bytes.
    public mutating func append(_ chunk: String) throws { try chunk.withBytes { try append(bytes: $0) } }

    /// The value so far; nil until it has begun, and while it lacks a field that has no initial value.
    ///
    /// A string grows by whole characters. A number, enum, date or URL appears once it has ended, and an element once
    /// it has its required fields. While a set or a model of many hundred members is open, the value may lag a little
    /// behind the text. Hooks and validation run when their value ends, and nothing is reported.
    ///
    /// What was shown stays, unless its end brings a hook's change or a refusal, or a preferred key or a better candidate
    /// comes later. A hand-written `init(from:)` that asks a keyed container for a `String` gets it unfinished. UTF-16,
    /// UTF-32 and a root without braces are read only by `finish()`.
    public func value() -> Value? { decoder.value() }

    /// What `SmartJSONDecoder.decode` gives for the whole text, and reports.
    ///
    /// - Throws: What `decode` throws, such as `DecodingError.dataCorrupted` if the text is cut off.
    public func finish() throws -> Value { try decoder.finish() }

    private mutating func append(bytes: Bytes) throws {
        if !isKnownUniquelyReferenced(&decoder) { decoder = decoder.copy() }
        try decoder.append(bytes)
    }
}
