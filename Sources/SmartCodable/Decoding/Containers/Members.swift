/// The members of one object, as a keyed container sees them. It only locates values; `PropertySlot` falls back.
struct Members {
    private enum Route: UInt8 {
        /// Keys are compared as they are.
        case direct
        /// Keys are mapped or restyled, or the object cannot be scanned.
        case indirect
        /// Every key takes the full routine, which notes what was asked for.
        case tracked
    }

    let source: Source
    private let owner: Unmanaged<ObjectType>?
    /// Kept alive by the session's rule book.
    private let unmanagedRules: Unmanaged<ModelRules>?
    private let position: UInt32
    private let mode: ValueDecoder.Mode
    private let route: Route
    /// Nil for the call's custom strategy.
    let style: KeyStyle?

    @inline(__always)
    init(of object: ValueDecoder) {
        let session: DecodingSession = object.session
        (source, owner, mode) = (object.source, object.owner, object.mode)
        position = UInt32(truncatingIfNeeded: object.node)
        var style: KeyStyle? = session.settings.customKeys == nil ? session.settings.keyStyle : nil
        var rules: Unmanaged<ModelRules>?
        if mode.contains(.hasRules), let type = owner?._withUnsafeGuaranteedRef({ $0.type }) {
            rules = session.ruleBook.known(for: type) ?? nil
            style = rules?._withUnsafeGuaranteedRef { $0.style } ?? style
            if mode.contains(.nested) { rules = nil }
        }
        (self.style, unmanagedRules) = (style, rules)
        if session.tracksKeys || mode.contains(.tracked) {
            source.usage?.opened.insert(object.node)
            route = .tracked
        } else {
            route =
                rules == nil && style == .unchanged && source.document.isScannable(object.node) ? .direct : .indirect
        }
    }

    @inline(__always) var object: Int { Int(truncatingIfNeeded: position) }
    @inline(__always) var site: ValueDecoder { ValueDecoder(source, node: object, mode: mode, owner: owner) }
    @inline(__always) var isDirect: Bool { route == .direct }
    var rules: ModelRules? { unmanagedRules?.takeUnretainedValue() }

    @inline(__always)
    func child(_ node: Int) -> ValueDecoder { ValueDecoder(source, node: node, mode: mode.intersection(.inherited)) }

    /// The value that is tried first for a key; 0 if there is none, or if only `slot(for:)` can tell.
    @inline(__always)
    func first(_ name: String) -> Int {
        name.withBytes { route == .direct ? source.scan(for: $0, in: object) : firstIndirectly($0) }
    }

    @inline(never)
    private func firstIndirectly(_ name: Bytes) -> Int {
        guard route == .indirect else { return 0 }
        var key: Bytes = name
        if let unmanagedRules {
            guard let mapped = unmanagedRules._withUnsafeGuaranteedRef({ $0.firstKey(for: name) }) else { return 0 }
            key = mapped
        }
        if style == .unchanged, source.document.isScannable(object) { return source.scan(for: key, in: object) }
        return source.member(key, in: object, style: style)
    }

    /// Everything that the object offers for a key. `found` is what `first` gave.
    @inline(__always)
    func slot<Key: CodingKey>(for key: Key, found: Int) -> PropertySlot {
        var slot: PropertySlot = PropertySlot(members: self, key: key, field: owner.flatMap { FieldKey($0, key: key) })
        slot.node = found
        if !isDirect || (found == 0 && owner != nil && key.stringValue.utf8.first == 0x5F) { locate(&slot, key: key) }
        return slot
    }

    @inline(never)
    private func locate<Key: CodingKey>(_ slot: inout PropertySlot, key: Key) {
        let name: String = key.stringValue
        let rule: ModelRules.Rule? = rules?.rule(for: name)
        slot.transformer = rule?.transformer
        if let candidates = rule?.candidates {
            slot.look(under: candidates)
        } else {
            let declared: String? = owner == nil ? nil : Key.observedName(for: name)
            slot.keys = declared.map { [$0] }
            slot.node = source.member(declared ?? name, in: object, style: style)
            if slot.node == 0, declared != nil { slot.node = source.member(name, in: object, style: style) }
            source.usage?.read.insert(slot.node)
        }
        if mode.contains(.tracked) { slot.noteAsked() }
    }

    func slot(for key: some CodingKey) -> PropertySlot { slot(for: key, found: first(key.stringValue)) }

    /// The keys after mapping, each once.
    var names: [String] {
        let shown: KeyStyle? = style == .flexible ? .unchanged : style
        var names: [String] = source.members(of: object, style: shown).map(\.name)
        for rule in rules?.rules ?? [] {
            guard let candidates = rule.candidates else { continue }
            names.removeAll { $0 == rule.name }
            if candidates.contains(where: { source.value(forCandidate: $0, in: object, style: style) != 0 }) {
                names.append(rule.name)
            }
        }
        var seen: Set<String> = []
        return names.count < 2 ? names : names.filter { seen.insert($0).inserted }
    }

    /// A decoder that the owner asked for by key, and that keeps the owner.
    func nested<Key: CodingKey>(for key: some CodingKey, from: Key.Type, isSuper: Bool) throws -> ValueDecoder {
        let node: Int = slot(for: key).node
        var mode: ValueDecoder.Mode = mode
        if !isSuper {
            if let owner, !mode.contains(.nested) {
                source.session.frames[source.session.frame(for: owner)].outerKeys = from
            }
            mode.insert(.nested)
        }
        guard node != 0 else {
            guard isSuper || mode.contains(.updating) else { throw site.missingKeyError(key) }
            // Foundation gives a missing superclass null. A model's is empty, so that it keeps its initial values.
            let value: SmartValue = mode.contains(.tolerant) && owner != nil ? [:] : .null
            let origin: Source.Origin = Source.Origin(source: source, node: object, key: key)
            return ValueDecoder(try Source(standIn: value, at: origin), node: 0, mode: mode, owner: owner)
        }
        if !isDirect {
            if source.lastingAliases == nil { source.lastingAliases = [:] }
            source.lastingAliases?[node] = Source.Alias(node: node, object: object, key: key)
        }
        return ValueDecoder(source, node: node, mode: mode, owner: owner)
    }

    /// Reads the value at `node`, which `key` led to.
    @inline(__always)
    func reading<Value>(_ node: Int, for key: some CodingKey, _ body: () throws(ReadFailure) -> Value)
        throws(ReadFailure) -> Value
    {
        if !isDirect { source.openAliases.append(Source.Alias(node: node, object: object, key: key)) }
        defer {
            if isDirect {
                (source.cursor, source.cursorObject) = (source.document.node(after: node), object)
            } else {
                source.openAliases.removeLast()
            }
        }
        return try body()
    }
}
