// What Swift cannot declare as the input has it.
extension [Definition] {
    /// These definitions and all that they need, in the order in which they are met.
    var withNeeded: [Definition] {
        var (all, seen): ([Definition], Set<Definition>) = ([], [])
        var pending: [Definition] = reversed()
        while let definition = pending.popLast() {
            guard seen.insert(definition).inserted else { continue }
            all.append(definition)
            pending += (definition.parts.compactMap(\.core.definition) + [definition.owner].compactMap { $0 })
                .reversed()
        }
        return all
    }

    /// Puts on the heap each property that would make a struct hold itself, or make it large. A union is `indirect` already.
    func boxWhereNeeded() {
        // Copying a struct of more values than this takes longer than following a reference, and it may fill a small stack.
        let largest: Int = 64
        var sizes: [Definition: Int] = [:]
        for root in self where sizes[root] == nil {
            // The walk keeps its own stack, since a large API has long chains. An open struct has an endless size.
            var open: [(definition: Definition, next: Int, size: Int)] = [(root, 0, 0)]
            sizes[root] = .max
            while let (definition, next, size) = open.popLast() {
                guard case .model(var properties, let keepsUnknownKeys) = definition.body, next < properties.count
                else {
                    sizes[definition] = Swift.max(1, size)
                    continue
                }
                let inner: Definition? = properties[next].type.withoutOptional.resolved.withoutOptional.resolved
                    .definition
                if let inner, sizes[inner] == nil {
                    sizes[inner] = .max
                    open += [(definition, next, size), (inner, 0, 0)]
                    continue
                }
                let added: Int = inner.flatMap { sizes[$0] } ?? 1
                if added > largest {
                    properties[next].isIndirect = true
                    definition.body = .model(properties, keepsUnknownKeys: keepsUnknownKeys)
                }
                open.append((definition, next + 1, size + (added > largest ? 1 : added)))
            }
        }
    }
}
