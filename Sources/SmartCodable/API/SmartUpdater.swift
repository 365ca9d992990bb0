import Foundation

/// Applies part of a JSON document to a model that exists.
///
/// Only what the JSON names changes. Objects are merged at every depth, anything else is replaced, and null resets a
/// property to its initial value or removes a dictionary's entry. Input that cannot be read changes nothing. A class
/// gets a new instance, in which weak properties are not set.
public struct SmartUpdater<T: SmartCodableX> {
    /// Updates `dest` from JSON.
    public static func update(_ dest: inout T, from src: Data?) { update(&dest, src.map { .data($0) }) }

    /// Updates `dest` from JSON text.
    public static func update(_ dest: inout T, from src: String?) { update(&dest, src.map { .text($0) }) }

    /// Updates `dest` from a dictionary.
    public static func update(_ dest: inout T, from src: [String: Any]?) { update(&dest, src.map { .native($0) }) }

    private static func update(_ model: inout T, _ input: DecodingInput?) {
        let context: DecodingContext = DecodingContext(SmartDecodingSettings(), to: .update)
        if let input { try? context.update(&model, from: input) }
    }
}
