/// The object that a keyed container writes to, with the short cuts for properties that need only a key.
final class OutputObject: ContainerCell {
    /// Nil only while the container is idle in its pool, where nobody can call it.
    @exclusivity(unchecked) private var retained: EncodingSession?
    @exclusivity(unchecked) private(set) var node: Int = 0
    /// Kept alive by the session's rule book.
    @exclusivity(unchecked) private var rules: Unmanaged<ModelRules>?
    @exclusivity(unchecked) private(set) var isInsideModel: Bool = false
    @exclusivity(unchecked) private var isModel: Bool = false
    /// No mapping, transformer or strategy applies here.
    @exclusivity(unchecked) private(set) var isDirect: Bool = true

    init(of object: ValueEncoder) {
        super.init()
        aim(at: object)
    }

    override var call: ObjectIdentifier? { retained.map(ObjectIdentifier.init) }
    override func clear() { retained = nil }

    @inline(__always)
    func aim(at object: ValueEncoder) {
        if retained !== object.session { retained = object.session }
        (node, rules, isInsideModel, isModel) = (object.node, object.rules, object.isInsideModel, object.isModel)
        isDirect = rules == nil && object.session.writesKeysDirectly
    }

    @inline(__always) var session: EncodingSession { retained.unsafelyUnwrapped }

    var encoder: ValueEncoder {
        var encoder: ValueEncoder = ValueEncoder(session, node: node, isInsideModel: isInsideModel)
        (encoder.rules, encoder.isModel) = (rules, isModel)
        return encoder
    }

    /// Lends the session without counting a reference: this container holds one for as long as it is in use.
    @inline(__always)
    func withSession<Result>(_ body: (EncodingSession) throws -> Result) rethrows -> Result {
        try Unmanaged.passUnretained(retained.unsafelyUnwrapped)._withUnsafeGuaranteedRef(body)
    }

    /// Writes a property's key and returns its offset; or nil, having written nothing, if it takes a `PropertyTarget`.
    @inline(__always)
    func begin(_ name: String) -> Int? {
        name.withBytes { name in
            guard name.first != 0x5F else { return nil }
            return isDirect ? beginMember(name) : beginRenamed(name)
        }
    }

    @inline(never)
    private func beginMember(_ key: Bytes) -> Int { withSession { $0.stream.beginMember(of: node, key: key) } }

    @inline(never)
    private func beginRenamed(_ name: Bytes) -> Int? {
        withSession { session in
            var key: Bytes? = name
            if let rules {
                key = rules._withUnsafeGuaranteedRef {
                    $0.writtenKey(for: name, useMappedKeys: session.settings.useMappedKeys)
                }
            }
            guard let key, session.settings.customKeys == nil else { return nil }
            if session.settings.keyStyle == .unchanged { return beginMember(key) }
            return session.keySpellings.withKey(key, in: session.settings.keyStyle, beginMember)
        }
    }
}
