/// The parent of every value of a document, from which a path is rebuilt. It is made only when a path is asked for.
package struct Ancestry {
    private var parents: [UInt32]
    private var positions: [UInt32]

    package init(of document: Document) {
        var positions: [UInt32] = [UInt32](repeating: 0, count: document.count)
        var parents: [UInt32] = [UInt32](repeating: 0, count: document.count)
        parents.withUnsafeMutableBufferPointer { parents in
            positions.withUnsafeMutableBufferPointer { positions in
                for node in 0..<document.count where document[node].isContainer {
                    let parent: UInt32 = UInt32(truncatingIfNeeded: node)
                    if document[node].kind == .array {
                        for (position, element) in document.elements(of: node).enumerated() {
                            (parents[element], positions[element]) = (parent, UInt32(truncatingIfNeeded: position))
                        }
                    } else {
                        for key in document.keys(of: node) {
                            (parents[key], parents[key &+ 1], positions[key]) = (parent, parent, 1)
                        }
                    }
                }
            }
        }
        (self.parents, self.positions) = (parents, positions)
    }

    /// The container of a node other than the root.
    package func parent(of node: Int) -> Int { Int(parents[node]) }

    /// The value of a key, or `node` itself if it is a value.
    package func value(for node: Int, in document: Document) -> Int {
        node != 0 && document[parent(of: node)].kind == .object ? node + Int(positions[node]) : node
    }

    /// The key or index of a value within its container.
    package func component(for node: Int, in document: Document) -> SmartPath.Component {
        document[parent(of: node)].kind == .array ? .index(Int(positions[node])) : .key(document.string(at: node - 1))
    }

    package func path(to node: Int, in document: Document) -> SmartPath {
        let upward: [Int] = Array(sequence(first: value(for: node, in: document), next: parent).prefix { $0 != 0 })
        return SmartPath(upward.reversed().map { component(for: $0, in: document) })
    }
}
