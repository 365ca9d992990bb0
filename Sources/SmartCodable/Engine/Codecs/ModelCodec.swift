/// What all types with properties of their own share: a table, hooks, and how an update treats a class.
/// A subclass says how a value is made: by Codable, or by the code that a macro wrote.
class ModelCodec<Value>: Codec<Value> {
    final let kind: TypeKind = Runtime.kind(of: Value.self)
    /// The same as `table`, which keeps it alive, without a count of the reference at each use.
    final let bound: Unmanaged<BoundTable>
    private let hooks: (finishes: Bool, validates: Bool)

    init(_ table: ModelTable, traits: Traits = []) {
        let bound: BoundTable = BoundTable(table)
        self.bound = .passUnretained(bound)
        hooks = (
            table.didFinishMapping != nil || (table.makeInitial != nil && !table.isDeclared), table.validate != nil
        )
        super.init(traits: traits, table: bound)
    }

    /// A new value: `current` with the object at `cursor` applied to it. No hook has run on it.
    func merged(_ current: Value, at cursor: Cursor) throws(ReadFailure) -> Value { throw cursor.mismatch }

    /// Reads one of our models, which is tolerant wherever it stands: `make` is given the cursor to read it at.
    @inline(__always)
    final func readModel(at cursor: Cursor, _ make: (Cursor) throws -> Value) throws(ReadFailure) -> Value {
        let context: DecodingContext = cursor.context
        if cursor.mode.contains(.provisional) || (context.progress != nil && isRemembered(at: cursor)) {
            return try remembered(at: cursor)
        }
        let mode: Cursor.Mode = bound._withUnsafeGuaranteedRef { table in
            table.prepare(in: context)
            return table.mode(entering: cursor.mode, in: context)
        }
        let (start, found): (DecodingContext.Checkpoint, Int) = (context.checkpoint, context.journal.membersFound)
        try context.enter()
        var model: Value
        do { model = try make(cursor.with(mode)) } catch {
            context.leave()
            throw cursor.abandon(after: error, since: start)
        }
        context.leave()
        if context.journal.membersFound == found, context.isReporting { cursor.noteUnrecognized(type, since: start) }
        try conclude(&model, at: cursor, since: start)
        return consume model
    }

    override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        let start: Int = pass.scanner.position
        guard isScanned,
            let plan = bound._withUnsafeGuaranteedRef({ $0.isUnion ? $0.casePlan(in: pass) : $0.plan(in: pass) }),
            plan._withUnsafeGuaranteedRef({ $0.isShell }) || pass.scanner.open(.openBrace)
        else { return try readPiece(into: slot, from: pass, mode: mode) }
        if let failure = plan._withUnsafeGuaranteedRef({ pass.readObject(by: $0, mode: mode, as: self, into: slot) }) {
            throw failure
        }
        if hooks.finishes || hooks.validates { try conclude(slot, at: pass.outline(at: start, mode: mode)) }
    }

    @inline(never)
    private func conclude(_ slot: UnsafeMutableRawPointer, at cursor: @autoclosure () -> Cursor) throws(ReadFailure) {
        if hooks.finishes { _ = didFinishMapping(&slot.assumingMemoryBound(to: Value.self).pointee) }
        do { try bound.takeUnretainedValue().validate(slot, at: cursor(), key: nil) } catch {
            destroy(slot, count: 1)
            throw error
        }
    }

    @inline(never)
    private func isRemembered(at cursor: Cursor) -> Bool {
        bound.takeUnretainedValue().entering(cursor).remembers(self)
    }

    /// A model is read alike in every pass, so the next one can take it as it is.
    @inline(never)
    private func remembered(at cursor: Cursor) throws(ReadFailure) -> Value {
        try bound.takeUnretainedValue().entering(cursor).remembered(
            by: self, acrossPasses: cursor.mode.contains(.provisional))
    }

    /// Runs the type's own `didFinishMapping()`, and tells whether it may have one.
    func didFinishMapping(_ value: inout Value) -> Bool {
        withUnsafeMutablePointer(to: &value) { bound.takeUnretainedValue().table.didFinishMapping?($0) } ?? false
    }

    /// Runs the hooks of a value that has been read. If they refuse it, what was noted since `start` is forgotten.
    @inline(__always)
    final func conclude(_ value: inout Value, at cursor: Cursor, since start: DecodingContext.Checkpoint)
        throws(ReadFailure)
    {
        let context: DecodingContext = cursor.context
        if context.journal.completions.count > start.completions { context.runCompletions(since: start, at: cursor) }
        guard hooks.finishes || hooks.validates, !cursor.isUnfinished else { return }
        if hooks.finishes, !(context.purpose.contains(.smartDecode) && cursor.isRoot), didFinishMapping(&value) {
            context.journal.hooksRun &+= 1
        }
        if hooks.validates { try validate(&value, at: cursor, since: start) }
    }

    @inline(never)
    private func validate(_ value: inout Value, at cursor: Cursor, since start: DecodingContext.Checkpoint)
        throws(ReadFailure)
    {
        do {
            try withUnsafePointer(to: &value) { try bound.takeUnretainedValue().validate($0, at: cursor, key: nil) }
        } catch { throw cursor.abandon(after: error, since: start) }
    }

    override func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) {
        let (context, table): (DecodingContext, BoundTable) = (cursor.context, bound.takeUnretainedValue())
        if let exact = subclassCodec(of: value, in: context.catalog) {
            value = try exact.readAny(at: cursor, over: value) as? Value ?? value
            return
        }
        table.prepare(in: context)
        let start: DecodingContext.Checkpoint = context.checkpoint
        var updated: Value = try context.attempt { () throws(ReadFailure) in try merged(value, at: cursor) }
        if kind == .class, context.purpose.contains(.keepInstances),
            try InPlaceChange.make(of: value, to: updated, describedBy: table, at: cursor)
        {
            updated = value
        }
        try conclude(&updated, at: cursor, since: start)
        value = updated
    }

    /// The codec of a value's own class, if that is a subclass, which it has to stay.
    final func subclassCodec(of value: Value, in catalog: Catalog) -> AnyCodec? {
        kind == .class && Swift.type(of: value) != Value.self ? catalog.anyCodec(for: Swift.type(of: value)) : nil
    }

    override func finish(_ value: inout Value, at cursor: Cursor, key: (any CodingKey)?) throws(ReadFailure) {
        if cursor.isUnfinished { return }
        if hooks.finishes { _ = didFinishMapping(&value) }
        if kind != .struct || hooks.validates { try cursor.validate(value, key: key) }
    }
}
