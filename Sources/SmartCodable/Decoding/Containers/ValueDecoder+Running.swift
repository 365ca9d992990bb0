extension ValueDecoder {
    /// Runs somebody's `init(from:)` on this decoder. If it throws, its diagnostics are forgotten.
    @inline(__always)
    func run<Value>(_ body: (ValueDecoder) throws -> Value) throws(ReadFailure) -> Value {
        let session: DecodingSession = session
        try session.enter()
        defer { session.leave() }
        session.log?.begin()
        do {
            let value: Value = try body(self)
            session.log?.commit()
            return value
        } catch {
            session.log?.discard()
            if tolerates { source.usage?.whole.insert(node) }
            throw error as? ReadFailure ?? ReadFailure(error)
        }
    }

    /// Reads exactly, so that tolerance never changes a right answer, and again with tolerance only if that throws.
    @inline(__always)
    func exactlyFirst<Value>(_ type: Value.Type, _ body: (ValueDecoder) throws -> Value) throws(ReadFailure) -> Value {
        let attempt: Source.Attempt = Source.Attempt(node: node, type: ObjectIdentifier(type))
        if !tolerates || source.failedAttempts?.contains(attempt) != true {
            var exact: ValueDecoder = self
            exact.mode.remove(.tolerant)
            do { return try exact.run(body) } catch {
                // A scalar has nothing inside it to be tried again, unless it is a string that holds JSON.
                if document[node].isContainer || (kind == .string && !session.embedded.isEmpty) {
                    if source.failedAttempts == nil { source.failedAttempts = [] }
                    source.failedAttempts?.insert(attempt)
                }
                guard tolerates else { throw error }
            }
        }
        return try run(body)
    }
}
