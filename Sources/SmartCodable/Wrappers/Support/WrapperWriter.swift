final class WrapperWriter<Wrapper: ManagedWrapper>: Writer<Wrapper> {
    private let inner: Writer<Wrapper.WrappedValue> = .shared

    override init() {
        super.init()
        (takesProperty, isArray) = (true, inner.isArray)
    }

    override func omits(_ wrapper: Wrapper) -> Bool { wrapper.isOmitted || inner.omits(wrapper.wrappedValue) }

    override func write(_ wrapper: Wrapper, to encoder: ValueEncoder) throws {
        // Inside somebody else's wrapper the key has been written already, but the value still must not be.
        if wrapper.isOmitted {
            try encoder.encodeNil()
        } else if let json = wrapper.json {
            try encoder.write(json)
        } else {
            try inner.write(wrapper.wrappedValue, to: encoder)
        }
    }

    override func write(_ wrapper: Wrapper, as target: PropertyTarget) throws {
        guard !wrapper.isOmitted else { return }
        var target: PropertyTarget = target
        wrapper.prepare(&target, value: inner)
        guard let json = wrapper.json, target.transformer?.json(for: wrapper.wrappedValue) == nil else {
            return try inner.write(wrapper.wrappedValue, as: target)
        }
        try target.write { try $0.write(json) }
    }
}

final class DefaultingWriter<Wrapper: DefaultingWrapper>: Writer<Wrapper> {
    private let inner: Writer<Wrapper.WrappedValue> = .shared

    override func write(_ wrapper: Wrapper, to encoder: ValueEncoder) throws {
        try inner.write(wrapper.wrappedValue, to: encoder)
    }
    override func write(_ wrapper: Wrapper, as target: PropertyTarget) throws {
        try inner.write(wrapper.wrappedValue, as: target)
    }
}
