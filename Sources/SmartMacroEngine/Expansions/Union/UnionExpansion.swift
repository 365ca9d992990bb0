/// `@SmartUnion`: the table of an enum's cases, and the code that makes and opens each. The rules are the engine's.
struct UnionExpansion {
    let directions: CodingDirections
    /// The arguments that give the table its keys.
    private let keys: String
    /// The cases that have a tag.
    private let cases: [UnionCase]
    private let fallback: UnionFallback?
    private let request: MacroRequest
    /// A private nested enum cannot be extended. It lists Codable itself, and is known only by its `init(from:)`.
    private let isHidden: Bool
    /// The arguments that start the table.
    private let formats: String
    private let hasTagMember: Bool

    init(_ scanner: DeclarationScanner, request: MacroRequest) throws(MacroError) {
        let type: Declaration = try scanner.declaration()
        let name: Token = try type.name(
            ofKind: "enum", orFail: "@SmartUnion applies only to an enum, with one case for each tag")
        self.request = request
        formats = [
            type.passedOn("keys", by: .union), type.passedOn("dates", by: .union),
            "isPublic: \(type.isVisibleToOtherModules)",
        ].compactMap { $0 }.joined(separator: ", ")
        let isNested: Bool = request.enclosingDeclaration != nil || request.extendedType.contains(".")
        isHidden = request.isInsidePrivateType || (type.modifiers.contains("private") && isNested)
        let options: [String: Declaration.Argument] = try Self.options(of: type)
        let style: String? = options[""]?.value.last?.name
        let (tagKey, payloadKey): (String?, String?) = (options["tag"]?.stringValue, options["payload"]?.stringValue)
        guard tagKey != nil || style == "untagged" || style == "external" else {
            throw MacroError(
                "name the key of the tag, as in '@SmartUnion(tag: \"kind\")', or write '.untagged' or '.external'",
                at: name.offset)
        }
        if let payload: Declaration.Argument = options["payload"], payloadKey == tagKey {
            throw MacroError("the tag and the payload need different keys", at: payload.offset)
        }
        hasTagMember = tagKey != nil
        keys =
            tagKey.map { "tagKey: \"\($0)\", payloadKey: \(payloadKey.map { "\"\($0)\"" } ?? "nil")" }
            ?? "isExternal: \(style == "external")"
        if isHidden, !hasTagMember {
            throw MacroError(
                "@SmartUnion has to extend this enum, which a nested private one does not allow; make it 'fileprivate'",
                at: name.offset)
        }
        if style == "untagged", let fallback: Declaration.Argument = options["fallback"] {
            throw MacroError(
                "an untagged union has no unknown tag; add a last case that holds a SmartValue instead",
                at: fallback.offset)
        }
        // An enum that lists one half of Codable gets only that one, so that its payloads need no more.
        let decodes: Bool = type.lists(anyOf: ["Decodable", "Codable"])
        let encodes: Bool = type.lists(anyOf: ["Encodable", "Codable"])
        directions = decodes == encodes ? .both : CodingDirections(decodes: decodes, encodes: encodes)

        let members: [Declaration] = try scanner.members(of: type)
        try directions.checkNotWrittenByHand(in: members, macro: .union)
        var all: [UnionCase] = []
        for member: Declaration in members {
            try member.checkHidesNoMembers(from: .union)
            try member.checkHookCanBeCalled()
            if isHidden, let hook: Token = member.name,
                hook.name == "didFinishMapping"
                    || (hook.name == "validate" && !type.lists(anyOf: ["SmartValidatable"])), member.parameters.isEmpty
            {
                throw MacroError(
                    "'\(hook.name)' is never called in a nested private enum; make the enum 'fileprivate'",
                    at: hook.offset)
            }
            for element: Declaration.Case in member.cases {
                all.append(try UnionCase(element, of: member, number: all.count))
            }
        }
        guard !all.isEmpty else { throw MacroError("@SmartUnion needs at least one case", at: name.offset) }

