/// A property wrapper that the engine looks through. It only fills in its property's `Field`; the value inside it is
/// read and written like any other, so wrappers combine freely.
package protocol FieldWrapper: CodecSource {
    associatedtype WrappedValue
    var wrappedValue: WrappedValue { get set }
    init(wrappedValue: WrappedValue)

    /// Whether the attribute has arguments, which have to be taken from the model's initial instance.
    static var hasArguments: Bool { get }
    /// Whether others listen to the wrapper itself, so that a new one cannot take its place unnoticed.
    static var hasSubscribers: Bool { get }
    /// Whether this instance has lost them, as one that another decoder made has.
    var lacksArguments: Bool { get }
    /// The wrapper's own value for a property that has no initial one.
    static func fallback() -> WrappedValue?

    static func describe(_ field: inout Field, declared: Self?, value: Codec<WrappedValue>)
    static func valueCodec(in catalog: Catalog) -> Codec<WrappedValue>
    /// The codec that this wrapper's arguments ask to be read with, if not the usual one.
    var ownCodec: Codec<WrappedValue>? { get }
    mutating func didRead(at cursor: Cursor)
    /// What is written, if the wrapper gives its value a form of its own.
    var json: SmartValue? { get }
}

extension FieldWrapper {
    package static var hasArguments: Bool { false }
    package static var hasSubscribers: Bool { false }
    package var lacksArguments: Bool { false }
    package static func fallback() -> WrappedValue? { nil }
    package static func describe(_ field: inout Field, declared: Self?, value: Codec<WrappedValue>) {}
    package static func valueCodec(in catalog: Catalog) -> Codec<WrappedValue> { catalog.codec() }
    package var ownCodec: Codec<WrappedValue>? { nil }
    package mutating func didRead(at cursor: Cursor) {}
    package var json: SmartValue? { nil }

    static var hasFallback: Bool { fallback() != nil }

    package static func makeCodec(in catalog: Catalog) -> AnyCodec { WrapperCodec<Self>(valueCodec(in: catalog)) }
}

private final class WrapperCodec<Wrapper: FieldWrapper>: Codec<Wrapper> {
    private typealias Wrapped = Wrapper.WrappedValue

    private let inner: Codec<Wrapper.WrappedValue>
    /// What the wrapper asks of any property, whatever its arguments.
    private var fixed: Field = Field(name: "")

    init(_ inner: Codec<Wrapper.WrappedValue>) {
        self.inner = inner
        let own: Traits = Wrapper.hasArguments ? [.takesProperty, .hasArguments] : .takesProperty
        super.init(shownType: inner.shownType, traits: inner.traits.intersection([.form, .hasArguments]).union(own))
        describe(&fixed, declared: nil)
        wrapping = Wrapping(inner: inner) {
            ($0 as? Wrapper).map { $0.wrappedValue }
        } wrap: { value, prototype in
            guard let value = value as? Wrapped else { return nil }
            var wrapper: Wrapper = prototype as? Wrapper ?? Wrapper(wrappedValue: value)
            wrapper.wrappedValue = value
            return wrapper
        }
    }

    private var isRequired: Bool { fixed.isRequired && !fixed.isIgnored }

    @discardableResult
    override func describe(_ field: inout Field, declared: Any?) -> AnyCodec {
        let wrapper: Wrapper? = declared.flatMap { $0 as? Wrapper }
        field.isAlwaysTolerant = true
        Wrapper.describe(&field, declared: wrapper, value: inner)
        return (wrapper?.ownCodec ?? inner).describe(&field, declared: wrapper.map { $0.wrappedValue })
    }

    override func shape(at output: Output) -> Shape { inner.shape(at: output) }

    // MARK: Reading

    override func read(_ property: Property, declared: (Declared) -> Wrapper?) throws(ReadFailure) -> Wrapper {
        // The result is made from the declared wrapper, so that it has the arguments when it is written.
        var prototype: Wrapper? = Wrapper.hasArguments && property.isUpdating ? declared(.current) : nil
        if Wrapper.hasArguments, prototype?.lacksArguments != false { prototype = declared(.initial) ?? prototype }
        let value: Wrapped = try (prototype?.ownCodec ?? inner).read(property) { origin in
            origin == .wrapper ? Wrapper.fallback() ?? declared(origin)?.wrappedValue : declared(origin)?.wrappedValue
        }
        var result: Wrapper = prototype ?? Wrapper(wrappedValue: value)
        if prototype != nil { result.wrappedValue = value }
        if property.isPresent { result.didRead(at: property.cursor) }
        return result
    }

    /// Reads where there is no property, as in a list or inside somebody else's wrapper.
    override func read(at cursor: Cursor) throws(ReadFailure) -> Wrapper {
        // Failing lets the property that holds the wrapper keep its initial value.
        guard !fixed.isIgnored, !(isRequired && cursor.kind == .null) else { throw cursor.mismatch }
        let (cursor, fallback): (Cursor, Wrapped?) = (cursor.tolerant, Wrapper.fallback())
        do throws(ReadFailure) {
            if fallback != nil, cursor.kind == .null, cursor.fallsBack { throw ReadFailure(.null) }
            var result: Wrapper = Wrapper(wrappedValue: try inner.read(at: cursor))
            result.didRead(at: cursor)
            return result
        } catch {
            guard let fallback else { throw error }
            let property: Property = Property(standingAloneAt: cursor, after: error)
            return Wrapper(wrappedValue: try property.value(by: inner) { $0 == .wrapper ? .some(fallback) : nil })
        }
    }

    override func update(_ wrapper: inout Wrapper, at cursor: Cursor) throws(ReadFailure) {
        guard !fixed.isIgnored, cursor.kind == .object else {
            wrapper = try read(at: cursor)
            return
        }
        try inner.update(&wrapper.wrappedValue, at: cursor)
    }

    override func isNone(_ wrapper: Wrapper) -> Bool { inner.isNone(wrapper.wrappedValue) }

    override func defaultValue(at cursor: Cursor) -> Wrapper? {
        isRequired ? nil : (Wrapper.fallback() ?? inner.defaultValue(at: cursor)).map(Wrapper.init(wrappedValue:))
    }

    // MARK: Writing

    override func write(_ wrapper: Wrapper, to output: Output) throws {
        var field: Field = Field(name: "")
        if fixed.isIgnored { describe(&field, declared: wrapper) }
        // Inside somebody else's wrapper the key has been written already, but the value still must not be.
        if field.isOmitted { return output.writeNull() }
        if let json = wrapper.json { try output.write(json) } else { try inner.write(wrapper.wrappedValue, to: output) }
    }

    override func write(_ wrapper: Wrapper, as property: PropertyOutput) throws {
        var property: PropertyOutput = property
        Wrapper.describe(&property.field, declared: wrapper, value: inner)
        guard !property.field.isOmitted else { return }
        guard let json = wrapper.json, property.field.transformer?.json(for: wrapper.wrappedValue) == nil else {
            return try inner.write(wrapper.wrappedValue, as: property)
        }
        try property.write(isFlat: false) { try $0.write(json) }
    }

}
