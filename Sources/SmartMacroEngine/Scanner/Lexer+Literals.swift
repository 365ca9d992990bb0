extension Lexer {
    /// Interpolations are the lexer's only recursion, so this bounds its stack.
    private static let interpolationLimit: Int = 64

    /// Skips a string literal that opens at `position` with `hashes` number signs.
    mutating func skipString(hashes: Int) throws(MacroError) {
        let start: Int = position
        position += hashes
        // `#"""#` is a raw string that holds one quote: a multi-line literal has a line break after its opening.
        let isMultiline: Bool = has(3, of: "\"", at: 0) && (hashes == 0 || restOfLineIsBlank(from: 3))
        let quotes: Int = isMultiline ? 3 : 1
        position += quotes
        while peek() != nil, isMultiline || !isAtLineEnd {
            if has(quotes, of: "\"", at: 0) && has(hashes, of: "#", at: quotes) {
                position += quotes + hashes
                return
            }
            if peek() == "\\" && has(hashes, of: "#", at: 1) {
                position += 1 + hashes
                if peek() == "(" {
                    try skipInterpolation()
                    continue
                }
            }
            position += 1
        }
        throw .unreadable("this string is never closed", at: start)
    }

    /// Skips a `#/…/#` literal.
    mutating func skipExtendedRegex(hashes: Int) throws(MacroError) {
        let start: Int = position
        position += hashes + 1
        while let byte: Unicode.Scalar = peek() {
            if byte == "/" && has(hashes, of: "#", at: 1) {
                position += 1 + hashes
                return
            }
            position += byte == "\\" ? 2 : 1
        }
        throw .unreadable("this regex literal is never closed", at: start)
    }

    /// Skips a `/…/` literal, or stays put and returns false where the compiler takes the slash for an operator: if
    /// the text starts or ends with a blank, leaves its line, or closes a parenthesis that it did not open.
    mutating func skipBareRegex() -> Bool {
        var length: Int = 1
        var groups: Int = 0
        var classes: Int = 0
        var endsInBlank: Bool = false
        while let byte: Unicode.Scalar = peek(length), byte != "\n", byte != "\r", groups >= 0 {
            switch byte {
            case "/":
                if endsInBlank || peek(length + 1) == "/" || peek(length + 1) == "*" { return false }
                position += length + 1
                return true
            case " " where length == 1, "\t" where length == 1: return false
            case "\\": length += 1
            case "[": classes += 1
            case "]": classes = max(0, classes - 1)
            case "(" where classes == 0: groups += 1
            case ")" where classes == 0: groups -= 1
            default: break
            }
            endsInBlank = byte == " " || byte == "\t"
            length += 1
        }
        return false
    }

    private mutating func skipInterpolation() throws(MacroError) {
        let start: Int = position
        guard interpolationDepth < Self.interpolationLimit else {
            throw .unreadable("strings are nested more than \(Self.interpolationLimit) deep", at: start)
        }
        interpolationDepth += 1
        defer { interpolationDepth -= 1 }
        var depth: Int = 0
        while let token: Token = try next() {
            if token.text == "(" { depth += 1 }
            if token.text == ")" { depth -= 1 }
            if depth == 0 { return }
        }
        throw .unreadable("this interpolation is never closed", at: start)
    }

    private func has(_ count: Int, of byte: Unicode.Scalar, at distance: Int) -> Bool {
        (0..<count).allSatisfy { peek(distance + $0) == byte }
    }

    private func restOfLineIsBlank(from start: Int) -> Bool {
        var distance: Int = start
        while peek(distance) == " " || peek(distance) == "\t" { distance += 1 }
        return peek(distance) == "\n" || peek(distance) == "\r"
    }
}