        var fallback: UnionFallback?
        if let argument: Declaration.Argument = options["fallback"] {
            fallback = try UnionFallback(named: argument, among: all)
        }
        self.fallback = fallback
        cases = all.filter { fallback?.hasOwnTag != false || $0.name.offset != fallback?.unionCase.name.offset }
        try style == "untagged" ? checkCasesDiffer() : checkTagsDiffer()
        guard let tagKey else { return }
        for unionCase: UnionCase in cases where payloadKey == nil {
            try unionCase.checkCanShareObject(withTagKey: tagKey, of: name.name)
        }
    }

    /// The macro's arguments by label, without those given as nil.
    private static func options(of type: Declaration) throws(MacroError) -> [String: Declaration.Argument] {
        var options: [String: Declaration.Argument] = [:]
        let arguments: [Declaration.Argument] = type.attribute(named: Macro.union.rawValue)?.arguments ?? []
        for argument: Declaration.Argument in arguments where !argument.isNil {
            let label: String = argument.label ?? ""
            guard ["", "keys", "dates"].contains(label) || argument.stringValue != nil else {
                throw MacroError("@SmartUnion takes plain string literals; write the text here", at: argument.offset)
            }
            options[label] = argument
        }
        return options
    }

    private func checkTagsDiffer() throws(MacroError) {
        var earlier: [String: [UnionCase]] = [:]
        for (unionCase, pattern) in cases.flatMap({ one in one.tag.patterns.map { (one, $0) } }) {
            if let other: UnionCase = earlier[pattern]?.first(where: { !$0.condition.excludes(unionCase.condition) }) {
                throw MacroError(
                    "'\(other.name.name)' already has the tag \(pattern); give '\(unionCase.name.name)' another "
                        + "with @SmartTag", at: unionCase.name.offset)
            }
            earlier[pattern, default: []].append(unionCase)
        }
    }

    /// Of two cases that hold the same, the second would be read back as the first.
    private func checkCasesDiffer() throws(MacroError) {
        for (position, unionCase) in cases.enumerated() {
            if unionCase.tag.literal != "nil" {
                throw MacroError("an untagged union has no use for @SmartTag", at: unionCase.name.offset)
            }
            guard
                let other = cases[..<position].first(where: {
                    $0.signature == unionCase.signature && !$0.condition.excludes(unionCase.condition)
                })
            else { continue }
            throw MacroError(
                "without a tag, nothing tells '\(unionCase.name.name)' from '\(other.name.name)'",
                at: unionCase.name.offset)
        }
    }

    /// The fallback case, if it is not among the others too.
    private var untagged: UnionFallback? { fallback?.hasOwnTag == false ? fallback : nil }

    private var allCases: [UnionCase] { cases + (untagged.map { [$0.unionCase] } ?? []) }

    var members: [String] {
        let reading: [String] =
            ["switch reader.caseNumber {"] + cases.flatMap(\.reading) + (untagged?.reading ?? [])
            + ["default:", "    throw reader.refusal(of: Self.self)", "}"]
        return block("public static func _smartTable() -> _SmartTable", table) + Common.reader(directions, reading)
            + block(Common.writer, ["switch self {"] + allCases.flatMap(\.writing) + ["}"])
            + (hasTagMember ? directions.codableMembers(runningHooks: !isHidden) : directions.wholeValueMembers)
    }

    var `extension`: [String] { request.conformance(to: directions, and: isHidden ? [] : Common.protocols) }

    private var table: [String] {
        let number: String = fallback.map { "\($0.unionCase.number)" } ?? "nil"
        let opening: [String] = ["switch $0 {"] + allCases.flatMap(\.opening) + ["}"]
        var lines: [String] = ["let fields = _SmartFields<Self>(\(formats))"]
        lines += block("fields.union(\(keys), fallback: \(number))", opening)
        lines += cases.flatMap { $0.entry(directions) }
        lines += untagged?.entry(directions) ?? []
        if !isHidden { lines.append(Common.hooks) }
        return lines + ["return fields.table"]
    }
}
