/// What an update needs to know about the keys that a model asks for.
extension PropertySlot {
    /// In an update, for a key that names no stored property: what the model writes under that key.
    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    func stored<Value>(_ origin: Declared, _ instance: AnyInstance) -> Value? {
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
