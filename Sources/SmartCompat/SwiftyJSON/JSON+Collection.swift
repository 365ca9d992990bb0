import SmartCore

extension JSON {
    /// The elements, if this is an array. Each shares its storage with this value.
    public var array: [JSON]? { tree.array?.map { wrap($0) } }

    /// The elements; empty unless this is an array.
    public var arrayValue: [JSON] { array ?? [] }

    /// The members, if this is a dictionary. Each shares its storage with this value.
    public var dictionary: [String: JSON]? {
        guard case .object(let members) = tree else { return nil }
        var result: [String: JSON] = Dictionary(minimumCapacity: members.count)
        for (key, value) in members { result[key] = wrap(value) }
        return result
    }

    /// The members; empty unless this is a dictionary.
    public var dictionaryValue: [String: JSON] { dictionary ?? [:] }
}

/// An array gives `("0", element)`, `("1", element)` and so on, and a dictionary its members in order. Any other value
/// is empty.
extension JSON: Collection {
    /// A key, or an index as text, and its value.
    public typealias Element = (String, JSON)
    /// A position among the elements or members.
    public typealias Index = JSONRawIndex

    /// Steps through the elements or members of a value.
    public struct Iterator: IteratorProtocol, Sendable {
        let container: JSON
        var position: Int = 0

        /// The next key and value; nil at the end.
        public mutating func next() -> (String, JSON)? {
            defer { position &+= 1 }
            return container.element(at: position)
        }
    }

    /// An iterator at the first element or member.
    public func makeIterator() -> Iterator { Iterator(container: self) }

    /// The number of elements or members, in constant time.
    public var count: Int {
        switch tree {
        case .array(let elements): elements.count
        case .object(let members): members.count
        default: 0
        }
    }

    /// The position of the first element or member.
    public var startIndex: Index { index(at: 0) }

    /// The position after the last element or member.
    public var endIndex: Index { index(at: count) }

    /// The next position.
    public func index(after index: Index) -> Index { self.index(index, offsetBy: 1) }

    /// The position `distance` steps on, in constant time.
    public func index(_ index: Index, offsetBy distance: Int) -> Index { self.index(at: index.position &+ distance) }

    /// The steps from one position to another, in constant time.
    public func distance(from start: Index, to end: Index) -> Int { end.position &- start.position }

    /// The key and value at a position; `("", JSON.null)` if there is none.
    public subscript(position: Index) -> (String, JSON) {
        (position == index(at: position.position) ? element(at: position.position) : nil) ?? ("", .null)
    }

    /// The elements or members in as much of a range as exists.
    public subscript(bounds: Range<Index>) -> Slice<JSON> {
        let positions: Range<Int> = (bounds.lowerBound.position..<bounds.upperBound.position).clamped(to: 0..<count)
        return Slice(base: self, bounds: index(at: positions.lowerBound)..<index(at: positions.upperBound))
    }

    private func index(at position: Int) -> Index {
        switch tree {
        case .array: .array(position)
        case .object: .dictionary(position)
        default: .null
        }
    }

    @inline(__always)
    private func element(at position: Int) -> (String, JSON)? {
        switch tree {
        case .array(let elements) where elements.indices.contains(position):
            return (String(position), wrap(elements[position]))
        case .object(let members) where position >= 0 && position < members.count:
            let member: SmartObject.Element = members[position]
            return (member.key, wrap(member.value))
        default: return nil
        }
    }
}
