/// Reads a declaration as far as the macros need it: attributes, names, types as text, and a type's members.
///
/// It is no Swift parser. Bodies and expressions are skipped, a bracket group at a time, up to the token that starts
/// the next member. `var`, `let` and `case` always start one, so a member can be unreadable, which is an error, but it
/// cannot be passed over. Nothing recurses: the members of a type are read only when `members(of:)` is asked.
struct DeclarationScanner {
    let tokens: TokenList
    var index: Int = 0
    /// The index at which the text being read ends: the closing brace, while reading members.
    var end: Int

    init(_ source: String) throws(MacroError) {
        tokens = try TokenList(source)
        end = tokens.count
    }

    var current: Token { tokens[index < end ? index : tokens.count] }

    /// Steps over the current token, or over the whole group that it opens.
    mutating func advance() {
        index = tokens.index(after: index)
    }

    func unexpected(expecting expected: String) -> MacroError {
        .unreadable("expected \(expected)", at: tokens[index].offset)
    }

    /// The declaration that the text starts with.
    func declaration() throws(MacroError) -> Declaration {
        var scanner: DeclarationScanner = self
        let attributes: [Declaration.Attribute] = scanner.scanAttributes()
        return try scanner.scanDeclaration(attributes: attributes)
    }

    /// The members of a type, from all branches of `#if`.
    func members(of type: Declaration) throws(MacroError) -> [Declaration] {
        guard let body: Range<Int> = type.body else { throw .unreadable("it has no body", at: type.keyword.offset) }
        var scanner: DeclarationScanner = self
        scanner.index = body.lowerBound
        scanner.end = body.upperBound
        return try scanner.scanMembers()
    }

    private mutating func scanMembers() throws(MacroError) -> [Declaration] {
        var members: [Declaration] = []
        var condition: CompilationCondition = CompilationCondition()
        while index < end {
            let attributes: [Declaration.Attribute] = scanAttributes()
            let token: Token = current
            if attributes.isEmpty && Keywords.directives.contains(token.text) {
                try condition.advance(over: token, line: scanDirective())
            } else if attributes.isEmpty && (token.text == ";" || token.kind == .end) {
                advance()
            } else {
                var member: Declaration = try scanDeclaration(attributes: attributes)
                member.condition = condition
                members.append(member)
            }
        }
        guard condition.isAlwaysTrue else { throw .unreadable("expected '#endif'", at: tokens[end].offset) }
        return members
    }

    private mutating func scanDeclaration(attributes: [Declaration.Attribute]) throws(MacroError) -> Declaration {
        let modifiers: [String: Range<Int>] = scanModifiers()
        let isMacro: Bool = current.kind == .pound && !Keywords.directives.contains(current.text)
        guard isMacro || Keywords.introducers.contains(current.text) else {
            throw unexpected(expecting: "a declaration")
        }
        var declaration: Declaration = Declaration(attributes: attributes, modifierRanges: modifiers, keyword: current)
        advance()
        switch declaration.keyword.text {
        case "var", "let":
            declaration.properties = try scanProperties()
        case "case":
            declaration.cases = try scanCases()
        case "func", "init":
            declaration.name = scanName()
            if current.text == "?" || current.text == "!" { advance() }
            // After an operator's name, `<` is part of that name.
            if declaration.name != nil || declaration.keyword.text == "init" { skipGenerics() }
            declaration.parameters = scanParameters()
            declaration.isAsync = current.text == "async"
            while current.text != "{" && !isAtMemberBoundary { skipElement() }
            declaration.body = tokens.contents(of: "{", at: index)
        case "class", "struct", "enum", "actor", "protocol", "extension", "typealias":
            declaration.name = scanName()
            skipGenerics()
            scanInheritanceAndBody(of: &declaration)
        default:
            break
        }
        while !isAtMemberBoundary { skipElement() }
        return declaration
    }

    mutating func scanName() -> Token? {
        guard current.kind == .word, !Keywords.reserved.contains(current.text) else { return nil }
        defer { advance() }
        return current
    }

    private mutating func scanModifiers() -> [String: Range<Int>] {
        var modifiers: [String: Range<Int>] = [:]
        while Keywords.modifiers.contains(current.text) || isAtClassModifier {
            modifiers[current.text] = current.range
            advance()
            if current.text == "(" { advance() }
        }
        return modifiers
    }

    private var isAtClassModifier: Bool {
        guard current.text == "class" else { return false }
        let next: String = tokens[index + 1].text
        return Keywords.reserved.contains(next) || Keywords.modifiers.contains(next) && tokens[index + 2].kind == .word
    }

    mutating func skipGenerics() {
        guard current.text == "<" else { return }
        var depth: Int = 0
        repeat {
            if current.text == "<" { depth += 1 }
            if current.text == ">" { depth -= 1 }
            advance()
        } while depth > 0 && index < end && current.text != "{" && current.text != "var"
    }

    private mutating func scanInheritanceAndBody(of type: inout Declaration) {
        var isInClause: Bool = current.text == ":"
        var lastWord: Token?
        while current.text != "{" && !isAtMemberBoundary {
            if current.text == "where" { isInClause = false }
            if isInClause && current.kind == .word { lastWord = current }
            if let word: Token = lastWord, current.text == "," || current.text == "&" {
                type.inherited.append(word)
                lastWord = nil
            }
            if current.text == "<" { skipGenerics() } else { advance() }
        }
        if let lastWord { type.inherited.append(lastWord) }
        type.body = tokens.contents(of: "{", at: index)
    }

    private mutating func scanCases() throws(MacroError) -> [Declaration.Case] {
        var cases: [Declaration.Case] = []
        while true {
            guard let name: Token = scanName() else { throw unexpected(expecting: "the name of a case") }
            cases.append(Declaration.Case(name: name, values: scanParameters()))
            if current.text == "=" { cases[cases.count - 1].rawValue = tokens[index + 1] }
            while current.text != "," && !isAtMemberBoundary { advance() }
            guard current.text == "," else { return cases }
            advance()
        }
    }

    private mutating func scanParameters() -> [Declaration.Parameter] {
        guard let list: Range<Int> = tokens.contents(of: "(", at: index) else { return [] }
        advance()
        return tokens.split(list).map { (piece: Range<Int>) -> Declaration.Parameter in
            let typeEnd: Int = tokens.firstIndex(of: "=", in: piece) ?? piece.upperBound
            let colon: Int? = tokens.firstIndex(of: ":", in: piece.lowerBound..<typeEnd)
            let first: Token = tokens[piece.lowerBound]
            return Declaration.Parameter(
                label: colon != nil && first.text != "_" ? first : nil,
                type: TypeText((colon.map { $0 + 1 } ?? piece.lowerBound)..<typeEnd, in: tokens),
                defaultValue: typeEnd < piece.upperBound ? tokens.text(of: typeEnd + 1..<piece.upperBound) : nil)
        }
    }
}
