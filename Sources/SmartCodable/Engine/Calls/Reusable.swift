/// A reader or a writer of one object. Making one costs more than a small object does, so it is moved on to the next.
package class Reusable {
    required init() {}

    /// Lets go of the call.
    func clear() {}
}

/// The readers or the writers of a catalog: one for each level of nesting, used again whenever nobody else holds it.
struct ReusePool<Item: Reusable>: ~Copyable {
    /// Each is retained once, by the pool. An array would check at each use that it is not shared.
    private var items: RawBuffer<Unmanaged<Item>> = RawBuffer()
    /// An item has been given something of the call's to hold, which most never are.
    var holdsCall: Bool = false

    deinit { for item in items.contents { item.release() } }

    /// A flat model lies at the level of its parent, so the search goes on from `level` until an item is free.
    @inline(__always)
    mutating func take(from level: Int) -> Item {
        var position: Int = level
        while position >= items.count || !isFree(at: position) {
            if position < items.count { position &+= 1 } else { extend() }
        }
        return items[unchecked: position].takeUnretainedValue()
    }

    /// An unmanaged reference that has been retained is stored just as a strong one is.
    @inline(__always)
    private func isFree(at position: Int) -> Bool {
        isKnownUniquelyReferenced(
            &UnsafeMutableRawPointer(items.base + position).assumingMemoryBound(to: Item.self).pointee)
    }

    @inline(never)
    private mutating func extend() { items.append(.passRetained(Item())) }

    mutating func endCall() {
        guard holdsCall else { return }
        for item in items.contents { item.takeUnretainedValue().clear() }
        holdsCall = false
    }
}
