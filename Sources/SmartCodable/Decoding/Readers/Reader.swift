/// What is known about how to read a type, whatever the type.
class AnyReader {
    /// The type that diagnostics name: what is inside any optional.
    @exclusivity(unchecked) final var expectedType: Any.Type
    @exclusivity(unchecked) final var isOptional: Bool = false
    /// A Bool, String or number, which is read as usual when its transformer gives nil.
    @exclusivity(unchecked) final var isPrimitive: Bool = false
    /// It takes over the whole property, even when the key is missing.
    @exclusivity(unchecked) final var isWrapper: Bool = false
    @exclusivity(unchecked) final var isRequired: Bool = false
    /// `finish` has something to do.
    @exclusivity(unchecked) final var hasHooks: Bool = false
    /// Its own `init(from:)` might accept null.
    @exclusivity(unchecked) final var mayReadNull: Bool = false
    @exclusivity(unchecked) final var holdsOneObject: Bool = false
    @exclusivity(unchecked) final var isArray: Bool = false
    /// `makeInitial()` gives an instance.
    @exclusivity(unchecked) final var hasInitialValues: Bool = false

    init(_ type: Any.Type) { expectedType = type }

    /// A fresh instance, whose properties have the values that the type declares.
    func makeInitial() -> AnyInstance? { nil }

    /// The path of a field without which no value of the type may be made; empty for the value itself.
    func requiredField(visited: [ObjectIdentifier]) -> [String]? { isRequired ? [] : nil }

    fileprivate static let registry: TypeRegistry = TypeRegistry()
}

/// How to read one type. There is one for each type in the process; it is set up in its `init` and never changes.
///
/// This base class serves a type that cannot be read at all, as the value of `@SmartIgnored` may be.
class Reader<Value>: AnyReader {
    init() { super.init(Value.self) }

    /// The value at `site`, as it is or converted.
    func read(at site: ValueDecoder) throws(ReadFailure) -> Value { throw site.mismatch }

    /// `current` with the JSON at `site` applied to it.
    func update(_ current: Value, at site: ValueDecoder) throws(ReadFailure) -> Value { try read(at: site) }

    /// The whole property.
    func read(_ slot: PropertySlot, declared: (Declared) -> Value?) throws(ReadFailure) -> Value {
        try slot.resolve(by: self, declared: declared)
    }

    /// The type's default.
    func defaultValue(at site: ValueDecoder) -> Value? {
        (Value.self as? any Defaultable.Type).flatMap { $0.defaultValue as? Value }
            ?? (Value.self as? any SmartMappable.Type).flatMap { $0.init() as? Value }
    }

    /// Runs the hooks of a value that was not decoded, and that lies at `site` or under its `key`.
    func finish(_ value: inout Value, isStandIn: Bool, at site: ValueDecoder, key: (any CodingKey)?) throws(ReadFailure)
    {}

    /// What a transformer gave, as this type.
    func cast(_ object: Any) -> Value? { object as? Value }

    /// Nil, if the type is optional.
    var none: Value? { nil }
    /// What null becomes when it is not ignored.
    var null: Value? { none }
    func isNone(_ value: Value) -> Bool { false }

    /// An array of this type, and an array of those, if every element is plain; else nil.
    func plainArray(in document: Document, at node: Int) -> [Value]? { nil }
    func plainMatrix(in document: Document, at node: Int) -> [[Value]]? { nil }

    @inline(__always)
    final func read(at site: ValueDecoder, over current: Value?) throws(ReadFailure) -> Value {
        if let current { try update(current, at: site) } else { try read(at: site) }
    }

    static var shared: Reader<Value> { @inline(__always) get { unmanaged.takeUnretainedValue() } }

    /// Lends the shared reader without touching its reference count, which all threads would contend for.
    @inline(__always)
    static func withShared<Result>(_ body: (Reader<Value>) throws -> Result) rethrows -> Result {
        try unmanaged._withUnsafeGuaranteedRef(body)
    }

    /// What is registered under a type is always a `Reader` of that type.
    private static var unmanaged: Unmanaged<Reader<Value>> {
        @inline(__always) get {
            .fromOpaque(ThreadCache.current.pointee.readers[TypeKey(Value.self)] ?? registerReader(for: Value.self))
        }
    }
}

@inline(never) @_semantics("optimize.sil.specialize.generic.never")
private func registerReader<Value>(for type: Value.Type) -> UnsafeRawPointer {
    let pointer: UnsafeRawPointer = AnyReader.registry.object(for: type) {
        makeReader(for: type) as? Reader<Value> ?? Reader()
    }
    ThreadCache.current.pointee.readers.insert(pointer, for: TypeKey(type))
    return pointer
}

/// The reader of a type that is known only at run time.
func sharedReader(for type: Any.Type) -> AnyReader {
    func open<Value>(_ type: Value.Type) -> AnyReader { Reader<Value>.shared }
    return _openExistential(type, do: open)
}
