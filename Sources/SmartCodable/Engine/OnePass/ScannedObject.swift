/// An object that has been read to its end in one pass, and whose fields the model's initializer now takes in turn.
package struct ScannedObject {
    /// What only an object needs in which something did not fit.
    fileprivate final class Rest {
        @exclusivity(unchecked) var failures: [(field: Int, failure: ReadFailure)] = []
        /// The reader of the members that did not fit, once one has been needed.
        @exclusivity(unchecked) var reader: ObjectReader?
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
    /// It is retained until the object has been read. A strong reference would make every object slower to set up.
    fileprivate var unmanagedRest: Unmanaged<Rest>?

    var reader: ObjectReader? { unmanagedRest?.takeUnretainedValue().reader }

    fileprivate mutating func rest() -> Rest {
        if unmanagedRest == nil { unmanagedRest = .passRetained(Rest()) }
        return unmanagedRest.unsafelyUnwrapped.takeUnretainedValue()
    }

    @inline(__always)
    fileprivate init(_ record: Record, by plan: ScanPlan, in pass: OnePass, mode: Cursor.Mode) {
        (self.record, self.mode, places) = (record, mode, plan.layout.slots.base)
        (self.pass, self.plan) = (.passUnretained(pass), .passUnretained(plan))
    }

    /// The number of the union's case.
    var caseNumber: Int { plan._withUnsafeGuaranteedRef { $0.caseNumber } }

    /// Moves to the fields that a class declares itself.
    mutating func begin(_ type: Any.Type) {
        next = plan._withUnsafeGuaranteedRef { $0.starts.contents.first { $0.type == type }?.field } ?? 0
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

    /// The same for a field that cannot be nil, for which null is a problem where nothing falls back.
    @inline(__always)
    var isSimplyLeft: Bool { isSimplyAbsent && (record.states[next &- 1] != .null || mode.contains(.fallsBack)) }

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
        guard let failure = rest().failures.first(where: { $0.field == next &- 1 })?.failure else {
            return try reader.value(node, initial: initial)
        }
        return try reader.unusual(node, failure: failure, initial: initial)
    }

    private mutating func generalReader() throws(ReadFailure) -> ObjectReader {
        let (slot, rest): (ScanPlan.Slot, Rest) = (slot, rest())
        if rest.reader?.table?.toOpaque() != slot.table.toOpaque() {
            let cursor: Cursor =
                rest.reader?.cursor
                ?? pass.takeUnretainedValue().cursor(from: record.firstEntry, of: record, mode: mode)
            rest.reader = try slot.table.takeUnretainedValue().reader(at: cursor, flags: .throwsFailures)
        }
        rest.reader.unsafelyUnwrapped.next = slot.position
        return rest.reader.unsafelyUnwrapped
    }
}

extension OnePass {
    /// Reads the object here, which has been opened unless the plan is a shell, and has `codec` make its model in `slot`.
    /// - Returns: Why the model has failed, if it has.
    @inline(never)
    func readObject(by plan: ScanPlan, mode outer: Cursor.Mode, as codec: AnyCodec, into slot: UnsafeMutableRawPointer)
        -> ReadFailure?
    {
        guard withContext({ $0.tryEnter() }) else { return context.end(with: SmartValueError(.stackExhausted)) }
        let mode: Cursor.Mode = outer.intersection(plan.modes.kept).union(plan.modes.own).union(tolerance)
        let before: Scratch.Mark = scratch.mark
        var object: ScannedObject = ScannedObject(startRecord(by: plan), by: plan, in: self, mode: mode)
        var failure: ReadFailure?
        do {
            if plan.isShell {
                try read(0, of: &object, by: plan, mode: plan.isWhole ? mode : mode.union(.sharesObject))
            } else {
                try readFields(of: &object, by: plan, mode: mode)
            }
            try checkText()
            if plan.closedModel != nil, object.record.otherCount > 0 {
                try checkKeys(of: object.record, by: plan, mode: mode)
            }
            object.absenceChangesNothing = mode.fillsAbsent && !plan.asksInit
            try codec.make(from: &object, into: slot)
        } catch {
            failure = abandon(object.record, by: plan, after: error)
        }
        object.unmanagedRest?.release()
        (scratch.mark, scanner.entryCount) = (before, object.record.firstEntry)
        withContext { $0.leave() }
        return failure
    }

    /// Takes room in the scratch memory for the values of an object that has been opened.
    @inline(__always)
    func startRecord(by plan: ScanPlan) -> Record {
        let values: UnsafeMutableRawPointer = scratch.take(plan.size &+ plan.slots.count &+ 16, aligns: true)
        // The states are cleared sixteen at a time, for which there is room.
        (values + plan.size).storeBytes(of: (0, 0), as: (UInt64, UInt64).self)
        if plan.slots.count > 16 {
            (values + plan.size).initializeMemory(as: UInt8.self, repeating: 0, count: plan.slots.count)
        }
        let states: UnsafeMutablePointer<Record.State> = (values + plan.size).assumingMemoryBound(to: Record.State.self)
        return Record(scanner.start(by: &plan.layout), values: values, states: states)
    }

    @inline(never)
    private func checkKeys(of record: Record, by plan: ScanPlan, mode: Cursor.Mode) throws(ReadFailure) {
        try plan.closedModel?.takeUnretainedValue().refuseUnknownKeys(
            in: cursor(from: record.firstEntry, of: record, mode: mode))
    }

    @inline(__always)
    private func readFields(of object: inout ScannedObject, by plan: ScanPlan, mode: Cursor.Mode) throws(ReadFailure) {
        while true {
            let field: Int = scanner.nextField(of: &object.record, by: &plan.layout)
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
            do throws(ReadFailure) { try codec.scan(into: place, from: self, mode: mode) } catch { return error }
            return nil
        }
        guard let failure else {
            object.record.states[field] = .ready
            return
        }
        if plan.isWhole { throw failure }
        try note(failure, of: field, at: plan.isShell ? nil : start, in: &object)
    }

    /// Keeps a field's failure for the fallback function, since reading its value again would take quadratic time.
    @inline(never)
    private func note(_ failure: ReadFailure, of field: Int, at start: Int?, in object: inout ScannedObject)
        throws(ReadFailure)
    {
        guard context.finalError == nil else { throw failure }
        if let start { scanner.indexOutline(at: start, of: field, in: &object.record) }
        object.rest().failures.append((field, failure))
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
