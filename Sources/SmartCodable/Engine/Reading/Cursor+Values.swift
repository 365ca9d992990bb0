/// Taking the value at a cursor as a whole.
extension Cursor {
    /// Steps 1 and 2 for a scalar, by SmartPatcher.
    func convert<Value: SmartPatchable>() throws(ReadFailure) -> Value {
        guard kind != .null, !entry.isContainer else { throw mismatch }
        if isUnfinished || (Value.self == String.self && entry.flags.contains(.growing)) { return try growingText() }
        // A date or data that came as such stands in the document as a number or a string, but is neither.
        if isNative, kind == .number || source.originals[node] is Data { throw mismatch }
        return try accept(Value.conversion(from: document.shallowValue(at: node), policy: context.conversions))
    }

    /// The result of a conversion, if this mode allows it.
    @inline(__always)
    package func accept<Value>(_ conversion: SmartConversion<Value>, as type: Any.Type = Value.self)
        throws(ReadFailure) -> Value
    {
        switch conversion {
        case .exact(let value): return value
        case .converted(let value) where converts:
            note(.wrongType, expected: type, action: .converted, isNote: context.purpose.contains(.form))
            return value
        case .guessed(let value) where converts:
            note(.ambiguous, expected: type, action: .guessed)
            return value
        case .outOfRange where converts || kind == .number: throw ReadFailure(.outOfRange)
        default: throw kind == .number && Value.self is any BinaryInteger.Type ? ReadFailure(.fraction) : mismatch
        }
    }

    /// The failure of a value of the right kind, with a reason that quotes nothing of it.
    @inline(never)
    func refusal(_ cause: ReadFailure.Cause, _ reason: String) -> ReadFailure {
        ReadFailure(DecodingError.dataCorrupted(.init(codingPath: codingPath, debugDescription: reason)), cause: cause)
    }

    /// Whether the document only stands for the value here, which came as a date, say, in a dictionary.
    package var isNative: Bool { entry.flags.contains(.native) }

    /// The value that the caller handed in for this node, if it is of exactly this type.
    package func original<Value>() -> Value? {
        guard source.hasOriginals, let value = source.originals[node], type(of: value) == Value.self else { return nil }
        return value as? Value
    }

    package func tree() throws(ReadFailure) -> SmartValue {
        markWhole()
        noteRepeatedWork()
        do { return try document.value(at: node) } catch { throw context.end(with: error) }
    }

    /// The value as Foundation's objects, with any dates and data as they came.
    func native(number: ((SmartNumber) -> Any?)? = nil) -> Any {
        markWhole()
        noteRepeatedWork()
        return document.native(at: node) { node in
            if document[node].flags.contains(.growing) { return try? at(node).growingText() as String }
            if document[node].flags.contains(.native) { return source.originals[node] }
            return document[node].kind == .number ? number?(document.number(at: node)) : nil
        }
    }

    /// Notes that every member of the value has been read.
    package func markWhole() {
        document.mark(node, as: .whole)
        context.journal.membersFound &+= 1
    }

    /// Gives back the members that a type has read here before it failed. Another type may be tried in its place, whose
    /// extras would otherwise lose them.
    func releaseMembers() {
        guard kind == .object, !mode.contains(.sharesObject) else { return }
        for key in document.keys(of: node) where document[key + 1].marks.contains(.read) { release(key + 1) }
    }

    /// Gives back one member. It does not count as unread, since something has tried it.
    func release(_ member: Int) {
        document.unmark(member, as: [.read, .opened])
        document.mark(member, as: .known)
    }

    /// Notes that the keys of the object here are data, which a summary must not show.
    package func markKeysAsData() {
        markWhole()
        context.journal.membersFound &+= max(0, entry.count &- 1)
        document.mark(node, as: mode.contains(.sharesObject) ? .sharedKeys : .dataKeys)
    }
}
