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
        let altered: [StoredField] = layout.fields.filter {
            frame.served?.contains($0.position) == true && !isAlike($0, in: base, and: result)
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
            + altered.filter { isAlike($0, in: result, and: unchanged) }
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

    /// Whether a field's values are equal or, if they cannot be compared, are written alike.
    private func isAlike(_ field: StoredField, in left: AnyInstance, and right: AnyInstance?) -> Bool {
        if let answer = isSame(field, in: left, and: right) { return answer }
        guard let one = left.anyValue(of: field), let other = right?.anyValue(of: field) else { return false }
        func hasSameBits<Field>(_ value: Field) -> Bool {
            guard let other = other as? Field else { return false }
            return withUnsafeBytes(of: value) { bits in withUnsafeBytes(of: other) { bits.elementsEqual($0) } }
        }
        return _openExistential(one, do: hasSameBits) || written(one) == written(other)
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

/// What is written for a value, to compare it with another; nil if it cannot be written.
func written(_ value: Any) -> SmartValue? { try? encodedTree(of: SmartAny(wrappedValue: value), useMappedKeys: true) }
