import Foundation

extension UUID: SmartPatchable {
    /// Takes the usual 36 characters. They are converted if they lack their dashes, or stand in braces, in parentheses
    /// or after `urn:uuid:`.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<UUID> {
        guard let text = value.string else { return .unusable }
        if let exact = text.withBytes(UUID.init(usual:)) ?? UUID(uuidString: text) { return .exact(exact) }
        var bare: String = text.trimmed.lowercased()
        let frames: [(start: String, end: String)] = [("{", "}"), ("(", ")"), ("urn:uuid:", "")]
        if let frame = frames.first(where: { bare.hasPrefix($0.start) && bare.hasSuffix($0.end) }) {
            bare = String(bare.dropFirst(frame.start.count).dropLast(frame.end.count))
        }
        if bare.utf8.count == 32, bare.utf8.allSatisfy({ $0.hexValue != nil }) {
            for place in [20, 16, 12, 8] { bare.insert("-", at: bare.index(bare.startIndex, offsetBy: place)) }
        }
        return UUID(uuidString: bare).map { .converted($0) } ?? .unusable
    }
}

/// The usual 36 characters. Foundation goes through `sscanf` and `snprintf`, which take twenty times as long.
extension UUID {
    private static var length: Int { 36 }

    /// Whether a dash stands before the digits of a byte.
    private static func startsGroup(_ byte: Int) -> Bool { (4...10).contains(byte) && byte % 2 == 0 }

    package init?(usual text: Bytes) {
        guard text.count == Self.length else { return nil }
        var (value, position): (uuid_t, Int) = ((0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), 0)
        let isSound: Bool = withUnsafeMutableBytes(of: &value) { bytes in
            for byte in bytes.indices {
                if Self.startsGroup(byte) {
                    guard text[position] == .minus else { return false }
                    position += 1
                }
                guard let high = text[position].hexValue, let low = text[position + 1].hexValue else { return false }
                (bytes[byte], position) = (UInt8(high << 4 | low), position + 2)
            }
            return true
        }
        guard isSound else { return nil }
        self.init(uuid: value)
    }

    /// Appends them in quotes and in capitals, as `uuidString` has them.
    package func write(to writer: inout JSONWriter) {
        func digit(_ value: UInt8) -> UInt8 { value &+ (value < 10 ? .zero : UInt8(ascii: "A") - 10) }
        writer.write(byte: .quote)
        withUnsafeBytes(of: uuid) { bytes in
            for (position, byte) in bytes.enumerated() {
                if Self.startsGroup(position) { writer.write(byte: .minus) }
                writer.write(byte: digit(byte >> 4))
                writer.write(byte: digit(byte & 15))
            }
        }
        writer.write(byte: .quote)
    }
}
