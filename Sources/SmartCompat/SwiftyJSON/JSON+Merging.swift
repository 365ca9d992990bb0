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
        tree.merge(other.tree, as: .appending)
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
