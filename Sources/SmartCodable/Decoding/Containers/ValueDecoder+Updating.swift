extension ValueDecoder {
    var place: Source.Place { Source.Place(source: ObjectIdentifier(source), node: node) }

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

    /// Whether a transformer that made `value` of this whole object makes the same of an empty one.
    @inline(never)
    func hasNoBearing(on value: Any, by transformer: any ValueTransformable) -> Bool {
        transformer.transformFromJSON([String: Any]()).flatMap { written($0) }.map { $0 == written(value) } ?? false
    }

    /// Runs `body` on `{}` in place of this value, and reports nothing of it.
    func withEmptyObject<Value>(_ body: (ValueDecoder) -> Value?) -> Value? {
        guard let empty = try? Source(standIn: [:], at: Source.Origin(source: source, node: node)) else { return nil }
        session.log?.begin()
        defer { session.log?.discard() }
        return body(ValueDecoder(empty, node: 0, mode: mode.union(.tolerant)))
    }
}
