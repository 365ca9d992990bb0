extension BoundTable {

    @inline(never)
    func validate(_ model: UnsafeRawPointer, at cursor: @autoclosure () -> Cursor, key: (any CodingKey)?)
        throws(ReadFailure)
    {
        do { try table.validate?(model) } catch {
            let cursor: Cursor = cursor()
            var event: Event = Event(.invalid, at: cursor, table.type, .failedModel)
            event.absentKeys = key.map { [$0.stringValue] } ?? []
            let path: [any CodingKey] = cursor.codingPath + (key.map { [$0] } ?? [])
            event.remarks = Event.Remarks(error: error, detail: DecodingError.excerpt(of: error))
            throw ReadFailure(
                DecodingError(refusing: table.type, because: error, at: path), cause: .refused, origin: event)
        }
    }
}

extension DecodingError {
    init(refusing type: Any.Type, because error: any Error, at path: [any CodingKey]) {
        let reason: String = "\(type) is not valid: \(Self.excerpt(of: error))"
        self = .dataCorrupted(Context(codingPath: path, debugDescription: reason, underlyingError: error))
    }

    /// The error may be that of another call, and quote a third. Quoting all of it would double the text each time.
    fileprivate static func excerpt(of error: any Error) -> String {
        let longest: Int = 500
        return String(((error as? DecodingError)?.context?.debugDescription ?? "\(error)").prefix(longest))
    }
}

extension Cursor {
    /// Whether this is the value that the call was asked for, and not one that is read from the same place inside it.
    var isRoot: Bool { node == 0 && source.isInput && context.isRunning && context.depth == 0 }

    /// Gives up the model here, so that whatever is tried in its place finds the object untouched.
    @inline(never)
    func abandon(after error: any Error, since start: DecodingContext.Checkpoint) -> ReadFailure {
        context.giveUp(since: start)
        releaseMembers()
        if fallsBack { document.mark(node, as: .whole) }
        return ReadFailure(caught: error)
    }

    /// Validates a value that was not decoded, as its real class, and with whatever its case holds if it is an enum.
    func validate(_ value: Any, key: (any CodingKey)?) throws(ReadFailure) {
        guard !isUnfinished, context.hasRoom(), let (value, table) = context.catalog.model(in: value) else { return }
        for payload in table.payloads(of: value) { try validate(payload, key: key) }
        func open<Model>(_ model: Model) -> ReadFailure? {
            withUnsafePointer(to: model) { model in
                do throws(ReadFailure) { try table.validate(model, at: self, key: key) } catch { return error }
                return nil
            }
        }
        if let failure = _openExistential(value, do: open) { throw failure }
    }
}
