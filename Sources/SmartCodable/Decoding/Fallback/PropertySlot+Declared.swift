/// A coding key of one type, in a form that the thread's cache can remember.
struct FieldKey {
    private let key: TypeKey

    @inline(__always)
    init?(_ owner: Unmanaged<AnyReader>, key: some CodingKey) {
        guard let key = TypeKey(owner._withUnsafeGuaranteedRef { $0.expectedType }, key: key) else { return nil }
        self.key = key
    }

    var known: ThreadCache.Field? { @inline(__always) get { ThreadCache.current.pointee.fields[key] } }

    func remember(_ field: ThreadCache.Field) { ThreadCache.current.pointee.fields.insert(field, for: key) }
}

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

    /// For a layout without offsets.
    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    private func mirrored<Value>(_ instance: AnyInstance) -> Value? {
        instance.layout.fields(for: key).first.flatMap { instance.value(of: $0, as: Value.self) }
    }

    @inline(__always)
    private func initialInstance(_ owner: Unmanaged<AnyReader>, _ frame: Int) -> AnyInstance? {
        if let known = session.frames[frame].initial { return known }
        let made: AnyInstance? = owner._withUnsafeGuaranteedRef { $0.makeInitial() }
        // Outside any `init(from:)`, a kept container has no frame of its own.
        if session.depth > 0 { session.frames[frame].initial = made }
        return made
    }

    @inline(__always)
    private func fieldEntry(in instance: AnyInstance) -> ThreadCache.Field {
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
    private func isReadByOuterContainer(_ frame: Int) -> Bool {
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

    /// In an update, for a key that names no stored property: what the model writes under that key.
    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    private func stored<Value>(_ origin: Declared, _ instance: AnyInstance) -> Value? {
        guard origin == .current, let owner = members.owner, let model = instance.anyModel as? any Encodable,
            let tree = try? encodedTree(of: model, useMappedKeys: true), let type = Value.self as? any Decodable.Type
        else { return nil }
        let steps: Int = members.site.codingPath.count - session.frames[session.frame(for: owner)].pathLength
        let path: SmartPath = SmartPath(members.site.codingPath.suffix(steps))
        let pieces: [SmartPath.Component] = (keys?.first?.keyPieces ?? [key.stringValue]).map { .key($0) }
        var settings: DecodingSettings = DecodingSettings()
        (settings.isSmartDecode, settings.logLevel) = (true, .none)
        func decode<Wanted: Decodable>(_ type: Wanted.Type) -> Value? {
            guard let value = tree[path: SmartPath(path.components + pieces)],
                let decoded = try? DecodingSession(settings).decode(type, from: .tree(value))
            else { return nil }
            return decoded as? Value
        }
        return decode(type)
    }

    /// Notes, in an update, that the stored property which the key names gets no value from it.
    @inline(never)
    func noteServed() {
        guard let owner = members.owner else { return }
        let frame: Int = session.frame(for: owner)
        guard !members.mode.contains(.nested) || !isReadByOuterContainer(frame),
            let field = session.frames[frame].current?.layout.fields(for: key).first
        else { return }
        if session.frames[frame].served == nil { session.frames[frame].served = [] }
        session.frames[frame].served?.insert(field.position)
    }

    /// Notes which stored property the key names.
    func noteAsked() {
        guard let owner = members.owner, let layout = TypeLayout.of(owner.takeUnretainedValue().expectedType) else {
            return
        }
        let frame: Int = session.frame(for: owner)
        if session.frames[frame].asked == nil { session.frames[frame].asked = [] }
        let positions: [Int] = layout.fields(for: key).map(\.position)
        session.frames[frame].asked?.formUnion(positions.isEmpty ? [-1] : positions)
        if node == 0, members.mode.contains(.updating) { noteServed() }
    }
}
