/// Writes one of our models, by the rules of its real type.
final class ModelWriter<Model: SmartEncodable>: Writer<Model> {
    override func write(_ value: Model, to encoder: ValueEncoder) throws {
        try encoder.owned(by: type(of: value)).run(value)
    }
}

/// Writes a type that is only `Encodable`.
final class PlainWriter<Value: Encodable>: Writer<Value> {
    private let hasPayloads: Bool =
        Runtime.kind(of: Value.self) == 0x201 && Value.self is any SmartAssociatedEnumerable.Type
    private let hidesWrapper: Bool = hidesManagedWrapper(Value.self)
    private let isClass: Bool = Runtime.kind(of: Value.self) == 0
    private let wrapper: (any PropertyWrapperable.Type)? = Value.self as? any PropertyWrapperable.Type

    override init() {
        super.init()
        takesProperty = hasPayloads || hidesWrapper
    }

    override func write(_ value: Value, to encoder: ValueEncoder) throws {
        // A wrapper may hand its encoder straight to its model, and a plain class may have a model for a subclass.
        let model: Any.Type? =
            wrapper?.wrappedSmartDecodableType ?? (isClass && type(of: value) != Value.self ? type(of: value) : nil)
        if let model = model as? any SmartMappable.Type { return try encoder.owned(by: model).run(value) }
        try encoder.run(value)
    }

    override func write(_ value: Value, as target: PropertyTarget) throws {
        var target: PropertyTarget = target
        if hidesWrapper, !target.prepare(forLayersOf: value) { return }
        let isTransformed: Bool = hasPayloads && target.transformer?.json(for: value) != nil
        if hasPayloads, !isTransformed, (value as? any SmartAssociatedEnumerable)?.encodeValue() == nil,
            !target.object.session.settings.writesNulls
        {
            return
        }
        try super.write(value, as: target)
    }

    override func transformable(_ value: Value) -> Any {
        var inner: Any = value
        while let wrapper = inner as? any PropertyWrapperable { inner = wrapper.anyWrappedValue }
        return inner
    }
}

extension ValueEncoder {
    @inline(__always)
    fileprivate func owned(by model: (some SmartMappable).Type) -> ValueEncoder {
        var encoder: ValueEncoder = self
        (encoder.rules, encoder.isModel, encoder.isInsideModel) = (session.rules(for: model), true, true)
        return encoder
    }

    @inline(__always)
    fileprivate func run(_ value: some Encodable) throws {
        try session.checkRoom(at: node)
        try value.encode(to: self)
    }
}
