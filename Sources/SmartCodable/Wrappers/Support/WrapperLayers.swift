// Somebody else's wrapper codes itself, so ours inside it would see only a value, never the property. If it adopts
// `PropertyWrapperable` it can be looked through, and ours still have their say on the property's key.

/// Whether `type` is somebody else's wrapper with one of ours inside it, at any depth.
func hidesManagedWrapper(_ type: Any.Type) -> Bool {
    guard let inner = (type as? any PropertyWrapperable.Type)?.wrappedValueType else { return false }
    return inner is any ManagedWrapper.Type || hidesManagedWrapper(inner)
}

/// Somebody else's wrapper, made anew so that a `@SmartKey` inside it is written under the keys that it was declared
/// with; nil if it holds none.
func restoringKeys(in value: Any, from declared: Any) -> Any? {
    func open<Wrapper: ManagedWrapper>(_ decoded: Wrapper, declared: Any) -> Any? {
        guard Wrapper.hasArguments, !Wrapper.hasOwnForm, !Wrapper.isIgnored, var result = declared as? Wrapper else {
            return nil
        }
        result.wrappedValue = decoded.wrappedValue
        return result
    }
    func remake<Outer: PropertyWrapperable>(_ outer: Outer) -> Any? {
        guard let original = (declared as? Outer)?.anyWrappedValue else { return nil }
        let inner: Any = outer.anyWrappedValue
        let restored: Any? = (inner as? any ManagedWrapper).flatMap { open($0, declared: original) }
        guard let content = restored ?? restoringKeys(in: inner, from: original),
            let result = Outer.createInstance(with: content)
        else { return nil }
        return result
    }
    guard let outer = value as? any PropertyWrapperable else { return nil }
    return remake(outer)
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
