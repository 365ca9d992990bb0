/// The arguments of a property's `@SmartField`. Expressions stay text, which the expansion repeats.
struct FieldOptions {
    private(set) var defaultValue: Declaration.Argument?
    private(set) var hasTransformer: Bool = false
    private(set) var isIgnored: Bool = false
    /// The arguments that only fill in the property's `Field`, which the macro need not understand.
    private var passedOn: [Declaration.Argument] = []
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
        if isIgnored && (isFlat || hasKeys || hasTransformer) {
            throw MacroError(
                "an ignored property is neither read nor written; remove 'ignored:', or the arguments that say how",
                at: attribute.offset)
        }
    }

    private mutating func take(_ argument: Declaration.Argument) throws(MacroError) {
        switch argument.label {
        case "default": defaultValue = argument
        case "ignored": isIgnored = try argument.flag()
        case "dateFormat" where !argument.isNil, "transformer" where !argument.isNil:
            guard !hasTransformer else {
                throw MacroError("a date format is a transformer too; give only one of them", at: argument.offset)
            }
            hasTransformer = true
            passedOn.append(argument)
        default: passedOn.append(argument)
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
