/// The tokens of one declaration with their brackets paired, so that a body of any depth is skipped in one step.
struct TokenList {
    private let bytes: [UInt8]
    private var tokens: [Token] = []

    init(_ source: String) throws(MacroError) {
        bytes = Array(source.utf8)
        var lexer: Lexer = Lexer(bytes: bytes)
        var openers: [Int] = []
        while let token: Token = try lexer.next() {
            switch token.text {
            case "(", "[", "{":
                openers.append(tokens.count)
            case ")", "]", "}":
                guard let opener: Int = openers.popLast(),
                    ["()", "[]", "{}"].contains(tokens[opener].text + token.text)
                else { throw .unreadable("this '\(token.text)' closes nothing", at: token.offset) }
                tokens[opener].closer = tokens.count
            default:
                break
            }
            tokens.append(token)
        }
        if let opener: Int = openers.last {
            throw .unreadable("this '\(tokens[opener].text)' is never closed", at: tokens[opener].offset)
        }
    }

    var count: Int { tokens.count }

    /// The token at `index`; outside the list, one of kind `.end`.
    subscript(index: Int) -> Token {
        guard tokens.indices.contains(index) else {
            return Token(kind: .end, text: "", range: bytes.count..<bytes.count, startsLine: true, followsSpace: true)
        }
        return tokens[index]
    }

    /// The index after the token at `index`, or after the whole group if that token opens one.
    func index(after index: Int) -> Int {
        (self[index].closer ?? index) + 1
    }

    /// The tokens between the bracket at `index` and its partner; nil if there is no such `bracket`.
    func contents(of bracket: String, at index: Int) -> Range<Int>? {
        guard self[index].text == bracket, let closer: Int = self[index].closer else { return nil }
        return index + 1..<closer
    }

    /// The source from the first token of `range` to the last, as it was written.
    func text(of range: Range<Int>) -> String {
        if range.isEmpty { return "" }
        let end: Int = self[range.upperBound - 1].range.upperBound
        return String(decoding: bytes[self[range.lowerBound].offset..<end], as: UTF8.self)
    }

    /// Whether the token at `index` follows a single dot, where even a keyword is only a name.
    func isMemberName(at index: Int) -> Bool {
        self[index - 1].text == "." && (self[index - 2].text != "." || self[index - 1].followsSpace)
    }

    /// Cuts a list of types, parameters or arguments at its commas, leaving those of generic arguments alone.
    func split(_ range: Range<Int>) -> [Range<Int>] {
        var pieces: [Range<Int>] = []
        var start: Int = range.lowerBound
        var index: Int = start
        var angles: Int = 0
        while index < range.upperBound {
            switch self[index].text {
            case "<" where !self[index].followsSpace: angles += 1
            case ">": angles = max(0, angles - 1)
            // A label shows that an unclosed `<` was a comparison.
            case "," where angles == 0 || self[index + 2].text == ":":
                pieces.append(start..<index)
                start = index + 1
                angles = 0
            default: break
            }
            index = self.index(after: index)
        }
        pieces.append(start..<range.upperBound)
        return pieces.filter { !$0.isEmpty }
    }

    /// The first token of `range` with this text that is in no inner bracket.
    func firstIndex(of text: String, in range: Range<Int>) -> Int? {
        var index: Int = range.lowerBound
        while index < range.upperBound {
            if self[index].text == text { return index }
            index = self.index(after: index)
        }
        return nil
    }
}
