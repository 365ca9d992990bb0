extension Document {
    /// Whether `value(forKey:in:cursor:)` suits this object. Otherwise look its keys up in `members(of:)`.
    @inlinable @inline(__always)
    package func isScannable(_ object: Int) -> Bool { self[object].flags.isEmpty && self[object].count <= 128 }

    /// Whether the unescaped key at `node` consists of these bytes.
    @inlinable @inline(__always)
    package func key(at node: Int, is name: Bytes) -> Bool {
        let entry: Entry = self[node]
        guard entry.count == name.count else { return false }
        guard let wanted = name.baseAddress else { return true }
        return Word.equal(start(of: entry), wanted, count: name.count)
    }

    /// The value of the first member called `name` in a scannable object, or nil.
    ///
    /// `cursor` is a key of the object, or its end: the place to try first. It is left after the member found, so keys
    /// that are asked for in document order cost one comparison each.
    @inlinable @inline(__always)
    package func value(forKey name: Bytes, in object: Int, cursor: inout Int) -> Int? {
        var found: Int = cursor
        if !(found < node(after: object) && key(at: found, is: name) && !self[found].flags.contains(.mayRepeat)) {
            found = search(for: name, in: object, from: cursor)
            if found == 0 { return nil }
        }
        cursor = node(after: found &+ 1)
        return found &+ 1
    }

    /// The first key called `name`, or 0, which is never a key.
    @usableFromInline
    func search(for name: Bytes, in object: Int, from cursor: Int) -> Int {
        var stop: Int = node(after: object)
        var found: Int = 0
        var candidate: Int = cursor
        while candidate < stop {
            if key(at: candidate, is: name) {
                if !self[candidate].flags.contains(.mayRepeat) { return candidate }
                found = candidate
                break
            }
            candidate = node(after: candidate &+ 1)
        }
        stop = cursor
        candidate = object &+ 1
        while candidate < stop {
            if key(at: candidate, is: name) { return candidate }
            candidate = node(after: candidate &+ 1)
        }
        return found
    }

    /// The value of the first member called `name` in any object, in time linear in its members.
    package func value(forKey name: String, in object: Int) -> Int? {
        guard self[object].flags.isEmpty else {
            return keys(of: object).first { string(at: $0) == name }.map { $0 + 1 }
        }
        var cursor: Int = object + 1
        return name.withBytes { value(forKey: $0, in: object, cursor: &cursor) }
    }

    /// The value of each key of an object. Of repeated keys the first counts.
    package func members(of object: Int) -> [String: Int] {
        Dictionary(keys(of: object).map { (string(at: $0), $0 + 1) }) { first, _ in first }
    }

    /// The key nodes of an object, repeats included. Each value is at the node after its key.
    @inlinable
    package func keys(of object: Int) -> Children {
        Children(document: self, node: object &+ 1, end: node(after: object), keyWidth: 1)
    }

    /// The nodes of an array's elements.
    @inlinable
    package func elements(of array: Int) -> Children {
        Children(document: self, node: array &+ 1, end: node(after: array), keyWidth: 0)
    }

    @frozen @usableFromInline
    package struct Children: Sequence, IteratorProtocol {
        @usableFromInline let document: Document
        @usableFromInline var node: Int
        @usableFromInline let end: Int
        @usableFromInline let keyWidth: Int

        @inlinable
        init(document: Document, node: Int, end: Int, keyWidth: Int) {
            self.document = document
            self.node = node
            self.end = end
            self.keyWidth = keyWidth
        }

        @inlinable @inline(__always)
        package mutating func next() -> Int? {
            guard node < end else { return nil }
            defer { node = document.node(after: node &+ keyWidth) }
            return node
        }
    }
}

extension Document {
    /// The nodes of the keys that repeat an earlier one of their object.
    package var repeatedKeys: [Int] {
        (0..<count).lazy.filter { object in
            self[object].kind == .object
                && (self[object].flags.contains(.irregularKeys)
                    || keys(of: object).contains { self[$0].flags.contains(.mayRepeat) })
        }.flatMap { object -> [Int] in
            var seen: Set<String> = []
            return keys(of: object).filter { !seen.insert(string(at: $0)).inserted }
        }.sorted()
    }
}
