/// The property behind a key of a keyed container, with what reflection tells of its initial and current values.
extension ObjectReader {
    /// The value of a property that is not simply there. `found` is what `first` gave, and `failure` why it would not do.
    @inline(never)
    func value<Value>(for key: any CodingKey, by codec: Codec<Value>, found: Int, failure: ReadFailure? = nil) throws
        -> Value
    {
        var property: Property = property(for: key, found: found)
        if property.node == found { property.failure = failure }
        // A value that converts needs neither reflection nor an initial value.
        if property.isPresent, !property.isUpdating, !isDirect || failure == nil,
            let value = property.attempt(by: codec)
        {
            return value
        }
        let storage: BoundTable.Storage? = storage(for: key)
        let codec: Codec<Value> = storage?.isWrapped == true ? applyWrappers(to: &property, key: key) ?? codec : codec
        return try withUnsafePointer(to: &property) { address in
            try borrow(address) { property in
                try value(of: property, by: codec) {
                    declared($0, for: key, storage, as: address.pointee.field, by: codec)
                }
            }
        }
    }

    /// The same for a scalar, which most often only needs converting.
    @inline(never)
    func scalar<Value: Scalar>(for key: any CodingKey, found: Int) throws -> Value {
        var failure: ReadFailure?
        if found != 0, isDirect {
            do { return try Value.read(at: cursor.at(found)) } catch { failure = error }
        }
        return try value(for: key, by: codecs.codec(), found: found, failure: failure)
    }

    /// The value of a property whose codec has a say in it, as a wrapper's has, or whose class was named by a variable.
    @inline(never)
    func value<Value>(for key: some CodingKey, as type: Value.Type) throws -> Value {
        let codec: Codec<Value> = type == Value.self ? codecs.codec() : SubclassCodec(type)
        var field: Field = field(for: key)
        func declared(_ origin: Declared) -> Value? {
            guard origin == .wrapper else {
                return self.declared(origin, for: key, storage(for: key), as: field, by: codec)
            }
            // A plain type has no initial values. Its wrappers answer a missing key as they do under any other decoder.
            let node: Int = table == nil && codec.wrapping != nil ? node(for: key) : -1
            guard node == 0 || (node > 0 && document[node].kind == .null) else { return nil }
            return codec.defaultValue(at: cursor).flatMap { codec.isNone($0) ? nil : $0 }
        }
        let prototype: Value? = codec.traits.contains(.hasArguments) ? declared(.initial) ?? declared(.current) : nil
        codec.describe(&field, declared: prototype)
        let isSimple: Bool = isDirect && field.isOrdinary && field.keys.isEmpty
        var property: Property = property(field, at: isSimple ? first(key) : 0, key: key)
        if !isSimple { locate(&property, key: key) }
        return try value(of: property, by: codec, declared: declared)
    }

    /// Whether an optional is absent or null, and is already known to fall back on nil with nothing to report.
    @inline(never)
    func isKnownToBeNil(_ key: some CodingKey, found node: Int) -> Bool {
        guard isDirect, node == 0 || document[node].kind == .null, !source.context.isReporting else { return false }
        guard let owner = table else { return true }
        return !flags.contains(.nested) && owner._withUnsafeGuaranteedRef { $0.known(key)?.nilInCall } == catalog.call
    }

    /// Hand-written code may ask for the plain value of a wrapped property. The wrappers still have their say.
    @inline(never)
    private func applyWrappers<Value>(to property: inout Property, key: some CodingKey) -> Codec<Value>? {
        guard !flags.contains(.nested), let owner = table?.takeUnretainedValue(),
            let instance = owner.initial(in: source.context.frame),
            let stored = owner.layout(of: instance).fields(for: key).first
        else { return nil }
        let (wrapper, codec, tried): (Any?, AnyCodec, Int) = (
            instance.anyValue(of: stored), codecs.anyCodec(for: stored.type), property.node
        )
        let inner: AnyCodec = codec.describe(&property.field, declared: wrapper)
        // Code that asks by hand for an ignored or flat property wants what was sent under its key.
        if tried != 0 { (property.field.isIgnored, property.field.isFlat) = (false, false) }
        locate(&property, key: key)
        // Reading a value again would double the work at each level, if it has others inside it.
        if property.node != tried || tried == 0 || !cursor.at(tried).holdsValues { property.failure = nil }
        return inner as? Codec<Value>
    }

