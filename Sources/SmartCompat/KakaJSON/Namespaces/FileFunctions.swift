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
        try atomically ? replaceFile(at: url, with: data) : data.write(to: url)
        return text
    } catch {
        try? previous?.write(to: url)
        return nil
    }
}

/// An atomic write makes a new file. That has the old one's permissions before it has any contents, and takes the place
/// of what a link leads to, not of the link.
private func replaceFile(at url: URL, with data: Data) throws {
    let target: URL = url.resolvingSymlinksInPath()
    guard
        let permissions = try? FileManager.default.attributesOfItem(atPath: target.path)[.posixPermissions] as? NSNumber
    else {
        return try data.write(to: target, options: .atomic)
    }
    let draft: URL = target.deletingLastPathComponent().appendingPathComponent(".\(UUID().uuidString)")
    let descriptor: Int32 = open(draft.path, O_WRONLY | O_CREAT | O_EXCL, 0o600)
    guard descriptor >= 0 else { throw CocoaError(.fileWriteNoPermission) }
    defer { unlink(draft.path) }
    let file: FileHandle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
    try file.write(contentsOf: data)
    guard fchmod(descriptor, mode_t(permissions.uint16Value)) == 0, fsync(descriptor) == 0,
        rename(draft.path, target.path) == 0
    else { throw CocoaError(.fileWriteUnknown) }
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
