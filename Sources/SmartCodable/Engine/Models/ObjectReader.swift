/// Reads the members of one object, for every kind of model.
///
/// Where a table lists the fields, one walk over the object finds the value of each, and they are then taken in the
/// table's order: by code that a macro wrote, or by the engine for a `Convertible` model. A Codable type lists none, so
/// each of its keys is searched for when it is asked for (`ObjectReader+Keys.swift`).
///
/// Either way, a value that simply fits goes to its codec at once. Everything else becomes a `Property`, which knows
/// the field's other keys, its transformer and the fallback order.
package final class ObjectReader: Reusable {
    struct Flags: OptionSet {
        let rawValue: UInt8

        /// In a nested container that the model opened itself.
        static var nested: Flags { Flags(rawValue: 1) }
        /// The model is being updated.
        static var updating: Flags { Flags(rawValue: 2) }
        /// The model's frame is told of each key that it asks for.
        static var recordsKeys: Flags { Flags(rawValue: 4) }
        /// The model's frame is told if another model is read from here as a single value.
        static var recordsModel: Flags { Flags(rawValue: 8) }
        /// Only a macro's code stands between the reader and the engine, so a failure need not become an error.
        static var throwsFailures: Flags { Flags(rawValue: 16) }
        /// The model has failed already, and its fields are read only for their problems.
        static var afterFailure: Flags { Flags(rawValue: 32) }
    }

    // Checks of exclusive access to these would be made for each field, and would cost more than reading it.

    /// The source and its document. The call keeps its input alive; any other source has to be in `retained` too.
    @exclusivity(unchecked) private var unmanagedSource: Unmanaged<Source>?
    @exclusivity(unchecked) private var walkedDocument: Document?
    @exclusivity(unchecked) private var retained: Source?
    /// The catalog keeps it alive. It is nil for a type that is only Codable, outside an update.
    @exclusivity(unchecked) private(set) var table: Unmanaged<BoundTable>?
    @exclusivity(unchecked) private(set) var object: Int = 0
    @exclusivity(unchecked) private(set) var mode: Cursor.Mode = []
    @exclusivity(unchecked) var flags: Flags = []
    @exclusivity(unchecked) private(set) var style: KeyStyle = .unchanged
    /// The keys in the document are the model's own, so a coding path needs no alias.
    @exclusivity(unchecked) var isDirect: Bool = true
    /// After a walk, the position of the field that is read next. Otherwise the node where the next key is likely to be.
    @exclusivity(unchecked) var next: Int = 0

    /// After a walk, the node of each field's value, or 0.
    @exclusivity(unchecked) private var nodes: RawBuffer<UInt32> = RawBuffer()
    /// The walk has seen every key that an indexed field could have.
    @exclusivity(unchecked) private(set) var isWalkComplete: Bool = false
    /// Nobody hears of a field that is absent or null, and it has no other value to take than the one that it has.
    @exclusivity(unchecked) private var absenceChangesNothing: Bool = false
    /// The model whose fields are being updated one by one.
    @exclusivity(unchecked) private var current: Any?

    override func clear() {
        retained = nil
        if current != nil { current = nil }
    }

    /// Only for a reader that retains its source, as that of a keyed container does.
    var source: Source { @inline(__always) get { retained.unsafelyUnwrapped } }
    var cursor: Cursor {
        @inline(__always) get {
            Cursor(unmanagedSource.unsafelyUnwrapped.takeUnretainedValue(), node: object, mode: mode)
        }
    }

    /// Moves to the object at `cursor`.
    @inline(__always)
    func open(_ cursor: Cursor, table: Unmanaged<BoundTable>?, flags: Flags, inherited: KeyStyle? = nil) {
        (unmanagedSource, object, mode) = (.passUnretained(cursor.source), cursor.node, cursor.mode)
        (self.table, self.flags) = (table, flags)
        style = table?._withUnsafeGuaranteedRef { $0.style } ?? inherited ?? cursor.context.settings.keyStyle
        cursor.document.mark(object, as: .opened)
    }

    /// Keeps the source alive, for a reader that may outlast it.
    @inline(__always)
    func retain(_ source: Source) { if retained !== source { retained = source } }

    /// Moves to the object at `cursor`, and finds the value of each of the table's fields.
    @inline(__always)
    func walk(_ cursor: Cursor, by table: BoundTable, flags: Flags, in context: DecodingContext) {
        open(cursor, table: .passUnretained(table), flags: flags)
        let (document, count): (Document, Int) = (cursor.document, table.slots.count)
        (walkedDocument, next) = (document, 0)
        isDirect = table.mappings == nil && (style == .unchanged || table.style != nil)
        nodes.count = 0
        nodes.reserve(count)
        nodes.count = count
        nodes.base.update(repeating: 0, count: count)
        absenceChangesNothing = !context.isReporting && cursor.fallsBack && !table.asksInit && table.mappings == nil
        // An update reads each value on top of the current one, so no value simply fits. A report of unread keys has to
        // know of a field's other keys too, which only the search marks.
        isWalkComplete = false
        guard cursor.entry.flags.isEmpty, !flags.contains(.updating), !context.settings.reportsUnreadKeys else {
            return
        }
        table.prepareIndex(for: style)
        let found: Int = table.index.locate(in: object, of: document, nodes: nodes.base)
        context.journal.membersFound &+= found
        isWalkComplete = style == .unchanged || found == cursor.entry.count
    }

    // MARK: The next field

    /// Moves on to the next field, and returns the node of its value, or 0.
    @inline(__always)
    func advance() -> Int {
        precondition(next < nodes.count, "The model reads more fields than its table has.")
        next &+= 1
        return Int(nodes.base[next &- 1])
    }

    @inline(__always)
    private func fields<Result>(_ body: (BoundTable) throws -> Result) rethrows -> Result {
        try table.unsafelyUnwrapped._withUnsafeGuaranteedRef(body)
    }

    /// Whether the present field is known to be absent or null, so that it stays nil if that is what it starts as.
    @inline(__always)
    func isSimplyAbsent(_ node: Int) -> Bool {
        guard absenceChangesNothing, fields({ $0.slots[unchecked: next &- 1].isIndexed }) else { return false }
        return node == 0 ? isWalkComplete : walkedDocument.unsafelyUnwrapped[node].kind == .null
    }

    /// The value at `node`, if there is one that needs no conversion.
    @inline(__always)
    func exact<Value: Scalar>(_ node: Int) -> Value? {
        node == 0 ? nil : Value.exact(in: walkedDocument.unsafelyUnwrapped, at: node)
    }

    /// The value of the present field, for which the walk has found `node`.
    @inline(__always)
    func value<Value>(_ node: Int, initial: () -> Value?) throws -> Value {
        guard node != 0, walkedDocument.unsafelyUnwrapped[node].kind != .null, isDirect else {
            return try unusual(node, initial: initial)
        }
        return try unmanagedSource.unsafelyUnwrapped._withUnsafeGuaranteedRef { source in
            try (fields { $0.codec(at: next &- 1) } as Unmanaged<Codec<Value>>)._withUnsafeGuaranteedRef { codec in
                do throws(ReadFailure) {
                    return try codec.read(at: Cursor(source, node: node, mode: mode.intersection(.inherited)))
                } catch {
                    return try unusual(node, failure: error, initial: initial)
                }
            }
        }
    }

    /// The value of the present field where it does not simply fit. `failure` is why `node` would not do.
    @inline(never)
    func unusual<Value>(_ node: Int, failure: ReadFailure? = nil, initial: () -> Value?) throws -> Value {
        let (table, position): (BoundTable, Int) = (table.unsafelyUnwrapped.takeUnretainedValue(), next - 1)
        let codec: Codec<Value> = table.codec(at: position).takeUnretainedValue()
        func declared(_ origin: Declared) -> Value? {
            if origin == .wrapper || (origin != .initial && !flags.contains(.updating)) { return nil }
            if origin == .initial, !table.asksInit { return initial() }
            let model: Any? = origin == .initial ? table.model.initial(in: cursor.context.frame)?.anyModel : current
            return model.flatMap(table.table.members[position].value).flatMap { $0 as? Value }
        }
        var property: Property = property(table.fields[position], at: node)
        if property.field.access == .writeOnly, cursor.context.purpose.contains(.rehearsal) {
            (property.field.access, property.field.isIgnored) = (.readWrite, false)
        }
        if codec.takesProperty { describe(&property.field, by: codec, declared: declared) }
        if !table.slots[unchecked: position].isIndexed || (node == 0 && !isWalkComplete) {
            property.locate(style: style)
        }
        if !property.isPresent { locateByOwnName(&property) }
        if property.node == node || node == 0 { property.failure = failure }
        return try value(of: property, by: codec, declared: declared)
    }

    @inline(never)
    private func describe<Value>(_ field: inout Field, by codec: Codec<Value>, declared: (Declared) -> Value?) {
        let prototype: Value? = codec.traits.contains(.hasArguments) ? declared(.initial) : nil
        codec.describe(&field, declared: prototype)
    }

    // MARK: Any property

    @inline(__always)
    func property(_ field: Field, at node: Int, key: (any CodingKey)? = nil) -> Property {
        var property: Property = Property(field, in: cursor, at: node, codingKey: key)
        property.isUpdating = flags.contains(.updating)
        property.isAliased = !isDirect || style != .unchanged || property.isUpdating || field.ownsKey
        return property
    }

    /// The model, if a macro declares it and its policy is ours. Other types keep the words of Foundation's errors.
    private var declaredType: Any.Type? {
        @inline(never) get {
            table.map { $0.takeUnretainedValue().model.table }.flatMap { $0.policy == .careful ? $0.type : nil }
        }
    }

    /// What a property becomes. If nothing will do, the model fails, and says which property it lacks.
    @inline(__always)
    func value<Value>(of property: Property, by codec: Codec<Value>, declared: (Declared) -> Value?) throws -> Value {
        do {
            return codec.takesProperty
                ? try codec.read(property, declared: declared) : try property.value(by: codec, declared: declared)
        } catch {
            let failure: ReadFailure = property.modelFailure(.inside, after: error, codec, of: declaredType)
            if cursor.context.gathersProblems { gatherProblems(after: failure) }
            throw flags.contains(.throwsFailures) ? failure : cursor.error(for: failure, expected: codec.shownType)
        }
    }
}

