/// What the readers of types with an `init(from:)` of their own share.
///
/// `Value` is `Decodable`. Saying so here would make the runtime search for that conformance once for each subclass.
class ObjectReader<Value>: Reader<Value> {
    private let validates: Bool = Value.self is any SmartValidatable.Type

    override init() {
        super.init()
        (hasHooks, holdsOneObject) = (true, true)
    }

    /// Calls the type's `init(from:)`.
    func make(from decoder: ValueDecoder) throws -> Value { throw decoder.mismatch }

    /// Runs the type's own hook, if it has one.
    func didDecode(_ value: inout Value, in session: DecodingSession) {}

    override func finish(_ value: inout Value, isStandIn: Bool, at site: ValueDecoder, key: (any CodingKey)?)
        throws(ReadFailure)
    {
        if isStandIn, let field = requiredField(visited: []) { throw absence(of: field, at: site, key: key) }
        if finishMapping(&value, at: site) { try validate(value, at: site, key: key) }
    }

    @inline(__always)
    final func runHooks(_ value: inout Value, at site: ValueDecoder) throws(ReadFailure) {
        if finishMapping(&value, at: site) { try validate(value, at: site) }
    }

    /// Tells whether validation has to follow.
    @inline(__always)
    private func finishMapping(_ value: inout Value, at site: ValueDecoder) -> Bool {
        guard !site.session.isTrial else { return false }
        if site.session.skipsHooksAtDepth != site.session.depth { didDecode(&value, in: site.session) }
        site.session.cache.pointee.lastFinishedNode = site.node
        return validates
    }

    @inline(never)
    private func validate(_ value: Value, at site: ValueDecoder) throws(ReadFailure) {
        try validate(value, at: site, key: nil)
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
        if let known = ThreadCache.current.pointee.requiredFields[ObjectIdentifier(Value.self)] { return known }
        guard !visited.contains(ObjectIdentifier(Value.self)), visited.count < 32 else { return nil }
        let found: [String]? = TypeLayout.of(Value.self)?.fields.lazy.compactMap { field in
            sharedReader(for: field.type).requiredField(visited: visited + [ObjectIdentifier(Value.self)])
                .map { path in
                    // Somebody's wrapper has no key for its value.
                    let name: String = String(field.name.drop { $0 == "_" })
                    return name == "wrappedValue" ? path : [name] + path
                }
        }.first
        if visited.isEmpty { ThreadCache.current.pointee.requiredFields[ObjectIdentifier(Value.self)] = .some(found) }
        return found
    }
}
