extension SmartValue {
    /// The number that this is, or that this string spells, with blanks around it or not.
    var numeric: SmartNumber? {
        switch self {
        case .number(let number): number
        case .string(let text): text.withBytes { SmartNumber(loose: $0.trimmed) }
        default: nil
        }
    }

    /// The string that this is, or the text of this finite number as it was sent.
    var text: String? {
        switch self {
        case .string(let text): text
        case .number(let number) where number.isFinite: number.description
        default: nil
        }
    }
}

extension Bytes {
    /// The run without ASCII white space at either end.
    var trimmed: Bytes {
        func isBlank(_ byte: UInt8) -> Bool { byte == 0x20 || (0x09...0x0D).contains(byte) }
        var start: Int = 0
        var end: Int = count
        while start < end, isBlank(self[start]) { start += 1 }
        while start < end, isBlank(self[end - 1]) { end -= 1 }
        return Bytes(rebasing: self[start..<end])
    }
}

extension String {
    var trimmed: String { withBytes { String(decoding: $0.trimmed, as: UTF8.self) } }
}
