/// Writing members by the keys that a keyed container is given.
extension ObjectWriter {
    var encoder: ValueEncoder { ValueEncoder(output, owner: table) }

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
    private func beginRenamed(_ name: Bytes) -> Int? {
        withContext { context in
            guard context.scopedStyle == nil else { return nil }
            var key: Bytes = name
            if let mappings = table?._withUnsafeGuaranteedRef({ $0.unmanagedMappings }) {
                let useMappedKeys: Bool = context.settings.useMappedKeys
                let first: Bytes? = mappings._withUnsafeGuaranteedRef { mappings in
                    guard !useMappedKeys || mappings.style == nil, let first = mappings.firstKey(for: name) else {
                        return nil
                    }
                    return useMappedKeys && mappings.hasDottedKeys && first.contains(.dot) ? nil : first
                }
                guard let first else { return nil }
                if useMappedKeys { key = first }
            }
            let style: KeyStyle = context.settings.keyStyle
            if style == .custom { return nil }
            return style == .unchanged ? beginMember(key) : context.keySpellings.withKey(key, in: style, beginMember)
        }
    }
}
