/// The fields of a model that has no `init(from:)`. The engine reads and writes them where the runtime says they are.
///
/// *Storage* is the address that the offsets count from: that of a struct, or of the object of a class. Each field is
/// strong, and is touched only as the type of its codec.
package final class StoredFields {
    /// The commonest types, which go between the document and their place with no call of generic code.
    private enum Shortcut: UInt8, BitwiseCopyable {
        case none, string, int, double, bool, optionalString, optionalInt, optionalDouble, optionalBool

        init(_ type: Any.Type) {
            let types: [Any.Type] = [
                String.self, Int.self, Double.self, Bool.self, String?.self, Int?.self, Double?.self, Bool?.self,
            ]
            self = types.firstIndex { $0 == type }.flatMap { Shortcut(rawValue: UInt8($0 + 1)) } ?? .none
        }
    }

    private struct Slot: BitwiseCopyable {
        let offset: Int
        /// The catalog owns the codec, which may own these fields.
        let codec: Unmanaged<AnyCodec>
        let shortcut: Shortcut
        /// Whether there may be a value although the walk has found none: under a second key, or along a path.
        var needsSearch: Bool = false
    }

    package let fields: [Field]
    @exclusivity(unchecked) private var slots: RawBuffer<Slot> = RawBuffer()
    @exclusivity(unchecked) private var index: KeyIndex
    private let literals: KeyLiterals

    /// The given fields, each read from and written under its first key.
    package init(_ stored: [(field: Field, offset: Int, codec: AnyCodec)], escapesSlashes: Bool = true) {
        fields = stored.map(\.field)
        index = KeyIndex(capacity: stored.count)
        literals = KeyLiterals(fields.map(\.firstKey), escapesSlashes: escapesSlashes)
        for (position, (field, offset, codec)) in stored.enumerated() {
            var slot: Slot = Slot(offset: offset, codec: .passUnretained(codec), shortcut: Shortcut(codec.type))
            let isPath: Bool = field.firstKey.isEmpty || field.firstKey.utf8.contains(.dot)
            slot.needsSearch = !index.insert(field.firstKey, for: position) || field.keys.count > 1 || isPath
            slots.append(slot)
        }
    }

    // MARK: Reading

    /// Reads each field of the object at `cursor` on top of the value that it has.
    ///
    /// - Parameters:
    ///   - storage: The model.
    ///   - cursor: An object.
    ///   - search: Finds the value of a field that is not simply under its first key.
    /// - Throws: Only what ends the call, such as a limit on nesting.
    package func read(into storage: UnsafeMutableRawPointer, at cursor: Cursor, search: (Field, Cursor) -> Cursor?)
        throws(ReadFailure)
    {
        try cursor.context.enter()
        defer { cursor.context.leave() }
        let (document, isRegular): (Document, Bool) = (cursor.document, cursor.entry.flags.isEmpty)
        document.mark(cursor.node, as: .opened)
        withUnsafeTemporaryAllocation(of: UInt32.self, capacity: slots.count) { buffer in
            guard let nodes = buffer.baseAddress else { return }
            buffer.initialize(repeating: 0)
            if isRegular { cursor.context.membersFound &+= index.locate(in: cursor.node, of: document, nodes: nodes) }
            for position in 0..<slots.count {
                let (slot, node): (Slot, Int) = (slots[unchecked: position], Int(nodes[position]))
                if node != 0 {
                    if take(node, of: document, as: slot.shortcut, into: storage + slot.offset) { continue }
                    read(position, into: storage, from: cursor.at(node), in: cursor)
                } else if slot.needsSearch || !isRegular || cursor.context.isReporting {
                    read(position, into: storage, from: search(fields[position], cursor), in: cursor)
                }
            }
        }
        if let error = cursor.context.finalError { throw ReadFailure(error) }
    }

    /// Reads one field from a value, which is nil if the object lacks it.
    @inline(never)
    package func read(_ position: Int, into storage: UnsafeMutableRawPointer, from value: Cursor?, in object: Cursor) {
        let slot: Slot = slots[unchecked: position]
        slot.codec._withUnsafeGuaranteedRef { codec in
            do throws(ReadFailure) {
                guard let value else { throw ReadFailure(.missing) }
                try codec.update(slot: storage + slot.offset, at: value)
            } catch {
                fallBack(position, by: codec, in: storage + slot.offset, after: error, at: value, in: object)
            }
        }
    }

    @inline(never)
    private func fallBack(
        _ position: Int, by codec: AnyCodec, in slot: UnsafeMutableRawPointer, after failure: ReadFailure,
        at value: Cursor?, in object: Cursor
    ) {
        // The initial value is in its place already, so only a report has any use for the fallback function.
        guard object.context.isReporting, value != nil || !object.context.isUpdate else { return }
        var property: Property = Property(fields[position], in: (value ?? object).with(object.mode))
        (property.node, property.failure) = (value?.node ?? 0, failure)
        // The root of a document has the node that stands for none, so it is read as the object itself.
        property.field.isFlat = value?.node == 0
        property.isUpdating = object.context.isUpdate
        codec.fallBack(slot: slot, for: property)
    }

    /// Stores a value that needs no conversion. False says nothing: ask the codec.
    @inline(__always)
    private func take(_ node: Int, of document: Document, as shortcut: Shortcut, into slot: UnsafeMutableRawPointer)
        -> Bool
    {
        switch shortcut {
        case .none: false
        case .string: document.put(String.self, at: node, into: slot)
        case .int: document.put(Int.self, at: node, into: slot)
        case .double: document.put(Double.self, at: node, into: slot)
        case .bool: document.put(Bool.self, at: node, into: slot)
        case .optionalString: document.putOptional(String.self, at: node, into: slot)
        case .optionalInt: document.putOptional(Int.self, at: node, into: slot)
        case .optionalDouble: document.putOptional(Double.self, at: node, into: slot)
        case .optionalBool: document.putOptional(Bool.self, at: node, into: slot)
        }
    }

    // MARK: Writing

    /// Writes each field into an open object, leaving out nil. No two fields may have the same key.
    package func write(from storage: UnsafeMutableRawPointer, to output: Output) throws {
        let takesShortcuts: Bool = output.context.nativeNumbers == nil
        for position in 0..<slots.count {
            let slot: Slot = slots[unchecked: position]
            if takesShortcuts, give(storage + slot.offset, as: slot.shortcut, key: literals[position], to: output) {
                continue
            }
            try slot.codec._withUnsafeGuaranteedRef { codec in
                if codec.isOptional, codec.isNone(inSlot: storage + slot.offset) { return }
                try output.write(member: literals[position]) { try codec.write(slot: storage + slot.offset, to: $0) }
            }
        }
    }

    /// Writes a member whose value is one token, or nil. False says nothing: ask the codec.
    @inline(__always)
    private func give(
        _ slot: UnsafeMutableRawPointer, as shortcut: Shortcut, key: KeyLiterals.Literal, to output: Output
    ) -> Bool {
        @inline(__always) func put<Value: Scalar>(_ value: Value?) -> Bool {
            guard let value else { return true }
            guard value.isWritable else { return false }
            output.context.stream.beginMember(of: output.node, literal: key)
            value.write(to: &output.context.stream.writer)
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
    @inline(__always)
    fileprivate func put<Value: Scalar>(_ type: Value.Type, at node: Int, into slot: UnsafeMutableRawPointer) -> Bool {
        guard let value = Value.exact(in: self, at: node) else { return false }
        slot.assumingMemoryBound(to: Value.self).pointee = value
        return true
    }

    @inline(__always)
    fileprivate func putOptional<Value: Scalar>(_ type: Value.Type, at node: Int, into slot: UnsafeMutableRawPointer)
        -> Bool
    {
        let value: Value? = Value.exact(in: self, at: node)
        guard value != nil || (self[node].kind == .null && self[node].flags.isEmpty) else { return false }
        slot.assumingMemoryBound(to: Value?.self).pointee = value
        return true
    }
}
