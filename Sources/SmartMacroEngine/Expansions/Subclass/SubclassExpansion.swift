/// `@SmartSubclass`: the members with which a subclass codes its own properties into its parent's object.
struct SubclassExpansion {
    private let properties: [StoredProperty]
    private let directions: CodingDirections
    private let hasOwnKeys: Bool
    private let needsInit: Bool
    private let isOpen: Bool

    init(_ scanner: DeclarationScanner, request: MacroRequest) throws(MacroError) {
        let type: Declaration = try scanner.declaration()
        let name: Token = try type.name(
            ofKind: "class", orFail: "@SmartSubclass applies only to a class; other types just adopt SmartCodable")
        guard let superclass: Token = type.superclassOrRawType else {
            throw MacroError(
                "'\(name.name)' has no superclass; remove @SmartSubclass, since a base class just adopts SmartCodable",
                at: name.offset)
        }
        let missing: [String] = request.missingConformances
        directions = CodingDirections(decodes: !missing.contains("Decodable"), encodes: !missing.contains("Encodable"))
        guard directions.decodes || directions.encodes, superclass.name != "NSObject" else {
            throw MacroError(
                "'\(superclass.name)' is not a Codable class; make it adopt SmartCodable, "
                    + "or adopt that here and remove @SmartSubclass", at: superclass.offset)
        }

        let members: [Declaration] = try scanner.members(of: type)
        try directions.checkNotWrittenByHand(in: members, macro: .subclass)
        let isModel: Bool = !missing.contains("SmartDecodable") || !missing.contains("SmartEncodable")
        if isModel { try SubclassHooks.checkAreReachable(members, of: type, superclass: superclass) }
        isOpen = type.modifiers.contains("open")
        let initializers: [Declaration] = members.filter { $0.keyword.text == "init" }
        let hasEmptyInit: Bool = initializers.contains(where: \.parameters.isEmpty)
        // A class that is only Codable can do without `init()`, so any initializer may assign its properties.
        let hasOwnInit: Bool = isModel ? hasEmptyInit : !initializers.isEmpty
        var stored: [StoredProperty] = []
        for member: Declaration in members {
            try member.checkHidesNoMembers(from: .subclass)
            stored += try StoredProperty.all(in: member, classHasOwnInit: hasOwnInit)
        }
        // A class that declares `init(from:)` no longer inherits `init()`.
        needsInit = directions.decodes && !hasEmptyInit && !stored.contains(where: \.isUnassigned)
        let keys: [Declaration] = members.filter { $0.name?.name == "CodingKeys" }
        hasOwnKeys = !keys.isEmpty
        properties = hasOwnKeys ? try Self.select(stored, listedIn: keys, scanner: scanner) : stored
    }

    /// As with synthesis, hand-written CodingKeys choose which properties are coded.
    private static func select(
        _ stored: [StoredProperty], listedIn keys: [Declaration], scanner: DeclarationScanner
    ) throws(MacroError) -> [StoredProperty] {
        let byName: [String: [StoredProperty]] = Dictionary(grouping: stored, by: \.name.name)
        var selected: [StoredProperty] = []
        for keyType: Declaration in keys {
            _ = try keyType.name(ofKind: "enum", orFail: "@SmartSubclass needs 'CodingKeys' to be an enum, or absent")
            for member: Declaration in try scanner.members(of: keyType) {
                try member.checkHidesNoMembers(from: .subclass)
                for key: Declaration.Case in member.cases {
                    guard let matches: [StoredProperty] = byName[key.name.name] else {
                        throw MacroError(
                            "'\(key.name.name)' names no stored property of this class; remove it from CodingKeys",
                            at: key.name.offset)
                    }
                    for var property: StoredProperty in matches {
                        property.condition = property.condition.and(keyType.condition).and(member.condition)
                        selected.append(property)
                    }
                }
            }
        }
        let listed: Set<String> = Set(selected.map(\.name.name))
        if let left: StoredProperty = stored.first(where: { $0.isUnassigned && !listed.contains($0.name.name) }) {
            throw MacroError(
                "'\(left.name.name)' has no initial value; give it one, or add it to CodingKeys", at: left.name.offset)
        }
        return selected
    }

    // Everything is `public`, which is harmless in a class that is not, and right in one that a `public extension`
    // makes public without a word of its own.
    var members: [String] {
        var lines: [String] = []
        if !hasOwnKeys { lines += block("enum CodingKeys: Swift.CodingKey", properties.flatMap(\.keyCase)) }
        // We cannot see the superclass, but the compiler shows this line, comment and all, if it does not fit.
        if needsInit {
            lines.append("public required init() { super.init() }  // The superclass needs 'required init()'.")
        }
        if directions.decodes { lines += initializer }
        if directions.encodes { lines += encoder }
        return lines
    }

    private var initializer: [String] {
        let before: [String] = properties.filter(\.isUnassigned).flatMap(\.decoding)
        let after: [String] = properties.filter { !$0.isUnassigned }.flatMap(\.decoding)
        var body: [String] = before + ["try super.init(from: decoder)"] + after
        if body.count > 1 {
            let reader: String = "let reader = try _SmartPropertyReader(decoder, keyedBy: CodingKeys.self)"
            // If `#if` removes every use, the constant would draw a warning.
            let use: [String] = properties.allSatisfy(\.condition.isAlwaysTrue) ? [] : ["_ = reader"]
            body = [reader] + use + body
        }
        return block("public required init(from decoder: any Swift.Decoder) throws", body)
    }

    private var encoder: [String] {
        var body: [String] = ["try super.encode(to: encoder)"]
        if !properties.isEmpty {
            let isAlwaysUsed: Bool = properties.contains(where: \.condition.isAlwaysTrue)
            body.append("var container = encoder.container(keyedBy: CodingKeys.self)")
            if !isAlwaysUsed { body.append("Swift.withUnsafeMutablePointer(to: &container) { _ in }") }
            body += properties.flatMap(\.encoding)
        }
        return block("\(isOpen ? "open" : "public") override func encode(to encoder: any Swift.Encoder) throws", body)
    }
}
