/// What a decoding call and an encoding call both keep.
package class CallContext {
    /// This many calls inside one another that then run out of stack are taken for an endless chain.
    private static let suspiciousChain: Int = 4
    private static let mostIdleCatalogs: Int = 8

    package final let catalog: Catalog
    /// The catalog of the formats that have reached the Codable type whose own code is running.
    @exclusivity(unchecked) final var scope: Unmanaged<Catalog>
    /// What ends the call for good, such as a limit that was passed. No fallback and no `try?` makes up for it.
    @exclusivity(unchecked) package final var finalError: (any Error)?
    /// False once the call has returned. A coder that somebody has kept goes on working, on any one thread.
    @exclusivity(unchecked) private(set) final var isRunning: Bool = true
    /// The call in whose hook, transformer or handler this one was started.
    @exclusivity(unchecked) private(set) final var enclosing: CallContext?
    /// The models that calls inside this one have decoded, and so have run the hooks of, since it was last emptied.
    final var modelsDecodedInside: Set<ObjectIdentifier> = []
    /// The coder whose `userInfo` has not been fetched yet, since that takes a lock. The caller keeps it alive.
    @exclusivity(unchecked) private final var coder: Unmanaged<AnyObject>?
    @exclusivity(unchecked) private final var fetchedUserInfo: [CodingUserInfoKey: Any]?
    /// The revisions of the settings, and whether the context may serve another call that has the same.
    @exclusivity(unchecked) final var revisions: (own: Int, process: Int) = (-1, -1)
    @exclusivity(unchecked) final var isKept: Bool = false
    /// The call is handing its report to a handler.
    @exclusivity(unchecked) final var isDeliveringReport: Bool = false
    @exclusivity(unchecked) private final var stack: StackGuard = StackGuard()
    /// A chain of calls inside this one has used up the stack. No more may start, or each link would try again.
    @exclusivity(unchecked) private final var refusesInnerCalls: Bool = false

    @exclusivity(unchecked) private final var madeSpellings: KeySpellings?

    final var keySpellings: KeySpellings {
        @inline(__always) get {
            if madeSpellings == nil { madeSpellings = KeySpellings() }
            return madeSpellings.unsafelyUnwrapped
        }
    }

    final var userInfo: [CodingUserInfoKey: Any] { hasUserInfo ? fetchedUserInfo ?? [:] : [:] }

    /// Whether there is a `userInfo`, by which a type's own code could go.
    final var hasUserInfo: Bool {
        @inline(__always) get {
            if coder != nil { fetchUserInfo() }
            return fetchedUserInfo != nil
        }
    }

    @inline(never)
    private final func fetchUserInfo() {
        let source: AnyObject? = coder.take()?.takeUnretainedValue()
        let info: [CodingUserInfoKey: Any]? = (source as? JSONDecoder)?.userInfo ?? (source as? JSONEncoder)?.userInfo
        fetchedUserInfo = info?.isEmpty == false ? info : nil
    }

    /// Makes a context that has been reopened that of a new call.
    @inline(__always)
    final func beginAgain(for coder: AnyObject?) {
        self.coder = coder.map(Unmanaged.passUnretained)
        catalog.call &+= 1
    }

    /// Tells whether the context can serve another call.
    @inline(__always)
    final func endLoan(isFree: Bool) -> Bool {
        // A coder that a model has kept may ask when the caller's is gone.
        if !isFree, coder != nil { fetchUserInfo() }
        coder = nil
        return isFree && isKept && fetchedUserInfo == nil && finalError == nil && madeSpellings?.isSmall != false
    }

    init(userInfo: [CodingUserInfoKey: Any]?, makeCatalog: () -> Catalog) {
        fetchedUserInfo = userInfo
        catalog = ThreadState.current.pointee.idleCatalogs.popLast() ?? makeCatalog()
        scope = .passUnretained(catalog)
        catalog.call &+= 1
    }

    deinit {
        let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
        if thread.pointee.idleCatalogs.count < Self.mostIdleCatalogs { thread.pointee.idleCatalogs.append(catalog) }
    }

    /// Lends the catalog without counting a reference.
    @inline(__always)
    final func withCatalog<Result>(_ body: (Catalog) -> Result) -> Result {
        Unmanaged.passUnretained(catalog)._withUnsafeGuaranteedRef(body)
    }

    /// The codec of a type that such code asks for.
    @inline(__always)
    final func scopedCodec<Value>(for type: Value.Type) -> Unmanaged<Codec<Value>> {
        scope._withUnsafeGuaranteedRef { $0.unmanaged(for: type) }
    }

    /// The key style that has reached such code.
    final var scopedStyle: KeyStyle? { @inline(__always) get { scope._withUnsafeGuaranteedRef { $0.style } } }

    /// Lets a type's own code go by the formats that its table was made for. The caller puts the result back afterwards.
    @inline(__always)
    final func enterScope(of table: Unmanaged<BoundTable>) -> Unmanaged<Catalog> {
        defer { scope = table._withUnsafeGuaranteedRef { $0.scope } ?? .passUnretained(catalog) }
        return scope
    }

    /// This call and those around it, innermost first.
    final var chain: some Sequence<CallContext> { sequence(first: self, next: \.enclosing) }

    /// Runs the call's work, which may ask `hasRoom()`.
    @inline(__always)
    final func open<Result>(_ work: () throws -> Result) rethrows -> Result {
        let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
        let outer: Unmanaged<CallContext>? = thread.pointee.openCall
        if let outer { begin(inside: outer.takeUnretainedValue()) }
        thread.pointee.openCall = .passUnretained(self)
        defer { (thread.pointee.openCall, enclosing, isRunning, stack) = (outer, nil, false, .unanchored) }
        return try work()
    }

    /// Lets a call that has returned run again, on the present thread.
    func reopen() {
        (finalError, isRunning, isDeliveringReport, refusesInnerCalls, stack) = (nil, true, false, false, StackGuard())
    }

    private func begin(inside outer: CallContext) {
        // The outer call may have left no room at all, so nothing is assumed about the stack.
        (enclosing, stack, refusesInnerCalls) = (outer, .unanchored, outer.refusesInnerCalls)
    }

    /// The catalog's number for this call. Another module that read it directly would check for exclusive access.
    package final var number: Int { @inline(never) get { catalog.call } }

    /// Whether the call may do its work at all.
    final var mayStart: Bool { !refusesInnerCalls }

    /// Whether it is safe to go one level deeper.
    @inline(__always)
    package final func hasRoom() -> Bool { stack.hasRoom() || noteExhaustion() }

    /// The same for a large struct. Generic code keeps several copies of it, and of its largest property, on the stack.
    @inline(never)
    final func hasRoom(forValuesOf size: Int) -> Bool {
        stack.hasRoom(for: size * (_isDebugAssertConfiguration() ? 12 : 8))
    }

    private func noteExhaustion() -> Bool {
        if Array(chain).count >= Self.suspiciousChain { for call in chain { call.refusesInnerCalls = true } }
        return false
    }
}
