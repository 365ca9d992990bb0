extension SmartValue: CodecSource { package static func makeCodec(in catalog: Catalog) -> AnyCodec { TreeCodec() } }

/// Any JSON, kept as it was sent.
private final class TreeCodec: Codec<SmartValue> {
    init() { super.init(traits: [.mayReadNull, .anyForm]) }

    override func shape(at output: Output) -> Shape { .anything }

    override func read(at cursor: Cursor) throws(ReadFailure) -> SmartValue {
        if cursor.context.progress != nil, let tree = try cursor.growingTree(by: self) { return tree }
        return try cursor.tree()
    }

    override func update(_ value: inout SmartValue, at cursor: Cursor) throws(ReadFailure) {
        value.merge(try read(at: cursor), as: .patch)
    }

    override func write(_ value: SmartValue, to output: Output) throws { try output.write(value) }
}
