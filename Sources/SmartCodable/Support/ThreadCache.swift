import Foundation

/// Each thread's own copy of what the process has learnt about types, so that the hot path takes no lock.
///
/// It points only to readers, writers and layouts, which live as long as the process.
struct ThreadCache: ~Copyable {
    struct Field: BitwiseCopyable {
        /// Whether the key names a stored property.
        let isStored: Bool
        let place: StoredField.Place?
        /// Whether the property has one of our wrappers.
        var isWrapped: Bool = false
        /// The call in which the property's initial value was last seen to be nil.
        var nilInCall: Int = 0
    }

    var readers: TypeTable<UnsafeRawPointer> = TypeTable()
    var writers: TypeTable<UnsafeRawPointer> = TypeTable()
    var layouts: TypeTable<Unmanaged<TypeLayout>> = TypeTable()
    var fields: TypeTable<Field> = TypeTable()
    /// For each type that had to be made up, the path of a field that it requires, if there is one.
    var requiredFields: [ObjectIdentifier: [String]?] = [:]
    var decodingContainers: ContainerPool = ContainerPool()
    var encodingContainers: ContainerPool = ContainerPool()
    var openObjects: OpenObjects = OpenObjects()
    /// Counts the decoding calls that began on this thread.
    var calls: Int = 0
    /// The calls that are running, one inside another's hook.
    var openCalls: Int = 0
    /// A long chain of them has used up the stack. Until it ends no call starts, or each link would try again.
    var isStackExhausted: Bool = false
    /// The type of the model whose `didFinishMapping()` ran last.
    var lastFinished: ObjectIdentifier?
    /// The node that it was read from.
    var lastFinishedNode: Int = 0

    /// Valid on this thread until it ends.
    static var current: UnsafeMutablePointer<ThreadCache> {
        @inline(__always) get { pthread_getspecific(key)?.assumingMemoryBound(to: ThreadCache.self) ?? install() }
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

extension AnyInstance {
    /// The layout of the model's type, without the lock of the process-wide cache.
    var layout: TypeLayout {
        if let known = ThreadCache.current.pointee.layouts[TypeKey(modelType)] { return known.takeUnretainedValue() }
        let layout: TypeLayout = TypeLayout.of(modelType) { anyModel }
        ThreadCache.current.pointee.layouts.insert(.passUnretained(layout), for: TypeKey(modelType))
        return layout
    }
}
