extension ObjectReader {
    /// Decodes anew, with `current` standing in for every key that the JSON lacks.
    final func merge(_ current: Value, at site: ValueDecoder) throws(ReadFailure) -> Value {
        let layout: TypeLayout = TypeLayout.of(Value.self) { current }
        let base: Instance<Value> = Instance(current)
        let (value, frame): (Value, ObjectFrame) = try decode(over: base, at: site)
        guard let asked = frame.asked, !site.session.isTrial else { return value }
        let result: Instance<Value> = Instance(value)
        let unasked: [StoredField] = layout.fields.filter { !asked.contains($0.position) }
        // Hand-written code may have taken a current value for JSON, and converted it once more.
        let altered: [StoredField] = layout.fields.filter {
            frame.served?.contains($0.position) == true && isSame($0, in: base, and: result) == false
        }
        guard !unasked.isEmpty || !altered.isEmpty else { return value }
        // Decoding no change tells which of these the JSON has no bearing on. They keep their values. A property
        // without a key that comes out as it was is derived from others.
        site.session.isTrial = true
        defer { site.session.isTrial = false }
        let unchanged: Instance<Value>? = site.withEmptyObject { try? decode(over: base, at: $0).value }.map {
            Instance($0)
        }
        let kept: [StoredField] =
            unasked.filter { isSame($0, in: base, and: unchanged) != true }
            + altered.filter { isSame($0, in: result, and: unchanged) == true }
        for field in kept { result.copy(field, from: base) }
        guard !layout.isClass, unasked.contains(where: { !$0.isStrong }) else { return result.model }
        // A weak or unowned field cannot be copied alone, but it comes along with the whole struct.
        for field in layout.fields { base.copy(field, from: result) }
        return base.model
    }

    private func decode(over base: AnyInstance, at site: ValueDecoder) throws(ReadFailure) -> (
        value: Value, frame: ObjectFrame
    ) {
        let owner: Unmanaged<AnyReader> = .passUnretained(self)
        var site: ValueDecoder = site
        site.owner = owner
        site.mode.formUnion([.tolerant, .updating, .tracked])
        return try site.run { site in
            let frame: Int = site.session.frame(for: owner)
            site.session.frames[frame].current = base
            site.session.frames[frame].pathLength = site.codingPath.count
            return (try make(from: site), site.session.frames[frame])
        }
    }

    /// Nil if the field's values cannot be compared.
    private func isSame(_ field: StoredField, in left: AnyInstance, and right: AnyInstance?) -> Bool? {
        func compare<Known: Equatable>(_ known: Known) -> Bool {
            right?.anyValue(of: field).map { $0 as? Known == known } ?? false
        }
        guard let value = left.anyValue(of: field), let known = value as? any Equatable else { return nil }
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
