/// A coding key of one type, in a form that the thread's cache can remember.
struct FieldKey {
    private let key: TypeKey

    @inline(__always)
    init?(_ owner: Unmanaged<AnyReader>, key: some CodingKey) {
        guard let key = TypeKey(owner._withUnsafeGuaranteedRef { $0.expectedType }, key: key) else { return nil }
        self.key = key
    }

    var known: ThreadCache.Field? { @inline(__always) get { ThreadCache.current.pointee.fields[key] } }

    func remember(_ field: ThreadCache.Field) { ThreadCache.current.pointee.fields.insert(field, for: key) }
}
