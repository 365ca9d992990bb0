/// `@SmartModel`: the table of a type's fields, and the code that reads and writes them in the table's order.
///
/// `@SmartSubclass` is the same for a class whose superclass is Codable, and adds no conformance.
struct ModelExpansion {
    let macro: Macro
    let type: Declaration
    let name: Token
    let declaredMembers: [Declaration]
    /// The stored properties as they are declared.
    let stored: [ModelField]
    /// The entries of the table.
    let fields: [ModelField]
    let directions: CodingDirections
    /// What a class inherits; nil for a struct.
    private(set) var lineage: Lineage?
    /// The type adopts one of the model protocols, in its declaration or anywhere else.
    let isMappable: Bool
    private let hasOwnKeys: Bool
    private let request: MacroRequest
    private let tokens: TokenList

    init(_ scanner: DeclarationScanner, for macro: Macro, request: MacroRequest) throws(MacroError) {
        (self.macro, self.request, tokens, type) = (macro, request, scanner.tokens, try scanner.declaration())
        let isClass: Bool = type.keyword.text == "class"
        name = try type.name(
            ofKind: isClass || macro == .subclass ? "class" : "struct",
            orFail: macro == .subclass
                ? "@SmartSubclass applies only to a class; other types just adopt SmartCodable"
                : "@SmartModel applies only to a struct or a class; for an enum use @SmartUnion, or adopt Codable")
        declaredMembers = try scanner.members(of: type)
        let missing: [String] = request.missingConformances
        let adopted: CodingDirections = CodingDirections(
            decodes: !missing.contains("Decodable"), encodes: !missing.contains("Encodable"))
        // The compiler crashes on a subclass if its parent lacks a conformance that the macro's declaration lists.
        let canBeSubclassed: Bool = isClass && macro == .model && !type.modifiers.contains("final")
        var directions: CodingDirections = (adopted.decodes || adopted.encodes) && !canBeSubclassed ? adopted : .both
        // The extension is not told what a protocol of ours brings along, but has to write the same halves as the body.
        let halves: (Bool, Bool) = (type.lists(anyOf: ["SmartDecodable"]), type.lists(anyOf: ["SmartEncodable"]))
        if halves.0 != halves.1, !canBeSubclassed,
            !type.lists(anyOf: ["Codable", halves.0 ? "Encodable" : "Decodable"]), !adopted.decodes, !adopted.encodes
        {
            directions = CodingDirections(decodes: halves.0, encodes: halves.1)
        }
        directions.isReadByHand = macro == .model && declaredMembers.contains(where: \.isDecodingInitializer)
        directions.isWrittenByHand = macro == .model && declaredMembers.contains(where: \.isEncodingFunction)
        self.directions = directions
        // The extension is not told about this protocol, and is the same either way.
        isMappable = request.role == .member && !missing.contains("SmartMappable")
        if isClass { lineage = try Lineage(of: type, for: macro, adopted: adopted, missing: missing) }

        var stored: [ModelField] = []
        for member: Declaration in declaredMembers {
            try member.checkHidesNoMembers(from: macro)
            for property: Declaration.Property in member.storedProperties {
                stored.append(try ModelField(property, of: member, in: type, for: macro))
            }
        }
        let keyTypes: [Declaration] = declaredMembers.filter { $0.name?.name == "CodingKeys" }
        (self.stored, hasOwnKeys) = (stored, !keyTypes.isEmpty)
        fields = keyTypes.isEmpty ? stored : try stored.keyed(by: keyTypes, scanner: scanner, macro: macro)
        try check(role: request.role)
    }

    /// As with synthesis, a constant is taken to be meant if the type lists its keys or is only written.
    var warnings: [MacroError] {
        hasOwnKeys || !directions.decodes || macro == .subclass
            ? [] : fields.filter { !$0.isIgnored }.compactMap(\.warning)
    }

    // MARK: Members

