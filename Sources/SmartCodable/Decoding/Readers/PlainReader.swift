/// Reads a type that is only `Decodable`: an enum, somebody's wrapper, or a struct that knows nothing of us.
final class PlainReader<Value: Decodable>: ObjectReader<Value> {
    private let isEnum: Bool = Runtime.kind(of: Value.self) == 0x201
    private let convertsFirst: Bool
    private let wrapper: (any PropertyWrapperable.Type)?
    /// The reader of the model that this type wraps, if it says that it does.
    private let wrappedModel: (any ModelOwning)?

    override init() {
        convertsFirst = Value.self is any ConvertsFirst.Type || (isEnum && Value.self is any SmartCaseDefaultable.Type)
        wrapper = isEnum ? nil : Value.self as? any PropertyWrapperable.Type
        wrappedModel = wrapper?.wrappedSmartDecodableType.flatMap { sharedReader(for: $0) as? any ModelOwning }
        super.init()
        mayReadNull = true
        guard let wrapper else { return }
        (isRequired, isWrapper) = (
            sharedReader(for: wrapper.wrappedValueType).isRequired, hidesManagedWrapper(Value.self)
        )
    }

    override func read(_ slot: PropertySlot, declared: (Declared) -> Value?) throws(ReadFailure) -> Value {
        guard isWrapper else { return try slot.resolve(by: self, declared: declared) }
        let prototype: Value? = declared(.current) ?? declared(.initial)
        var slot: PropertySlot = slot
        slot.prepare(forLayersOf: Value.self, declared: prototype)
        let value: Value = try slot.resolve(by: self, declared: declared)
        return prototype.flatMap { restoringKeys(in: value, from: $0) as? Value } ?? value
    }

    override func read(at site: ValueDecoder) throws(ReadFailure) -> Value {
        if wrapper != nil { return try readWrapper(at: site) }
        var value: Value =
            convertsFirst
            ? try site.converting.run { try Value(from: $0) }
            : try site.exactlyFirst(Value.self) { try Value(from: $0) }
        try runHooks(&value, at: site)
        return value
    }

    @inline(never)
    private func readWrapper(at site: ValueDecoder) throws(ReadFailure) -> Value {
        site.session.cache.pointee.lastFinished = nil
        var value: Value = try (wrappedModel?.owning(site) ?? site.converting).run { try Value(from: $0) }
        // A wrapper that reads its model through a container has had the hook run for it.
        let finished: ObjectIdentifier? = site.session.cache.pointee.lastFinished
        // The node tells the wrapped model from one of the same type inside it.
        if let finished, site.session.cache.pointee.lastFinishedNode == site.node,
            wrappedModel.map({ ObjectIdentifier($0.expectedType) == finished }) ?? true
        {
            return value
        }
        try runHooks(&value, at: site)
        if wrappedModel?.expectedType is any SmartValidatable.Type { try validateModel(in: value, at: site) }
        return value
    }

    private func validateModel(in wrapper: Value, at site: ValueDecoder) throws(ReadFailure) {
        func validate<Model: SmartValidatable>(_ model: Model) throws(ReadFailure) {
            // The wrapper has run `didFinishMapping()`, which leaves only the validation to `finish`.
            let skipped: Int = site.session.skipsHooksAtDepth
            site.session.skipsHooksAtDepth = site.session.depth
            defer { site.session.skipsHooksAtDepth = skipped }
            var model: Model = model
            try Reader<Model>.shared.finish(&model, isStandIn: false, at: site, key: nil)
        }
        if let model = (wrapper as? any PropertyWrapperable)?.anyWrappedValue as? any SmartValidatable {
            try validate(model)
        }
    }

    override func make(from decoder: ValueDecoder) throws -> Value { try Value(from: decoder) }

    override func didDecode(_ value: inout Value, in session: DecodingSession) {
        guard wrapper != nil,
            let finished = (value as? any PropertyWrapperable)?.wrappedValueDidFinishMapping() as? Value
        else { return }
        value = finished
    }

    override func update(_ current: Value, at site: ValueDecoder) throws(ReadFailure) -> Value {
        guard site.kind == .object else { return try read(at: site) }
        if isEnum {
            // An enum has no stored properties to go by, but a union asks for its current case.
            let outer: DecodingSession.UpdatedCase? = site.session.updatedCase
            site.session.updatedCase = DecodingSession.UpdatedCase(current, at: site)
            defer { site.session.updatedCase = outer }
            return try read(at: site)
        }
        if let wrapper, wrappedModel != nil || isWrapper,
            let inner = (current as? any PropertyWrapperable)?.anyWrappedValue
        {
            func open<Inner>(_ type: Inner.Type) throws -> Value? {
                try (inner as? Inner).flatMap { cast(try Reader<Inner>.shared.update($0, at: site)) }
            }
            if let value = try? _openExistential(wrapper.wrappedValueType, do: open) { return value }
        }
        var value: Value = try merge(current, at: site)
        try runHooks(&value, at: site)
        return value
    }

    override func cast(_ object: Any) -> Value? {
        func open<Inner>(_ type: Inner.Type) -> Any { Reader<Inner>.shared.cast(object).map { $0 as Any } ?? object }
        if let value = object as? Value { return value }
        guard let wrapper else { return nil }
        // With wrappers inside this one, the innermost is made first.
        return wrapper.createInstance(with: _openExistential(wrapper.wrappedValueType, do: open)) as? Value
    }

    override func defaultValue(at site: ValueDecoder) -> Value? {
        if let value = super.defaultValue(at: site) { return value }
        if isEnum {
            func first<Cases: SmartCaseDefaultable>(_ type: Cases.Type) -> Value? { Cases.allCases.first as? Value }
            if let type = Value.self as? any SmartCaseDefaultable.Type { return first(type) }
            return (Value.self as? any SmartAssociatedEnumerable.Type)?.defaultCase as? Value
        }
        let session: DecodingSession = site.session
        guard !session.defaulting.contains(ObjectIdentifier(Value.self)), session.defaulting.count < 32 else {
            return nil
        }
        session.defaulting.append(ObjectIdentifier(Value.self))
        defer { session.defaulting.removeLast() }
        return site.at(site.node).withEmptyObject { empty in try? empty.run { try Value(from: $0) } }
    }
}
