/// A type whose stored properties can give values to its own `init(from:)`. It lives as long as its reader.
final class ObjectType {
    let type: Any.Type
    /// Makes a fresh instance; nil for a type that is only `Decodable`.
    let makeInitial: (() -> AnyInstance)?

    init(_ type: Any.Type, makeInitial: (() -> AnyInstance)?) {
        self.type = type
        self.makeInitial = makeInitial
    }
}

/// What the readers of types with an `init(from:)` of their own share.
class ObjectReader<Value: Decodable>: Reader<Value> {
    final let object: ObjectType
    private let validates: Bool
    /// Nil until a value of the type first has to be made up.
    private let required: Locked<[String]??> = Locked(nil)

    init(makeInitial: (() -> AnyInstance)?) {
        object = ObjectType(Value.self, makeInitial: makeInitial)
        validates = Value.self is any SmartValidatable.Type
        super.init()
        (hasHooks, holdsOneObject) = (true, true)
    }

    /// Runs the type's own hook, if it has one.
    func didDecode(_ value: inout Value) {}

    override func finish(_ value: inout Value, isStandIn: Bool, at site: ValueDecoder, key: (any CodingKey)?)
        throws(ReadFailure)
    {
        if isStandIn, let field = requiredField(visited: []) { throw absence(of: field, at: site, key: key) }
        try runHooks(&value, at: site, key: key)
    }

    @inline(__always)
    final func runHooks(_ value: inout Value, at site: ValueDecoder, key: (any CodingKey)? = nil) throws(ReadFailure) {
        guard !site.session.isTrial else { return }
        if site.session.skipsHooksAtDepth != site.session.depth { didDecode(&value) }
        site.session.thread?.pointee.lastFinishedNode = site.node
        if validates { try validate(value, at: site, key: key) }
    }

    @inline(never)
    private func validate(_ value: Value, at site: ValueDecoder, key: (any CodingKey)?) throws(ReadFailure) {
        do { try (value as? any SmartValidatable)?.validate() } catch {
            let keys: [any CodingKey] = key.map { [$0] } ?? []
            var diagnostic: SmartDiagnostic = site.diagnostic(.invalid, expected: Value.self, action: .failedModel)
            (diagnostic.path, diagnostic.error, diagnostic.detail) = (SmartPath(keys), error, "\(error)")
            let context: DecodingError.Context = DecodingError.Context(
                codingPath: site.codingPath + keys, debugDescription: "\(Value.self) is not valid: \(error)",
                underlyingError: error)
            throw ReadFailure(ModelRejection(.dataCorrupted(context), diagnostic, at: site))
        }
    }

    private func absence(of field: [String], at site: ValueDecoder, key: (any CodingKey)?) -> ReadFailure {
        let keys: [any CodingKey] = (key.map { [$0] } ?? []) + field.map { PathKey(stringValue: $0) }
        let diagnostic: SmartDiagnostic = SmartDiagnostic(
            path: SmartPath(keys), kind: .missing, expected: name(of: Value.self), found: "nothing",
            action: .failedModel)
        let reason: String = "\(SmartPath(keys)) is required."
        let context: DecodingError.Context = .init(
            codingPath: site.codingPath + keys.dropLast(), debugDescription: reason)
        return ReadFailure(ModelRejection(.keyNotFound(keys.last ?? PathKey.super, context), diagnostic, at: site))
    }

    override func requiredField(visited: [ObjectIdentifier]) -> [String]? {
        if isRequired { return [] }
        if let known = required.withLock({ $0 }) { return known }
        guard !visited.contains(ObjectIdentifier(Value.self)), visited.count < 32 else { return nil }
        let found: [String]? = TypeLayout.of(Value.self)?.fields.lazy.compactMap { field in
            sharedReader(for: field.type).requiredField(visited: visited + [ObjectIdentifier(Value.self)])
                .map { [String(field.name.drop { $0 == "_" })] + $0 }
        }.first
        if visited.isEmpty { required.withLock { $0 = .some(found) } }
        return found
    }
}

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
                // A scalar has nothing inside it to be tried again.
                if document[node].isContainer {
                    if source.failedAttempts == nil { source.failedAttempts = [] }
                    source.failedAttempts?.insert(attempt)
                }
                guard tolerates else { throw error }
            }
        }
        return try run(body)
    }
}
