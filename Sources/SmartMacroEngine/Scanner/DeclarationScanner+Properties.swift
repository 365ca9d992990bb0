extension DeclarationScanner {
    /// Reads what follows `var` or `let`: `a = 1, b, c: Int, (d, e) = pair`.
    mutating func scanProperties() throws(MacroError) -> [Declaration.Property] {
        var properties: [Declaration.Property] = []
        // In `var a, b: Int`, the names that still wait for their type.
        var untyped: [Token] = []
        while true {
            let isTuple: Bool = current.text == "("
            let names: [Token] = try scanPattern()
            if current.text == "," && !isTuple {
                untyped += names
                advance()
                continue
            }
            let type: TypeText? = try scanTypeAnnotation()
            let hasInitialValue: Bool = current.text == "="
            guard type != nil || hasInitialValue else { throw unexpected(expecting: "a type or an initial value") }
            let isInitiallyNil: Bool = hasInitialValue && isAtLoneNil
            let isComputed: Bool = hasInitialValue ? try skipInitialValue() : skipAccessors()
            properties += untyped.map { Declaration.Property(name: $0, type: type) }
            untyped = []
            properties += names.map {
                Declaration.Property(
                    name: $0, type: isTuple ? nil : type, hasInitialValue: hasInitialValue,
                    isInitiallyNil: isInitiallyNil, isComputed: isComputed)
            }
            guard current.text == "," else { return properties }
            advance()
        }
    }

    /// Whether the `=` at hand is followed by `nil` and nothing more of the expression.
    private var isAtLoneNil: Bool {
        var ahead: DeclarationScanner = self
        ahead.advance()
        guard ahead.current.text == "nil" else { return false }
        ahead.advance()
        return ahead.isAtMemberBoundary || ["{", ","].contains(ahead.current.text)
    }

    /// The names that a pattern binds.
    private mutating func scanPattern() throws(MacroError) -> [Token] {
        if let tuple: Range<Int> = tokens.contents(of: "(", at: index) {
            advance()
            let names: [Int] = tuple.filter { tokens[$0].kind == .word && tokens[$0 + 1].text != ":" }
            return names.map { tokens[$0] }.filter { $0.text != "_" }
        }
        guard let name: Token = scanName() else { throw unexpected(expecting: "the name of a property") }
        return name.text == "_" ? [] : [name]
    }

    private mutating func scanTypeAnnotation() throws(MacroError) -> TypeText? {
        guard current.text == ":" else { return nil }
        advance()
        let start: Int = index
        while !["=", "{", ","].contains(current.text) && !isAtMemberBoundary {
            if current.text == "<" { skipGenerics() } else { advance() }
        }
        guard index > start else { throw unexpected(expecting: "a type") }
        return TypeText(start..<index, in: tokens)
    }

    /// Skips a block of accessors, if there is one, and tells whether it makes the property a computed one.
    private mutating func skipAccessors() -> Bool {
        guard let block: Range<Int> = tokens.contents(of: "{", at: index) else { return false }
        var inside: DeclarationScanner = self
        inside.index = block.lowerBound
        inside.end = block.upperBound
        _ = inside.scanAttributes()
        if inside.current.text == "mutating" || inside.current.text == "nonmutating" { inside.advance() }
        advance()
        return inside.current.text != "willSet" && inside.current.text != "didSet"
    }

    /// Skips `= value` and any block after it, and tells whether the property is computed all the same, as one with
    /// an `init` accessor is.
    private mutating func skipInitialValue() throws(MacroError) -> Bool {
        var hasInitAccessor: Bool = false
        var mayBeInGenerics: Bool = false
        while !isAtMemberBoundary {
            if current.text == "," {
                if skipCommaUnlessPatternFollows() { break }
                guard mayBeInGenerics else { throw unexpected(expecting: "a type or an initial value") }
                continue
            }
            if current.text == "<" { mayBeInGenerics = true }
            if let block: Range<Int> = tokens.contents(of: "{", at: index) {
                hasInitAccessor = holdsInitAccessor(block)
            }
            skipElement()
        }
        return hasInitAccessor
    }

    /// Tells the comma of `a = x < y, b = 2` from that of `a = Pair<X, Y>()` without knowing what `<` means: only a
    /// pattern is followed by `:` or `=`. Returns true, staying at the comma, if one follows.
    private mutating func skipCommaUnlessPatternFollows() -> Bool {
        let comma: Int = index
        while current.text == "," {
            advance()
            guard current.text == "(" || current.kind == .word, !isAtMemberBoundary else { return false }
            advance()
        }
        guard current.text == ":" || current.text == "=" else { return false }
        index = comma
        return true
    }

    private func holdsInitAccessor(_ block: Range<Int>) -> Bool {
        guard let accessor: Int = tokens.firstIndex(of: "init", in: block) else { return false }
        return !tokens.isMemberName(at: accessor)
    }
}
