/// What all types with properties of their own share: mappings, hooks, validation, and what may stand in for one.
/// A subclass says how a value is made: by Codable, or by the code that a macro wrote.
class ModelCodec<Value>: Codec<Value> {
    final let kind: TypeKind = Runtime.kind(of: Value.self)
    /// The call that `mappedTable` was made for.
    @exclusivity(unchecked) private final var tableCall: Int = 0
    @exclusivity(unchecked) private final var mappedTable: ModelTable?
    @exclusivity(unchecked) final var validation: ((Value) throws -> Void)?
    /// The stored properties that may hold a required field, once they have been looked for.
    private final var suspects: [StoredField]?
    /// Ends the search for a required field in a type that holds itself.
    private final var isBeingSearched: Bool = false

    init(traits: Traits = []) { super.init(traits: traits.union(.model)) }

    /// Looks for a conformance to `SmartValidatable`. The type is cast and not each value, since the cast of a value
    /// fails off the main thread if the conformance is isolated to the main actor.
    final func findValidation() {
        func open<Valid: SmartValidatable>(_ type: Valid.Type) { validation = { try ($0 as? Valid)?.validate() } }
        if let type = Value.self as? any SmartValidatable.Type { open(type) }
    }

    // MARK: What a subclass supplies

    /// The table of the type's fields, with its mappings as it gives them now; nil if it has neither.
    func makeTable(in catalog: Catalog) -> ModelTable? { nil }

    /// Runs the type's own `didFinishMapping()`, and tells whether it may have one.
    func didFinishMapping(_ value: inout Value) -> Bool { false }

    /// A new value: `current` with the object at `cursor` applied to it. No hook has run on it.
    func merged(_ current: Value, at cursor: Cursor) throws(ReadFailure) -> Value { throw cursor.mismatch }

    // MARK: Reading

    /// The type's table. A model is asked for its mappings once in each call.
    @inline(__always)
    final func table(in context: CallContext) -> Unmanaged<ModelTable>? {
        if tableCall != context.catalog.call { renewTable(in: context) }
        return mappedTable.map(Unmanaged.passUnretained)
    }

    final override func currentTable(in context: CallContext) -> Unmanaged<ModelTable>? { table(in: context) }

    @inline(never)
    private func renewTable(in context: CallContext) {
        (mappedTable, tableCall) = (makeTable(in: context.catalog), context.catalog.call)
        if context is DecodingContext { context.enclosing?.modelsDecodedInside.insert(ObjectIdentifier(Value.self)) }
    }

    /// Reads one of our models, which is tolerant wherever it stands: `make` is given the cursor to read it at.
    @inline(__always)
    final func readModel(at cursor: Cursor, _ make: (Cursor) throws -> Value) throws(ReadFailure) -> Value {
        if cursor.context.progress != nil, cursor.remembersModel(self) { return try cursor.rememberedModel(by: self) }
        if cursor.mode.contains(.provisional) { return try readRemembering(at: cursor) }
        let context: DecodingContext = cursor.context
        let (start, found): (DecodingContext.Checkpoint, Int) = (context.checkpoint, context.membersFound)
        try context.enter()
        var model: Value
        do { model = try make(cursor.insideModel) } catch {
            context.leave()
            throw failure(for: error, at: cursor, since: start)
        }
        context.leave()
        if context.membersFound == found, context.isReporting { cursor.noteUnrecognized(Value.self, since: start) }
        try conclude(&model, at: cursor, since: start)
        return consume model
    }

    @inline(never)
    final func failure(for error: any Error, at cursor: Cursor, since start: DecodingContext.Checkpoint) -> ReadFailure
    {
        cursor.context.rollBack(to: start)
        cursor.releaseMembers()
        if cursor.fallsBack { cursor.document.mark(cursor.node, as: .whole) }
        return cursor.context.failure(for: error)
    }

    /// Reads the model in a pass that may be thrown away, so that the next pass can take it as it is.
    @inline(never)
    private func readRemembering(at cursor: Cursor) throws(ReadFailure) -> Value {
        try cursor.remembering { cursor throws(ReadFailure) in try read(at: cursor) }
    }

