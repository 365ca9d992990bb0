/// One keyed container for each key type and depth, which is used again whenever nobody else holds it.
///
/// Making a container costs an allocation and several look-ups of generic metadata: more than reading a small object.
/// `KeyedDecodingContainer` and `KeyedEncodingContainer` hold one reference, to a box around our container; the runtime
/// is asked to confirm that before one is pooled. If the pool has the only reference, no one can see the target change.
struct ContainerPool: ~Copyable {
    class Entry {
        @exclusivity(unchecked) final var box: AnyObject?
        /// The box keeps it alive.
        @exclusivity(unchecked) final var target: Unmanaged<Reusable>?
        /// Whether the present call has used it.
        @exclusivity(unchecked) final var isUsed: Bool = false
    }

    /// Has the container's metadata at hand, which a caller would have to look up.
    final class TypedEntry<Container>: Entry {
        @inline(never)
        func container() -> Container { unsafeBitCast(box, to: Container.self) }
    }

    /// Pooling pays only after a while, so the first few containers are left alone.
    private var warmUp: Int = 32
    private var isUsable: Bool?
    private var table: TypeTable<Unmanaged<Entry>> = TypeTable()
    /// Keeps alive what `table` and `used` point to.
    private var entries: [Entry] = []
    private var used: RawBuffer<Unmanaged<Entry>> = RawBuffer()

    /// The container for `keys`, if there is one that is free. Its entry is a `TypedEntry` of what was offered.
    @inline(__always)
    mutating func take(for keys: TypeKey) -> (entry: UnsafeRawPointer, target: UnsafeRawPointer)? {
        guard let entry = table[keys] else { return nil }
        return entry._withUnsafeGuaranteedRef { free in
            guard isKnownUniquelyReferenced(&free.box), let target = free.target else { return nil }
            if !free.isUsed {
                free.isUsed = true
                used.append(entry)
            }
            return (UnsafeRawPointer(entry.toOpaque()), UnsafeRawPointer(target.toOpaque()))
        }
    }

    /// Keeps a new container for later, unless there is one for `keys` already.
    @inline(never)
    mutating func offer<Container>(_ container: Container, target: Reusable, for keys: TypeKey) {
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
        (entry.target, entry.isUsed) = (.passUnretained(target), true)
        used.append(.passUnretained(entry))
    }

    /// Free containers let go of the call, and any that somebody has kept become theirs alone. The caller still holds
    /// the call, so no code of the user's runs here.
    mutating func endCall() {
        for entry in used.contents {
            entry._withUnsafeGuaranteedRef { entry in
                entry.isUsed = false
                guard isKnownUniquelyReferenced(&entry.box) else {
                    (entry.target, entry.box) = (nil, nil)
                    return
                }
                entry.target?._withUnsafeGuaranteedRef { $0.clear() }
            }
        }
        used.count = 0
    }
}
