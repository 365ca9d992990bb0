/// An object that has been read to its end in one pass, and whose fields the model's initializer now takes in turn.
package struct ScannedObject {
    /// What only an object needs in which something did not fit.
    fileprivate final class Rest {
        var failures: [(field: Int, failure: ReadFailure)] = []
    }

    fileprivate var record: Record
    private let pass: Unmanaged<OnePass>
    private let plan: Unmanaged<ScanPlan>
    private let places: UnsafeMutablePointer<RecordLayout.Slot>
    private let mode: Cursor.Mode
    /// The field that is taken next.
    private var next: Int = 0
    /// Nobody hears of a field that is absent or null, and it has no other value to take than the one that it has.
    fileprivate var absenceChangesNothing: Bool = false
    fileprivate var rest: Rest?
    /// The reader of the members that did not fit, once one has been needed.
    private(set) var reader: ObjectReader?

    @inline(__always)
    fileprivate init(_ record: Record, by plan: ScanPlan, in pass: OnePass, mode: Cursor.Mode) {
        (self.record, self.mode, places) = (record, mode, plan.layout.slots.base)
        (self.pass, self.plan) = (.passUnretained(pass), .passUnretained(plan))
    }

    /// The number of the union's case.
    var caseNumber: Int { plan._withUnsafeGuaranteedRef { $0.caseNumber } }

    /// Moves to the fields that a class declares itself.
    mutating func begin(_ type: Any.Type) {
        next = plan._withUnsafeGuaranteedRef { $0.starts.first { $0.type == type }?.field } ?? 0
    }

    /// Moves on to the next field, and gives the address of its value if that is ready. The caller has to move it.
    @inline(__always)
    mutating func take() -> UnsafeMutableRawPointer? {
        let field: Int = next
        next = field &+ 1
        guard record.states[field] == .ready else { return nil }
        record.states[field] = .absent
        return record.values + places[field].offset
    }

    private var slot: ScanPlan.Slot {
        @inline(__always) get { plan._withUnsafeGuaranteedRef { $0.slots[unchecked: next &- 1] } }
    }

    /// Whether the present field, which was not ready, is absent or null with nothing more to be done about that.
    @inline(__always)
    var isSimplyAbsent: Bool {
        record.states[next &- 1] == .null ? absenceChangesNothing : isMissing && slot.isTaken
    }

    /// Whether the present field, which was not ready, simply keeps the value that it has.
    var keepsInitial: Bool { record.states[next &- 1] == .absent && isMissing && slot.keepsInitial }

    private var isMissing: Bool {
        @inline(__always) get {
            absenceChangesNothing && record.states[next &- 1] == .absent && !record.hasIrregularKeys
                && (record.otherCount == 0 || plan._withUnsafeGuaranteedRef { $0.style == .unchanged }
                    || !hasUnknownMembers)
        }
    }

    /// Whether any of the indexed members belongs to no field.
    private var hasUnknownMembers: Bool {
        let count: Int = plan._withUnsafeGuaranteedRef { $0.slots.count }
        return (0..<count).count { record.states[$0].rawValue > Record.State.ready.rawValue } < record.otherCount
    }

    /// Moves on if the next field is simply absent.
    @inline(__always)
    mutating func passesAbsentField() -> Bool {
        next &+= 1
        if record.states[next &- 1] != .ready, isSimplyAbsent { return true }
        next &-= 1
        return false
    }

    /// The value of the present field, which was not ready, by the general way.
    @inline(never)
    mutating func other<Value>(initial: () -> Value?) throws -> Value {
        let reader: ObjectReader = try generalReader()
        let node: Int = reader.advance()
        guard let failure = rest?.failures.first(where: { $0.field == next &- 1 })?.failure else {
            return try reader.value(node, initial: initial)
        }
        return try reader.unusual(node, failure: failure, initial: initial)
    }

    private mutating func generalReader() throws(ReadFailure) -> ObjectReader {
        let slot: ScanPlan.Slot = slot
        if reader?.table?.toOpaque() != slot.table.toOpaque() {
            let cursor: Cursor =
                reader?.cursor ?? pass.takeUnretainedValue().cursor(from: record.firstEntry, of: record, mode: mode)
            reader = try slot.table.takeUnretainedValue().reader(at: cursor, flags: .throwsFailures)
        }
        reader.unsafelyUnwrapped.next = slot.position
        return reader.unsafelyUnwrapped
    }
}

