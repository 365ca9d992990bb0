extension SmartValue {
    /// The child at a position of an array or object; nil past the end, and for a scalar.
    @inline(__always)
    private func child(at position: Int) -> SmartValue? {
        switch self {
        case .array(let elements) where position < elements.count: elements[position]
        case .object(let members) where position < members.count: members[valueAt: position]
        default: nil
        }
    }

    package var isContainer: Bool {
        switch self {
        case .array, .object: true
        default: false
        }
    }

    /// How many containers lie inside one another at the deepest place; nil if that is more than `Limits.depth`.
    package var levels: Int? {
        guard isContainer else { return 0 }
        var open: [(container: SmartValue, position: Int)] = [(self, 0)]
        var deepest: Int = 1
        while let (container, position) = open.last {
            guard let child = container.child(at: position) else {
                open.removeLast()
                continue
            }
            open[open.count - 1].position += 1
            guard child.isContainer else { continue }
            guard open.count < Limits.depth else { return nil }
            open.append((child, 0))
            deepest = max(deepest, open.count)
        }
        return deepest
    }

    /// Builds a result from the leaves up, without recursion.
    ///
    /// - Parameters:
    ///   - scalar: The result for a value that is no container.
    ///   - array: The result for an array, from those of its elements.
    ///   - object: The result for an object, from its keys and the results of their values.
    package func fold<Result>(
        scalar: (SmartValue) throws -> Result, array: ([Result]) -> Result, object: ([String], [Result]) -> Result
    ) rethrows -> Result {
        guard isContainer else { return try scalar(self) }
        var parents: [(container: SmartValue, results: [Result])] = []
        var container: SmartValue = self
        var results: [Result] = []
        while true {
            if let child = container.child(at: results.count) {
                if child.isContainer {
                    parents.append((container, results))
                    (container, results) = (child, [])
                } else {
                    results.append(try scalar(child))
                }
            } else {
                let result: Result = container.object.map { object($0.keys, results) } ?? array(results)
                if parents.isEmpty { return result }
                (container, results) = parents.removeLast()
                results.append(result)
            }
        }
    }
}
