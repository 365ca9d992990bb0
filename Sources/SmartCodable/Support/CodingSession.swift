/// What a decoding call and an encoding call both keep.
class CodingSession {
    @exclusivity(unchecked) final var stack: StackGuard = StackGuard()
    /// What ends the call for good, such as a limit that was passed. No fallback and no `try?` makes up for it.
    @exclusivity(unchecked) final var fatalError: (any Error)?
    /// The cache of the thread that runs the call. Nil once the call has returned, if somebody kept a coder.
    @exclusivity(unchecked) final var thread: UnsafeMutablePointer<ThreadCache>?
    @exclusivity(unchecked) final var ruleBook: RuleBook = RuleBook()
    @exclusivity(unchecked) private final var spellings: KeySpellings?

    /// The cache of the call's thread or, once the call has returned, of the current one.
    final var cache: UnsafeMutablePointer<ThreadCache> { @inline(__always) get { thread ?? ThreadCache.current } }

    init(thread: UnsafeMutablePointer<ThreadCache>) { self.thread = thread }

    /// Runs the call's work. A call inside another cannot assume that there is any room on the stack.
    @inline(__always)
    final func open<Result>(refusal: (SmartValueError) -> any Error, _ work: () throws -> Result) throws -> Result {
        let cache: UnsafeMutablePointer<ThreadCache> = cache
        if cache.pointee.openCalls > 0 { stack = .unanchored }
        guard !cache.pointee.isStackExhausted else { throw refusal(SmartValueError(.stackExhausted)) }
        cache.pointee.openCalls &+= 1
        defer {
            cache.pointee.openCalls &-= 1
            if cache.pointee.openCalls == 0 { cache.pointee.isStackExhausted = false }
        }
        return try work()
    }

    /// Whether it is safe to go one level deeper.
    @inline(__always)
    final func hasRoom() -> Bool {
        if stack.hasRoom() { return true }
        if let thread, thread.pointee.openCalls >= 4 { thread.pointee.isStackExhausted = true }
        return false
    }

    /// A model's rules, which it is asked for once.
    @inline(__always)
    final func rules(for model: (some SmartMappable).Type) -> Unmanaged<ModelRules>? {
        if let known = ruleBook.known(for: model) { return known }
        // The model's hooks run while the book is not being accessed.
        let rules: ModelRules? = ModelRules.of(model)
        return ruleBook.add(rules, for: model)
    }

    final var keySpellings: KeySpellings {
        if let spellings { return spellings }
        let made: KeySpellings = KeySpellings()
        spellings = made
        return made
    }
}
