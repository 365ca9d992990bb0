/// What a class inherits, as far as its declaration and its missing conformances tell.
struct Lineage {
    /// The first entry of the inheritance clause, which may also be a protocol that we do not know.
    let superclass: Token?
    /// An ancestor has `@SmartModel`.
    let hasDeclaredAncestor: Bool
    /// The halves of Codable that the superclass has.
    let inherited: CodingDirections

    var isCodable: Bool { inherited.decodes || inherited.encodes }

    init(of type: Declaration, for macro: Macro, adopted: CodingDirections, missing: [String]) throws(MacroError) {
        superclass = type.superclassOrRawType
        hasDeclaredAncestor =
            superclass != nil && !missing.contains("SmartDeclaredModel") && !type.lists(anyOf: ["SmartDeclaredModel"])
        guard macro == .model else {
            try Self.checkIsCodable(superclass, of: type, adopted: adopted)
            inherited = adopted
            return
        }
        let stated: Bool? = try type.attribute(named: Macro.model.rawValue)?.arguments?
            .first { $0.label == "codableSuperclass" }?.flag()
        // A conformance that the class does not name itself is taken to be inherited. If that is wrong, the
        // expansion does not compile, and the argument settles it.
        let isLikely: Bool =
            superclass != nil && superclass?.name != "NSObject" && !type.lists(anyOf: SubclassHooks.modelProtocols)
        let isCodable: Bool = stated ?? (hasDeclaredAncestor || isLikely)
        inherited = CodingDirections(
            decodes: isCodable && adopted.decodes && !type.lists(anyOf: ["Codable", "Decodable"]),
            encodes: isCodable && adopted.encodes && !type.lists(anyOf: ["Codable", "Encodable"]))
    }

    private static func checkIsCodable(_ superclass: Token?, of type: Declaration, adopted: CodingDirections)
        throws(MacroError)
    {
        guard let superclass else {
            throw MacroError(
                "'\(type.name?.name ?? "")' has no superclass; remove @SmartSubclass, since a base class just adopts SmartCodable",
                at: type.name?.offset ?? 0)
        }
        guard adopted.decodes || adopted.encodes, superclass.name != "NSObject" else {
            throw MacroError(
                "'\(superclass.name)' is not a Codable class; make it adopt SmartCodable, "
                    + "or adopt that here and remove @SmartSubclass", at: superclass.offset)
        }
    }
}
