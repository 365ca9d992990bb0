/// What all types with properties of their own share: a table, hooks, and how an update treats a class.
/// A subclass says how a value is made: by Codable, or by the code that a macro wrote.
class ModelCodec<Value>: Codec<Value> {
    final let kind: TypeKind = Runtime.kind(of: Value.self)
    /// The same as `table`, which keeps it alive, without a count of the reference at each use.
    final let bound: Unmanaged<BoundTable>
    private let hooks: (finishes: Bool, validates: Bool, refusesKeys: Bool)

    init(_ table: ModelTable, traits: Traits = []) {
        let bound: BoundTable = BoundTable(table)
        self.bound = .passUnretained(bound)
        hooks = (
            table.didFinishMapping != nil || (table.makeInitial != nil && !table.isDeclared), table.validate != nil,
            table.refusesUnknownKeys
        )
        super.init(traits: traits, table: bound)
    }

    /// A new value: `current` with the object at `cursor` applied to it. No hook has run on it.
    /// `current` is not changed; passing it in place keeps a copy of a large struct off the stack.
    func merged(_ current: inout Value, at cursor: Cursor) throws(ReadFailure) -> Value { throw cursor.mismatch }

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
        // Another case of a union may have read the object before, and its extras would lose what that has taken.
        if context.trials > 0 { cursor.releaseMembers() }
        try checkRoom(in: context)
        try context.enter()
        var model: Value
        do { model = try make(cursor.with(mode)) } catch {
            context.leave()
            if hooks.refusesKeys, context.gathersProblems { try refuseUnknownKeys(at: cursor, since: start) }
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
            // Another case of an untagged union may fit.
            guard table?.form == .untagged, pass.context.finalError == nil else { throw failure }
            pass.goBack(to: start)
            return try readPiece(into: slot, from: pass, mode: mode)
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
        if hooks.refusesKeys { try refuseUnknownKeys(at: cursor, since: start) }
        // Hooks are not shown the stand-ins that let a search for problems go on.
        guard hooks.finishes || hooks.validates, !cursor.isUnfinished, !context.hasProblems(since: start) else {
            return
        }
        if hooks.finishes, !(context.purpose.contains(.smartDecode) && cursor.isRoot), didFinishMapping(&value) {
            context.journal.hooksRun &+= 1
        }
        if hooks.validates { try validate(&value, at: cursor, since: start) }
    }

    /// In a shared object, only the enclosing model knows all the keys.
    @inline(never)
    private func refuseUnknownKeys(at cursor: Cursor, since start: DecodingContext.Checkpoint) throws(ReadFailure) {
        guard !cursor.mode.contains(.sharesObject) else { return }
        do { try bound.takeUnretainedValue().refuseUnknownKeys(in: cursor) } catch {
            throw cursor.abandon(after: error, since: start)
        }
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
        if kind == .class, try updateAsSubclass(&value, at: cursor) { return }
        try checkRoom(in: cursor.context)
        bound.takeUnretainedValue().prepare(in: cursor.context)
        let start: DecodingContext.Checkpoint = cursor.context.checkpoint
        // The new value lies on the heap, or a large struct would fill the stack at each level of nesting.
        let updated: UnsafeMutablePointer<Value> = .allocate(capacity: 1)
        defer { updated.deallocate() }
        do { updated.initialize(to: try merged(&value, at: cursor)) } catch {
            cursor.context.rollBack(to: start)
            throw error
        }
        defer { updated.deinitialize(count: 1) }
        if kind == .class { try keepInstance(&value, inPlaceOf: &updated.pointee, at: cursor) }
        try conclude(&updated.pointee, at: cursor, since: start)
        swap(&value, &updated.pointee)
    }

    @inline(never)
    private func updateAsSubclass(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) -> Bool {
        guard let exact = subclassCodec(of: value, in: cursor.context.catalog) else { return false }
        value = try exact.readAny(at: cursor, over: value) as? Value ?? value
        return true
    }

    @inline(never)
    private func keepInstance(_ value: inout Value, inPlaceOf updated: inout Value, at cursor: Cursor)
        throws(ReadFailure)
    {
        guard cursor.context.purpose.contains(.keepInstances),
            try InPlaceChange.make(of: value, to: updated, describedBy: bound.takeUnretainedValue(), at: cursor)
        else { return }
        updated = value
    }

    /// Ends the call if the stack has no room for a struct that is too large for the usual reserve.
    @inline(__always)
    final func checkRoom(in context: DecodingContext) throws(ReadFailure) {
        let large: Int = 1024
        if stride > large, !context.hasRoom(forValuesOf: stride) {
            throw context.end(with: SmartValueError(.stackExhausted))
        }
    }

    /// The codec of a value's own class, if that is a subclass, which it has to stay.
    final func subclassCodec(of value: Value, in catalog: Catalog) -> AnyCodec? {
        kind == .class && Swift.type(of: value) != Value.self
            ? (table?.scope?.takeUnretainedValue() ?? catalog).anyCodec(for: Swift.type(of: value)) : nil
    }

    override func finish(_ value: inout Value, at cursor: Cursor, key: (any CodingKey)?) throws(ReadFailure) {
        if cursor.isUnfinished { return }
        if hooks.finishes { _ = didFinishMapping(&value) }
        if kind != .struct || hooks.validates { try cursor.validate(value, key: key) }
    }
}
