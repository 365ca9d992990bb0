import Foundation

/// Writes a value to a path, as `write(_:to:atomically:encoding:)` does to a URL.
@discardableResult
public func write(_ value: Any, to file: String, atomically: Bool = true, encoding: String.Encoding = .utf8) -> String?
{
    write(value, to: URL(fileURLWithPath: file), atomically: atomically, encoding: encoding)
}

/// Writes a value as compact JSON, or a scalar as bare text, and makes the folders that are missing.
///
/// If writing fails, the file keeps what it held. With `atomically` off the file is overwritten in place, so that holds
/// only if the process lives to put the old contents back.
/// - Returns: The text that was written; nil on failure.
@discardableResult
public func write(_ value: Any, to url: URL, atomically: Bool = true, encoding: String.Encoding = .utf8) -> String? {
    guard url.isFileURL, var text = LooseOutput.text(of: value, prettyPrinted: false) else { return nil }
    // Left bare, a string that is itself in quotes would be read back without them, and one that starts with a
    // byte-order mark without that.
    if unquoted(text) != nil || text.unicodeScalars.first == "\u{FEFF}" { text = SmartValue.string(text).description }
    guard let data = text.data(using: encoding) else { return nil }
    let previous: Data? = atomically ? nil : try? Data(contentsOf: url)
    do {
        try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
        try data.write(to: url, options: atomically ? .atomic : [])
        return text
    } catch {
        try? previous?.write(to: url)
        return nil
    }
}

/// Reads a value from a path, as `read(_:from:encoding:)` does from a URL.
public func read<T>(_ type: T.Type, from file: String, encoding: String.Encoding = .utf8) -> T? {
    read(type, from: URL(fileURLWithPath: file), encoding: encoding)
}

/// Converts the JSON in a file, or its text if that is not JSON. Nil if it cannot be read or converted.
public func read<T>(_ type: T.Type, from url: URL, encoding: String.Encoding = .utf8) -> T? {
    guard let data = try? Data(contentsOf: url), let text = String(data: data, encoding: encoding) else { return nil }
    let shape: LooseShape = LooseShape(of: type)
    if shape.isTextual { return Payload.native(unquoted(text) ?? text).value(type) }
    // The raw value of a case may be spelt like JSON, as `null` is.
    let parsed: T? = text.withBytes { Payload.text($0).value(type, settings: .unreported) }
    if parsed != nil || (shape.role != .enumeration && text.withBytes(Payload.isJSON)) { return parsed }
    return Payload.native(text).value(type)
}

/// The string that the text spells, if it is a JSON string.
private func unquoted(_ text: String) -> String? {
    text.first { !$0.isWhitespace } == "\"" ? (try? SmartValue(parsing: text))?.string : nil
}
