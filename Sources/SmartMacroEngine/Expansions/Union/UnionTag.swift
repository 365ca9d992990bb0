/// The value that stands for one case of a union: the case's name, or what `@SmartTag` gives.
struct UnionTag {
    /// The literal that is encoded: a string or an integer.
    let literal: String
    /// The string literal that a decoded tag is compared with. Numbers are compared as text, so 2 and "2" are one tag.
    let pattern: String

    init(caseName: String) {
        literal = stringLiteral(caseName)
        pattern = literal
    }

    init(_ attribute: Declaration.Attribute) throws(MacroError) {
        guard !attribute.isConditional else {
            throw MacroError("put the whole case inside the '#if', not only its @SmartTag", at: attribute.offset)
        }
        let argument: Declaration.Argument? = attribute.arguments?.count == 1 ? attribute.arguments?[0] : nil
        if let text: String = argument?.stringValue {
            literal = "\"\(text)\""
            pattern = literal
        } else if let number: Int = argument?.integerValue {
            literal = String(number)
            pattern = "\"\(number)\""
        } else {
            throw MacroError("@SmartTag takes one plain string or integer literal", at: attribute.offset)
        }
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
