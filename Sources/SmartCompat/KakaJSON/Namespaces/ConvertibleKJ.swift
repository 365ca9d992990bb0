// swift-format-ignore-file: AlwaysUseLowerCamelCase, TypeNamesShouldBeCapitalized

import Foundation

/// The namespace `kj` of a model.
public struct ConvertibleKJ<T: Convertible> {
    let base: T

    /// The model as a dictionary; empty if it holds a cycle.
    public func JSONObject() -> [String: Any] { SmartCompat.JSONObject(from: base) }

    /// The model as JSON text; empty if it holds a cycle.
    public func JSONString(prettyPrinted: Bool = false) -> String {
        SmartCompat.JSONString(from: base, prettyPrinted: prettyPrinted)
    }
}

/// The namespace `kj_m` of a model. Its methods update the variable that it is reached through.
///
/// Properties that the JSON does not name keep their values, and input that is no JSON object changes nothing.
public struct ConvertibleKJ_M<T: Convertible> {
    var base: T
    var isUpdated: Bool = false

    /// Updates the model from JSON text.
    public mutating func convert(from jsonData: Data) { jsonData.withBytes { update(from: .text($0)) } }
    /// Updates the model from JSON text.
    public mutating func convert(from jsonData: NSData) { convert(from: Data(referencing: jsonData)) }
    /// Updates the model from JSON text.
    public mutating func convert(from jsonString: String) { jsonString.withBytes { update(from: .text($0)) } }
    /// Updates the model from JSON text.
    @_disfavoredOverload
    public mutating func convert(from jsonString: NSString) { convert(from: jsonString.substring(from: 0)) }
    /// Updates the model from a dictionary.
    public mutating func convert(from json: [String: Any]) { update(from: .native(json)) }
    /// Updates the model from a dictionary.
    @_disfavoredOverload
    public mutating func convert(from json: [NSString: Any]) { update(from: .native(json)) }
    /// Updates the model from a dictionary, if its keys are strings.
    @_disfavoredOverload
    public mutating func convert(from json: NSDictionary) { update(from: .native(json)) }

    private mutating func update(from payload: Payload) {
        guard let updated = payload.applied(to: base) else { return }
        (base, isUpdated) = (updated, true)
    }
}
