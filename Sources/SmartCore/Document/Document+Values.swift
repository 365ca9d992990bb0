extension Document {
    /// The tree at `node`.
    /// - Throws: `SmartValueError` if the thread's stack is too small for its depth.
    package func value(at node: Int) throws -> SmartValue { try measuredValue(at: node).value }

    /// The tree at `node`, and how many containers lie inside one another at its deepest place: 1 for `[1]`.
    /// - Throws: `SmartValueError` if the thread's stack is too small for its depth.
    package func measuredValue(at node: Int) throws -> (value: SmartValue, levels: Int) {
        var reader: TreeReader = TreeReader(document: self)
        return (try reader.value(at: node, depth: 0), reader.levels)
    }

    /// The scalar at `node`; for a container, an empty one of its kind.
    @inline(__always)
    package func shallowValue(at node: Int) -> SmartValue {
        switch self[node].kind {
        case .null: .null
        case .false: .bool(false)
        case .true: .bool(true)
        case .number: .number(number(at: node))
        case .string: .string(string(at: node))
        case .array: .array([])
        case .object: .object(SmartObject())
        }
    }

    /// Whether a key of a scannable object repeats an earlier one.
    @inline(__always)
    package func isRepeat(_ key: Int, in object: Int) -> Bool {
        self[key].flags.contains(.mayRepeat) && search(for: text(of: self[key]), in: object, from: key) != key
    }
}
