import Foundation

/// Linux's files of `name: value` lines.
enum SystemFile {
    /// Nil where the system has no such file or line.
    static func value(of name: String, in path: String) -> String? {
        // These files claim a size of 0, so they are read line by line.
        guard let file = fopen(path, "r") else { return nil }
        defer { fclose(file) }
        var buffer: [CChar] = Array(repeating: 0, count: 512)
        while fgets(&buffer, 512, file) != nil {
            let line: String = String(
                decoding: buffer.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
            guard line.hasPrefix(name), let colon = line.firstIndex(of: ":") else { continue }
            return line[colon...].dropFirst().trimmingCharacters(in: .whitespacesAndNewlines)
        }
        return nil
    }
}
