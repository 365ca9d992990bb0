/// The arguments of a property's `@SmartField`. Expressions stay text, which the expansion repeats.
struct FieldOptions {
    private(set) var defaultValue: Declaration.Argument?
    private(set) var hasTransformer: Bool = false
    private(set) var isIgnored: Bool = false
    /// The arguments that only fill in the property's `Field`, which the macro need not understand.
    private var passedOn: [Declaration.Argument] = []
    private(set) var rules: [String] = []
    /// The attribute is there with no argument, which says that the property is meant as it is.
    private(set) var isBare: Bool = false

    init(of member: Declaration) throws(MacroError) {
        let attributes: [Declaration.Attribute] = member.attributes.filter { $0.name == Macro.field.rawValue }
        guard let attribute: Declaration.Attribute = attributes.first else { return }
        guard attributes.count == 1 else {
            throw MacroError("a property takes one @SmartField; join their arguments", at: attributes[1].offset)
        }
        guard !attribute.isConditional else {
            throw MacroError(
                "@SmartField cannot have an '#if' of its own; put the whole property inside it", at: attribute.offset)
        }
        isBare = attribute.arguments?.isEmpty ?? true
        for argument: Declaration.Argument in attribute.arguments ?? [] { try take(argument) }
        let hasKeys: Bool = passedOn.contains { $0.label == nil }
        let isFlat: Bool = try passedOn.first { $0.label == "flat" }?.flag() == true
        if isFlat && hasKeys {
            throw MacroError("a flat property has no key; remove the key, or 'flat:'", at: attribute.offset)
        }
        if isIgnored && (isFlat || hasKeys || hasTransformer || !typeChecks.isEmpty || !rules.isEmpty || access != nil)
        {
            throw MacroError(
                "an ignored property is neither read nor written; remove 'ignored:', or the arguments that say how",
                at: attribute.offset)
        }
    }

    private mutating func take(_ argument: Declaration.Argument) throws(MacroError) {
        switch argument.label {
        case "rules",
            nil where !rules.isEmpty:
            rules.append(argument.text)
        case "default": defaultValue = argument
        case "ignored": isIgnored = try argument.flag()
        case "dateFormat" where !argument.isNil, "transformer" where !argument.isNil:
            guard !hasTransformer, given("dateFormat") == nil else {
                throw MacroError("a date format is a transformer too; give only one of them", at: argument.offset)
            }
            hasTransformer = argument.label == "transformer"
            passedOn.append(argument)
        default: passedOn.append(argument)
        }
    }

    private func given(_ label: String) -> Declaration.Argument? {
        passedOn.first { $0.label == label && !$0.isNil && $0.text != "false" }
    }

    /// The key that is written, if it is a literal.
    var firstKey: String? { passedOn.first { $0.label == nil }.map { $0.stringValue ?? $0.text } }
    var isFlat: Bool { given("flat") != nil }
    var access: String? { given("access")?.value.last?.name }

    /// What the compiler has to check of the property's type.
    var typeChecks: [String] {
        [("dateFormat", "takesDateFormat"), ("asString", "takesAsString"), ("badElements", "takesBadElements")].filter {
            given($0.0) != nil
        }.map(\.1)
    }

    /// Makes the same checks where the text is enough, so that the error stands at the property itself.
    func check(against type: TypeText?, of name: Token) throws(MacroError) {
        if hasTransformer, let other = given("asString") ?? given("badElements") {
            throw MacroError(
                "the transformer alone reads and writes '\(name.name)'; remove '\(other.label ?? ""):'",
                at: other.offset)
        }
        guard let type, type.isStandardScalar, let word = type.lastWord else { return }
        let needs: [(label: String, fits: Bool, text: String)] = [
            ("dateFormat", word == "Date", "a Date"), ("badElements", false, "a collection"),
            ("asString", !["String", "Date", "Data", "URL", "UUID"].contains(word), "a number"),
        ]
        for (label, fits, text) in needs where !fits {
            guard let argument = given(label) else { continue }
            throw MacroError(
                "'\(label):' needs \(text), but '\(name.name)' is of type \(type.text)", at: argument.offset)
        }
    }

    /// The statement that adds these options to the table, if the table has to know of any.
    var statement: [String] {
        let list: [String] = passedOn.map { argument in (argument.label.map { "\($0): " } ?? "") + argument.text }
        return list.isEmpty ? [] : ["fields.options(\(list.joined(separator: ", ")))"]
    }

    /// Fails where `@SmartField` would have no effect.
    static func checkPlacement(_ scanner: DeclarationScanner, request: MacroRequest) throws(MacroError) {
        let member: Declaration = try scanner.declaration()
        let offset: Int = member.attribute(named: Macro.field.rawValue)?.offset ?? member.keyword.offset
        guard !member.storedProperties.isEmpty else {
            throw MacroError("@SmartField applies only to a stored property that is not static or lazy", at: offset)
        }
        // Without the context, as in what another macro has written, there is nothing to judge by.
        guard let enclosing: String = request.enclosingDeclaration,
            let type: Declaration = try? DeclarationScanner(enclosing).declaration(),
            type.attribute(named: Macro.model.rawValue) == nil
        else { return }
        throw MacroError("@SmartField has no effect here; add @SmartModel to the type", at: offset)
    }
}

extension Declaration.Argument {
    /// The value of an argument that decides what the macro writes, and so cannot wait until the program runs.
    func flag() throws(MacroError) -> Bool {
        guard let flag: Bool = Bool(text) else {
            throw MacroError("'\(label ?? "")' must be written as 'true' or 'false'", at: offset)
        }
        return flag
    }
}
