import SmartCore

extension SchemaReader {
    /// One choice of a union.
    private struct Branch {
        let nodes: [Node]
        let schema: Schema
        /// The name of the schema that it refers to, if it does.
        let name: String?

        var words: String? { name ?? nodes.last?.value["title"]?.string }
    }

    /// The type of schemas of which one has `oneOf` or `anyOf`.
    func union(of nodes: [Node], _ schema: Schema, words: String, as given: Definition?) throws(GeneratorError)
        -> TypeName
    {
        let branches: [Branch] = try self.branches(of: schema)
        guard branches.count > 1 else {
            return try branches.first.map { one throws(GeneratorError) in try type(of: one.nodes, words: words) }
                ?? .any
        }
        let definition: Definition = define(nodes, words: words, as: given)
        // Any text fits an open enum, so several choices of text are one.
        let texts: [Branch] = try leaves(of: branches).filter {
            $0.schema.types == ["string"] || $0.schema.choices?.first?.string != nil
        }
        var seen: Set<String> = []
        let values: [String] = texts.flatMap { $0.schema.choices ?? [] }.compactMap(\.string).filter {
            seen.insert($0).inserted
        }
        if try texts.count == leaves(of: branches).count {
            definition.body = values.isEmpty ? .alias(.string) : .enumeration(values)
            return values.isEmpty ? .string : .defined(definition)
        }
        definition.body = .union(tagKey: nil, [])
        if let (key, tagged) = try tags(of: leaves(of: branches), discriminator: schema["discriminator"]) {
            let cases: [Definition.Case] = try tagged.map { tag, branch throws(GeneratorError) in
                Definition.Case(words: tag, tag: tag, type: try type(of: branch.nodes, words: branch.words ?? tag))
            }
            definition.body = .union(tagKey: key, cases)
            return .defined(definition)
        }
        var cases: [Definition.Case] = []
        for branch in branches {
            let kind: String = branch.schema.types.first ?? "value"
            let isText: Bool = branch.schema.types == ["string"] && branch.schema.parts.allSatisfy(\.branches.isEmpty)
            let type: TypeName =
                isText && texts.count > 1
                ? .string : try type(of: branch.nodes, words: branch.words ?? "\(words) \(kind)")
            guard type != .any else {
                definition.body = .alias(.any)
                return unknown(at: branch.nodes.last, "one choice may be anything")
            }
            guard !cases.contains(where: { $0.type == type }), type != .defined(definition) else { continue }
            cases.append(Definition.Case(words: (isText && type == .string ? nil : branch.words) ?? kind, type: type))
        }
        definition.body = cases.isEmpty ? .alias(.any) : .union(tagKey: nil, cases)
        return .defined(definition)
    }

    /// The choices other than null, each with whatever the schema says of all of them.
    private func branches(of schema: Schema) throws(GeneratorError) -> [Branch] {
        guard let position = schema.parts.firstIndex(where: { !$0.branches.isEmpty }) else { return [] }
        var shared: [Node] = schema.parts
        shared[position].hasChosen = true
        shared = shared.filter { $0.value["properties"] != nil || $0.value["items"] != nil || !$0.branches.isEmpty }
        // The parts have been followed already, and are taken only for what they say themselves.
        for index in shared.indices where shared[index].branches.isEmpty { shared[index].hasChosen = true }
        let sharedKeys: [String] = Schema(parts: shared).properties.map(\.key)
        return try schema.parts[position].branches.filter { $0.types != ["null"] }.map { node throws(GeneratorError) in
            let own: Schema = try document.schema(of: [node])
            let isComplete: Bool =
                shared.allSatisfy { $0.branches.isEmpty && $0.value["items"] == nil }
                && Set(own.properties.map(\.key)).isSuperset(of: sharedKeys)
            let nodes: [Node] = isComplete ? [node] : shared + [node]
            let name: String? = try document.target(of: node).map {
                String($0.pointer.reversed().prefix { $0 != "/" }.reversed())
            }
            return Branch(nodes: nodes, schema: isComplete ? own : try document.schema(of: nodes), name: name)
        }
    }

    /// The branches, with each that is a union in turn replaced by its own.
    private func leaves(of branches: [Branch]) throws(GeneratorError) -> [Branch] {
        var (result, pending, seen): ([Branch], [Branch], Set<[String]>) = ([], branches.reversed(), [])
        let most: Int = 2000
        while let branch = pending.popLast() {
            guard seen.insert(branch.schema.parts.filter { $0.value["$ref"] == nil }.map(\.pointer).sorted()).inserted
            else { continue }
            let inner: [Branch] = seen.count < most ? try self.branches(of: branch.schema) : []
            if inner.isEmpty { result.append(branch) } else { pending += inner.reversed() }
        }
        return result
    }

    /// A key that every branch requires and whose text tells them all apart, with each such text.
    private func tags(of branches: [Branch], discriminator: SmartValue?) throws(GeneratorError) -> (
        key: String, [(String, Branch)]
    )? {
        let declared: String? = discriminator?["propertyName"]?.string
        let mapping: SmartObject = discriminator?["mapping"]?.object ?? SmartObject()
        search: for key in [declared].compactMap({ $0 }) + (branches.first?.schema.required ?? []) {
            var tagged: [(String, Branch)] = []
            for branch in branches {
                let nodes: [Node]? = branch.schema.properties.first { $0.key == key }?.nodes
                guard branch.schema.types == ["object"], !branch.schema.properties.isEmpty,
                    branch.schema.parts.allSatisfy(\.branches.isEmpty),
                    branch.schema.required.contains(key) || (key == declared && nodes == nil)
                else { continue search }
                let mapped: [String] =
                    key != declared
                    ? []
                    : mapping.filter { $0.value.string?.split(separator: "/").last.map(String.init) == branch.name }
                        .map(\.key)
                let listed: [String] = try document.schema(of: nodes ?? []).choices?.compactMap(\.string) ?? []
                let own: [String] =
                    !mapped.isEmpty
                    ? mapped : !listed.isEmpty ? listed : key == declared ? [branch.name].compactMap { $0 } : []
                guard !own.isEmpty else { continue search }
                tagged += own.map { ($0, branch) }
            }
            // The macro takes only plain text as a tag.
            let isPlain: Bool = ([key.asOneKey] + tagged.map(\.0)).allSatisfy { $0.literal == "\"\($0)\"" }
            if isPlain, Set(tagged.map(\.0)).count == tagged.count { return (key, tagged) }
        }
        return nil
    }
}
