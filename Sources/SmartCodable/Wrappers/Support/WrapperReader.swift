final class WrapperReader<Wrapper: ManagedWrapper>: Reader<Wrapper> {
    private let inner: Reader<Wrapper.WrappedValue> = Wrapper.makeValueReader()

    override init() {
        super.init()
        (expectedType, isWrapper, isArray) = (inner.expectedType, true, inner.isArray)
        isRequired = Wrapper.isRequired || (inner.isRequired && !Wrapper.isIgnored)
    }

    override func read(_ slot: PropertySlot, declared: (Declared) -> Wrapper?) throws(ReadFailure) -> Wrapper {
        let prototype: Wrapper? = Wrapper.hasArguments ? declared(.current) ?? declared(.initial) : nil
        var slot: PropertySlot = slot
        slot.isWrapped = true
        Wrapper.prepare(&slot, declared: prototype, value: inner)
        let value: Wrapper.WrappedValue = try (prototype?.valueReader ?? inner).read(slot) {
            declared($0)?.wrappedValue
        }
        var result: Wrapper = prototype ?? Wrapper(wrappedValue: value)
        if prototype != nil { result.wrappedValue = value }
        if slot.node != 0 { result.didRead(at: slot.value) }
        return result
    }

    /// Outside a keyed container, as inside somebody else's wrapper.
    override func read(at site: ValueDecoder) throws(ReadFailure) -> Wrapper {
        // Failing lets the property that holds the wrapper keep its initial value.
        guard !Wrapper.isIgnored, !(isRequired && site.kind == .null) else { throw site.mismatch }
        var result: Wrapper = Wrapper(wrappedValue: try inner.read(at: site.converting))
        result.didRead(at: site)
        return result
    }

    override func defaultValue(at site: ValueDecoder) -> Wrapper? {
        isRequired ? nil : inner.defaultValue(at: site).map(Wrapper.init(wrappedValue:))
    }

    override func cast(_ object: Any) -> Wrapper? { inner.cast(object).map(Wrapper.init(wrappedValue:)) }

    override func requiredField(visited: [ObjectIdentifier]) -> [String]? {
        isRequired ? [] : Wrapper.isIgnored ? nil : inner.requiredField(visited: visited)
    }
}

final class DefaultingReader<Wrapper: DefaultingWrapper>: Reader<Wrapper> {
    private let inner: Reader<Wrapper.WrappedValue> = .shared

    override init() {
        super.init()
        (expectedType, isWrapper) = (inner.expectedType, true)
    }

    override func read(_ slot: PropertySlot, declared: (Declared) -> Wrapper?) throws(ReadFailure) -> Wrapper {
        var slot: PropertySlot = slot
        slot.isWrapped = true
        return Wrapper(
            wrappedValue: try inner.read(slot) { $0 == .wrapper ? .some(Wrapper.fallback) : declared($0)?.wrappedValue }
        )
    }

    override func read(at site: ValueDecoder) throws(ReadFailure) -> Wrapper {
        do throws(ReadFailure) {
            guard site.kind != .null || (inner.isOptional && !site.converting.tolerates) else {
                throw ReadFailure(.null)
            }
            return Wrapper(wrappedValue: try inner.read(at: site.converting))
        } catch {
            let failure: ReadFailure = error
            guard site.converting.tolerates, site.session.fatalError == nil, failure.rejection == nil else {
                throw failure
            }
            site.note(failure, inner, .usedDefault)
            return Wrapper(wrappedValue: Wrapper.fallback)
        }
    }

    override func defaultValue(at site: ValueDecoder) -> Wrapper? { Wrapper(wrappedValue: Wrapper.fallback) }
}
