/// A reader or a writer of one object. Making one costs more than a small object does, so it is moved on to the next.
package class Reusable {
    required init() {}

    /// Lets go of the call.
    func clear() {}
}

/// The readers or the writers of a catalog: one for each level of nesting, used again whenever nobody else holds it.
struct ReusePool<Item: Reusable>: ~Copyable {
    private var items: ContiguousArray<Item> = []
    /// How many of the items the present call may have used.
    private var used: Int = 0

    /// A flat model lies at the level of its parent, so the search goes on from `level` until an item is free.
    @inline(__always)
    mutating func take(from level: Int) -> Item {
        var position: Int = level
        while position >= used || !isKnownUniquelyReferenced(&items[position]) {
            if position < used { position &+= 1 } else { extend(to: position) }
        }
        return items[position]
    }

    @inline(never)
    private mutating func extend(to position: Int) {
        while items.count <= position { items.append(Item()) }
        used = position + 1
    }

    /// Free items let go of the call, and any that somebody has kept become theirs alone.
    mutating func endCall() {
        for position in 0..<used {
            if isKnownUniquelyReferenced(&items[position]) { items[position].clear() } else { items[position] = Item() }
        }
        used = 0
    }
}
