extension Declaration.Argument {
    /// What stands between the quotes of a one-line string literal without interpolation, escapes as written.
    var stringValue: String? {
        guard value.count == 1, value[0].kind == .string else { return nil }
        let bytes: [UInt8] = Array(value[0].text.utf8)
        guard bytes[0] == UInt8(ascii: "\""), !bytes.starts(with: "\"\"\"".utf8) else { return nil }
        var isEscaped: Bool = false
        for byte: UInt8 in bytes {
            if isEscaped && byte == UInt8(ascii: "(") { return nil }
            isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
        }
        return value[0].text.droppingBytes(first: 1, last: 1)
    }

    /// The value of an integer literal in any radix, with or without a minus sign.
    var integerValue: Int? {
        let sign: String = value.first?.text == "-" ? "-" : ""
        guard value.count == sign.count + 1, let number: Token = value.last, number.kind == .number else { return nil }
        let digits: String = number.text.filter { $0 != "_" }
        let radixes: [Substring: Int] = ["0x": 16, "0o": 8, "0b": 2]
        guard let radix: Int = radixes[digits.prefix(2)] else { return Int(sign + digits) }
        return Int(sign + digits.dropFirst(2), radix: radix)
    }

    var isNil: Bool { value.count == 1 && value[0].text == "nil" }
}
