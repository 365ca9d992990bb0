// Somebody else's wrapper codes itself, so ours inside it would see only a value, never the property. If it adopts
// `PropertyWrapperable` it can be looked through, and ours still have their say on the property's key.

/// Whether `type` is somebody else's wrapper with one of ours inside it, at any depth.
func hidesManagedWrapper(_ type: Any.Type) -> Bool {
    guard let inner = (type as? any PropertyWrapperable.Type)?.wrappedValueType else { return false }
    return inner is any ManagedWrapper.Type || hidesManagedWrapper(inner)
}

extension PropertySlot {
    /// Lets each of our wrappers in `type` adjust the slot. `declared` is the model's own value of that type.
    mutating func prepare(forLayersOf type: Any.Type, declared: Any?) {
        func open<Wrapper: ManagedWrapper>(_ type: Wrapper.Type) {
            let wrapper: Wrapper? = declared as? Wrapper
            isWrapped = true
            Wrapper.prepare(&self, declared: wrapper, value: .shared)
            prepare(forLayersOf: Wrapper.WrappedValue.self, declared: wrapper?.wrappedValue)
        }
        if let ours = type as? any ManagedWrapper.Type { return open(ours) }
        guard let theirs = type as? any PropertyWrapperable.Type else { return }
        prepare(forLayersOf: theirs.wrappedValueType, declared: (declared as? any PropertyWrapperable)?.anyWrappedValue)
    }
}

extension PropertyTarget {
    /// Lets each of our wrappers in `value` adjust the target. False if one of them leaves the property out.
    mutating func prepare(forLayersOf value: Any) -> Bool {
        func open(_ wrapper: some ManagedWrapper) -> Bool {
            wrapper.prepare(&self, value: .shared)
            return !wrapper.isOmitted && prepare(forLayersOf: wrapper.wrappedValue)
        }
        if let ours = value as? any ManagedWrapper { return open(ours) }
        if let theirs = value as? any PropertyWrapperable { return prepare(forLayersOf: theirs.anyWrappedValue) }
        guard type(of: value) is any AnyOptional.Type, (value as? any AnyOptional)?.content == nil else { return true }
        return !isFlat && (!omitsNil || object.session.settings.writesNulls)
    }
}
