/// Reading a model that has no code of its own for that in one pass, on top of the values in its storage.
extension BoundTable {
    /// Opens the object that `pass` has come to. False, without moving, if it is none or has to be indexed.
    package func open(in pass: OnePass) -> Bool {
        if planned.style == nil { planStorage(in: pass.context) }
        return planned.usable != nil && pass.scanner.open(.openBrace)
    }

    @inline(never)
    private func planStorage(in context: DecodingContext) {
        // A plan keeps only the member that a dotted key starts with. KakaJSON splits a key with an empty piece or a
        // backslash otherwise, and might then search a member that has been passed over.
        let hasUsualKeys: Bool = fields.flatMap(\.keys).allSatisfy { key in
            key.keyPieces == key.split(separator: ".").map(String.init)
        }
        planned.plan = hasUsualKeys ? ScanPlan([self], of: self, style: .unchanged, in: context) : nil
        (planned.style, planned.usable) = (.unchanged, planned.plan.map(Unmanaged.passUnretained))
    }

    /// Reads the object that `open(in:)` has opened. `checkCall()` has to follow, since a limit may have ended the call.
    package func read(into storage: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) {
        guard pass.withContext({ $0.tryEnter() }) else {
            _ = pass.context.end(with: SmartValueError(.stackExhausted))
            return
        }
        planned.usable.unsafelyUnwrapped._withUnsafeGuaranteedRef {
            read(into: storage, by: $0, from: pass, mode: mode)
        }
        pass.withContext { $0.leave() }
    }

    @inline(__always)
    private func read(into storage: UnsafeMutableRawPointer, by plan: ScanPlan, from pass: OnePass, mode: Cursor.Mode) {
        let before: Scratch.Mark = pass.scratch.mark
        var record: Record = pass.startRecord(by: plan)
        while pass.withContext({ $0.finalError == nil }) {
            let field: Int = pass.scanner.nextField(of: &record, by: &plan.layout)
            guard field >= 0 else { break }
            let (slot, spare): (Slot, UnsafeMutableRawPointer) = (
                slots[unchecked: field], record.values + plan.layout.slots[unchecked: field].offset
            )
            record.states[field] = .other
            pass.steps.append(.field(.passUnretained(self), field))
            // A value that does not fit leaves the field as it is.
            try? slot.codec._withUnsafeGuaranteedRef {
                try $0.update(
                    slot: storage + slot.offset, from: pass, mode: mode.intersection(.inherited), spare: spare)
            }
            pass.steps.count &-= 1
        }
        if store(record, by: plan, in: storage) < record.otherCount, !pass.scanner.isBroken {
            readOthers(of: record, into: storage, from: pass, mode: mode)
        }
        (pass.scratch.mark, pass.scanner.entryCount) = (before, record.firstEntry)
    }

    /// Moves the values that have simply fitted into the storage, and returns how many nulls it has dealt with.
    @inline(__always)
    private func store(_ record: Record, by plan: ScanPlan, in storage: UnsafeMutableRawPointer) -> Int {
        var nulls: Int = 0
        for field in 0..<slots.count {
            let (slot, place): (Slot, UnsafeMutablePointer<RecordLayout.Slot>) = (
                slots[unchecked: field], plan.layout.slots.base + field
            )
            if record.states[field] == .ready {
                place.pointee.type.move(from: record.values + place.pointee.offset, over: storage + slot.offset)
            } else if record.states[field] == .null,
                slot.codec._withUnsafeGuaranteedRef({ $0.takeNull(into: storage + slot.offset) })
            {
                (record.states[field], nulls) = (.other, nulls &+ 1)
            }
        }
        return nulls
    }

    /// Lets each field that has no value yet search the members that were indexed.
    @inline(never)
    private func readOthers(
        of record: Record, into storage: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode
    ) {
        let object: Cursor = pass.cursor(from: record.firstEntry, of: record, mode: mode)
        for field in 0..<slots.count where record.states[field] == .absent || record.states[field] == .null {
            read(field, into: storage, from: object.value(underAnyOf: fields[field].keys), in: object)
        }
    }
}

extension PlainType {
    /// Moves a value of this type to a place that holds one already.
    @inline(__always)
    fileprivate func move(from source: UnsafeMutableRawPointer, over target: UnsafeMutableRawPointer) {
        @inline(__always) func move<Value>(_ type: Value.Type) {
            target.assumingMemoryBound(to: type).pointee = source.assumingMemoryBound(to: type).move()
        }
        if _fastPath(self == .string || self == .optionalString) { return move(String?.self) }
        switch self {
        case .none, .string, .optionalString: break
        case .int: move(Int.self)
        case .double: move(Double.self)
        case .bool, .optionalBool: move(Bool?.self)
        case .optionalInt: move(Int?.self)
        case .optionalDouble: move(Double?.self)
        }
    }
}
