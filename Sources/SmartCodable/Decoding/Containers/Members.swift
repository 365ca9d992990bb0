/// The members of one object, as a keyed container sees them. It only locates values; `PropertySlot` falls back.
final class Members: ContainerCell {
    private enum Route: UInt8 {
        /// Keys are compared as they are.
        case direct
        /// Keys are mapped or restyled, or the object cannot be scanned.
        case indirect
        /// Every key takes the full routine, which notes what was asked for.
        case tracked
    }

    /// Nil only while the container is idle in its pool, where nobody can call it.
    @exclusivity(unchecked) private var retained: Source?
    @exclusivity(unchecked) private(set) var owner: Unmanaged<AnyReader>?
    /// Kept alive by the session's rule book.
    @exclusivity(unchecked) private var unmanagedRules: Unmanaged<ModelRules>?
    @exclusivity(unchecked) private(set) var object: Int = 0
    /// Where the next key is likely to be.
    @exclusivity(unchecked) private var cursor: Int = 0
    @exclusivity(unchecked) private(set) var mode: ValueDecoder.Mode = []
    @exclusivity(unchecked) private var route: Route = .direct
    /// The call's serial, if nothing is reported and this is the owner's own container; otherwise 0.
    @exclusivity(unchecked) private(set) var quietCall: Int = 0
    /// Nil for the call's custom strategy.
    @exclusivity(unchecked) private(set) var style: KeyStyle?

    init(of object: ValueDecoder) {
        super.init()
        aim(at: object)
    }

    override var call: ObjectIdentifier? { retained.map { ObjectIdentifier($0.session) } }
    override func clear() { retained = nil }

    @inline(__always)
    func aim(at site: ValueDecoder) {
        if retained !== site.source { retained = site.source }
        (object, cursor, owner, mode) = (site.node, site.node &+ 1, site.owner, site.mode)
        (style, unmanagedRules, route) = (.unchanged, nil, .direct)
        quietCall = site.isReporting || mode.contains(.nested) || site.session.isDetached ? 0 : site.session.serial
        if !site.session.readsKeysDirectly || !mode.isDisjoint(with: [.hasRules, .tracked])
            || !site.document.isScannable(object)
        {
            chooseRoute(in: site.session)
        }
    }

    @inline(never)
    private func chooseRoute(in session: DecodingSession) {
        style = session.settings.customKeys == nil ? session.settings.keyStyle : nil
        if mode.contains(.hasRules), let type = owner?._withUnsafeGuaranteedRef({ $0.expectedType }) {
            let rules: Unmanaged<ModelRules>? = session.ruleBook.known(for: type) ?? nil
            style = rules?._withUnsafeGuaranteedRef { $0.style } ?? style
            if !mode.contains(.nested) { unmanagedRules = rules }
        }
        if session.tracksKeys || mode.contains(.tracked) {
            source.usage?.opened.insert(object)
            route = .tracked
        } else if unmanagedRules != nil || style != .unchanged || !document.isScannable(object) {
            route = .indirect
        }
    }

    @inline(__always) var source: Source { retained.unsafelyUnwrapped }
    @inline(__always) var document: Document { retained.unsafelyUnwrapped.document }

    @inline(__always)
    private func scan(for key: Bytes) -> Int {
        var position: Int = cursor
        guard let value = document.value(forKey: key, in: object, cursor: &position) else { return 0 }
        cursor = position
        return value
    }

    @inline(__always) var site: ValueDecoder { ValueDecoder(source, node: object, mode: mode, owner: owner) }
    @inline(__always) var isDirect: Bool { route == .direct }
    var rules: ModelRules? { unmanagedRules?.takeUnretainedValue() }

    @inline(__always)
    func child(_ node: Int) -> ValueDecoder { ValueDecoder(source, node: node, mode: mode.intersection(.inherited)) }

    /// The value that is tried first for a key; 0 if there is none, or if only `slot(for:)` can tell.
    @inline(__always)
    func first(_ key: some CodingKey) -> Int {
        var name: String = key.stringValue
        return name.withUTF8 { route == .direct ? scan(for: $0) : firstIndirectly($0) }
    }

    @inline(never)
    private func firstIndirectly(_ name: Bytes) -> Int {
        guard route == .indirect else { return 0 }
        var key: Bytes = name
        if let unmanagedRules {
            guard let mapped = unmanagedRules._withUnsafeGuaranteedRef({ $0.firstKey(for: name) }) else { return 0 }
            key = mapped
        }
        if style == .unchanged, document.isScannable(object) { return scan(for: key) }
        return source.member(key, in: object, style: style)
    }

    /// Everything that the object offers for a key. `found` is what `first` gave.
    @inline(__always)
    func slot<Key: CodingKey>(for key: Key, found: Int) -> PropertySlot {
        var slot: PropertySlot = PropertySlot(members: self, key: key, field: owner.flatMap { FieldKey($0, key: key) })
        slot.node = found
        if !isDirect || (found == 0 && owner != nil && mayBeObserved(key)) { locate(&slot, key: key) }
        return slot
    }

    @inline(never)
    private func mayBeObserved(_ key: some CodingKey) -> Bool { key.stringValue.utf8.first == 0x5F }

    @inline(never)
    private func locate<Key: CodingKey>(_ slot: inout PropertySlot, key: Key) {
        let name: String = key.stringValue
        let rule: ModelRules.Rule? = rules?.rule(for: name)
        slot.transformer = rule?.transformer
        if let candidates = rule?.candidates {
            slot.look(under: candidates)
        } else {
            let declared: String? = owner == nil ? nil : Key.observedName(for: name)
            if let declared {
                (slot.keys, slot.isObserved) = ([declared], true)
                slot.isIgnored = name == Key.registrarName
            }
            slot.node = source.member(declared ?? name, in: object, style: style)
            if slot.node == 0, declared != nil { slot.node = source.member(name, in: object, style: style) }
            source.usage?.read.insert(slot.node)
        }
        if mode.contains(.tracked) { slot.noteAsked() }
    }

    func slot(for key: some CodingKey) -> PropertySlot { slot(for: key, found: first(key)) }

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

    /// Reads the value at `node` by the shortest way.
    @inline(__always)
    func read<Value>(_ node: Int, for key: some CodingKey, by reader: Reader<Value>) throws(ReadFailure) -> Value {
        if isDirect { return try reader.read(at: child(node)) }
        return try reading(node, for: key) { () throws(ReadFailure) in try reader.read(at: child(node)) }
    }

    /// Reads the value at `node`, which `key` led to.
    @inline(__always)
    func reading<Value>(_ node: Int, for key: some CodingKey, _ body: () throws(ReadFailure) -> Value)
        throws(ReadFailure) -> Value
    {
        if !isDirect { source.openAliases.append(Source.Alias(node: node, object: object, key: key)) }
        defer { if !isDirect { source.openAliases.removeLast() } }
        return try body()
    }
}
