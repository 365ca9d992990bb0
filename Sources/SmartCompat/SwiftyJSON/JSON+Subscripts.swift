import SmartCore

// To edit a child in place, a subscript takes it out of its container, lends it, and puts it back. While it is out
// nothing else refers to its storage, so `json["a"]["b"] = 1` copies neither level.
extension JSON {
    /// A member of a dictionary, or a null with an ``error``.
    ///
    /// Setting inserts or replaces the member, and does nothing to any other kind of value. A value that is missing
    /// or unknown, or would lie more than 512 levels deep, is stored as null.
    public subscript(key: String) -> JSON {
        get { child(at: .key(key)) }
        _modify {
            var child: JSON = takeChild(at: .key(key))
            defer { put(child, at: .key(key)) }
            yield &child
        }
    }

    /// An element of an array, or a null with an ``error``.
    ///
    /// Setting replaces an element that exists; an array never grows.
    public subscript(index: Int) -> JSON {
        get { child(at: .index(index)) }
        _modify {
            var child: JSON = takeChild(at: .index(index))
            defer { put(child, at: .index(index)) }
            yield &child
        }
    }

    /// The value at the end of a path, or a null with the first ``error`` on the way.
    ///
    /// Setting creates no levels, and does nothing for an empty path.
    public subscript(path: [any JSONSubscriptType]) -> JSON {
        get { path.reduce(self) { $0.child(at: $1.jsonKey) } }
        _modify {
            let steps: [JSONKey] = path.map { $0.jsonKey }
            guard canEdit(at: steps) else {
                var discarded: JSON = self[path]
                yield &discarded
                return
            }
            var parents: [JSON] = []
            for step in steps {
                let child: JSON = takeChild(at: step)
                parents.append(self)
                self = child
            }
            defer {
                for step in steps.reversed() {
                    let child: JSON = self
                    self = parents.removeLast()
                    put(child, at: step)
                }
            }
            yield &self
        }
    }

    /// The value at the end of a path: `json["users", 0, "name"]`.
    public subscript(path: any JSONSubscriptType...) -> JSON {
        get { self[path] }
        _modify { yield &self[path] }
    }

    private func canEdit(at steps: [JSONKey]) -> Bool {
        !steps.isEmpty && steps.dropLast().reduce(self) { $0.child(at: $1) }.tree.isContainer
    }

    @inline(__always)
    private func child(at step: JSONKey) -> JSON {
        switch step {
        case .index(let index):
            guard case .array(let elements) = tree else { break }
            return elements.indices.contains(index) ? wrap(elements[index]) : .missing(.indexOutOfBounds)
        case .key(let key):
            guard case .object(let members) = tree else { break }
            return members[key].map { wrap($0) } ?? .missing(.notExist)
        }
        return .missing(error ?? .wrongType)
    }

    private mutating func takeChild(at step: JSONKey) -> JSON {
        let child: JSON = child(at: step)
        if child.tree.isContainer { store(.null, at: step) }
        return child
    }

    private mutating func put(_ child: JSON, at step: JSONKey) {
        // The bound may be too high after earlier edits, so at the limit the true depth decides.
        let isNearLimit: Bool = child.levelBound >= Limits.depth
        let fits: Bool = !isNearLimit || child.tree.levels ?? .max < Limits.depth
        guard store(fits ? child.tree : .null, at: step) else { return }
        if child.note == .holdsUnknown { note = .holdsUnknown }
        levelBound = isNearLimit ? Int16(tree.levels ?? Limits.depth) : Swift.max(levelBound, child.levelBound + 1)
    }

    /// Whether there was a place for the value.
    @discardableResult
    private mutating func store(_ value: SmartValue, at step: JSONKey) -> Bool {
        // Clearing `tree` leaves the local copy as the only owner of the storage.
        switch step {
        case .index(let index):
            guard var elements = tree.array, elements.indices.contains(index) else { return false }
            tree = .null
            elements[index] = value
            tree = .array(elements)
        case .key(let key):
            guard var members = tree.object else { return false }
            tree = .null
            members[key] = value
            tree = .object(members)
        }
        return true
    }
}
