extension ObjectReader {
    /// Decodes anew, with `current` standing in for every key that the JSON lacks.
    final func merge(_ current: Value, at site: ValueDecoder) throws(ReadFailure) -> Value {
        let layout: TypeLayout = TypeLayout.of(Value.self) { current }
        let base: Instance<Value> = Instance(current)
        let (value, frame): (Value, ObjectFrame) = try decode(over: base, at: site)
        guard let asked = frame.asked, !site.session.isTrial else { return value }
        let result: Instance<Value> = Instance(value)
        let unasked: [StoredField] = layout.fields.filter { !asked.contains($0.position) }
        // Hand-written code may have passed over an absent key, or taken a current value for JSON and converted it again.
        let served: [StoredField] = layout.fields.filter { frame.served?.contains($0.position) == true }
        let altered: [StoredField] = served.filter { isSame($0, in: base, and: result) == false }
        // What cannot be compared is kept unless another key, or its wrapper's, may have filled it.
        for field in served where !frame.readsOtherKeys && !field.name.hasPrefix("_") {
            if isSame(field, in: base, and: result) == nil { result.copy(field, from: base) }
        }
        guard !unasked.isEmpty || !altered.isEmpty else { return result.model }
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

    /// An enum with its payload updated; nil if the JSON names another case. A payload has no stored properties to go
    /// by, so the JSON is laid over what the value writes.
    final func mergePayload(of current: Value, at site: ValueDecoder) throws(ReadFailure) -> Value? {
        guard let old = written(current), let members = old.object else { return nil }
        let new: SmartValue = try site.tree()
        let origin: Source.Origin = Source.Origin(source: site.source, node: site.node)
        guard let source = try? Source(standIn: new.laid(over: old, in: site.session), at: origin) else { return nil }
        do {
            let value: Value = try read(at: ValueDecoder(source, node: 0, mode: site.mode))
            guard Runtime.caseName(of: value) == Runtime.caseName(of: current) else { return nil }
            return written(value) == old ? current : value
        } catch {
            // A synthesized conformance has one key for each case, and refuses two.
            guard members.keys.allSatisfy({ new.object?[$0] == nil }) else { throw error }
            return nil
        }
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

/// What a property of a model writes for this value; nil if it cannot be written.
func written(_ value: Any) -> SmartValue? {
    try? EncodingSession(EncodingSettings(useMappedKeys: true, options: nil))
        .tree(of: SmartAny(wrappedValue: value), isInsideModel: true)
}

extension SmartValue {
    /// This value, with the members that only `old` has at the end of each object.
    fileprivate func laid(over old: SmartValue, in session: DecodingSession) throws -> SmartValue {
        guard var members = object, let others = old.object else { return self }
        guard session.hasRoom() else { throw session.passLimit(SmartValueError(.stackExhausted)) }
        for (key, other) in others { members[key] = try members[key]?.laid(over: other, in: session) ?? other }
        return .object(members)
    }
}
