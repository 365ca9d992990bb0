/// What the compiler tells a macro about one of its uses.
package struct MacroRequest: Sendable {
    package enum Role: String, Sendable {
        case member
        case `extension`
        case peer
    }

    /// The text of the declaration, attributes included.
    package let declaration: String
    package let role: Role
    /// The qualified name under which the type can be extended.
    package var extendedType: String = ""
    /// Those of the protocols in the macro's `conformances:` list that the type neither adopts nor inherits.
    /// This is all that a macro learns from the type checker.
    package var missingConformances: [String] = []
    /// The text of the declaration around this one, with an emptied body.
    package var enclosingDeclaration: String?
    /// A nested type around this declaration is private, so that no extension can name it.
    package var isInsidePrivateType: Bool = false

    package init(declaration: String, role: Role = .member) {
        self.declaration = declaration
        self.role = role
    }

    /// The extension that adds those of `protocols` and of the halves of Codable that are missing; naming one that is
    /// there already would be an error.
    ///
    /// Most members go into the type itself, because an extension does not see the types that are nested beside it.
    func conformance(to directions: CodingDirections, and protocols: [String] = [], body: [String] = []) -> [String] {
        let type: Declaration? = try? DeclarationScanner(declaration).declaration()
        let actor: String = protocols.isEmpty || type?.attribute(named: "MainActor") == nil ? "" : "@MainActor "
        let names: [String] =
            protocols.filter(missingConformances.contains)
            + directions.protocolNames.filter(missingConformances.contains).map { "Swift.\($0)" }
        guard !names.isEmpty || !body.isEmpty else { return [] }
        // Where the main actor is the default, an extension is isolated to it even if its type is not.
        let modifier: String = type?.modifiers.contains("nonisolated") == true ? "nonisolated " : ""
        let clause: String = names.isEmpty ? "" : ": " + names.map { actor + $0 }.joined(separator: ", ")
        return block("\(modifier)extension \(extendedType)\(clause)", body)
    }
}
