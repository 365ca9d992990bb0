/// The state of one encoding call. A `ValueEncoder` is a place in its stream, and a `Writer` for each type writes there.
final class EncodingSession: CodingSession {
    let settings: EncodingSettings
    /// No setting of the call changes keys.
    let writesKeysDirectly: Bool
    @exclusivity(unchecked) var stream: JSONStream
    @exclusivity(unchecked) var hasDottedKeys: Bool = false
    @exclusivity(unchecked) var aliases: KeyAliases = KeyAliases()

    init(_ settings: consuming EncodingSettings) {
        stream = JSONStream(escapesSlashes: settings.escapesSlashes)
        writesKeysDirectly = settings.keyStyle == .unchanged && settings.customKeys == nil
        self.settings = settings
        super.init(thread: ThreadCache.current)
    }

    /// Runs the call, and lets `take` have the finished text.
    func encode<Value: Encodable, Output>(_ value: Value, take: (inout JSONWriter) throws -> Output) throws -> Output {
        try write(value)
        guard stream.mayRepeatKeys || settings.layout.contains(.sortedKeys) else {
            if settings.layout.contains(.prettyPrinted) { stream.writer.indent() }
            return try take(&stream.writer)
        }
        var writer: JSONWriter = JSONWriter(
            capacity: stream.writer.output.count, escapesSlashes: settings.escapesSlashes)
        try writer.write(try stream.tree(mergingObjects: hasDottedKeys), options: settings.layout)
        return try take(&writer)
    }

    func tree(of value: some Encodable) throws -> SmartValue {
        try write(value)
        return try stream.tree(mergingObjects: hasDottedKeys)
    }

    private func write<Value: Encodable>(_ value: Value) throws {
        defer { thread.take()?.pointee.encodingContainers.release(self) }
        func refusal(_ cause: SmartValueError) -> any Error { tooDeep(at: 0) }
        do {
            try open(refusal: refusal) {
                try Writer<Value>.withShared { try $0.write(value, to: ValueEncoder(self, node: 0)) }
            }
        } catch {
            throw fatalError ?? error
        }
        if stream.isMisused { fail("A value was written twice to one place, or a container after its error.", at: 0) }
        if stream.kind(of: 0) == .empty { fail("Top-level \(Value.self) did not encode any values.", at: 0) }
        if let fatalError { throw fatalError }
        stream.finish()
    }

    @discardableResult
    func fail(_ reason: String, at node: Int) -> any Error {
        let error: any Error =
            fatalError
            ?? EncodingError.invalidValue((), .init(codingPath: codingPath(to: node), debugDescription: reason))
        fatalError = error
        return error
    }

    /// Ends the call if one more level would pass a limit, as it does for a model that holds itself.
    @inline(__always)
    func checkRoom(at node: Int) throws {
        guard fatalError == nil, stream.depth(of: node) <= Limits.depth, hasRoom() else {
            throw tooDeep(at: node)
        }
    }

    @discardableResult @inline(never)
    func tooDeep(at node: Int) -> any Error {
        let cause: SmartValueError = SmartValueError(
            stream.depth(of: node) >= Limits.depth ? .tooDeep : .stackExhausted)
        return fail("Could not encode: \(cause). Does a model hold itself?", at: node)
    }

    /// Takes back a value that threw. If that cannot be done, the call fails even if the error is caught.
    @inline(never)
    func withdraw(to mark: JSONStream.Mark, after error: any Error) {
        if fatalError == nil, !stream.withdraw(to: mark) { fatalError = error }
    }

    func codingPath(to node: Int) -> [any CodingKey] {
        var keys: [any CodingKey] = []
        var current: Int = node
        while current != 0 {
            let alias: (object: Int, key: any CodingKey)? = aliases[current]
            keys.append(alias?.key ?? PathKey(stream.label(of: current)))
            current = alias?.object ?? stream.parent(of: current)
        }
        return keys.reversed()
    }
}
