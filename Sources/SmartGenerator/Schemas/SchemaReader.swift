import SmartCore

/// Turns schemas into definitions. A named schema is read once, when its turn comes, so that cycles end.
final class SchemaReader {
    let document: SchemaDocument
    private(set) var warnings: [String] = []
    private let keepsUnknownKeys: Bool
    private var named: [String: Definition] = [:]
    /// The named schemas that something has referred to, and that have not been read yet.
    private var pending: [Node] = []
    private var begun: Set<String> = []
    /// The types of the other schemas, by their pointers.
    private var known: [String: TypeName] = [:]
    private var depth: Int = 0
    /// The named schema that is being read.
    private var current: Definition?
    /// The words of the model that is being read.
    private var context: String = ""

    /// - Parameters:
    ///   - document: The schemas.
    ///   - rootName: The name for the document's own schema; nil if the document is none, as one of OpenAPI is not.
    ///   - keepsUnknownKeys: Whether a model has extras wherever its schema does not forbid other keys.
    init(_ document: SchemaDocument, rootName: String?, keepsUnknownKeys: Bool) {
        (self.document, self.keepsUnknownKeys) = (document, keepsUnknownKeys)
        for (name, node) in document.named { named[node.pointer] = Definition(name, isNamed: true) }
        named["#"] = rootName.map { Definition($0, isNamed: true) }
    }

    /// The definitions of the schemas with these names, or of all, and of what those need.
    func read(only wanted: [String]) throws(GeneratorError) -> [Definition] {
        let nodes: [Node] = [document.root] + document.named.map(\.node)
        if let name = wanted.first(where: { name in !named.values.contains { $0.words == name } }) {
            throw GeneratorError("The document has no schema named \(name).")
        }
        pending = nodes.filter { named[$0.pointer].map { wanted.isEmpty || wanted.contains($0.words) } == true }
            .reversed()
        while let node = pending.popLast() {
            guard let definition = named[node.pointer], begun.insert(node.pointer).inserted else { continue }
            (current, definition.summary) = (definition, node.value["description"]?.string)
            let type: TypeName = try make([node], words: definition.words, as: definition)
            guard type != .defined(definition) else { continue }
            let holdsItself: Bool = sequence(first: type.core) { $0.definition?.aliased?.core }.contains(
                .defined(definition))
            definition.body = .alias(holdsItself ? unknown(at: node, "an alias cannot hold itself") : type)
        }
        // These need to know what the aliases stand for.
        for finish in finishingSteps { finish() }
        return nodes.filter { begun.contains($0.pointer) }.compactMap { named[$0.pointer] }
    }

    private var finishingSteps: [() -> Void] = []

