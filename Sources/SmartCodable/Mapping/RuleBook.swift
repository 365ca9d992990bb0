/// The rules of each model type that one call has met.
struct RuleBook: ~Copyable {
    /// The first few types without rules, which spare a small message the table's allocation.
    private var plain: (Any.Type?, Any.Type?, Any.Type?, Any.Type?) = (nil, nil, nil, nil)
    private var table: TypeTable<Unmanaged<ModelRules>?> = TypeTable()
    /// Keeps alive what `table` and the call's coders point to.
    private var owned: [ModelRules] = []

    @inline(__always)
    func known(for type: Any.Type) -> Unmanaged<ModelRules>?? {
        @inline(__always) func isSame(_ other: Any.Type?) -> Bool {
            other.map(ObjectIdentifier.init) == ObjectIdentifier(type)
        }
        return isSame(plain.0) || isSame(plain.1) || isSame(plain.2) || isSame(plain.3)
            ? .some(nil) : table[TypeKey(type)]
    }

    mutating func add(_ rules: ModelRules?, for type: Any.Type) -> Unmanaged<ModelRules>? {
        if rules == nil, case .none = plain.3 {
            plain = (type, plain.0, plain.1, plain.2)
            return nil
        }
        if let rules { owned.append(rules) }
        table.insert(rules.map(Unmanaged.passUnretained), for: TypeKey(type))
        return rules.map(Unmanaged.passUnretained)
    }
}