extension BoundTable {
    /// A reader of the table's fields in the object at `cursor`, or in the JSON inside the string there.
    @inline(__always)
    func reader(at cursor: Cursor, flags: ObjectReader.Flags)
        throws(ReadFailure) -> ObjectReader
    {
        try cursor.withContext { context throws(ReadFailure) in
            guard cursor.kind == .object, cursor.source.isInput, context.isRunning else {
                return try reader(at: cursor, over: nil, flags: flags)
            }
            let reader: ObjectReader = context.withCatalog { $0.readers.take(from: context.depth) }
            reader.walk(cursor, by: self, flags: flags, in: context)
            return reader
        }
    }

    /// The same for an update of `current`, unless that is nil, and for an object that the call does not keep alive.
    @inline(never)
    func reader(at cursor: Cursor, over current: Any?, flags: ObjectReader.Flags) throws(ReadFailure)
        -> ObjectReader
    {
        let (object, context): (Cursor, DecodingContext) = (
            try cursor.opening(.object, as: model.table.type), cursor.context
        )
        // A decoder that somebody has kept is used when no call could ever clear the pool.
        let reader: ObjectReader =
            context.isRunning ? context.catalog.readers.take(from: context.depth) : ObjectReader()
        reader.walk(object, by: self, flags: current == nil ? flags : flags.union(.updating), in: context)
        reader.hold(object.source, current)
        context.catalog.readers.holdsCall = true
        return reader
    }
}

extension ObjectReader {
    fileprivate func hold(_ source: Source, _ model: Any?) {
        retain(source)
        if model != nil { (current, absenceChangesNothing) = (model, false) }
    }
}
