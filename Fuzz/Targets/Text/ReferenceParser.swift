import SmartCore

/// RFC 8259 written down plainly, to judge the real parser by. Foundation's accept too much and too little for that.
struct ReferenceParser {
    private var rest: ArraySlice<UInt8>

    /// Nil unless the bytes are one JSON text in UTF-8, at most 512 levels deep.
    static func value(of bytes: [UInt8]) -> SmartValue? {
        guard String(decoding: bytes, as: UTF8.self).utf8.elementsEqual(bytes) else { return nil }
        var parser: ReferenceParser = ReferenceParser(rest: bytes[...])
        _ = parser.take("\u{FEFF}")
        let value: SmartValue? = parser.value(depth: 0)
        return parser.rest.isEmpty ? value : nil
    }

    private mutating func take(_ word: String) -> Bool {
        guard rest.starts(with: word.utf8) else { return false }
        rest.removeFirst(word.utf8.count)
        return true
    }

    private mutating func skipBlanks() { rest = rest.drop { $0 == 0x20 || $0 == 0x09 || $0 == 0x0A || $0 == 0x0D } }

    private mutating func value(depth: Int) -> SmartValue? {
        skipBlanks()
        defer { skipBlanks() }
        if take("null") { return .null }
        if take("true") { return true }
        if take("false") { return false }
        if take("\"") { return string().map { .string($0) } }
        let isArray: Bool = take("[")
        guard isArray || take("{") else { return number() }
        guard depth < 512 else { return nil }
        var members: [(String, SmartValue)] = []
        skipBlanks()
        while !take(isArray ? "]" : "}") {
            guard members.isEmpty || take(","), let key = isArray ? "" : value(depth: depth + 1)?.string,
                isArray || take(":"), let member = value(depth: depth + 1)
            else { return nil }
            members.append((key, member))
        }
        return isArray ? .array(members.map(\.1)) : .object(SmartObject(members))
    }

    private mutating func digits() -> Bool {
        let count: Int = rest.count
        rest = rest.drop { (0x30...0x39).contains($0) }
        return rest.count < count
    }

    private mutating func number() -> SmartValue? {
        let start: ArraySlice<UInt8> = rest
        _ = take("-")
        guard take("0") || digits(), !take(".") || digits() else { return nil }
        if take("e") || take("E") {
            _ = take("+") || take("-")
            guard digits() else { return nil }
        }
        return SmartNumber(String(decoding: start.dropLast(rest.count), as: UTF8.self)).map { .number($0) } ?? .null
    }

    private mutating func codeUnit() -> UInt16? {
        let text: String = String(decoding: rest.prefix(4), as: UTF8.self)
        rest = rest.dropFirst(4)
        return text.count == 4 && text.allSatisfy(\.isHexDigit) ? UInt16(text, radix: 16) : nil
    }

    private mutating func string() -> String? {
        var bytes: [UInt8] = []
        while let byte = rest.popFirst(), byte >= 0x20 {
            if byte == 0x22 { return String(decoding: bytes, as: UTF8.self) }
            if byte != 0x5C {
                bytes.append(byte)
            } else if take("u") {
                guard let first = codeUnit(), !UTF16.isTrailSurrogate(first) else { return nil }
                var units: [UInt16] = [first]
                if UTF16.isLeadSurrogate(first) {
                    guard take("\\u"), let second = codeUnit(), UTF16.isTrailSurrogate(second) else { return nil }
                    units.append(second)
                }
                bytes += String(decoding: units, as: UTF16.self).utf8
            } else {
                let letter: UInt8? = rest.popFirst()
                guard let pair = zip("\"\\/bfnrt".utf8, "\"\\/\u{8}\u{C}\n\r\t".utf8).first(where: { $0.0 == letter })
                else { return nil }
                bytes.append(pair.1)
            }
        }
        return nil
    }
}
