// Checks that more than one macro makes.
extension Declaration {
    /// Protocols that often stand first in an inheritance clause, where a superclass or a raw type would.
    private static let familiarProtocols: Set<String> = [
        "Codable", "Decodable", "Encodable", "SmartCodable", "SmartCodableX", "SmartDecodable", "SmartEncodable",
        "SmartValidatable", "SmartCaseDefaultable", "SmartAssociatedEnumerable", "Sendable", "Equatable", "Hashable",
        "Comparable", "Identifiable", "CaseIterable", "Error", "CustomStringConvertible", "ObservableObject",
        "SmartDeclaredModel",
    ]

    /// Whether the inheritance clause has nothing that could bring members which we do not know.
    var listsOnlyFamiliarProtocols: Bool { inherited.allSatisfy { Self.familiarProtocols.contains($0.name) } }

    var isVisibleToOtherModules: Bool { !modifiers.isDisjoint(with: ["public", "package", "open"]) }

    /// The first entry of the inheritance clause, unless it is known to be a protocol.
    var superclassOrRawType: Token? {
        inherited.first.flatMap { Self.familiarProtocols.contains($0.name) ? nil : $0 }
    }

    /// The type's name; fails with `misuse` if the declaration is not introduced by `expected`.
    func name(ofKind expected: String, orFail misuse: String) throws(MacroError) -> Token {
        guard keyword.text == expected, let name else { throw MacroError(misuse, at: keyword.offset) }
        return name
    }

    /// An argument of the type's macro, with its label, which the expansion repeats as it was written.
    func passedOn(_ label: String, by macro: Macro) -> String? {
        attribute(named: macro.rawValue)?.arguments?.first { $0.label == label }.map { "\(label): \($0.text)" }
    }

    var isHook: Bool {
        keyword.text == "func" && parameters.isEmpty && !isStatic
            && ["validate", "didFinishMapping"].contains(name?.name)
    }

    /// Fails if this member is named like a hook, but is declared so that the engine's call would pass it by.
    func checkHookCanBeCalled() throws(MacroError) {
        guard isHook, let name else { return }
        if isAsync { throw MacroError("an async '\(name.name)' is never called; remove 'async'", at: name.offset) }
        guard name.name == "validate", let range: Range<Int> = modifierRanges["mutating"] else { return }
        throw MacroError(
            "a mutating 'validate' is never called; change the model in 'didFinishMapping()'", at: range.lowerBound,
            fixIts: [MacroError.FixIt(message: "remove 'mutating'", range: range, newText: "")])
    }

    /// Fails if this member is a freestanding macro, since the members that it declares are hidden from us.
    func checkHidesNoMembers(from macro: Macro) throws(MacroError) {
        guard keyword.kind == .pound, !["#warning", "#error", "#sourceLocation"].contains(keyword.text) else { return }
        throw MacroError(
            "@\(macro.rawValue) cannot see what '\(keyword.text)' declares; move it to an extension, or write it out",
            at: keyword.offset)
    }
}
