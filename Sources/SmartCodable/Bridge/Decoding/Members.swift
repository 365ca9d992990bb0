/// The members of one object, as a keyed container sees them. It only locates values; the engine falls back.
final class Members: ContainerTarget {
    /// Nil only while the container is idle in its pool, where nobody can call it.
    @exclusivity(unchecked) private var retained: Source?
    @exclusivity(unchecked) private(set) var owner: Unmanaged<CodableType>?
    /// The owner's mappings, which its codec keeps alive.
    @exclusivity(unchecked) private var table: Unmanaged<ModelTable>?
    @exclusivity(unchecked) private(set) var object: Int = 0
    /// Where the next key is likely to be.
    @exclusivity(unchecked) private var next: Int = 0
    @exclusivity(unchecked) private var mode: Cursor.Mode = []
    @exclusivity(unchecked) private(set) var flags: ValueDecoder.Flags = []
    @exclusivity(unchecked) private(set) var style: KeyStyle = .unchanged
    /// Keys are compared with the document's bytes as they are, and nobody has to be told of them.
    @exclusivity(unchecked) private(set) var isDirect: Bool = true

    init(of decoder: ValueDecoder) {
        super.init()
        move(to: decoder)
    }

    override func clear() { retained = nil }

    @inline(__always)
    func move(to decoder: ValueDecoder) {
        let cursor: Cursor = decoder.cursor
        if retained !== cursor.source { retained = cursor.source }
        (object, next, mode, owner, flags) = (cursor.node, cursor.node &+ 1, cursor.mode, decoder.owner, decoder.flags)
        (table, style) = (owner?._withUnsafeGuaranteedRef { $0.table }, cursor.context.settings.keyStyle)
        if let own = table?._withUnsafeGuaranteedRef({ $0.style }) { style = own }
        if flags.contains(.nested) { table = nil }
        isDirect =
            table == nil && style == .unchanged && !flags.contains(.recordsKeys) && cursor.document.isScannable(object)
        cursor.document.mark(object, as: .opened)
    }

    var source: Source { @inline(__always) get { retained.unsafelyUnwrapped } }
    var document: Document { @inline(__always) get { source.document } }
    var catalog: Catalog { @inline(__always) get { source.context.catalog } }
    var cursor: Cursor { @inline(__always) get { Cursor(source, node: object, mode: mode) } }

    /// The value that is tried first for a key; 0 if there is none, or if only `property(for:found:)` can tell.
    @inline(__always)
    func first(_ key: some CodingKey) -> Int {
        var name: String = key.stringValue
        return name.withUTF8 { isDirect ? scan(for: $0) : firstIndirectly($0) }
    }

    @inline(__always)
    private func scan(for key: Bytes) -> Int {
        var position: Int = next
        guard let value = document.value(forKey: key, in: object, cursor: &position) else { return 0 }
        next = position
        return taking(value)
    }

    @inline(__always)
    private func taking(_ value: Int) -> Int {
        document.mark(value, as: .read)
        source.context.membersFound &+= 1
        return value
    }

    @inline(never)
    private func firstIndirectly(_ name: Bytes) -> Int {
        guard !flags.contains(.recordsKeys) else { return 0 }
        var key: Bytes = name
        if let table {
            // A report of unread keys has to know of a field's other keys too.
            guard !source.context.settings.reportsUnreadKeys,
                let mapped = table._withUnsafeGuaranteedRef({ $0.firstKey(for: name) })
            else { return 0 }
            key = mapped
        }
        if style == .unchanged, document.isScannable(object) { return scan(for: key) }
        let value: Int = cursor.member(key, style: style)
        return value == 0 ? 0 : taking(value)
    }

    /// Reads the value at `node`, which `key` led to, by the shortest way.
    @inline(__always)
    func read<Value>(_ node: Int, for key: some CodingKey, by codec: Codec<Value>) throws(ReadFailure) -> Value {
        if !isDirect { openAlias(of: node, for: key) }
        defer { if !isDirect { closeAlias() } }
        return try codec.read(at: cursor.at(node))
    }

    // These two are not inlined, since their temporaries would lie on the stack at each level of nesting.
    @inline(never)
    private func openAlias(of node: Int, for key: some CodingKey) {
        source.openAliases.append(Source.Alias(node: node, object: object, key: key))
    }

    @inline(never)
    private func closeAlias() { source.openAliases.removeLast() }

    /// The field of a key, as far as the owner's mappings describe it.
    @inline(__always)
    func field<Key: CodingKey>(for key: Key) -> Field {
        let name: String = key.stringValue
        var field: Field = table?.takeUnretainedValue().field(named: name) ?? Field(name: name)
        if owner != nil, name.utf8.first == .underscore, field.keys.isEmpty, let declared = Key.observedName(for: name)
        {
            (field.keys, field.ownsKey, field.isIgnored) = (
                [declared, name], true, name == InPlaceChange.registrarName
            )
        }
        return field
    }

    /// Everything that the object offers for a key. `found` is what `first` gave.
    @inline(__always)
    func property(for key: some CodingKey, found: Int) -> Property {
        var property: Property = Property(field(for: key), in: cursor, codingKey: key)
        (property.node, property.isUpdating, property.isAliased) = (found, flags.contains(.updating), !isDirect)
        if !isDirect || !property.field.keys.isEmpty { locate(&property, key: key) }
        return property
    }

    @inline(never)
    func locate(_ property: inout Property, key: some CodingKey) {
        property.locate(style: style)
        if flags.contains(.recordsKeys) { record(key, isGiven: property.isPresent) }
    }

    func node(for key: some CodingKey) -> Int { property(for: key, found: first(key)).node }

    /// The keys after mapping, each once.
    var names: [String] {
        source.context.membersFound &+= 1
        var names: [String] = cursor.members(style: style == .flexible ? .unchanged : style).map(\.name)
        for field in table?.takeUnretainedValue().fields ?? [] where !field.keys.isEmpty {
            names.removeAll { $0 == field.name }
            if field.keys.contains(where: { cursor.value(forKey: $0, style: style) != 0 }) { names.append(field.name) }
        }
        var seen: Set<String> = []
        return names.count < 2 ? names : names.filter { seen.insert($0).inserted }
    }

    /// A decoder that the owner asked for by key, and that keeps the owner.
    func nested<Key: CodingKey>(for key: some CodingKey, from: Key.Type, isSuper: Bool) throws -> ValueDecoder {
        let node: Int = node(for: key)
        var flags: ValueDecoder.Flags = flags
        if !isSuper {
            if owner != nil, !flags.contains(.nested) { source.context.frame.outerKeys = from }
            flags.insert(.nested)
        }
        guard node != 0 else {
            guard isSuper || flags.contains(.updating) else { throw cursor.missingKeyError(key) }
            // Foundation gives a missing superclass null. A model's is empty, so that it keeps its initial values.
            let value: SmartValue = cursor.fallsBack && owner != nil ? [:] : .null
            let empty: Source = try Source(standIn: value, at: Source.Origin(source: source, node: object, key: key))
            return ValueDecoder(Cursor(empty, node: 0, mode: mode.intersection(.inherited)), owner: owner, flags: flags)
        }
        if !isDirect { source.lastingAliases[node] = Source.Alias(node: node, object: object, key: key) }
        return ValueDecoder(cursor.at(node), owner: owner, flags: flags)
    }
}
