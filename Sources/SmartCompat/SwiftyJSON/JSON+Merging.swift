import SmartCore

extension JSON {
    /// Merges another value into this one: dictionaries key by key at every depth, and arrays by appending. Anywhere
    /// else the other's value replaces this one's.
    ///
    /// - Throws: ``SwiftyJSONError/wrongType`` if the two differ in type at the root; nothing changes then.
    public mutating func merge(with other: JSON) throws {
        guard type == other.type else { throw SwiftyJSONError.wrongType }
        guard tree.isContainer else {
            self = other
            return
        }
        tree.merge(other.tree)
        levelBound = Swift.max(levelBound, other.levelBound)
        if other.note == .holdsUnknown { note = .holdsUnknown }
    }

    /// The result of ``merge(with:)``, as a new value.
    ///
    /// - Throws: ``SwiftyJSONError/wrongType`` if the two differ in type at the root.
    public func merged(with other: JSON) throws -> JSON {
        var result: JSON = self
        try result.merge(with: other)
        return result
    }
}

extension SmartValue {
    /// Two objects that are being merged, and the next member of `source` to take.
    private struct Merger {
        var target: SmartObject
        let source: SmartObject
        var position: Int = 0
    }

    /// Works without recursion, and in place where the storage is not shared.
    fileprivate mutating func merge(_ other: SmartValue) {
        var open: [Merger] = []
        var incoming: SmartValue? = other
        while true {
            if let source = incoming?.object, let target = object {
                open.append(Merger(target: target, source: source))
            } else {
                if let incoming { absorb(incoming) }
                guard let last = open.indices.last else { return }
                let key: String = open[last].source[open[last].position].key
                open[last].target[key] = self
                open[last].position += 1
            }
            let last: Int = open.count - 1
            if open[last].position < open[last].source.count {
                let member: SmartObject.Element = open[last].source[open[last].position]
                (self, incoming) = (open[last].target[member.key] ?? .null, member.value)
                open[last].target[member.key] = .null
            } else {
                (self, incoming) = (.object(open.removeLast().target), nil)
            }
        }
    }

    private mutating func absorb(_ other: SmartValue) {
        guard let more = other.array, var elements = array else {
            self = other
            return
        }
        self = .null
        elements += more
        self = .array(elements)
    }
}
