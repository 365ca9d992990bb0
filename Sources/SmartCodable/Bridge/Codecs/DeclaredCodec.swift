/// A struct or an enum that is made by the code that a macro wrote, with no container and no reflection.
class DeclaredCodec<Model: _SmartDirect>: ModelCodec<Model> {
    init() {
        let table: ModelTable = Model._smartTable().table
        // The macro has seen any `validate()` of this module. Looking for another module's conformance is slow.
        if table.isPublic { table.findValidation() }
        let form: ModelTable.Union.Form = table.union?.form ?? .tagged
        super.init(
            table,
            traits: form == .tagged ? .scanned : form == .external ? .anyForm : [.scanned, .anyForm, .mayReadNull])
    }

    final override func make(from object: UnsafeMutablePointer<ScannedObject>, into slot: UnsafeMutableRawPointer)
        throws
    {
        try Model._smartMake(by: _SmartReader(object), at: slot)
    }

    final override func move(_ run: Gathered.Run, toListAt slot: UnsafeMutableRawPointer) {
        Model._smartMove(run.count, from: run.start, toListAt: slot)
    }

    /// One writer serves all the elements. A declared model is never left out, and an error in one fails the list.
    final override func write(elements: UnsafeBufferPointer<Model>, to array: Output) throws {
        guard let first = elements.baseAddress, !elements.isEmpty else { return }
        try bound._withUnsafeGuaranteedRef { table in
            let stride: Int = stride
            table.prepare(in: array.context)
            let ours: ObjectWriter = try table.writer(to: array.at(array.context.stream.addElement(to: array.node)))
            let writer: _SmartWriter = _SmartWriter(ours)
            for position in 0..<elements.count {
                if position > 0 { ours.beginNext(in: array.node, by: table) }
                try borrow((UnsafeRawPointer(first) + position &* stride).assumingMemoryBound(to: Model.self)) {
                    try $0._smartWrite(to: writer)
                }
            }
        }
    }

    final override func write(_ model: Model, by writer: ObjectWriter) throws {
        try writer.goOn(withPayload: bound)
        try model._smartWrite(to: _SmartWriter(lent: .passUnretained(writer)))
    }

    override func merged(_ current: inout Model, at cursor: Cursor) throws(ReadFailure) -> Model {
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

    override func shape(at output: Output) -> Shape { bound.takeUnretainedValue().declaredShape(at: output) }
}
