// The members of a union's object, read and written with no keyed container. Each function does the common case only,
// and otherwise does nothing and says so, which leaves every rule and report to the container.

extension ValueDecoder {
    /// The string, or the digits of the whole number, that the object here has under `key`.
    package func tag(under key: String) -> String? {
        guard owner == nil, cursor.kind == .object else { return nil }
        let node: Int = cursor.member(key, style: cursor.context.settings.keyStyle)
        guard node != 0,
            let tag = String.exact(in: cursor.document, at: node)
                ?? Int64.exact(in: cursor.document, at: node).map({ String($0) })
        else { return nil }
        take(node)
        return tag
    }

    /// The value that the object here has under `key`, unless that is null or restyled, or its type is a wrapper.
    package func payload<Value>(under key: some CodingKey) throws -> Value? {
        guard owner == nil, cursor.kind == .object, cursor.context.settings.keyStyle == .unchanged else { return nil }
        let codec: Codec<Value> = cursor.context.catalog.codec()
        let node: Int = cursor.member(key.stringValue, style: .unchanged)
        guard node != 0, cursor.document[node].kind != .null, !codec.takesProperty else { return nil }
        take(node)
        do { return .some(try codec.read(at: cursor.at(node))) } catch {
            // The failure goes along, since reading the value again would double the work at each level.
            return .some(try Members(of: self).value(for: key, by: codec, found: node, failure: error))
        }
    }

    private func take(_ node: Int) {
        cursor.document.mark(cursor.node, as: .opened)
        cursor.document.mark(node, as: .read)
        cursor.context.membersFound &+= 1
    }
}

extension ValueEncoder {
    /// Writes a member of the object here, and tells whether it has: not if the key is restyled or the type a wrapper.
    package func write<Value>(_ value: Value, under key: String) throws -> Bool {
        let context: EncodingContext = output.context
        let codec: Codec<Value> = context.catalog.codec()
        guard !isModel, context.settings.keyStyle == .unchanged, !codec.takesProperty else { return false }
        output.open(as: .object)
        try output.writing(
            { key.withBytes { context.stream.addMember(to: output.node, key: $0) } }, { try codec.write(value, to: $0) }
        )
        return true
    }
}
