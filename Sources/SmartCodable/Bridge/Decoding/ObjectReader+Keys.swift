/// Finding members by the keys that a keyed container is asked for.
extension ObjectReader {
    var document: Document { @inline(__always) get { source.document } }
    var catalog: Catalog { @inline(__always) get { source.context.catalog } }

    var codecs: Catalog { @inline(__always) get { source.context.scope.takeUnretainedValue() } }

    /// A nested container belongs to the model, but its keys are not those of the model's mappings.
    private var mappings: Mappings? {
        @inline(__always) get { flags.contains(.nested) ? nil : table?._withUnsafeGuaranteedRef { $0.mappings } }
    }

    @inline(__always)
    func move(to decoder: ValueDecoder) {
        open(decoder.cursor, table: decoder.owner, flags: decoder.flags, inherited: decoder.cursor.context.scopedStyle)
        retain(decoder.cursor.source)
        next = object &+ 1
        let hasMappings: Bool =
            !flags.contains(.nested) && table?._withUnsafeGuaranteedRef { $0.mappings != nil } == true
        isDirect =
            !hasMappings && style == .unchanged && !flags.contains(.recordsKeys)
            && decoder.cursor.document.isScannable(object)
    }

    /// The value that is tried first for a key; 0 if there is none, or if only `property(for:found:)` can tell.
    @inline(__always)
    func first(_ key: some CodingKey) -> Int {
        var name: String = key.stringValue
        return name.withUTF8 { isDirect ? scan(for: $0) : firstIndirectly($0) }
    }

    /// Keys are mostly asked for in the order in which they were sent, so the search starts after the last.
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
        source.context.journal.membersFound &+= 1
        return value
    }

    @inline(never)
    private func firstIndirectly(_ name: Bytes) -> Int {
        guard !flags.contains(.recordsKeys) else { return 0 }
        var key: Bytes = name
        if !flags.contains(.nested), let mappings = table?._withUnsafeGuaranteedRef({ $0.unmanagedMappings }) {
            // A report of unread keys has to know of a field's other keys too.
            guard !source.context.settings.reportsUnreadKeys,
                let mapped = mappings._withUnsafeGuaranteedRef({ $0.firstKey(for: name) })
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
        if !isDirect { source.openAlias(of: node, in: object, as: key) }
        var hasFailed: Bool = false
        defer { if !isDirect { source.closeAlias(afterFailure: hasFailed) } }
        do { return try codec.read(at: Cursor(source, node: node, mode: mode.intersection(.inherited))) } catch {
            hasFailed = true
            throw error
        }
    }

    /// The field of a key, as far as the model's mappings describe it.
    @inline(__always)
    func field<Key: CodingKey>(for key: Key) -> Field {
        let name: String = key.stringValue
        var field: Field = mappings?.field(named: name) ?? Field(name: name)
        if table != nil, name.utf8.first == .underscore, field.keys.isEmpty, let declared = Key.observedName(for: name)
        {
            (field.keys, field.ownsKey, field.isIgnored) = (
                [declared, name], true, name == InPlaceChange.registrarName
            )
        }
        return field
    }

    /// Everything that the object offers for a key. `found` is what `first` gave.
    @inline(__always)
    func property(for key: some CodingKey, found: Int, takesValue: Bool = true) -> Property {
        var property: Property = property(field(for: key), at: found, key: key)
        if !isDirect || !property.field.keys.isEmpty { locate(&property, key: key, takesValue: takesValue) }
        return property
    }

    @inline(never)
    func locate(_ property: inout Property, key: some CodingKey, takesValue: Bool = true) {
        property.locate(style: style)
        // A type that has only inherited its style may spell its keys out.
        if !property.isPresent, source.context.scopedStyle != nil { property.locate(style: .unchanged) }
        if !property.isPresent, !flags.contains(.nested) { locateByOwnName(&property) }
        if flags.contains(.recordsKeys) { record(key, isGiven: property.isPresent, takesValue: takesValue) }
    }

    /// The node of a key's value, for a caller that only asks about it or opens it; 0 if there is none.
    func node(for key: some CodingKey) -> Int { property(for: key, found: first(key), takesValue: false).node }

    /// The keys after mapping, each once.
    var names: [String] {
        source.context.journal.membersFound &+= 1
        var names: [String] = cursor.members(style: style == .flexible ? .unchanged : style).map(\.name)
        for field in mappings?.fields ?? [] where !field.keys.isEmpty {
            names.removeAll { $0 == field.name }
            if field.keys.contains(where: { cursor.value(forKey: $0, style: style) != nil }) {
                names.append(field.name)
            }
        }
        var seen: Set<String> = []
        return names.count < 2 ? names : names.filter { seen.insert($0).inserted }
    }

    /// A decoder that the model asked for by key, and that goes on reading for it.
    func nested<Key: CodingKey>(for key: some CodingKey, from: Key.Type, isSuper: Bool) throws -> ValueDecoder {
        let node: Int = node(for: key)
        var flags: Flags = flags
        if !isSuper {
            if table != nil, !flags.contains(.nested) { source.context.frame.outerKeys = from }
            flags.insert(.nested)
        }
        guard node != 0 else {
            guard isSuper || flags.contains(.updating) else { throw cursor.missingKeyError(key) }
            // Foundation gives a missing superclass null. A model's is empty, so that it keeps its initial values.
            let json: SmartValue = (cursor.fallsBack || !isSuper) && table != nil ? [:] : .null
            let empty: Cursor = try ValueDecoder(cursor).reading { cursor throws(ReadFailure) in
                try cursor.standIn(json, under: key)
            }
            return ValueDecoder(empty, owner: table, flags: flags)
        }
        if !isDirect { source.lastingAliases[node] = Source.Alias(node: node, object: object, key: key) }
        return ValueDecoder(cursor.at(node), owner: table, flags: flags)
    }
}