    func unknown(at node: Node?, _ reason: String) -> TypeName {
        warnings.append("\(node?.pointer ?? "#"): \(reason), so it is a SmartValue")
        return .any
    }

    /// The type of a value that satisfies all these schemas, apart from null.
    func type(of all: [Node], words: String) throws(GeneratorError) -> TypeName {
        let nodes: [Node] = all.filter(\.hasStructure)
        if nodes.count == 1, let definition = named[nodes[0].pointer], !nodes[0].hasChosen {
            pending.append(nodes[0])
            return .defined(definition)
        }
        let key: String = nodes.map(\.pointer).joined(separator: " ")
        if let type = known[key] { return type }
        guard depth < SchemaDocument.deepest else {
            return unknown(at: all.last, "it is nested too deeply, or holds itself")
        }
        // Several unions in one `allOf` multiply.
        guard known.count < 500_000 else {
            throw GeneratorError("The schemas combine into too many types. Choose some with --only.")
        }
        depth += 1
        defer { depth -= 1 }
        let type: TypeName = try make(nodes, words: words, as: nil)
        known[key] = type
        return type
    }

    func optionalType(of nodes: [Node], words: String) throws(GeneratorError) -> TypeName {
        let type: TypeName = try type(of: nodes, words: words)
        return try document.isNullable(nodes) && type != .any ? type.asOptional : type
    }

    /// A new definition for some schemas, unless they are the whole of a named one.
    func define(_ nodes: [Node], words: String, as given: Definition?) -> Definition {
        if let given { return given }
        let home: Node = document.owner(of: nodes.last?.pointer ?? "#")
        if named[home.pointer] != nil { pending.append(home) }
        let definition: Definition = Definition(words, owner: named[home.pointer] ?? current)
        (known[nodes.map(\.pointer).joined(separator: " ")], definition.context) = (.defined(definition), context)
        return definition
    }

    func make(_ nodes: [Node], words: String, as given: Definition?) throws(GeneratorError) -> TypeName {
        if nodes.count == 1, let (inner, isReference) = try soleContent(of: nodes[0]) {
            return try given == nil || isReference
                ? type(of: [inner], words: words) : make([inner], words: words, as: given)
        }
        let schema: Schema = try document.schema(of: nodes)
        if schema.parts.contains(where: { !$0.branches.isEmpty }) {
            return try union(of: nodes, schema, words: words, as: given)
        }
        if let choices = schema.choices, choices.count > 1 || given != nil, !choices.isEmpty,
            choices.allSatisfy({ $0.string != nil })
        {
            let definition: Definition = define(nodes, words: words, as: given)
            definition.body = .enumeration(choices.compactMap(\.string))
            return .defined(definition)
        }
        var types: [String] = schema.types.isEmpty ? (schema.choices ?? []).map(\.schemaType) : schema.types
        types = ["boolean", "integer", "number", "string", "array", "object"].filter(types.contains)
        if types.contains("number") { types.removeAll { $0 == "integer" } }
        guard types.count > 1 else {
            return try types.first.map { name throws(GeneratorError) in
                try make(name, nodes, schema, words: words, as: given)
            } ?? .any
        }
        let union: Definition = define(nodes, words: words, as: given)
        union.body = .union(
            tagKey: nil,
            try types.map { name throws(GeneratorError) in
                let model: Definition = Definition("\(words) object", owner: union.owner ?? union)
                return Definition.Case(words: name, type: try make(name, nodes, schema, words: words, as: model))
            })
        return .defined(union)
    }

    /// The one schema that this only wraps, with a description or with null.
    private func soleContent(of node: Node) throws(GeneratorError) -> (node: Node, isReference: Bool)? {
        guard ["properties", "items", "enum", "const"].allSatisfy({ node.value[$0] == nil }) else { return nil }
        let target: Node? = try document.target(of: node)
        let inner: [Node] =
            (node["allOf"]?.elements ?? []).filter(\.hasStructure) + node.branches.filter { $0.types != ["null"] }
        if let target { return inner.isEmpty ? (target, true) : nil }
        let addsRequired: Bool = ([node] + (node["allOf"]?.elements ?? [])).contains {
            $0.value["required"] != nil && $0.pointer != inner.first?.pointer
        }
        return inner.count == 1 && inner[0].hasStructure && !addsRequired ? (inner[0], false) : nil
    }

    private func make(_ name: String, _ nodes: [Node], _ schema: Schema, words: String, as given: Definition?)
        throws(GeneratorError) -> TypeName
    {
        let format: String = schema["format"]?.string ?? ""
        switch name {
        case "boolean": return .bool
        case "integer" where ["unixtime", "unix-time"].contains(format), "number" where format == "unixtime":
            return .date(.timestamp)
        case "integer": return format == "int64" ? .int64 : .int
        case "number": return format == "decimal" ? .decimal : .double
        case "string":
            let formats: [String: TypeName] = [
                "date-time": .date(.iso8601), "date": .date(.day), "uuid": .uuid, "uri": .url, "url": .url,
                "byte": .data,
            ]
            return formats[format] ?? (schema["contentEncoding"] == "base64" ? .data : .string)
        case "array":
            let items: [Node] = schema.nodes("items")
            guard schema["prefixItems"] == nil, schema["items"]?.array == nil else {
                return .list(unknown(at: nodes.last, "each position has a type of its own"))
            }
            return .list(try optionalType(of: items, words: given == nil ? words.singular : "item"))
        default:
            guard schema.properties.isEmpty,
                schema["additionalProperties"] != false || schema["patternProperties"] != nil
            else {
                return try model(of: nodes, schema, words: words, as: given)
            }
            let patterns: [Node] = schema.nodes("patternProperties").flatMap(\.members).map(\.node)
            let values: [Node] = patterns + schema.nodes("additionalProperties").filter(\.hasStructure)
            guard patterns.isEmpty || values.count == 1 else {
                return .dictionary(unknown(at: nodes.last, "its values have several schemas"))
            }
            return .dictionary(try optionalType(of: values, words: given == nil ? words + " value" : "value"))
        }
    }

    private func model(of nodes: [Node], _ schema: Schema, words: String, as given: Definition?) throws(GeneratorError)
        -> TypeName
    {
        let (definition, required): (Definition, Set<String>) = (
            define(nodes, words: words, as: given), Set(schema.required)
        )
        let others: SmartValue? = schema["additionalProperties"] ?? schema["unevaluatedProperties"]
        let keeps: Bool = others.map { $0 != false } ?? keepsUnknownKeys || schema["patternProperties"] != nil
        definition.body = .model([], keepsUnknownKeys: keeps)
        var drafts: [PropertyDraft] = []
        context = words
        defer { context = definition.context }
        for (key, nodes) in schema.properties where !nodes.contains(where: { $0.value == false }) {
            var own: Schema = try document.schema(of: nodes)
            // What stands beside null in a union describes the value too.
            let branches: [Node] = own.parts.flatMap(\.branches).filter { $0.types != ["null"] }
            if branches.count == 1 { own = Schema(parts: try document.schema(of: branches).parts + own.parts) }
            let summary: String? = (nodes.reversed() + nodes.flatMap(\.branches).prefix(branches.count == 1 ? 2 : 0))
                .lazy.compactMap { $0.value["description"]?.string }.first
            drafts.append(
                PropertyDraft(
                    key: key, type: try type(of: nodes, words: key), schema: own, summary: summary,
                    isRequired: required.contains(key),
                    isNullable: try document.isNullable(nodes)))
        }
        finishingSteps.append { definition.body = .model(drafts.map(\.property), keepsUnknownKeys: keeps) }
        return .defined(definition)
    }
}

extension Definition {
    fileprivate var aliased: TypeName? { if case .alias(let type) = body { type } else { nil } }
}

extension SmartValue {
    fileprivate var schemaType: String {
        string != nil
            ? "string"
            : bool != nil
                ? "boolean" : number.map { $0.isWhole ? "integer" : "number" } ?? (array != nil ? "array" : "object")
    }
}
