/// What reflection tells of a Codable type, which lists no members but asks for each by key.
extension BoundTable {
    /// What has been learnt so far. Nothing is, until a value fails to be read.
    struct Reflected: ~Copyable {
        /// A property that may hold a required field, and how to get its value from a model.
        typealias Suspect = (name: String, value: (Any) -> Any?)

        fileprivate var storage: TypeTable<Storage> = TypeTable()
        fileprivate var layout: TypeLayout?
        var suspects: [Suspect]?
        /// The key types that a subclass has opened containers for, while it is being checked.
        var keyTypes: [any CodingKey.Type] = []
        var mayHoldRequiredField: Bool?
        var isBeingSearched: Bool = false
    }

    /// Where the property behind a coding key is stored.
    struct Storage: BitwiseCopyable {
        /// Whether the key names a stored property at all.
        let isStored: Bool
        let place: StoredField.Place?
        /// Whether the property has a wrapper that the engine looks through.
        let isWrapped: Bool
        /// The call in which the property's initial value was last seen to be nil.
        var nilInCall: Int = 0
    }

    /// The one fresh instance that gives a model all its initial values.
    @inline(__always)
    func initial(in frame: Frame) -> AnyInstance? {
        if frame.initial?.modelType != table.type { frame.initial = table.makeInitial?() }
        return frame.initial
    }

    /// The type's layout. Where the runtime cannot be asked, `Mirror` is shown the instance.
    func layout(of instance: AnyInstance) -> TypeLayout {
        let layout: TypeLayout = reflected.layout ?? TypeLayout.of(table.type) { instance.anyModel }
        reflected.layout = layout
        return layout
    }

    @inline(__always)
    func known(_ key: some CodingKey) -> Storage? { TypeKey(table.type, key: key).flatMap { reflected.storage[$0] } }

    @inline(never)
    func findStorage(for key: some CodingKey, in context: DecodingContext) -> Storage? {
        guard let instance = context.frame.current ?? initial(in: context.frame) else { return nil }
        let stored: StoredField? = layout(of: instance).fields(for: key).first
        if stored == nil, layout(of: instance).isStripped {
            context.end(unreflectable: table.type)
            return nil
        }
        let isWrapped: Bool = stored.map { $0.name.hasPrefix("_") && $0.type is any FieldWrapper.Type } ?? false
        let found: Storage = Storage(isStored: stored != nil, place: stored?.place, isWrapped: isWrapped)
        if let key = TypeKey(table.type, key: key) { reflected.storage.insert(found, for: key) }
        return found
    }

    func noteNil(for key: some CodingKey, inCall call: Int) {
        guard let key = TypeKey(table.type, key: key), var known = reflected.storage[key] else { return }
        known.nilInCall = call
        reflected.storage.insert(known, for: key)
    }

    /// A property's value for hand-written code that asks for another type than the stored one: `Int` for an `Int?`,
    /// or the value inside a wrapper. It also serves a layout that has no offsets.
    ///
    /// Without `opensOptionals`, `decodeIfPresent(Int.self, …) ?? 5` on a plain `Int` gets none: it names its own.
    @inline(never)
    func value<Value>(for key: some CodingKey, in instance: AnyInstance, opensOptionals: Bool, _ catalog: Catalog)
        -> Value?
    {
        for field in layout(of: instance).fields(for: key) {
            if field.offset == nil, field.type == Value.self { return instance.value(of: field) }
            let isWrapped: Bool = field.name.hasPrefix("_")
            var value: Any? = instance.anyValue(of: field)
            while let found = value {
                let type: Any.Type = Swift.type(of: found)
                if type == Value.self || opensOptionals || isWrapped, let match = found as? Value {
                    return .some(match)
                }
                value =
                    (type as? any AnyOptional.Type).map { $0.open(found) }
                    ?? (isWrapped ? catalog.anyCodec(for: type).wrapping?.open(found) : nil)
            }
        }
        return nil
    }
}
