/// A struct or an enum that is made by the code that a macro wrote, with no container and no reflection.
class DeclaredCodec<Model: _SmartDirect>: ModelCodec<Model> {
    init() {
        let table: ModelTable = Model._smartTable().table
        // The macro has seen any `validate()` of this module. Looking for another module's conformance is slow.
        if table.isPublic { table.findValidation() }
        super.init(table, traits: .scanned)
    }

    @inline(never)
    fileprivate final func make(from object: UnsafeMutablePointer<ScannedObject>, into slot: UnsafeMutableRawPointer)
        throws
    {
        slot.assumingMemoryBound(to: Model.self).initialize(to: try Model(_smart: _SmartReader(object)))
    }

    final override func merged(_ current: Model, at cursor: Cursor) throws(ReadFailure) -> Model {
        try cursor.context.enter()
        defer { cursor.context.leave() }
        let table: BoundTable = bound.takeUnretainedValue()
        let reader: _SmartReader = try _SmartReader(
            table, at: table.entering(cursor), over: current, flags: .throwsFailures)
        do { return try Model(_smart: reader) } catch { throw ReadFailure(caught: error) }
    }

    final override func write(_ model: Model, to output: Output) throws {
        let writer: _SmartWriter = try bound._withUnsafeGuaranteedRef { table in
            table.prepare(in: output.context)
            return _SmartWriter(try table.writer(to: output))
        }
        try model._smartWrite(to: writer)
    }
}

/// A struct that `@SmartModel` describes.
final class StructCodec<Model: _SmartDirect>: DeclaredCodec<Model> {
    override func read(at cursor: Cursor) throws(ReadFailure) -> Model {
        try readModel(at: cursor) { cursor in
            try Model(
                _smart: _SmartReader(
                    bound._withUnsafeGuaranteedRef { try $0.reader(at: cursor, flags: .throwsFailures) }))
        }
    }

    override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        let plan: Unmanaged<ScanPlan>? = bound._withUnsafeGuaranteedRef { table in pass.withContext(table.ownPlan) }
        try scanModel(by: plan, into: slot, from: pass, mode: mode) { try make(from: $0, into: slot) }
    }

    override func shape(at output: Output) -> Shape { bound.takeUnretainedValue().declaredShape(at: output) }
}

/// An enum that `@SmartUnion` describes. Each case is a model with a tag, so it differs from a struct only in that the
/// tag chooses the table.
final class UnionCodec<Union: _SmartDirect>: DeclaredCodec<Union> {
    override func read(at cursor: Cursor) throws(ReadFailure) -> Union {
        try readModel(at: cursor) { cursor in
            try Union(
                _smart: _SmartReader(
                    bound.takeUnretainedValue().caseReader(at: cursor, over: nil, flags: .throwsFailures)))
        }
    }

    override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        let plan: Unmanaged<ScanPlan>? = bound._withUnsafeGuaranteedRef { $0.casePlan(in: pass) }
        try scanModel(by: plan, into: slot, from: pass, mode: mode) { try make(from: $0, into: slot) }
    }

    override func shape(at output: Output) -> Shape { bound.takeUnretainedValue().unionShape(at: output) }
}
