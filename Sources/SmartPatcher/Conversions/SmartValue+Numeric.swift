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
            if let number = text.withBytes({ SmartNumber(beforeUnit: $0.trimmed) }) { return number }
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

extension SmartNumber {
    /// The number that a text starts with, unless digits follow a separator: `"1,234"` is not 1.
    fileprivate init?(beforeUnit text: Bytes) {
        let end: Int = text.leadingNumber.count
        if end + 1 < text.count, ",'_ ".utf8.contains(text[end]), text[end + 1].isDigit { return nil }
        self.init(loose: Bytes(rebasing: text[..<end]))
    }
}

extension String {
    var trimmed: String { withBytes { String(decoding: $0.trimmed, as: UTF8.self) } }
}
