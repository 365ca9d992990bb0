/// The paths of one document. They are never carried along, but rebuilt from the index when somebody asks.
final class Paths {
    let ancestry: Ancestry
    /// The nodes and keys of the last coding path. The next one mostly shares its start, so that a failure at every
    /// level of a deep document still takes linear time.
    var nodes: [Int] = []
    var keys: [any CodingKey] = []

    init(of document: Document) { ancestry = Ancestry(of: document) }
}

extension Source {
    /// How many containers lie around a node, those of enclosing documents included.
    func depth(of node: Int) -> Int {
        if isInput, let level = context.progress?.openNodes.firstIndex(of: node) { return level }
        let own: Int =
            node == 0 ? 0 : Array(sequence(first: node, next: paths.ancestry.parent).prefix { $0 != 0 }).count
        return own + (piece?.steps.count ?? 0) + (origin.map { $0.source.depth(of: $0.node) } ?? 0)
    }

    /// The path in the models' own keys.
    func codingPath(to node: Int) -> [any CodingKey] {
        guard origin != nil else { return localCodingPath(to: node) }
        return sequence(first: Origin(source: self, node: node)) { $0.source.origin }.reversed().flatMap {
            $0.source.localCodingPath(to: $0.node) + ($0.key.map { [$0] } ?? [])
        }
    }

    private func localCodingPath(to node: Int) -> [any CodingKey] {
        piece.map { $0.path(in: document) + pathInDocument(to: node) } ?? pathInDocument(to: node)
    }

    private func pathInDocument(to node: Int) -> [any CodingKey] {
        guard node != 0 else { return [] }
        if let path = pathOfUnfinishedValue(at: node) { return path }
        let paths: Paths = paths
        let last: Int = paths.ancestry.value(for: node, in: document)
        var upward: [Alias] = []
        var current: Int = last
        while true {
            // The last step is always made anew, since another key may have led to it this time.
            while let known = paths.nodes.last, known > current || known == last {
                paths.nodes.removeLast()
                paths.keys.removeLast()
            }
            if current == 0 || paths.nodes.last == current { break }
            upward.append(step(to: current))
            current = upward[upward.count - 1].object
        }
        for step in upward.reversed() {
            paths.nodes.append(step.node)
            paths.keys.append(step.key)
        }
        return paths.keys
    }

    /// The key that leads to a node, and from where. One alias may stand for the several steps of a dotted path.
    private func step(to node: Int) -> Alias {
        if let alias = openAliases.last(where: { $0.node <= node }), alias.node == node { return alias }
        if let alias = lastingAliases[node] { return alias }
        let parent: Int = paths.ancestry.parent(of: node)
        let key: PathKey = PathKey(paths.ancestry.component(for: node, in: document))
        let open: (object: Int, keys: (any CodingKey.Type)?)? =
            isInput && key.intValue == nil
            ? context.catalog.keyTypes.contents.prefix(context.depth + 1).last { $0.object == parent && $0.keys != nil }
            : nil
        return Alias(node: node, object: parent, key: open?.keys?.init(stringValue: key.stringValue) ?? key)
    }
}