extension OnePass {
    /// Reads the object here, which has been opened unless the plan is a shell, and lets `make` take its fields.
    @inline(__always)
    func readObject(by plan: ScanPlan, mode: Cursor.Mode, make: (UnsafeMutablePointer<ScannedObject>) throws -> Void)
        throws(ReadFailure)
    {
        let (before, count): (Scratch.Mark, Int) = (scratch.mark, plan.slots.count)
        let values: UnsafeMutableRawPointer = scratch.take(plan.size &+ count &+ 8, aligns: true)
        // The states are cleared a word at a time, for which there is room.
        for offset in stride(from: plan.size, through: plan.size &+ count, by: 8) {
            values.storeBytes(of: 0, toByteOffset: offset, as: UInt64.self)
        }
        let states: UnsafeMutablePointer<Record.State> = (values + plan.size).assumingMemoryBound(to: Record.State.self)
        var object: ScannedObject = ScannedObject(
            scanner.record(by: plan.layout, values: values, states: states), by: plan, in: self, mode: mode)
        defer { (scratch.mark, scanner.entryCount) = (before, object.record.firstEntry) }
        if let failure = withContext({ context in Result { () throws(ReadFailure) in try context.enter() } }).failure {
            throw failure
        }
        defer { withContext { $0.leave() } }
        do {
            if plan.isShell {
                try read(0, of: &object, by: plan, mode: mode.union(.sharesObject))
            } else {
                try readFields(of: &object, by: plan, mode: mode)
            }
            try checkText()
            object.absenceChangesNothing = mode.contains(.fallsBack) && !plan.asksInit
            try withUnsafeMutablePointer(to: &object, make)
        } catch {
            throw abandon(object.record, by: plan, after: error)
        }
    }

    @inline(__always)
    private func readFields(of object: inout ScannedObject, by plan: ScanPlan, mode: Cursor.Mode) throws(ReadFailure) {
        while true {
            let field: Int = scanner.nextField(of: &object.record, by: plan.layout)
            guard field >= 0 else { return }
            let slot: ScanPlan.Slot = plan.slots[unchecked: field]
            steps.append(.field(slot.table, slot.position))
            defer { steps.count &-= 1 }
            try read(field, of: &object, by: plan, mode: mode.intersection(.inherited))
        }
    }

    @inline(__always)
    private func read(_ field: Int, of object: inout ScannedObject, by plan: ScanPlan, mode: Cursor.Mode)
        throws(ReadFailure)
    {
        let (start, place): (Int, UnsafeMutableRawPointer) = (
            scanner.position, object.record.values + plan.layout.slots[unchecked: field].offset
        )
        let failure: ReadFailure? = plan.slots[unchecked: field].codec._withUnsafeGuaranteedRef { codec in
            Result { () throws(ReadFailure) in try codec.scan(into: place, from: self, mode: mode) }.failure
        }
        guard let failure else {
            object.record.states[field] = .ready
            return
        }
        try note(failure, of: field, at: plan.isShell ? nil : start, in: &object)
    }

    /// Keeps a field's failure for the fallback function, since reading its value again would take quadratic time.
    @inline(never)
    private func note(_ failure: ReadFailure, of field: Int, at start: Int?, in object: inout ScannedObject)
        throws(ReadFailure)
    {
        guard context.finalError == nil else { throw failure }
        if let start { scanner.indexOutline(at: start, of: field, in: &object.record) }
        object.rest = object.rest ?? ScannedObject.Rest()
        object.rest?.failures.append((field, failure))
    }

    /// Destroys the values that the model has not taken.
    @inline(never)
    private func abandon(_ record: Record, by plan: ScanPlan, after error: any Error) -> ReadFailure {
        for field in 0..<plan.slots.count where record.states[field] == .ready {
            plan.slots[unchecked: field].codec.takeUnretainedValue().destroy(
                record.values + plan.layout.slots[unchecked: field].offset, count: 1)
        }
        return ReadFailure(caught: error)
    }
}

extension Result {
    @inline(__always)
    fileprivate var failure: Failure? { if case .failure(let failure) = self { failure } else { nil } }
}
