/// The values that stand for one case of a union: the case's name, or what `@SmartTag` gives.
struct UnionTag {
    /// The expression for the list of tags; `nil` for the name.
    private(set) var literal: String = "nil"
    /// The string literals that a decoded tag is compared with. Tags are compared as text, so 2 and "2" are one.
    private(set) var patterns: [String] = []

    init(caseName: String) { patterns = [stringLiteral(caseName)] }

    init(_ attribute: Declaration.Attribute) throws(MacroError) {
        guard !attribute.isConditional else {
            throw MacroError("put the whole case inside the '#if', not only its @SmartTag", at: attribute.offset)
        }
        let tags: [(text: String, isString: Bool)] = (attribute.arguments ?? []).compactMap { argument in
            argument.stringValue.map { ($0, true) }
                ?? (argument.integerValue.map { String($0) } ?? Bool(argument.text).map { String($0) }).map {
                    ($0, false)
                }
        }
        guard !tags.isEmpty, tags.count == attribute.arguments?.count else {
            throw MacroError("@SmartTag takes plain string, integer or Boolean literals", at: attribute.offset)
        }
        patterns = tags.map { "\"\($0.text)\"" }
        literal = "[\(zip(tags, patterns).map { $0.isString ? $1 : $0.text }.joined(separator: ", "))]"
    }

    /// `@SmartTag` expands to nothing, since `@SmartUnion` reads it. Anywhere else it would be silently ignored.
    static func checkPlacement(_ scanner: DeclarationScanner, request: MacroRequest) throws(MacroError) {
        let declaration: Declaration = try scanner.declaration()
        let enclosing: Declaration? = request.enclosingDeclaration.flatMap { try? DeclarationScanner($0).declaration() }
        let isOutsideUnion: Bool = enclosing.map { $0.attribute(named: Macro.union.rawValue) == nil } ?? false
        guard declaration.keyword.text != "case" || isOutsideUnion else { return }
        throw MacroError(
            "@SmartTag applies only to a case of an enum marked @SmartUnion",
            at: declaration.attribute(named: Macro.tag.rawValue)?.offset ?? declaration.keyword.offset)
    }
}
