extension Document {
    /// The tree at `node`.
    /// - Throws: `SmartValueError` if the thread's stack is too small for its depth.
    package func value(at node: Int) throws -> SmartValue {
        var stack: StackGuard = StackGuard()
        return try value(at: node, stack: &stack)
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

    @inline(__always)
    private func value(at node: Int, stack: inout StackGuard) throws -> SmartValue {
        guard self[node].isContainer else { return shallowValue(at: node) }
        guard stack.hasRoom() else { throw SmartValueError(.stackExhausted) }
        return self[node].kind == .array
            ? .array(try array(at: node, stack: &stack)) : .object(try object(at: node, stack: &stack))
    }

    private func array(at node: Int, stack: inout StackGuard) throws -> [SmartValue] {
        var result: [SmartValue] = []
        result.reserveCapacity(self[node].count)
        for element in elements(of: node) { result.append(try value(at: element, stack: &stack)) }
        return result
    }

    private func object(at node: Int, stack: inout StackGuard) throws -> SmartObject {
        var members: [SmartObject.Element] = []
        members.reserveCapacity(self[node].count)
        let isScannable: Bool = isScannable(node)
        for key in keys(of: node) {
            if isScannable && isRepeat(key, in: node) { continue }
            members.append((string(at: key), try value(at: key + 1, stack: &stack)))
        }
        return isScannable ? SmartObject(distinct: members) : SmartObject(members.lazy.map { ($0.key, $0.value) })
    }

    /// Whether a key of a scannable object repeats an earlier one.
    @inline(__always)
    package func isRepeat(_ key: Int, in object: Int) -> Bool {
        self[key].flags.contains(.mayRepeat) && search(for: text(of: self[key]), in: object, from: key) != key
    }
}
