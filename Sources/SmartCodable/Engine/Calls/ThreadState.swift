/// All that a thread keeps between calls, and between a call and one that the user's code makes inside it.
struct ThreadState: ~Copyable {
    /// A cache: the catalogs that no call is using.
    var idleCatalogs: [Catalog] = []
    /// A cache: the contexts of the last calls, each with its catalog.
    var idleDecoding: DecodingContext?
    var idleEncoding: EncodingContext?
    /// The innermost call that is running. A hook or a transformer may start another, and cannot pass this one on.
    var openCall: Unmanaged<CallContext>?

    /// The formats that a declared type passes on through another library's coder, which has no place for them.
    private var foreignFormats: (formats: Formats, isFlat: Bool)?

    /// Runs the coding of a value inside such a type.
    static func passing<Result>(_ formats: Formats, isFlat: Bool, _ body: () throws -> Result) rethrows -> Result {
        let outer: (Formats, Bool)? = current.pointee.foreignFormats
        current.pointee.foreignFormats = (formats, isFlat)
        defer { current.pointee.foreignFormats = outer }
        return try body()
    }

    /// What has been passed on to the value at a path. The root of a call that a hook makes is not meant.
    static func formats(at path: [any CodingKey]) -> Formats {
        current.pointee.foreignFormats.flatMap { $0.isFlat || !path.isEmpty ? $0.formats : nil } ?? Formats()
    }

    /// Whether the value that is being coded there shares its object with the type around it.
    static var isFlat: Bool { current.pointee.foreignFormats?.isFlat == true }

    /// Valid on this thread until it ends.
    static var current: UnsafeMutablePointer<ThreadState> {
        pthread_getspecific(key)?.assumingMemoryBound(to: ThreadState.self) ?? install()
    }

    private static func install() -> UnsafeMutablePointer<ThreadState> {
        let state: UnsafeMutablePointer<ThreadState> = .allocate(capacity: 1)
        state.initialize(to: ThreadState())
        pthread_setspecific(key, state)
        return state
    }

    private static let key: pthread_key_t = {
        var key: pthread_key_t = pthread_key_t()
        pthread_key_create(&key) { pointer in
            let stored: UnsafeMutableRawPointer? = pointer
            // A context that goes gives its catalog to the thread's state, which therefore must not be made anew.
            guard let state = stored?.assumingMemoryBound(to: ThreadState.self) else { return }
            pthread_setspecific(ThreadState.key, state)
            _ = state.pointee.idleDecoding.take()
            _ = state.pointee.idleEncoding.take()
            pthread_setspecific(ThreadState.key, nil)
            state.deinitialize(count: 1).deallocate()
        }
        return key
    }()
}
