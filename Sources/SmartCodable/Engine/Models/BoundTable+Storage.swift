/// Reading and writing a model that has no code of its own for that, where the runtime says that its fields are.
///
/// *Storage* is the address that the offsets count from: that of a struct, or of the object of a class. Each field is
/// strong, and is touched only as the type of its codec.
extension BoundTable {

    /// Reads each field of the object at `cursor` on top of the value that it has.
    /// - Throws: Only what ends the call, such as a limit on nesting.
    package func read(into storage: UnsafeMutableRawPointer, at cursor: Cursor) throws(ReadFailure) {
        try cursor.context.enter()
        defer { cursor.context.leave() }
        let reader: ObjectReader = try walk(cursor)
        while let (position, node) = takeWhatFits(from: reader, of: cursor.document, into: storage) {
            read(
                position, into: storage, from: node != 0 ? cursor.at(node) : search(position, in: cursor),
                in: cursor)
        }
        if let error = cursor.context.finalError { throw ReadFailure(error) }
    }

    // These three are not inlined, since their temporaries would lie on the stack at each level of nesting.

    @inline(never)
    private func search(_ position: Int, in object: Cursor) -> Cursor? {
        object.value(underAnyOf: fields[position].keys)
    }

    @inline(never)
    private func walk(_ cursor: Cursor) throws(ReadFailure) -> ObjectReader { try reader(at: cursor, flags: []) }

    /// Stores values that need no conversion, up to the first field that needs its codec or a search.
    @inline(never)
    private func takeWhatFits(from reader: ObjectReader, of document: Document, into storage: UnsafeMutableRawPointer)
        -> (Int, node: Int)?
    {

        while reader.next < slots.count {
            let (slot, node): (Slot, Int) = (slots[unchecked: reader.next], reader.advance())
            let isDone: Bool =
                node == 0
                ? reader.isSimplyAbsent(0) : document.take(node, as: slot.shortcut, into: storage + slot.offset)
            if !isDone { return (reader.next &- 1, node) }
        }
        return nil
    }

    /// Reads one field from a value, which is nil if the object lacks it.
    @inline(__always)
    package func read(_ position: Int, into storage: UnsafeMutableRawPointer, from value: Cursor?, in object: Cursor) {
        let slot: Slot = slots[unchecked: position]
        slot.codec._withUnsafeGuaranteedRef { codec in
            do throws(ReadFailure) {
                guard let value else { throw ReadFailure(.missing) }
                try codec.update(slot: storage + slot.offset, at: value)
            } catch {
                // The initial value is in its place already, so only a report has any use for the fallback function.
                guard object.context.isReporting, value != nil || !object.context.isUpdate else { return }
                fallBack(position, in: storage + slot.offset, after: error, at: value, in: object)
            }
        }
    }

    @inline(never)
    private func fallBack(
        _ position: Int, in slot: UnsafeMutableRawPointer, after failure: ReadFailure, at value: Cursor?,
        in object: Cursor
    ) {
        var property: Property =
            value.map { Property(fields[position], standingAloneAt: $0.with(object.mode), after: failure) }
            ?? Property(fields[position], in: object)
        property.isUpdating = object.context.isUpdate
        func open<Value>(_ type: Value.Type) {
            let target: UnsafeMutablePointer<Value> = slot.assumingMemoryBound(to: type)
            _ = try? property.fallback(after: failure, codec(at: position).takeUnretainedValue()) { _ in target.pointee
            }
        }
        _openExistential(table.members[position].type, do: open)
    }

    /// Writes each field into an open object, leaving out nil. No two fields may have the same key.
    package func write(from storage: UnsafeMutableRawPointer, to output: Output) throws {
        // No setting of a call changes these keys.
        if written.form == nil { prepareLiterals(for: output) }
        let takesShortcuts: Bool = output.context.nativeNumbers == nil
        for position in 0..<slots.count {
            let (slot, key): (Slot, KeyLiterals.Literal) = (slots[unchecked: position], written.literals[position])
            if takesShortcuts, output.give(storage + slot.offset, as: slot.shortcut, key: key) { continue }
            try slot.codec._withUnsafeGuaranteedRef {
                try $0.write(slot: storage + slot.offset, under: key, in: output)
            }
        }
    }
}

extension Cursor {
    /// The value under the first of a field's keys that the object here has.
    @inline(never)
    package func value(underAnyOf keys: [String]) -> Cursor? {
        for key in keys {
            guard let node = value(forKey: key, style: .unchanged) else { continue }
            document.mark(node, as: .read)
            return at(node)
        }
        return nil
    }
}

extension Output {
    /// Writes a member whose value is one token, or nil. False says nothing: ask the codec.
    @inline(__always)
    fileprivate func give(_ slot: UnsafeMutableRawPointer, as shortcut: PlainType, key: KeyLiterals.Literal)
        -> Bool
    {
        @inline(__always) func put<Value: Scalar>(_ value: Value?) -> Bool {
            guard let value else { return true }
            guard value.isWritable else { return false }
            context.stream.beginMember(of: node, literal: key)
            value.write(to: &context.stream.writer)
            return true
        }
        @inline(__always) func load<Value>(_ type: Value.Type) -> Value { slot.assumingMemoryBound(to: type).pointee }
        return switch shortcut {
        case .none: false
        case .string: put(load(String.self))
        case .int: put(load(Int.self))
        case .double: put(load(Double.self))
        case .bool: put(load(Bool.self))
        case .optionalString: put(load(String?.self))
        case .optionalInt: put(load(Int?.self))
        case .optionalDouble: put(load(Double?.self))
        case .optionalBool: put(load(Bool?.self))
        }
    }
}

extension Document {
    /// Stores a value that needs no conversion. False says nothing: ask the codec.
    @inline(__always)
    fileprivate func take(_ node: Int, as shortcut: PlainType, into slot: UnsafeMutableRawPointer) -> Bool {
        @inline(__always) func put<Value: Scalar>(_ type: Value.Type) -> Bool {
            guard let value = Value.exact(in: self, at: node) else { return false }
            slot.assumingMemoryBound(to: Value.self).pointee = value
            return true
        }
        @inline(__always) func putOptional<Value: Scalar>(_ type: Value.Type) -> Bool {
            let value: Value? = Value.exact(in: self, at: node)
            guard value != nil || (self[node].kind == .null && self[node].flags.isEmpty) else { return false }
            slot.assumingMemoryBound(to: Value?.self).pointee = value
            return true
        }
        return switch shortcut {
        case .none: false
        case .string: put(String.self)
        case .int: put(Int.self)
        case .double: put(Double.self)
        case .bool: put(Bool.self)
        case .optionalString: putOptional(String.self)
        case .optionalInt: putOptional(Int.self)
        case .optionalDouble: putOptional(Double.self)
        case .optionalBool: putOptional(Bool.self)
        }
    }
}
