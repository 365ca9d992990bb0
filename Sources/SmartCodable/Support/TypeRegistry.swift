/// One object for each type, made on first use and kept for the life of the process.
struct TypeRegistry: Sendable {
    private let objects: Locked<TypeTable<UnsafeRawPointer>> = Locked(TypeTable())

    /// `make` runs outside the lock, since it may ask for other types. If two threads race, one result is dropped.
    func object(for type: Any.Type, make: () -> AnyObject) -> UnsafeRawPointer {
        if let known = objects.withLock({ $0[TypeKey(type)] }) { return known }
        let made: AnyObject = make()
        return objects.withLock { objects in
            if let known = objects[TypeKey(type)] { return known }
            let pointer: UnsafeRawPointer = UnsafeRawPointer(Unmanaged.passRetained(made).toOpaque())
            objects.insert(pointer, for: TypeKey(type))
            return pointer
        }
    }
}
