/// All that threads share: the settings, and what is known of each type's keys and hooks.
///
/// No code of the user's runs under its lock.
enum ModelRegistry {
    /// The hooks whose arguments are costly to build.
    struct Hooks: OptionSet {
        let rawValue: UInt8

        static var willRead: Hooks { Hooks(rawValue: 1) }
        static var modelValue: Hooks { Hooks(rawValue: 2) }
        static var modelType: Hooks { Hooks(rawValue: 4) }
        static var didRead: Hooks { Hooks(rawValue: 8) }
        static var jsonValue: Hooks { Hooks(rawValue: 16) }
        static var didWrite: Hooks { Hooks(rawValue: 32) }
        static var all: Hooks { Hooks(rawValue: 63) }
    }

    struct Settings {
        var modelKey: ModelKeyConfig?
        var modelValue: ModelValueConfig?
        var jsonKey: JSONKeyConfig?
        var jsonValue: JSONValueConfig?
    }

    enum Direction { case reading, writing }

    private struct KeyQuestion: Hashable {
        let type: ObjectIdentifier
        let direction: Direction
    }

    private struct State {
        /// Counts the changes to the settings. What was worked out under an earlier count is out of date.
        /// The global settings are under nil.
        var settings: [ObjectIdentifier?: Settings] = [:]
        var defaultHooks: [ObjectIdentifier: Hooks] = [:]
        var keys: [KeyQuestion: [[String]]] = [:]
    }

    private static let state: Locked<State> = Locked(State())
    /// It is advanced under the lock, and read without it.
    private static let revision: Revision = Revision()

    static func configure(_ types: [Convertible.Type], change: (inout Settings) -> Void) {
        let keys: [ObjectIdentifier?] = types.isEmpty ? [nil] : types.map { ObjectIdentifier($0) }
        // Releasing a closure can run the user's code, so the old state outlives the lock.
        let old: State = state.withLock { state in
            let old: State = state
            for key in keys { change(&state.settings[key, default: Settings()]) }
            revision.advance()
            state.keys = [:]
            return old
        }
        withExtendedLifetime(old) {}
    }

    /// The setting of the type, or else of its nearest superclass that has one, or else the global one.
    static func setting<Closure>(for type: Any.Type?, _ pick: (Settings) -> Closure?) -> Closure? {
        let settings: [ObjectIdentifier?: Settings] = state.withLock { $0.settings }
        var current: Any.Type? = type
        while let type = current {
            if let found = settings[ObjectIdentifier(type)].flatMap(pick) { return found }
            current = Runtime.superclass(of: type)
        }
        return settings[nil].flatMap(pick)
    }

    static func noteDefault(_ hook: Hooks, of type: Any.Type) {
        state.withLock { $0.defaultHooks[ObjectIdentifier(type), default: []].formUnion(hook) }
    }

    static func defaultHooks(of type: Any.Type) -> Hooks {
        state.withLock { $0.defaultHooks[ObjectIdentifier(type)] ?? [] }
    }

    /// The keys of each property of a type, from `ask` unless they were asked for since the settings last changed.
    static func keys(of type: Any.Type, for direction: Direction, ask: () -> [[String]]) -> [[String]] {
        let question: KeyQuestion = KeyQuestion(type: ObjectIdentifier(type), direction: direction)
        let (known, generation): ([[String]]?, Int) = state.withLock { ($0.keys[question], revision.number) }
        if let known { return known }
        let answer: [[String]] = ask()
        state.withLock { if revision.number == generation { $0.keys[question] = answer } }
        return answer
    }

    /// Changes whenever a setting does.
    static var generation: Int { revision.number }
}
