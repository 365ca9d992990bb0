extension ObjectReader {
    /// Decodes anew, with `current` standing in for every key that the JSON lacks.
    final func merge(_ current: Value, at site: ValueDecoder) throws(ReadFailure) -> Value {
        let layout: TypeLayout = TypeLayout.of(Value.self) { current }
        let base: Instance<Value> = Instance(current)
        let (value, asked): (Value, Set<Int>) = try decode(over: base, at: site)
        let unasked: [StoredField] = layout.fields.filter { !asked.contains($0.position) }
        guard !unasked.isEmpty, !asked.isEmpty, !site.session.isTrial else { return value }
        // A property without a key is either derived from others or not coded at all. Decoding no change tells
        // which: a derived one comes out as it was. The others keep their values.
        site.session.isTrial = true
        defer { site.session.isTrial = false }
        let unchanged: Instance<Value>? = site.withEmptyObject { try? decode(over: base, at: $0).value }.map {
            Instance($0)
        }
        let kept: [StoredField] = unasked.filter { !isSame(base.anyValue(of: $0), unchanged?.anyValue(of: $0)) }
        let result: Instance<Value> = Instance(value)
        for field in kept { result.copy(field, from: base) }
        guard !layout.isClass, unasked.contains(where: { !$0.isStrong }) else { return result.model }
        // A weak or unowned field cannot be copied alone, but it comes along with the whole struct.
        for field in layout.fields { base.copy(field, from: result) }
        return base.model
    }

    private func decode(over base: AnyInstance, at site: ValueDecoder) throws(ReadFailure) -> (
        value: Value, asked: Set<Int>
    ) {
        let owner: Unmanaged<AnyReader> = .passUnretained(self)
        var site: ValueDecoder = site
        site.owner = owner
        site.mode.formUnion([.tolerant, .updating, .tracked])
        return try site.run { site in
            let frame: Int = site.session.frame(for: owner)
            site.session.frames[frame].current = base
            site.session.frames[frame].pathLength = site.codingPath.count
            return (try make(from: site), site.session.frames[frame].asked ?? [])
        }
    }

    private func isSame(_ left: Any?, _ right: Any?) -> Bool {
        func compare<Known: Equatable>(_ known: Known) -> Bool { right.map { $0 as? Known == known } ?? false }
        guard let left, let known = left as? any Equatable else { return false }
        return compare(known)
    }
}

extension ValueDecoder {
    /// In an update, the value of this type that the owner holds, as a wrapper holds its own; nil unless there is just one.
    func currentValue<Value>() -> Value? {
        guard mode.contains(.updating), !mode.contains(.nested), kind == .object, let owner,
            let current = session.frames[session.frame(for: owner)].current
        else { return nil }
        let fields: [StoredField] = current.layout.fields.filter { $0.type == Value.self || $0.type == Value?.self }
        guard fields.count == 1 else { return nil }
        return current.value(of: fields[0], as: Value.self) ?? current.value(of: fields[0], as: Value?.self) ?? nil
    }

    /// Whether the object here has a key that an update of `value` would read.
    func namesProperty<Value>(of value: Value, by reader: Reader<Value>) -> Bool {
        let (usage, wasTrial): (KeyUsage?, Bool) = (source.usage, session.isTrial)
        let probe: KeyUsage = KeyUsage()
        (source.usage, session.isTrial) = (probe, true)
        session.log?.begin()
        defer {
            session.log?.discard()
            (source.usage, session.isTrial) = (usage, wasTrial)
        }
        _ = try? reader.update(value, at: self)
        return probe.read.contains { $0 != 0 } || probe.whole.contains(node)
    }

    /// Runs `body` on `{}` in place of this value, and reports nothing of it.
    func withEmptyObject<Value>(_ body: (ValueDecoder) -> Value?) -> Value? {
        guard let empty = try? Source(standIn: [:], at: Source.Origin(source: source, node: node)) else { return nil }
        session.log?.begin()
        defer { session.log?.discard() }
        return body(ValueDecoder(empty, node: 0, mode: mode.union(.tolerant)))
    }
}