    @inline(__always)
    private func storage(for key: some CodingKey) -> BoundTable.Storage? {
        table?._withUnsafeGuaranteedRef { $0.known(key) ?? $0.findStorage(for: key, in: source.context) }
    }

    @inline(__always)
    private func declared<Value>(
        _ origin: Declared, for key: some CodingKey, _ storage: BoundTable.Storage?, as field: @autoclosure () -> Field,
        by codec: Codec<Value>
    ) -> Value? {
        guard origin != .wrapper, let owner = table?.takeUnretainedValue(), let storage else { return nil }
        let frame: Frame = source.context.frame
        if origin == .unchanged { record(key, isGiven: false, isFinal: true) }
        guard let instance = origin == .initial ? owner.initial(in: frame) : frame.current else { return nil }
        if storage.isStored, !isNameOfOuterKey(key, frame) {
            if let place = storage.place, let value: Value = instance.value(at: place) {
                // Nil cannot be shared, so one look serves every instance of the call that simply lacks the key.
                if codec.isOptional, origin == .initial, codec.isNone(value), field().keys.isEmpty, !storage.isWrapped {
                    owner.noteNil(for: key, inCall: catalog.call)
                }
                return .some(value)
            }
            if let value: Value = owner.value(for: key, in: instance, opensOptionals: origin != .initial, catalog) {
                return .some(value)
            }
        }
        return origin == .initial ? nil : written(under: field(), by: instance, frame)
    }

    /// In a nested container, `name` does not mean the property that the object's own `name` fills.
    @inline(__always)
    private func isNameOfOuterKey(_ key: some CodingKey, _ frame: Frame) -> Bool {
        guard flags.contains(.nested), let outer = frame.outerKeys, outer != type(of: key) else { return false }
        return outer.init(stringValue: key.stringValue).flatMap { Runtime.caseName(of: $0) } != nil
    }

    /// In an update, for a key that names no stored property of the wanted type: what the model writes under that key.
    @inline(never)
    private func written<Value>(under field: Field, by current: AnyInstance, _ frame: Frame) -> Value? {
        frame.written =
            frame.written
            ?? (try? catalog.tree(useMappedKeys: true) { output in
                var output: Output = output
                output.isInsideModel = true
                try output.write(any: current.anyModel)
            })
        let inner: SmartPath = SmartPath(cursor.codingPath.dropFirst(frame.object?.codingPath.count ?? 0))
        guard let json = frame.written?[path: SmartPath(inner.components + field.firstKey.keyPieces.map { .key($0) })]
        else { return nil }
        return try? DecodingContext(.unreported, to: .smartDecode).decode(Value.self, from: .tree(json))
    }

    /// Tells the model's frame which stored property a key names, and whether the JSON gives it a value.
    func record(_ key: some CodingKey, isGiven: Bool, takesValue: Bool = true, isFinal: Bool = false) {
        let frame: Frame = source.context.frame
        guard let owner = table?.takeUnretainedValue(), let instance = frame.current ?? owner.initial(in: frame) else {
            return
        }
        let stored: [StoredField] = isNameOfOuterKey(key, frame) ? [] : owner.layout(of: instance).fields(for: key)
        for field in stored {
            frame.wasGiven[field.position] = isGiven || (!isFinal && frame.wasGiven[field.position] == true)
        }
        guard stored.isEmpty else { return }
        frame.asksForOtherKeys = true
        if isGiven, takesValue { frame.hasReadOtherValues = true }
    }
}

/// Reads a class that the caller named through a variable, whose static type is a superclass.
private final class SubclassCodec<Value>: Codec<Value> {
    private let subclass: Value.Type

    init(_ subclass: Value.Type) {
        self.subclass = subclass
        super.init(shownType: subclass)
    }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Value { try cursor.read(subclass: subclass) }
}
