/// The `Encoder`: an output, and the model that was given it. It is three words, so it needs no allocation.
package struct ValueEncoder {
    package let output: Output
    /// The model's table is told of each key type that it opens a container for.
    var recordsKeys: Bool = false
    /// The table of the model, if this is given to a model's own `encode(to:)`. The catalog keeps it alive.
    let owner: Unmanaged<BoundTable>?

    @inline(__always)
    init(_ output: Output, owner: Unmanaged<BoundTable>? = nil) { (self.output, self.owner) = (output, owner) }

    /// Nil for any other kind of encoder.
    package init?(_ encoder: any Encoder) {
        guard let ours = exactly(encoder, as: ValueEncoder.self) else { return nil }
        self = ours
    }

    /// Another place that the same model fills.
    func continuing(at output: Output) -> ValueEncoder {
        var encoder: ValueEncoder = ValueEncoder(output, owner: owner)
        // It may be the encoder of a superclass, whose keys count too.
        encoder.recordsKeys = owner?.takeUnretainedValue().table.type is AnyClass
        return encoder
    }

    /// The property that is written under a key of the object here.
    func property<Key: CodingKey>(for key: Key) -> PropertyOutput {
        let (name, mappings): (String, Mappings?) = (key.stringValue, owner?.takeUnretainedValue().mappings)
        var field: Field = mappings?.field(named: name) ?? Field(name: name)
        if owner != nil, let declared = Key.observedName(for: name) {
            (field.name, field.isOmitted) = (declared, name == InPlaceChange.registrarName)
        }
        var object: Output = output
        object.isShared = false
        guard mappings?.style == nil, field.keys.isEmpty, let inherited = output.context.scopedStyle else {
            return PropertyOutput(field, in: object, key: key, ownStyle: mappings?.style)
        }
        (field.keys, field.ownsKey) = ([output.context.keySpellings.text(of: field.name, in: inherited.inverse)], true)
        // A key that a type spells out with dots is still one key.
        if field.firstKey.contains(".") { field.keys = [] }
        return PropertyOutput(field, in: object, key: key, ownStyle: inherited)
    }
}

extension ValueEncoder: Encoder {
    package var codingPath: [any CodingKey] { output.codingPath }
    package var userInfo: [CodingUserInfoKey: Any] { output.context.userInfo }

    package func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        output.open(as: .object)
        if recordsKeys { owner?.takeUnretainedValue().note(opened: type) }
        guard output.context.isRunning,
            let (entry, target) = CodableCatalog.of(output.context).encodingContainers.take(for: poolKey(type))
        else { return newContainer() }
        // The pool of encoding containers holds, under each key type, such a container and its `ObjectWriter`.
        Unmanaged<ObjectWriter>.fromOpaque(target)._withUnsafeGuaranteedRef { $0.move(to: output, table: owner) }
        return Unmanaged<ContainerPool.TypedEntry<KeyedEncodingContainer<Key>>>.fromOpaque(entry)
            ._withUnsafeGuaranteedRef { $0.container() }
    }

    @inline(__always)
    private func poolKey(_ keys: Any.Type) -> TypeKey {
        TypeKey(keys, depth: output.context.stream.depth(of: output.node))
    }

    @inline(never)
    private func newContainer<Key: CodingKey>() -> KeyedEncodingContainer<Key> {
        let object: ObjectWriter = ObjectWriter()
        object.move(to: output, table: owner)
        let container: KeyedEncodingContainer<Key> = KeyedEncodingContainer(KeyedOutput<Key>(object: object))
        if output.context.isRunning {
            CodableCatalog.of(output.context).encodingContainers.offer(
                container, target: object, for: poolKey(Key.self))
        }
        return container
    }

    package func unkeyedContainer() -> any UnkeyedEncodingContainer {
        if recordsKeys { owner?.takeUnretainedValue().note(opened: PathKey.self) }
        output.open(as: .array)
        return UnkeyedOutput(encoder: self)
    }

    package func singleValueContainer() -> any SingleValueEncodingContainer {
        if recordsKeys { owner?.takeUnretainedValue().note(opened: PathKey.self) }
        return self
    }
}

extension ValueEncoder: SingleValueEncodingContainer {
    package func encodeNil() { output.writeNull() }

    package func encode<Value: Encodable>(_ value: Value) throws {
        try output.context.scopedCodec(for: Value.self)._withUnsafeGuaranteedRef {
            try $0.write(value, to: output)
        }
    }

    package func encode(_ value: Bool) throws { try output.write(scalar: value) }
    package func encode(_ value: String) throws { try output.write(scalar: value) }
    package func encode(_ value: Double) throws { try output.write(scalar: value) }
    package func encode(_ value: Int) throws { try output.write(scalar: value) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    package func encode(_ value: Int128) throws { try output.write(scalar: value) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    package func encode(_ value: UInt128) throws { try output.write(scalar: value) }
}