    override func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) {
        let context: DecodingContext = cursor.context
        if let exact = subclassCodec(of: value, in: context.catalog) {
            value = try exact.readAny(at: cursor, over: value) as? Value ?? value
            return
        }
        let start: DecodingContext.Checkpoint = context.checkpoint
        var updated: Value = try context.attempt { () throws(ReadFailure) in try merged(value, at: cursor) }
        do {
            if kind == .class, context.purpose.contains(.keepInstances),
                let change = try InPlaceChange(of: value, to: updated, at: cursor)
            {
                change.exchange()
                context.changes.append(change)
                updated = value
            }
        } catch { throw context.end(with: error) }
        try conclude(&updated, at: cursor, since: start)
        value = updated
    }

    /// The codec of a value's own class, if that is a subclass, which it has to stay.
    final func subclassCodec(of value: Value, in catalog: Catalog) -> AnyCodec? {
        kind == .class && Swift.type(of: value) != Value.self ? catalog.anyCodec(for: Swift.type(of: value)) : nil
    }

    // MARK: Hooks

    /// Runs the hooks of a value that has been read. If they refuse it, what was noted since `start` is forgotten.
    @inline(__always)
    final func conclude(_ value: inout Value, at cursor: Cursor, since start: DecodingContext.Checkpoint)
        throws(ReadFailure)
    {
        let context: DecodingContext = cursor.context
        context.complete(cursor, since: start)
        if cursor.isUnfinished { return }
        if !(context.skipsRootHook && context.depth == 0), didFinishMapping(&value) { context.passes.hooksRun &+= 1 }
        guard validation != nil else { return }
        do { try validate(value, at: cursor, key: nil) } catch { throw failure(for: error, at: cursor, since: start) }
    }

    override func finish(_ value: inout Value, at cursor: Cursor, key: (any CodingKey)?) throws(ReadFailure) {
        if cursor.isUnfinished { return }
        _ = didFinishMapping(&value)
        try validate(any: value, at: cursor, key: key)
    }

    final override func validate(any value: Any, at cursor: Cursor, key: (any CodingKey)?) throws(ReadFailure) {
        guard !cursor.isUnfinished, let value = value as? Value else { return }
        let catalog: Catalog = cursor.context.catalog
        if let exact = subclassCodec(of: value, in: catalog) {
            return try exact.validate(any: value, at: cursor, key: key)
        }
        for payload in payloads(of: value) where cursor.context.hasRoom() {
            try catalog.anyCodec(for: Swift.type(of: payload)).validate(any: payload, at: cursor, key: key)
        }
        try validate(value, at: cursor, key: key)
    }

    @inline(never)
    private func validate(_ value: Value, at cursor: Cursor, key: (any CodingKey)?) throws(ReadFailure) {
        do { try validation?(value) } catch {
            var event: Event = Event(.invalid, at: cursor, Value.self, .failedModel)
            event.absentKeys = key.map { [$0.stringValue] } ?? []
            event.remarks = Event.Remarks(error: error, detail: "\(error)")
            let place: DecodingError.Context = DecodingError.Context(
                codingPath: key.map { cursor.codingPath + [$0] } ?? cursor.codingPath,
                debugDescription: "\(Value.self) is not valid: \(error)", underlyingError: error)
            throw ReadFailure(DecodingError.dataCorrupted(place), cause: .rejected, origin: event)
        }
    }

    // MARK: Required fields

    private lazy var hasPayloads: Bool = kind == .enum && Runtime.cases(of: Value.self).isEmpty

    /// What the case of an enum holds.
    private func payloads(of value: Value) -> [Any] {
        guard hasPayloads, let payload = Mirror(reflecting: value).children.first?.value else { return [] }
        let isTuple: Bool = Runtime.kind(of: Swift.type(of: payload)) == .tuple
        return isTuple ? Mirror(reflecting: payload).children.map(\.value) : [payload]
    }

    /// An enum's cases and a class's subclasses cannot be listed, so there only a value can tell.
    override func mayHoldRequiredField(in catalog: Catalog) -> Bool {
        hasPayloads || kind == .class || !Runtime.isTrusted || !suspects(in: catalog).isEmpty
    }

    private func suspects(in catalog: Catalog) -> [StoredField] {
        if let suspects { return suspects }
        let found: [StoredField] = (TypeLayout.of(Value.self)?.fields ?? []).filter {
            catalog.anyCodec(for: $0.type).mayHoldRequiredField(in: catalog)
        }
        suspects = found
        return found
    }

    override func requiredField(in value: Value, _ catalog: Catalog) -> [String]? {
        if let exact = subclassCodec(of: value, in: catalog) { return exact.requiredField(inAny: value, catalog) }
        // Without the runtime, only a value shows the type's fields.
        if suspects == nil, !Runtime.isTrusted, kind != .enum { suspects = TypeLayout.of(Value.self) { value }.fields }
        return hasPayloads || !suspects(in: catalog).isEmpty
            ? searching { reflectedRequiredField(in: value, catalog) } : nil
    }

    /// Runs a search in a value of this type, unless one is running already.
    final func searching(_ search: () -> [String]?) -> [String]? {
        guard !isBeingSearched else { return nil }
        isBeingSearched = true
        defer { isBeingSearched = false }
        return search()
    }

    private func reflectedRequiredField(in value: Value, _ catalog: Catalog) -> [String]? {
        for payload in payloads(of: value) {
            if let path = catalog.anyCodec(for: Swift.type(of: payload)).requiredField(inAny: payload, catalog) {
                return path
            }
        }
        let instance: Instance<Value> = Instance(value)
        for field in suspects(in: catalog) {
            guard let inner = instance.anyValue(of: field),
                let path = catalog.anyCodec(for: field.type).requiredField(inAny: inner, catalog)
            else { continue }
            // Somebody's wrapper has no key for its value.
            return field.declaredName == "wrappedValue" ? path : [field.declaredName] + path
        }
        return nil
    }
}

extension Cursor {
    /// The cursor that one of our models is read at.
    var insideModel: Cursor {
        @inline(__always) get { with(mode.intersection(.sharesObject).union(context.tolerance).union(.insideModel)) }
    }

    /// Says, in place of each missing key, that an object has members of which its model has read none.
    @inline(never)
    func noteUnrecognized(_ type: Any.Type, since start: DecodingContext.Checkpoint) {
        guard memberCount ?? 0 > 0, !mode.contains(.sharesObject),
            context.events[start.events...].contains(where: { $0.absentKey != nil })
        else { return }
        context.events[start.events...].removeAll { $0.absentKey != nil }
        note(.unrecognized, expected: type, action: .keptInitialValue)
    }
}
