extension SmartValue {
    /// The number that this is, or that this string spells, with blanks around it or not.
    var numeric: SmartNumber? {
        switch self {
        case .number(let number): number
        case .string(let text): text.withBytes { SmartNumber(loose: $0.trimmed) }
        default: nil
        }
    }

    /// The number that this stands for under a policy.
    func numeric(under policy: SmartPatchPolicy) -> SmartNumber? {
        guard policy.isLoose else { return numeric }
        switch self {
        case .bool(let flag): return flag ? 1 : 0
        case .string(let text):
            if let number = text.withBytes({ SmartNumber(loose: $0.trimmed.leadingNumber) }) { return number }
            switch text.trimmed.lowercased() {
            case "true", "yes": return 1
            case "false", "no": return 0
            default: return nil
            }
        default: return number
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

    /// As much of the start as can belong to a decimal number: `1.5` of `1.5em`, but all of `1.5e3`.
    fileprivate var leadingNumber: Bytes {
        func afterSign(_ start: Int) -> Int {
            start < count && (self[start] == 0x2B || self[start] == 0x2D) ? start + 1 : start
        }
        func afterDigits(_ start: Int) -> Int { self[start...].firstIndex { !$0.isDigit } ?? count }
        var end: Int = afterDigits(afterSign(0))
        if end < count, self[end] == 0x2E { end = afterDigits(end + 1) }
        if end < count, self[end] | 0x20 == 0x65 {
            let exponent: Int = afterSign(end + 1)
            if exponent < count, self[exponent].isDigit { end = afterDigits(exponent) }
        }
        // Digits after a separator belong to the number: "1,234" is not 1.
        if end + 1 < count, ",'_ ".utf8.contains(self[end]), self[end + 1].isDigit { end = 0 }
        return Bytes(rebasing: self[..<end])
    }
}

extension String {
    var trimmed: String { withBytes { String(decoding: $0.trimmed, as: UTF8.self) } }
}
