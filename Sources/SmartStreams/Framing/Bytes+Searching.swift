extension UInt8 {
    static var byteOrderMarkStart: UInt8 { 0xEF }

    /// RFC 7464 puts it before each document.
    static var recordSeparator: UInt8 { 0x1E }

}

extension Bytes {
    /// Whether the bytes are a number or a literal that may have lost its end, such as `1.` or `tru`.
    var isStartOfScalar: Bool {
        guard let first else { return false }
        guard first.isDigit || first == .minus else { return Bytes.literals.contains { $0.utf8.starts(with: self) } }
        return allSatisfy { $0.isDigit || ".-+eE".utf8.contains($0) }
    }

    /// The words that the parser reads as values.
    static var literals: [String] { ["true", "false", "null", "NaN", "Infinity"] }

}
