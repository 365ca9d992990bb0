extension SmartNumber {
    /// Reads a number as people and JSON5 write it: also `+8`, `008`, `.5`, `5.` and `0x1F`. The whole text must be one.
    package init?(loose text: Bytes) {
        if let strict = SmartNumber(checking: text) {
            self = strict
            return
        }
        var rest: Slice<Bytes> = text[...]
        var normal: [UInt8] = rest.first == 0x2D ? [0x2D] : []
        if rest.first == 0x2D || rest.first == 0x2B { rest.removeFirst() }
        if rest.starts(with: [0x30, 0x78]) || rest.starts(with: [0x30, 0x58]) {
            guard rest.dropFirst(2).allSatisfy({ $0.hexValue != nil }),
                let value = UInt64(String(decoding: rest.dropFirst(2), as: UTF8.self), radix: 16)
            else { return nil }
            normal += String(value).utf8
        } else {
            let whole: Slice<Bytes> = rest.prefix { $0.isDigit }
            rest.removeFirst(whole.count)
            let hasPoint: Bool = rest.first == 0x2E
            let fraction: Slice<Bytes> = rest.dropFirst(hasPoint ? 1 : 0).prefix { $0.isDigit }
            rest.removeFirst(fraction.count + (hasPoint ? 1 : 0))
            guard !(whole.isEmpty && fraction.isEmpty), rest.isEmpty || rest.first.map({ $0 | 0x20 }) == 0x65 else {
                return nil
            }
            let significant: Slice<Bytes> = whole.drop { $0 == 0x30 }
            normal += significant.isEmpty ? [0x30] : Array(significant)
            if !fraction.isEmpty { normal += [0x2E] + fraction }
            normal += rest
        }
        guard let number = normal.withUnsafeBufferPointer({ SmartNumber(checking: $0) }) else { return nil }
        self = number
    }

    /// Reads what the parser has accepted as an unusual number.
    init(unusual text: Bytes) {
        let infinity: Double = text.first == 0x2D ? -.infinity : .infinity
        self = SmartNumber(loose: text) ?? SmartNumber(text.last == 0x79 ? infinity : .nan)
    }
}
