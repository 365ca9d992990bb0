/// What a keyed container points to: the place that it reads or writes. A pooled container is aimed by changing it.
class ContainerCell {
    /// The call that the cell is aimed at; nil when it is idle.
    var call: ObjectIdentifier? { nil }

    /// Lets go of the call.
    func clear() {}
}

/// One keyed container for each key type and depth, which a thread uses again whenever nobody else holds it.
///
/// Making a container costs an allocation and several look-ups of generic metadata: more than reading a small object.
/// `KeyedDecodingContainer` and `KeyedEncodingContainer` hold one reference, to a box around our container; the runtime
/// is asked to confirm that before one is pooled. If the pool has the only reference, no one can see the cell change.
struct ContainerPool: ~Copyable {
    class Entry {
        @exclusivity(unchecked) final var box: AnyObject?
        /// The box keeps it alive.
        @exclusivity(unchecked) final var cell: Unmanaged<ContainerCell>?
        @exclusivity(unchecked) final var isAimed: Bool = false

        /// False if the container is aimed at another call.
        @inline(__always)
        final func release(_ call: ObjectIdentifier) -> Bool {
            guard let aimed = cell, aimed._withUnsafeGuaranteedRef({ $0.call }) == call else { return false }
            isAimed = false
            if isKnownUniquelyReferenced(&box) {
                aimed._withUnsafeGuaranteedRef { $0.clear() }
            } else {
                (cell, box) = (nil, nil)
            }
            return true
        }
    }

    /// Has the container's metadata at hand, which a caller would have to look up.
    final class TypedEntry<Container>: Entry {
        @inline(never)
        func container() -> Container { unsafeBitCast(box, to: Container.self) }
    }

    /// Pooling pays only after a while, so a thread's first few containers are left alone.
    private var warmUp: Int = 32
    private var isUsable: Bool?
    private var table: TypeTable<Unmanaged<Entry>> = TypeTable()
    /// Keeps alive what `table` and `aimed` point to.
    private var entries: [Entry] = []
    private var aimed: RawBuffer<Unmanaged<Entry>> = RawBuffer()

    /// The container for `keys`, if there is one that is free. Its entry is a `TypedEntry` of what was offered.
    @inline(__always)
    mutating func take(for keys: TypeKey) -> (entry: UnsafeRawPointer, cell: UnsafeRawPointer)? {
        guard let entry = table[keys] else { return nil }
        return entry._withUnsafeGuaranteedRef { free in
            guard isKnownUniquelyReferenced(&free.box), let cell = free.cell else { return nil }
            if !free.isAimed {
                free.isAimed = true
                aimed.append(entry)
            }
            return (UnsafeRawPointer(entry.toOpaque()), UnsafeRawPointer(cell.toOpaque()))
        }
    }

    /// Keeps a new container for later, unless there is one for `keys` already.
    @inline(never)
    mutating func offer<Container>(_ container: Container, cell: ContainerCell, for keys: TypeKey) {
        guard warmUp == 0 else {
            warmUp -= 1
            return
        }
        if isUsable == nil { isUsable = Runtime.isOneReference(Container.self) }
        guard isUsable == true else { return }
        let known: Entry? = table[keys]?.takeUnretainedValue()
        let entry: Entry = known ?? TypedEntry<Container>()
        if known == nil {
            entries.append(entry)
            table.insert(.passUnretained(entry), for: keys)
        }
        guard entry.box == nil else { return }
        entry.box = unsafeBitCast(container, to: AnyObject.self)
        (entry.cell, entry.isAimed) = (.passUnretained(cell), true)
        aimed.append(.passUnretained(entry))
    }

    /// Ends a call: free containers let go of it, and any that somebody has kept become theirs alone.
    /// The caller still holds the call, so no code of the user's runs here.
    mutating func release(_ call: AnyObject) {
        var position: Int = 0
        while position < aimed.count {
            guard aimed[unchecked: position]._withUnsafeGuaranteedRef({ $0.release(ObjectIdentifier(call)) }) else {
                position += 1
                continue
            }
            aimed[unchecked: position] = aimed[unchecked: aimed.count - 1]
            aimed.count -= 1
        }
    }
}
