// A model that stands in for a missing one was never decoded. So it may not have a required field, at any depth, whose
// value would be passed off as one that was sent.

extension Cursor {
    /// Lets a value stand in here, or under `key`: it must have no required field, and has to pass its hooks.
    @inline(never)
    func admit<Value>(_ value: inout Value, by codec: Codec<Value>, key: (any CodingKey)?) throws(ReadFailure) {
        guard codec.table?.mayHoldRequiredField(in: context.catalog) == true, !codec.isNone(value),
            let field = context.catalog.requiredField(in: value)
        else { return try codec.finish(&value, at: self, key: key) }
        // A field has no name only if reflection was stripped.
        if field.last == "" { throw context.end(unreflectable: codec.shownType) }
        let keys: [any CodingKey] = (key.map { [$0] } ?? []) + field.map { PathKey(stringValue: $0) }
        var event: Event = Event(.missing, at: self, codec.shownType, .failedModel)
        event.absentKeys = keys.map(\.stringValue)
        let place: DecodingError.Context = DecodingError.Context(
            codingPath: codingPath + keys.dropLast(), debugDescription: "\(SmartPath(keys)) is required.")
        throw ReadFailure(DecodingError.keyNotFound(keys.last ?? PathKey.super, place), cause: .rejected, origin: event)
    }
}

extension Catalog {
    /// A value without its optionals, and the table of its real type; nil if it is nil, or has no properties.
    func model(in value: Any) -> (value: Any, table: BoundTable)? {
        let codec: AnyCodec = anyCodec(for: type(of: value))
        guard codec.isOptional else { return codec.table.map { (value, $0) } }
        return (codec.type as? any AnyOptional.Type)?.open(value).flatMap(model)
    }

    /// The path of a required field inside a value; empty if that is the wrapper of one.
    func requiredField(in value: Any) -> [String]? {
        let codec: AnyCodec = anyCodec(for: type(of: value))
        var field: Field = Field(name: "")
        let inner: AnyCodec = codec.describe(&field, declared: nil)
        if field.isIgnored || field.isRequired { return field.isIgnored ? nil : [] }
        guard let (value, table) = model(in: inner === codec ? value : codec.content(of: value)),
            !table.reflected.isBeingSearched
        else { return nil }
        // The flag ends the search in a type that holds itself.
        table.reflected.isBeingSearched = true
        defer { table.reflected.isBeingSearched = false }
        return table.isStripped(sample: value) ? [""] : table.requiredField(in: value, self)
    }
}

extension AnyCodec {
    /// Whether a value of the type may hold a required field. This spares most types the search.
    final func mayHoldRequiredField(in catalog: Catalog) -> Bool {
        var field: Field = Field(name: "")
        let inner: AnyCodec = describe(&field, declared: nil)
        guard !field.isIgnored, !field.isRequired else { return !field.isIgnored }
        return !inner.isOptional && inner.table?.mayHoldRequiredField(in: catalog) == true
    }
}

extension BoundTable {
    /// An enum's cases and a class's subclasses cannot be listed, so there only a value can tell.
    fileprivate func mayHoldRequiredField(in catalog: Catalog) -> Bool {
        if let known = reflected.mayHoldRequiredField { return known }
        let answer: Bool =
            hasPayloads || table.type is AnyClass || isStripped() || (!Runtime.isTrusted && !table.isDeclared)
            || !suspects(in: catalog).isEmpty
        reflected.mayHoldRequiredField = answer
        return answer
    }

    /// Without reflection, any field of one of our models may be required, and none can be named.
    fileprivate func isStripped(sample: Any? = nil) -> Bool {
        guard table.makeInitial != nil, !table.isDeclared, !table.hasDeclaredParts else { return false }
        return (sample.map { sample in TypeLayout.of(table.type) { sample } } ?? TypeLayout.of(table.type))?.isStripped
            == true
    }

    private var hasPayloads: Bool {
        func lacksPlainCases<Value>(_ type: Value.Type) -> Bool { Runtime.cases(of: type).isEmpty }
        return Runtime.kind(of: table.type) == .enum && _openExistential(table.type, do: lacksPlainCases)
    }

    /// What the case of an enum holds.
    func payloads(of value: Any) -> [Any] {
        if let union = table.union { return union.content(value)?.values ?? [] }
        guard Runtime.kind(of: table.type) == .enum, let payload = Mirror(reflecting: value).children.first?.value
        else { return [] }
        let isTuple: Bool = Runtime.kind(of: type(of: payload)) == .tuple
        return isTuple ? Mirror(reflecting: payload).children.map(\.value) : [payload]
    }

    /// The properties that may hold a required field. Without the runtime, only a sample shows what a type stores.
    private func suspects(in catalog: Catalog, sample: Any? = nil) -> [Reflected.Suspect] {
        if let known = reflected.suspects { return known }
        var all: [(Any.Type, Reflected.Suspect)] = table.members.filter { $0.start != .ignored }.map {
            ($0.type, ($0.field.name, $0.value))
        }
        if !table.isDeclared, Runtime.kind(of: table.type) != .enum {
            let layout: TypeLayout? = sample.map { value in TypeLayout.of(table.type) { value } } ?? .of(table.type)
            all = (layout?.fields ?? []).map { stored in
                func get<Model>(_ model: Model) -> Any? { Instance(model).anyValue(of: stored) }
                return (stored.type, (stored.declaredName, { _openExistential($0, do: get) }))
            }
        }
        let found: [Reflected.Suspect] = all.filter { catalog.anyCodec(for: $0.0).mayHoldRequiredField(in: catalog) }
            .map(\.1)
        reflected.suspects = found
        return found
    }

    fileprivate func requiredField(in value: Any, _ catalog: Catalog) -> [String]? {
        for payload in payloads(of: value) {
            if let path = catalog.requiredField(in: payload) { return path }
        }
        for (name, get) in suspects(in: catalog, sample: value) {
            guard let path = get(value).flatMap(catalog.requiredField) else { continue }
            // Somebody's wrapper has no key for its value.
            return name == "wrappedValue" ? path : [name] + path
        }
        return nil
    }
}
