/// How to write one type. There is one for each type in the process; it is set up in its `init` and never changes.
///
/// This base class serves a type that is not known to be `Encodable`, by looking at each value.
class Writer<Value> {
    /// It decides on the whole property, key included.
    @exclusivity(unchecked) final var takesProperty: Bool = false
    @exclusivity(unchecked) final var isScalar: Bool = false
    @exclusivity(unchecked) final var isArray: Bool = false

    func write(_ value: Value, to encoder: ValueEncoder) throws { try encoder.write(any: value) }

    /// Writes the whole property.
    func write(_ value: Value, as target: PropertyTarget) throws {
        if isNil(value) {
            guard !target.isFlat, !target.omitsNil || target.object.session.settings.writesNulls else { return }
            return try target.write { try $0.encodeNil() }
        }
        if let transformer = target.transformer, let json = transformer.json(for: transformable(value)) {
            return try target.write { try $0.write(any: json) }
        }
        try target.write { try write(value, to: $0) }
    }

    /// Whether the property is left out under any encoder.
    func omits(_ value: Value) -> Bool { false }
    func isNil(_ value: Value) -> Bool { false }
    /// What a transformer is given.
    func transformable(_ value: Value) -> Any { value }

    /// Writes an array of this type, or of arrays of it, as one run of text. False if it cannot, and then writes nothing.
    func writePlain(_ values: [Value], to encoder: ValueEncoder) -> Bool { false }
    func writePlain(matrix: [[Value]], to encoder: ValueEncoder) -> Bool { false }

    static var shared: Writer<Value> { withShared { $0 } }

    /// Lends the shared writer without touching its reference count, which all threads would contend for.
    @inline(__always)
    static func withShared<Result>(_ body: (Writer<Value>) throws -> Result) rethrows -> Result {
        try unmanaged._withUnsafeGuaranteedRef(body)
    }

    /// What is registered under a type is always a `Writer` of that type.
    static var unmanaged: Unmanaged<Writer<Value>> {
        @inline(__always) get {
            .fromOpaque(ThreadCache.current.pointee.writers[TypeKey(Value.self)] ?? registerWriter(for: Value.self))
        }
    }
}

/// A type that has a writer of its own.
protocol WriterSource {
    static func makeWriter() -> AnyObject
}

private let registry: TypeRegistry = TypeRegistry()

@inline(never) @_semantics("optimize.sil.specialize.generic.never")
private func registerWriter<Value>(for type: Value.Type) -> UnsafeRawPointer {
    let pointer: UnsafeRawPointer = registry.object(for: type) { makeWriter(for: type) as? Writer<Value> ?? Writer() }
    ThreadCache.current.pointee.writers.insert(pointer, for: TypeKey(type))
    return pointer
}

private func makeWriter<Value>(for type: Value.Type) -> AnyObject? {
    func model<Model: SmartEncodable>(_ type: Model.Type) -> AnyObject { ModelWriter<Model>() }
    func plain<Plain: Encodable>(_ type: Plain.Type) -> AnyObject { PlainWriter<Plain>() }
    func defaulting<Wrapper: DefaultingWrapper>(_ type: Wrapper.Type) -> AnyObject { DefaultingWriter<Wrapper>() }
    // In the order of `makeReader(for:)`, for the same reason.
    if let scalar = commonScalar(type) { return scalar.makeWriter() }
    if isLikelyModel(type), let type = type as? any SmartEncodable.Type { return model(type) }
    if let source = type as? any WriterSource.Type { return source.makeWriter() }
    if let type = type as? any SmartEncodable.Type { return model(type) }
    if let type = type as? any DefaultingWrapper.Type { return defaulting(type) }
    if let type = type as? any Encodable.Type { return plain(type) }
    return nil
}
