import SmartCore

/// Writes definitions as Swift.
struct ModelWriter {
    let access: String
    private let namespace: String?
    private var outermost: [Definition] = []
    private var nested: [Definition: [Definition]] = [:]
    private var names: [Definition: String] = [:]
    /// The standard types that one of the definitions hides.
    private var hidden: Set<String> = []
    /// The name of each property or case, and for a model the style that spells most of its keys.
    private(set) var members: [Definition: (names: [String], style: KeyStyle)] = [:]
    /// The styles that any model declares. They reach the types inside it, unless those declare one too.
    private(set) var styles: Set<KeyStyle> = []

    init(_ definitions: [Definition], namespace: String?, isPublic: Bool) {
        (self.namespace, access) = (namespace, isPublic ? "public " : "")
        for definition in definitions {
            if let owner = definition.nestingOwner {
                nested[owner, default: []].append(definition)
            } else {
                outermost.append(definition)
            }
            members[definition] = definition.memberNames
        }
        styles = Set(members.values.map(\.style)).subtracting([.unchanged])
        var scope: Names = Names()
        for definition in outermost
        where definition.isNamed && Names.isLegal(type: definition.words, inNamespace: namespace != nil) {
            if scope.reserve(definition.words) { names[definition] = definition.words }
        }
        hidden = Set(names.values)
        for definition in outermost where names[definition] == nil {
            names[definition] = scope.type((definition.owner.map { $0.words + " " } ?? "") + definition.words)
        }
        for owner in outermost {
            var inner: Names = Names(inside: scope)
            for definition in nested[owner] ?? [] {
                names[definition] = inner.type(definition.words, owner: names[owner], context: definition.context)
            }
        }
    }

    func source(in layout: Layout) -> String {
        var source: SourceText = SourceText(layout)
        source.add("import SmartMacros")
        source.add("")
        guard let namespace else {
            write(outermost, to: &source)
            return source.text
        }
        source.add("\(access)enum \(namespace) {")
        source.addBody { write(outermost, to: &$0) }
        return source.text
    }

    private func write(_ definitions: [Definition], to source: inout SourceText) {
        for (position, definition) in definitions.enumerated() {
            if position > 0 { source.add("") }
            source.add(comment: definition.summary)
            switch definition.body {
            case .alias(let type):
                source.add(parts: ["\(access)typealias \(names[definition] ?? "") =", text(of: type, in: definition)])
            case .enumeration(let values): write(enumeration: definition, values, to: &source)
            case .union(let tagKey, let cases): write(union: definition, tagKey: tagKey, cases, to: &source)
            case .model(let properties, let keepsUnknownKeys):
                write(model: definition, properties, keepsUnknownKeys: keepsUnknownKeys, to: &source)
            }
        }
    }

    /// Writes a declaration with its attribute, and after `body` the types that are nested in it.
    func declare(
        _ kind: String, _ definition: Definition, attribute: String, _ arguments: [String], to source: inout SourceText,
        body: (inout SourceText) -> Void
    ) {
        if arguments.isEmpty { source.add(attribute) } else { source.add(call: attribute, arguments.map { [$0] }) }
        source.add(opening: [
            "\(access)\(kind) \(names[definition] ?? ""):", standard("Equatable") + ",", standard("Sendable"),
        ])
        source.addBody { source in
            let start: Int = source.text.utf8.count
            body(&source)
            guard let inner = nested[definition] else { return }
            if source.text.utf8.count > start { source.add("") }
            write(inner, to: &source)
        }
    }

    private func write(enumeration definition: Definition, _ values: [String], to source: inout SourceText) {
        let inherited: String = ["String", "Codable", "CaseIterable", "Sendable"].map { standard($0) }.joined(
            separator: ", ")
        source.add(opening: ["\(access)enum \(names[definition] ?? ""):", inherited])
        source.addBody { source in
            for (name, value) in zip(members[definition]?.names ?? [], values) {
                source.add(
                    parts: name == value
                        ? ["case \(Names.escaped(name))"] : ["case \(Names.escaped(name)) =", value.literal])
            }
        }
    }

