/// Finding the value that the model itself has for a property.
extension PropertySlot {
    func declared<Value>(_ origin: Declared, by reader: Reader<Value>) -> Value? {
        guard origin != .wrapper, let owner = members.owner else { return nil }
        let frame: Int = session.frame(for: owner)
        guard let instance = origin == .current ? session.frames[frame].current : initialInstance(owner, frame) else {
            return nil
        }
        if members.mode.contains(.nested), isReadByOuterContainer(frame) { return stored(origin, instance) }
        let entry: ThreadCache.Field = fieldEntry(in: instance)
        if let place = entry.place, let value: Value = instance.value(at: place) {
            // Nil cannot be shared, so one look serves every instance of the call that simply lacks the key.
            if reader.isOptional, origin == .initial, reader.isNone(value), !isWrapped, keys == nil, !session.isDetached
            {
                field?.remember(ThreadCache.Field(isStored: true, place: place, nilInCall: session.serial))
            }
            return .some(value)
        }
        guard entry.isStored else { return stored(origin, instance) }
        if entry.place == nil, let value: Value = mirrored(instance) { return .some(value) }
        return loosely(origin, instance, reader) ?? stored(origin, instance)
    }

    /// For a layout without offsets.
    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    private func mirrored<Value>(_ instance: AnyInstance) -> Value? {
        instance.layout.fields(for: key).first.flatMap { instance.value(of: $0, as: Value.self) }
    }

    @inline(__always)
    func initialInstance(_ owner: Unmanaged<AnyReader>, _ frame: Int) -> AnyInstance? {
        if let known = session.frames[frame].initial { return known }
        let made: AnyInstance? = owner._withUnsafeGuaranteedRef { $0.makeInitial() }
        // Outside any `init(from:)`, a kept container has no frame of its own.
        if session.depth > 0 { session.frames[frame].initial = made }
        return made
    }

    @inline(__always)
    func fieldEntry(in instance: AnyInstance) -> ThreadCache.Field {
        field?.known ?? findField(in: instance)
    }

    @inline(never)
    private func findField(in instance: AnyInstance) -> ThreadCache.Field {
        let stored: StoredField? = instance.layout.fields(for: key).first
        var entry: ThreadCache.Field = ThreadCache.Field(isStored: stored != nil, place: stored?.place)
        if let stored, stored.name.hasPrefix("_") { entry.isWrapped = stored.type is any ManagedWrapper.Type }
        field?.remember(entry)
        return entry
    }

    /// In a nested container, `name` does not mean the property that the object's own `name` fills.
    func isReadByOuterContainer(_ frame: Int) -> Bool {
        guard let outer = session.frames[frame].outerKeys, outer != type(of: key) else { return false }
        return outer.init(stringValue: key.stringValue).flatMap { Runtime.caseName(of: $0) } != nil
    }

    /// For hand-written code that asks for another type than the stored one: `Int` for an `Int?`, or a wrapped value.
    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    private func loosely<Value>(_ origin: Declared, _ instance: AnyInstance, _ reader: Reader<Value>) -> Value? {
        for field in instance.layout.fields(for: key) {
            var value: Any? = instance.anyValue(of: field)
            while let found = value {
                // `decodeIfPresent(Int.self, …) ?? 5` on a plain `Int` has named its own fallback.
                let fits: Bool = type(of: found) == Value.self || origin == .current || field.name.hasPrefix("_")
                if fits, let match = found as? Value { return .some(match) }
                if type(of: found) is any AnyOptional.Type {
                    value = (found as? any AnyOptional)?.content
                } else {
                    let inner: Any? =
                        (found as? any PropertyWrapperable)?.anyWrappedValue
                        ?? (found as? any ManagedWrapper).map { $0.wrappedValue }
                    value = field.name.hasPrefix("_") ? inner : nil
                }
            }
        }
        return nil
    }
}
