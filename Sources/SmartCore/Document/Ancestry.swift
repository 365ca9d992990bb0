/// The parent of every value of a document, from which a path is rebuilt. It is made only when a path is asked for.
package struct Ancestry {
    private var parents: [UInt32]
    private var positions: [UInt32]

    package init(of document: Document) {
        parents = [UInt32](repeating: 0, count: document.count)
        positions = parents
        for node in 0..<document.count where document[node].isContainer {
            if document[node].kind == .array {
                for (position, element) in document.elements(of: node).enumerated() {
                    parents[element] = UInt32(node)
                    positions[element] = UInt32(position)
                }
            } else {
                for key in document.keys(of: node) {
                    parents[key] = UInt32(node)
                    parents[key + 1] = UInt32(node)
                    positions[key] = 1
                }
            }
        }
    }

    /// The container of a node other than the root.
    package func parent(of node: Int) -> Int { Int(parents[node]) }

    /// The values that lead from the root, which is left out, down to `node`. A key stands for its value.
    package func descent(to node: Int, in document: Document) -> [Int] {
        var nodes: [Int] = []
        var current: Int = document[parent(of: node)].kind == .object ? node + Int(positions[node]) : node
        while current != 0 {
            nodes.append(current)
            current = parent(of: current)
        }
        return nodes.reversed()
    }

    /// The key or index of a value within its container.
    package func component(for node: Int, in document: Document) -> SmartPath.Component {
        document[parent(of: node)].kind == .array ? .index(Int(positions[node])) : .key(document.string(at: node - 1))
    }

    package func path(to node: Int, in document: Document) -> SmartPath {
        SmartPath(descent(to: node, in: document).map { component(for: $0, in: document) })
    }
}