    // Everything is `public`, which is harmless in a type that is not, and right in one that a `public extension`
    // makes public without a word of its own.
    var members: [String] {
        var lines: [String] = []
        // Only mappings and hand-written code use these, and they cost build time and code.
        if (isMappable || macro == .subclass || isCodedByHand) && !hasOwnKeys {
            lines += block(
                "enum CodingKeys: Swift.CodingKey", stored.flatMap { $0.condition.enclosing(["case \($0.keyCase)"]) })
        }
        if directions.decodes { lines += stored.flatMap(\.defaultFunction) }
        if let lineage { return lines + classMembers(lineage) }
        if isCodedByHand { lines.append("public static var _smartIsCodedByHand: Swift.Bool { true }") }
        return lines + block("public static func _smartTable() -> _SmartTable", table)
            + block(Common.writer, fields.flatMap { $0.writing(directions) })
    }

    /// A class that can be subclassed has no `Self` that stands for just this class.
    var model: String { lineage == nil ? "Self" : name.text }

    /// The body of `_smartTable()`.
    var table: [String] {
        let arguments: [String?] = [
            type.passedOn("keys", by: .model), type.passedOn("dates", by: .model),
            type.passedOn("unknownKeys", by: .model),
            isCodedByHand ? "isCodedByHand: true" : nil,
            isMappable && initMayChangeValues ? "hasOwnInit: true" : nil,
            type.isVisibleToOtherModules ? "isPublic: true" : nil,
            macro == .subclass ? "takesPolicyOfSuperclass: true" : nil,
        ]
        var lines: [String] = [
            "let fields = _SmartFields<\(model)>(\(arguments.compactMap { $0 }.joined(separator: ", ")))"
        ]
        if lineage == nil { lines.append("fields.adoptProtocol()") }
        lines += fields.flatMap { $0.entry(directions) } + stored.flatMap(\.observation)
        if isDeclared { lines.append(Common.hooks) }
        // A class may inherit keys that are not its own.
        if !isMappable && !isCodedByHand && !hasOwnKeys && lineage?.superclass == nil {
            lines.append("fields.refuseUnseen(\(model).CodingKeys.self)")
        }
        return lines + ["return fields.table"]
    }

    /// Whether the type conforms to `SmartDeclaredModel`, and so tells the engine of its hooks.
    var isDeclared: Bool { macro == .model || lineage?.hasDeclaredAncestor == true }

    var isCodedByHand: Bool { directions.isReadByHand || directions.isWrittenByHand }

    var initializers: [Declaration] { declaredMembers.filter { $0.keyword.text == "init" } }

    /// Whether `init()` could give the properties other values than their declarations do.
    private var initMayChangeValues: Bool {
        let empty: [Declaration] = initializers.filter(\.parameters.isEmpty)
        // Where Swift does not supply `init()`, it may be in an extension, out of our sight.
        guard stored.allSatisfy(\.startsItself), initializers.isEmpty || !empty.isEmpty else { return true }
        return empty.contains { !["", "super.init()"].contains(tokens.text(of: $0.body ?? 0..<0)) }
    }

    // MARK: The extension

    /// The extension of a declaration that has an error. A class gets every conformance all the same, since a subclass
    /// would crash the compiler before the error is shown.
    static func extensionAfterError(_ request: MacroRequest) -> [String] {
        guard (try? DeclarationScanner(request.declaration).declaration())?.keyword.text == "class",
            !request.missingConformances.isEmpty
        else { return request.conformance(to: .both) }
        return ["extension \(request.extendedType): \(request.missingConformances.joined(separator: ", ")) {}"]
    }

    /// The missing conformances, with a struct's initializer, which in the body would end the memberwise one.
    var `extension`: [String] {
        let members: [String] =
            Common.reader(directions, fields.readingStruct(in: model))
            + directions.codableMembers(runningHooks: true)
        return request.conformance(to: directions, and: Common.protocols, body: lineage == nil ? members : [])
    }
}
