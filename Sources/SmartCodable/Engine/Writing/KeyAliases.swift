/// The coding keys of values that are written under other keys.
struct KeyAliases {
    /// In the order of the nodes, which is the order they are made in.
    private var entries: [(node: Int, object: Int, key: any CodingKey)] = []

    mutating func add(_ node: Int, object: Int, key: any CodingKey) {
        if node > entries.last?.node ?? 0 { entries.append((node, object, key)) }
    }

    mutating func removeAll() { if !entries.isEmpty { entries = [] } }

    subscript(node: Int) -> (object: Int, key: any CodingKey)? {
        var range: Range<Int> = entries.indices
        while !range.isEmpty {
            let middle: Int = (range.lowerBound + range.upperBound) / 2
            if entries[middle].node == node { return (entries[middle].object, entries[middle].key) }
            range = entries[middle].node < node ? middle + 1..<range.upperBound : range.lowerBound..<middle
        }
        return nil
    }
}
