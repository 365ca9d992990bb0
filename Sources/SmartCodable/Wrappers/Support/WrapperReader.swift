final class WrapperReader<Wrapper: ManagedWrapper>: Reader<Wrapper> {
    private let inner: Reader<Wrapper.WrappedValue> = Wrapper.makeValueReader()

    override init() {
        super.init()
        (expectedType, isWrapper, isArray) = (inner.expectedType, true, inner.isArray)
        isRequired = Wrapper.isRequired || (inner.isRequired && !Wrapper.isIgnored)
    }

    override func read(_ slot: PropertySlot, declared: (Declared) -> Wrapper?) throws(ReadFailure) -> Wrapper {
        var prototype: Wrapper? = Wrapper.hasArguments ? declared(.current) : nil
        if Wrapper.hasArguments, prototype?.lacksArguments != false { prototype = declared(.initial) ?? prototype }
        var slot: PropertySlot = slot
        slot.isWrapped = true
        let own: Int = slot.node
        Wrapper.prepare(&slot, declared: prototype, value: inner)
        if slot.session.tracksKeys, !slot.uses(own) { slot.members.source.usage?.read.remove(own) }
        let value: Wrapper.WrappedValue = try (prototype?.valueReader ?? inner).read(slot) {
            declared($0)?.wrappedValue
        }
        if slot.isFlat, let current = declared(.current), inner.isNone(current.wrappedValue),
            !slot.value.namesProperty(of: value, by: inner)
        {
            return current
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

    override func update(_ current: Wrapper, at site: ValueDecoder) throws(ReadFailure) -> Wrapper {
        guard !Wrapper.isIgnored, site.kind == .object else { return try read(at: site) }
        var result: Wrapper = current
        result.wrappedValue = try inner.update(current.wrappedValue, at: site)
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

extension PropertySlot {
    /// Whether the property may still take its value from `candidate`, now that its wrapper has had its say.
    fileprivate func uses(_ candidate: Int) -> Bool {
        guard !isFlat, !isIgnored || transformer != nil else { return false }
        return candidate == node || alternatives?.contains(candidate) == true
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
            guard site.converting.tolerates, site.session.fatalError == nil, !failure.isRejection else {
                throw failure
            }
            site.note(failure, inner, .usedDefault)
            return Wrapper(wrappedValue: Wrapper.fallback)
        }
    }

    override func defaultValue(at site: ValueDecoder) -> Wrapper? { Wrapper(wrappedValue: Wrapper.fallback) }
}
