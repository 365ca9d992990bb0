/// The case that a union takes for a tag that it does not know.
struct UnionFallback {
    let unionCase: UnionCase

    init(named argument: Declaration.Argument, among cases: [UnionCase]) throws(MacroError) {
        guard let found: UnionCase = cases.first(where: { $0.name.name == argument.stringValue }) else {
            throw MacroError(
                "the fallback names no case; add 'case \(argument.stringValue ?? "unknown")' to the enum",
                at: argument.offset)
        }
        guard found.condition.isAlwaysTrue else {
            throw MacroError("the fallback case must always exist; move it out of the '#if'", at: found.name.offset)
        }
        if case .fields = found.content {
            throw MacroError(
                "the fallback case can hold one value without a label: String for the tag, or a type for the object",
                at: found.name.offset)
        }
        unionCase = found
    }

    /// Whether the case is also an ordinary one with a tag of its own. One that keeps what came has none.
    var hasOwnTag: Bool {
        if case .nothing = unionCase.content { true } else { false }
    }

    /// The branch that reads a case without a tag of its own.
    var reading: [String] {
        keepsTag
            ? unionCase.branch("case \(unionCase.number):", ["self = .\(unionCase.name.text)(reader.tag)"])
            : unionCase.reading
    }

    func entry(_ directions: CodingDirections) -> [String] {
        unionCase.entry(directions, tagArguments: "tags: [], keepsTag: \(keepsTag)")
    }

    private var keepsTag: Bool {
        guard case .payload(let type) = unionCase.content else { return false }
        return type.text == "String" || type.text == "Swift.String"
    }
}
