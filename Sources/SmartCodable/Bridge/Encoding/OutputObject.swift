/// The object that a keyed container writes to, with the short cuts for properties that need only a key.
final class OutputObject: ContainerTarget {
    /// Nil only while the container is idle in its pool, where nobody can call it.
    @exclusivity(unchecked) private var retained: EncodingContext?
    @exclusivity(unchecked) private(set) var node: Int = 0
    @exclusivity(unchecked) private var table: Unmanaged<ModelTable>?
    @exclusivity(unchecked) private(set) var isInsideModel: Bool = false
    @exclusivity(unchecked) private var isModel: Bool = false
    /// No mapping, transformer or strategy applies here.
    @exclusivity(unchecked) private(set) var isDirect: Bool = true

    init(of encoder: ValueEncoder) {
        super.init()
        move(to: encoder)
    }

    override func clear() { retained = nil }

    @inline(__always)
    func move(to encoder: ValueEncoder) {
        let output: Output = encoder.output
        if retained !== output.context { retained = output.context }
        (node, table, isInsideModel, isModel) = (output.node, encoder.table, output.isInsideModel, encoder.isModel)
        isDirect = table == nil && output.context.settings.keyStyle == .unchanged
    }

    var context: EncodingContext { @inline(__always) get { retained.unsafelyUnwrapped } }
    var encoder: ValueEncoder {
        ValueEncoder(Output(context, node: node, isInsideModel: isInsideModel), isModel: isModel, table: table)
    }

    /// Lends the context without counting a reference: this container holds one for as long as it is in use.
    @inline(__always)
    func withContext<Result>(_ body: (EncodingContext) throws -> Result) rethrows -> Result {
        try Unmanaged.passUnretained(retained.unsafelyUnwrapped)._withUnsafeGuaranteedRef(body)
    }

    /// Writes a property's key and returns its offset; or nil, having written nothing, if it takes a `PropertyOutput`.
    @inline(__always)
    func begin(_ name: String) -> Int? {
        name.withBytes { name in
            // Such a key may be that of an `@Observable` class's storage.
            guard name.first != .underscore else { return nil }
            return isDirect ? beginMember(name) : beginRenamed(name)
        }
    }

    @inline(never)
    private func beginMember(_ key: Bytes) -> Int { withContext { $0.stream.beginMember(of: node, key: key) } }

    @inline(never)
    private func beginRenamed(_ name: Bytes) -> Int? {
        withContext { context in
            var key: Bytes = name
            if let table {
                let useMappedKeys: Bool = context.settings.useMappedKeys
                guard
                    let first = table._withUnsafeGuaranteedRef({
                        useMappedKeys && $0.style != nil ? nil : $0.firstKey(for: name)
                    })
                else { return nil }
                if useMappedKeys, table._withUnsafeGuaranteedRef({ $0.hasDottedKeys }), first.contains(.dot) {
                    return nil
                }
                if useMappedKeys { key = first }
            }
            let style: KeyStyle = context.settings.keyStyle
            if style == .custom { return nil }
            return style == .unchanged ? beginMember(key) : context.keySpellings.withKey(key, in: style, beginMember)
        }
    }
}
