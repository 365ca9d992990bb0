// Where a member ends. Swift has no terminator for it, so the scanner looks for the start of the next one.
extension DeclarationScanner {
    var isAtMemberBoundary: Bool {
        let token: Token = current
        if token.kind == .end || token.text == ";" { return true }
        if Keywords.directives.contains(token.text) { return !isAtPostfixCondition }
        if Keywords.reserved.contains(token.text) { return !tokens.isMemberName(at: index) }
        // These can also stand inside a type or an expression: `@Sendable`, `#file`, a constant named `open`.
        let mayStartMember: Bool =
            token.text == "@" || token.kind == .pound || token.text == "actor"
            || Keywords.modifiers.contains(token.text)
        return mayStartMember && token.startsLine && !isOperandExpected && tokens[index + 1].text != ":"
    }

    /// Steps over one part of a type or an expression.
    mutating func skipElement() {
        if current.text == "#if" {
            skipConditionalBlock()
        } else if (current.text == "if" || current.text == "switch") && !tokens.isMemberName(at: index) {
            // The condition of an `if` expression may hold commas, `let` and `case` that declare no member.
            while index < end && current.text != "{" { advance() }
        } else {
            advance()
        }
    }

    /// Steps over a directive and its condition, and returns their text.
    mutating func scanDirective() -> String {
        let start: Int = index
        let hasCondition: Bool = current.text == "#if" || current.text == "#elseif"
        advance()
        while hasCondition && index < end && (!current.startsLine || continuesCondition) { advance() }
        return tokens.text(of: start..<index)
    }

    private var continuesCondition: Bool {
        ["&", "|"].contains(current.text) || ["&", "|"].contains(tokens[index - 1].text)
    }

    /// Whether this `#if` continues an expression with `.member` lines.
    private var isAtPostfixCondition: Bool {
        guard current.text == "#if" else { return false }
        var ahead: DeclarationScanner = self
        while ["#if", "#elseif", "#else"].contains(ahead.current.text) { _ = ahead.scanDirective() }
        return ahead.current.text == "."
    }

    private mutating func skipConditionalBlock() {
        var depth: Int = 0
        repeat {
            if current.text == "#if" { depth += 1 }
            if current.text == "#endif" { depth -= 1 }
            advance()
        } while depth > 0 && index < end
    }

    /// Whether the token before the current one leaves a type or an expression unfinished.
    private var isOperandExpected: Bool {
        let previous: Token = tokens[index - 1]
        if tokens.isMemberName(at: index) { return true }
        if [":", ",", "=", "->", "as", "is", "try", "await"].contains(previous.text) {
            return previous.kind != .word || !tokens.isMemberName(at: index - 1)
        }
        guard previous.kind == .operator, previous.text != ">" else { return false }
        // An operator that touches what stands before it is a postfix one.
        var first: Int = index - 1
        while !tokens[first].followsSpace && tokens[first - 1].kind == .operator { first -= 1 }
        return tokens[first].followsSpace
    }
}
