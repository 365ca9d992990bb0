/// What a decoding call and an encoding call both keep.
class CodingSession {
    @exclusivity(unchecked) final var stack: StackGuard = StackGuard()
    /// What ends the call for good, such as a limit that was passed. No fallback and no `try?` makes up for it.
    @exclusivity(unchecked) final var fatalError: (any Error)?
    /// The cache of the thread that runs the call. Nil once the call has returned, if somebody kept a coder.
    @exclusivity(unchecked) final var thread: UnsafeMutablePointer<ThreadCache>?
    @exclusivity(unchecked) final var ruleBook: RuleBook = RuleBook()
    @exclusivity(unchecked) private final var spellings: KeySpellings?

    init(thread: UnsafeMutablePointer<ThreadCache>) { self.thread = thread }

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