    private func write(
        union definition: Definition, tagKey: String?, _ cases: [Definition.Case], to source: inout SourceText
    ) {
        var arguments: [String] =
            tagKey.map { ["tag: \($0.asOneKey.literal)", #"fallback: "unknown""#] } ?? [".untagged"]
        if let form = cases.compactMap(\.type.dateForm).first { arguments.append("dates: .\(form.rawValue)") }
        let isIndirect: Bool = cases.contains { $0.type.resolved.definition?.isEnumeration == false }
        declare(isIndirect ? "indirect enum" : "enum", definition, attribute: "@SmartUnion", arguments, to: &source) {
            source in
            for (name, one) in zip(members[definition]?.names ?? [], cases) {
                let (head, type): (String, String) = ("case \(Names.escaped(name))", text(of: one.type, in: definition))
                if let tag = one.tag, tag != name {
                    let line: String = "@SmartTag(\(tag.literal)) \(head)(\(type))"
                    if source.fits(line) {
                        source.add(line)
                        continue
                    }
                    source.add(call: "@SmartTag", [[tag.literal]])
                }
                if source.fits("\(head)(\(type))") {
                    source.add("\(head)(\(type))")
                } else {
                    source.add(head + "(")
                    source.add(type + ")", deeper: 1)
                }
            }
            if tagKey != nil { source.add("case unknown(SmartValue)") }
        }
    }

    /// How a type is written inside a definition.
    func text(of type: TypeName, in place: Definition) -> String {
        switch type {
        case .any: return "SmartValue"
        case .bool: return standard("Bool")
        case .int: return standard("Int")
        case .int64: return standard("Int64")
        case .double: return standard("Double")
        case .string: return standard("String")
        case .decimal: return standard("Decimal", of: "Foundation")
        case .url: return standard("URL", of: "Foundation")
        case .uuid: return standard("UUID", of: "Foundation")
        case .data: return standard("Data", of: "Foundation")
        case .date: return standard("Date", of: "Foundation")
        case .list(let element): return "[\(text(of: element, in: place))]"
        case .dictionary(let value): return "[\(standard("String")): \(text(of: value, in: place))]"
        case .optional(let inner): return text(of: inner, in: place) + "?"
        case .defined(let definition):
            let owner: Definition? =
                definition.nestingOwner == place.nestingOwner ?? place ? nil : definition.nestingOwner
            let name: String = [owner, definition].compactMap { $0.flatMap { names[$0] } }.joined(separator: ".")
            return definition.isEnumeration ? "SmartOpenEnum<\(name)>" : name
        }
    }

    private func standard(_ name: String, of module: String = "Swift") -> String {
        hidden.contains(name) ? "\(module).\(name)" : name
    }
}

extension Definition {
    var isEnumeration: Bool { if case .enumeration = body { true } else { false } }

    /// The owner, if it has a body for this to stand in.
    fileprivate var nestingOwner: Definition? {
        switch owner?.body {
        case .model, .union: owner
        default: nil
        }
    }

    fileprivate var memberNames: (names: [String], style: KeyStyle) {
        var scope: Names = Names()
        switch body {
        case .alias: return ([], .unchanged)
        case .enumeration(let values): return (values.map { scope.member($0) }, .unchanged)
        case .union(let tagKey, let cases):
            if tagKey != nil { _ = scope.reserve("unknown") }
            return (cases.map { scope.member($0.words) }, .unchanged)
        case .model(let properties, let keepsUnknownKeys):
            let names: [String] = properties.map { scope.member($0.key) }
            func count(spelt style: KeyStyle) -> Int { zip(names, properties).count { style.apply(to: $0) == $1.key } }
            // Under a style, a property whose key is absent would take another that differs from it only in its spelling.
            let isSafe: Bool = Set(properties.map { KeyStyle.flexible.apply(to: $0.key) }).count == properties.count
            let styles: [KeyStyle] = isSafe ? [.unchanged, .toSnakeCase, .toKebabCase, .firstUpper] : [.unchanged]
            let counts: [Int] = styles.map(count)
            return (
                names + (keepsUnknownKeys ? [scope.member("extras")] : []),
                styles[counts.firstIndex(of: counts.max() ?? 0) ?? 0]
            )
        }
    }
}
