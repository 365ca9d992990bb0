import Foundation

/// Each thread's own copy of what the process has learnt about types, so that the hot path takes no lock.
///
/// It points only to readers, writers and layouts, which live as long as the process.
struct ThreadCache: ~Copyable {
    struct Field: BitwiseCopyable {
        /// -1 if the key names no stored property.
        let position: Int
        /// The call in which the property's initial value was last seen to be nil.
        var nilInCall: Int = 0
    }

    var readers: TypeTable<UnsafeRawPointer> = TypeTable()
    var writers: TypeTable<UnsafeRawPointer> = TypeTable()
    var layouts: TypeTable<Unmanaged<TypeLayout>> = TypeTable()
    var fields: TypeTable<Field> = TypeTable()
    var decodingContainers: ContainerPool = ContainerPool()
    var encodingContainers: ContainerPool = ContainerPool()
    var openObjects: OpenObjects = OpenObjects()
    /// Counts the decoding calls that began on this thread.
    var calls: Int = 0
    /// The type of the model whose `didFinishMapping()` ran last.
    var lastFinished: ObjectIdentifier?
    /// The node that it was read from.
    var lastFinishedNode: Int = 0

    /// Valid on this thread until it ends.
    static var current: UnsafeMutablePointer<ThreadCache> {
        @inline(__always) get { pthread_getspecific(key)?.assumingMemoryBound(to: ThreadCache.self) ?? install() }
    }

    @inline(__always)
    static func layout(of type: Any.Type, sample: () -> Any) -> TypeLayout {
        if let known = current.pointee.layouts[TypeKey(type)] { return known.takeUnretainedValue() }
        let layout: TypeLayout = TypeLayout.of(type, sample: sample)
        current.pointee.layouts.insert(.passUnretained(layout), for: TypeKey(type))
        return layout
    }

    @inline(never)
    private static func install() -> UnsafeMutablePointer<ThreadCache> {
        let cache: UnsafeMutablePointer<ThreadCache> = .allocate(capacity: 1)
        cache.initialize(to: ThreadCache())
        pthread_setspecific(key, cache)
        return cache
    }

    private static let key: pthread_key_t = {
        var key: pthread_key_t = pthread_key_t()
        pthread_key_create(&key) { pointer in
            let stored: UnsafeMutableRawPointer? = pointer
            stored?.assumingMemoryBound(to: ThreadCache.self).deinitialize(count: 1).deallocate()
        }
        return key
    }()
}

/// One object for each type, made on first use and kept for the life of the process.
struct TypeRegistry: Sendable {
    private let objects: Locked<[ObjectIdentifier: UnsafeRawPointer]> = Locked([:])

    /// `make` runs outside the lock, since it may ask for other types. If two threads race, one result is dropped.
    func object(for type: Any.Type, make: () -> some AnyObject) -> UnsafeRawPointer {
        if let known = objects.withLock({ $0[ObjectIdentifier(type)] }) { return known }
        let made: some AnyObject = make()
        return objects.withLock { objects in
            if let known = objects[ObjectIdentifier(type)] { return known }
            let pointer: UnsafeRawPointer = UnsafeRawPointer(Unmanaged.passRetained(made).toOpaque())
            objects[ObjectIdentifier(type)] = pointer
            return pointer
        }
    }
}
