/// Cuts Swift source into tokens.
///
/// Its purpose is to find the brackets and keywords that are really code, so it knows exactly where each comment and
/// literal ends, and little about what is inside them.
struct Lexer {
    let bytes: [UInt8]
    var position: Int = 0
    /// How many string interpolations enclose `position`.
    var interpolationDepth: Int = 0
    /// The text of the last token, which tells `func /(a, b)` from a regex literal.
    private var previousText: String = ""

    init(bytes: [UInt8]) {
        self.bytes = bytes
    }

    /// The next token, or nil at the end of the source.
    mutating func next() throws(MacroError) -> Token? {
        let triviaStart: Int = position
        let startsLine: Bool = try skipTrivia()
        guard position < bytes.count else { return nil }
        let start: Int = position
        let kind: Token.Kind = try skipToken(followsSpace: start > triviaStart)
        previousText = String(decoding: bytes[start..<position], as: UTF8.self)
        return Token(
            kind: kind, text: previousText, range: start..<position, startsLine: startsLine,
            followsSpace: start > triviaStart)
    }

    /// The byte `distance` ahead as a scalar, so that it compares with literals; nil outside the source.
    func peek(_ distance: Int = 0) -> Unicode.Scalar? {
        bytes.indices.contains(position + distance) ? Unicode.Scalar(bytes[position + distance]) : nil
    }

    var isAtLineEnd: Bool { peek() == nil || peek() == "\n" || peek() == "\r" }

    private mutating func skipToken(followsSpace: Bool) throws(MacroError) -> Token.Kind {
        switch peek() {
        case "\"":
            try skipString(hashes: 0)
            return .string
        case "#":
            return try skipPoundToken()
        case "`":
            try skipEscapedName()
            return .word
        case "/" where mayStartRegex(followsSpace: followsSpace) && skipBareRegex():
            return .regex
        case "-" where peek(1) == ">":
            position += 2
            return .operator
        case "/", "=", "-", "+", "!", "*", "%", "<", ">", "&", "|", "^", "~", "?", ".":
            position += 1
            return .operator
        case .some("0"..."9"):
            skipWord()
            return .number
        default:
            if skipWord() { return .word }
            position += 1
            return .punctuation
        }
    }

    /// A slash opens a regex literal only where a prefix operator could stand.
    private func mayStartRegex(followsSpace: Bool) -> Bool {
        if previousText == "func" || previousText == "operator" { return false }
        if ["", "(", "[", "{", ",", ";", ":"].contains(previousText) { return true }
        if followsSpace { return ["=", "return", "try", "case"].contains(previousText) || !isAtSpacedOperator }
        return previousText == "!" && [" ", "\t", "\n", "(", "["].contains(peek(-2))
    }

    /// Whether the operator characters here, as those of `/=`, are followed by a blank.
    private var isAtSpacedOperator: Bool {
        var length: Int = 1
        while let byte: Unicode.Scalar = peek(length), "=-+!%<>&|^~?".unicodeScalars.contains(byte) { length += 1 }
        return peek(length) == " " || peek(length) == "\t"
    }

    private mutating func skipPoundToken() throws(MacroError) -> Token.Kind {
        var hashes: Int = 0
        while peek(hashes) == "#" { hashes += 1 }
        switch peek(hashes) {
        case "\"":
            try skipString(hashes: hashes)
            return .string
        case "/":
            try skipExtendedRegex(hashes: hashes)
            return .regex
        default:
            position += hashes
            skipWord()
            return .pound
        }
    }

    private mutating func skipEscapedName() throws(MacroError) {
        let start: Int = position
        repeat {
            position += 1
            if isAtLineEnd { throw .unreadable("this backtick is never closed", at: start) }
        } while peek() != "`"
        position += 1
    }

    @discardableResult
    private mutating func skipWord() -> Bool {
        let start: Int = position
        while let byte: Unicode.Scalar = peek(), blankLength == 0 {
            switch byte {
            case "a"..."z", "A"..."Z", "0"..."9", "_", "$", "\u{80}"...: position += 1
            default: return position > start
            }
        }
        return position > start
    }

    /// The length of the blank at `position`, or 0. The compiler lets a no-break space and a byte-order mark pass.
    private var blankLength: Int {
        switch peek() {
        case " ", "\t", "\u{0B}", "\u{0C}", "\0": 1
        case "\u{C2}" where peek(1) == "\u{A0}": 2
        case "\u{EF}" where peek(1) == "\u{BB}" && peek(2) == "\u{BF}": 3
        default: 0
        }
    }

    /// Skips white space and comments, and tells whether they held a line break.
    private mutating func skipTrivia() throws(MacroError) -> Bool {
        let start: Int = position
        while position < bytes.count {
            if isAtLineEnd {
                position += 1
            } else if blankLength > 0 {
                position += blankLength
            } else if peek() == "/" && peek(1) == "/" {
                while !isAtLineEnd { position += 1 }
            } else if peek() == "/" && peek(1) == "*" {
                try skipBlockComment()
            } else {
                break
            }
        }
        return bytes[start..<position].contains { $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r") }
    }

    private mutating func skipBlockComment() throws(MacroError) {
        let start: Int = position
        var depth: Int = 0
        repeat {
            switch (peek(), peek(1)) {
            case (nil, _):
                throw .unreadable("this comment is never closed", at: start)
            case ("/", "*"):
                depth += 1
                position += 2
            case ("*", "/"):
                depth -= 1
                position += 2
            default:
                position += 1
            }
        } while depth > 0
    }
}
