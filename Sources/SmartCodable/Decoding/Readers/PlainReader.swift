/// Reads a type that is only `Decodable`: an enum, somebody's wrapper, or a struct that knows nothing of us.
final class PlainReader<Value: Decodable>: ObjectReader<Value> {
    private let isEnum: Bool = Runtime.kind(of: Value.self) == 0x201
    private let convertsFirst: Bool
    private let wrapper: (any PropertyWrapperable.Type)?
    /// The reader of the model that this type wraps, if it says that it does.
    private let wrappedModel: (any ModelOwning)?

    init() {
        convertsFirst = Value.self is any ConvertsFirst.Type || (isEnum && Value.self is any SmartCaseDefaultable.Type)
        wrapper = isEnum ? nil : Value.self as? any PropertyWrapperable.Type
        wrappedModel = wrapper?.wrappedSmartDecodableType.flatMap { sharedReader(for: $0) as? any ModelOwning }
        super.init(makeInitial: nil)
        mayReadNull = true
        if let wrapper { isRequired = sharedReader(for: wrapper.wrappedValueType).isRequired }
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
        ThreadCache.current.pointee.lastFinished = nil
        var value: Value = try (wrappedModel?.owning(site) ?? site.converting).run { try Value(from: $0) }
        // A wrapper that reads its model through a container has had the hook run for it.
        let finished: ObjectIdentifier? = ThreadCache.current.pointee.lastFinished
        if finished == nil || finished != wrappedModel.map({ ObjectIdentifier($0.expectedType) }), wrappedModel != nil {
            try runHooks(&value, at: site)
        }
        return value
    }

    override func didDecode(_ value: inout Value) {
        guard wrapper != nil,
            let finished = (value as? any PropertyWrapperable)?.wrappedValueDidFinishMapping() as? Value
        else { return }
        value = finished
    }

    override func update(_ current: Value, at site: ValueDecoder) throws(ReadFailure) -> Value {
        guard site.kind == .object, !isEnum else { return try read(at: site) }
        if let wrapper, wrappedModel != nil, let inner = (current as? any PropertyWrapperable)?.anyWrappedValue {
            func open<Inner>(_ type: Inner.Type) throws -> Value? {
                try (inner as? Inner).flatMap { cast(try Reader<Inner>.shared.update($0, at: site)) }
            }
            if let value = try? _openExistential(wrapper.wrappedValueType, do: open) { return value }
        }
        var value: Value = try merge(current, at: site)
        try runHooks(&value, at: site)
        return value
    }

    override func cast(_ object: Any) -> Value? { object as? Value ?? wrapper?.createInstance(with: object) as? Value }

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
