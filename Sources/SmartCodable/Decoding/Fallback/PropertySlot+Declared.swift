/// A coding key of one type, in a form that the thread's cache can remember.
struct FieldKey {
    private let key: TypeKey

    @inline(__always)
    init?(_ owner: Unmanaged<ObjectType>, key: some CodingKey) {
        guard let key = TypeKey(owner._withUnsafeGuaranteedRef { $0.type }, key: key) else { return nil }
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
        guard entry.position >= 0 else { return stored(origin, instance) }
        if let value: Value = instance.value(of: instance.layout.fields[entry.position]) {
            // Nil cannot be shared, so one look serves every instance of the call that simply lacks the key.
            if reader.isOptional, origin == .initial, reader.isNone(value), !isWrapped, keys == nil, !session.isDetached
            {
                field?.remember(
                    ThreadCache.Field(position: entry.position, nilInCall: session.serial))
            }
            return .some(value)
        }
        return loosely(origin, instance, reader) ?? stored(origin, instance)
    }

    @inline(__always)
    private func initialInstance(_ owner: Unmanaged<ObjectType>, _ frame: Int) -> AnyInstance? {
        if let known = session.frames[frame].initial { return known }
        let made: AnyInstance? = owner._withUnsafeGuaranteedRef { $0.makeInitial?() }
        // Outside any `init(from:)`, a kept container has no frame of its own.
        if session.depth > 0 { session.frames[frame].initial = made }
        return made
    }

    @inline(__always)
    private func fieldEntry(in instance: AnyInstance) -> ThreadCache.Field {
        if let known = field?.known { return known }
        let entry: ThreadCache.Field = ThreadCache.Field(
            position: instance.layout.fields(for: key).first?.position ?? -1)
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
                    value = field.name.hasPrefix("_") ? (found as? any PropertyWrapperable)?.anyWrappedValue : nil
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

    /// Notes which stored property the key names.
    func noteAsked() {
        guard let owner = members.owner, let layout = TypeLayout.of(owner.takeUnretainedValue().type) else {
            return
        }
        let frame: Int = session.frame(for: owner)
        if session.frames[frame].asked == nil { session.frames[frame].asked = [] }
        session.frames[frame].asked?.formUnion(layout.fields(for: key).map(\.position).nonEmpty ?? [-1])
    }
}

extension Array {
    fileprivate var nonEmpty: [Element]? { isEmpty ? nil : self }
}
