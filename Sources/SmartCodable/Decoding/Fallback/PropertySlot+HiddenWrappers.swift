extension PropertySlot {
    /// Whether the property may have a wrapper of ours although its plain value was asked for, as hand-written code does.
    var mayHideWrapper: Bool {
        @inline(__always) get { !isWrapped && members.owner != nil && field?.known?.isWrapped != false }
    }

    /// The slot as the property's wrappers would have it, and the reader that the outermost asks for; nil if it has none.
    @inline(never)
    func applyingWrappers() -> (slot: PropertySlot, reader: AnyReader?)? {
        guard let owner = members.owner, !members.mode.contains(.nested),
            let instance = initialInstance(owner, session.frame(for: owner)), fieldEntry(in: instance).isWrapped,
            let stored = instance.layout.fields(for: key).first
        else { return nil }
        var slot: PropertySlot = self
        let wrapper: Any? = instance.anyValue(of: stored)
        slot.prepare(forLayersOf: stored.type, declared: wrapper)
        func reader<Wrapper: ManagedWrapper>(of wrapper: Wrapper) -> AnyReader {
            wrapper.valueReader ?? Wrapper.makeValueReader()
        }
        return (slot, (wrapper as? any ManagedWrapper).map { reader(of: $0) })
    }

    /// Whether the value has others inside it, so that reading it twice would double the work at each level.
    var holdsValues: Bool { members.document[node].isContainer || session.embedded[value.place] != nil }
}
