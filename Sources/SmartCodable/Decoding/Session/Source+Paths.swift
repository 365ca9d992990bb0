/// Paths are never carried along. They are rebuilt from the index when somebody asks for one.
extension Source {
    private var ancestry: Ancestry {
        if let knownAncestry { return knownAncestry }
        let ancestry: Ancestry = Ancestry(of: document)
        knownAncestry = ancestry
        return ancestry
    }

    /// The place of `node` in each document from the input down to this one.
    private func lineage(of node: Int) -> [Origin] {
        sequence(first: Origin(source: self, node: node)) { $0.source.origin }.reversed()
    }

    private func descent(to node: Int) -> [Int] { node == 0 ? [] : ancestry.descent(to: node, in: document) }

    /// A long key is made once, however many paths lead through it.
    private func component(for node: Int) -> SmartPath.Component {
        if let known = longKeys?[node] { return known }
        let component: SmartPath.Component = ancestry.component(for: node, in: document)
        if case .key(let key) = component, key.utf8.count > 64 {
            if longKeys == nil { longKeys = [:] }
            longKeys?[node] = component
        }
        return component
    }

    func depth(of node: Int) -> Int { lineage(of: node).reduce(0) { $0 + $1.source.descent(to: $1.node).count } }

    /// The path as the document spells it, and the positions in it of the keys of dictionaries.
    func path(to node: Int) -> (path: SmartPath, dataKeys: [Int]) {
        var components: [SmartPath.Component] = []
        var dataKeys: [Int] = []
        for place in lineage(of: node) {
            let source: Source = place.source
            for step in source.descent(to: place.node) {
                if source.dictionaries?.contains(source.ancestry.parent(of: step)) == true {
                    dataKeys.append(components.count)
                }
                components.append(source.component(for: step))
            }
            if let key = place.key { components.append(.key(key.stringValue)) }
        }
        return (SmartPath(components), dataKeys)
    }

    /// The path in the models' own keys.
    func codingPath(to node: Int) -> [any CodingKey] {
        lineage(of: node).flatMap { $0.source.localCodingPath(to: $0.node) + ($0.key.map { [$0] } ?? []) }
    }

    private func localCodingPath(to node: Int) -> [any CodingKey] {
        var steps: [(node: Int, key: any CodingKey)] = []
        let isOnCallingThread: Bool = isInput && session.thread == ThreadCache.current
        // Both these and the steps go from the root downward.
        var open: ArraySlice<OpenObjects.Record> =
            isOnCallingThread ? ThreadCache.current.pointee.openObjects.keyTypes(in: session)[...] : []
        let aliases: [Int: Alias] = Dictionary(openAliases.lazy.map { ($0.node, $0) }) { _, last in last }
        for step in descent(to: node) {
            if let alias = aliases[step] ?? lastingAliases?[step] {
                // One key may stand for the several steps of a dotted path.
                while let last = steps.last, last.node > alias.object { steps.removeLast() }
                steps.append((step, alias.key))
            } else {
                let parent: Int = ancestry.parent(of: step)
                let key: PathKey = PathKey(component(for: step))
                open = open.drop { $0.object < parent }
                let keys: (any CodingKey.Type)? = open.first?.object == parent ? open.first?.keys : nil
                steps.append((step, keys?.init(stringValue: key.stringValue) ?? key))
            }
        }
        return steps.map(\.key)
    }
}
