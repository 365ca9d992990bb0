/// A type that is or holds `Any`: the JSON as Foundation's objects, cast to the type.
final class UntypedCodec<Value>: Codec<Value> {
    /// For a collection, the codec that reads it one element at a time, so that a bad one costs only itself.
    private let parts: Codec<Value>?

    init(parts: Codec<Value>? = nil) {
        self.parts = parts
        super.init(shownType: parts?.shownType ?? Value.self, traits: (parts?.traits ?? []).union(.untyped))
    }

    override func shape(at output: Output) -> Shape {
        parts?.shape(at: output) ?? (Value.self == Any.self ? .anything : super.shape(at: output))
    }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        if let value = native(at: cursor) as? Value { return value }
        guard let parts, cursor.kind != .null, cursor.converts else { throw cursor.mismatch }
        return try parts.read(at: cursor)
    }

    /// An object is merged into a dictionary as into any other, one entry at a time.
    override func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) {
        guard cursor.kind == .object, var members = value as? [String: Any] else {
            value = try read(at: cursor)
            return
        }
        try cursor.context.enter()
        defer { cursor.context.leave() }
        try cursor.context.catalog.codec().update(&members, at: cursor)
        guard let updated = members as? Value else { throw cursor.mismatch }
        value = updated
    }

    /// An integer beyond 64 bits, or a number beyond `Double`, becomes its text: no object that callers cast holds it.
    private func native(at cursor: Cursor) -> Any {
        cursor.native { number in
            guard number.smallInteger == nil, Int64(number.description) == nil else { return nil }
            let isInteger: Bool = number.description.utf8.allSatisfy { $0.isDigit || $0 == .minus }
            return isInteger || (number.isFinite && number.nearestDouble.isInfinite) ? number.description : nil
        }
    }

    override func isNone(_ value: Value) -> Bool { parts?.isNone(value) ?? false }

    override func defaultValue(at cursor: Cursor) -> Value? {
        parts?.defaultValue(at: cursor) ?? super.defaultValue(at: cursor) ?? NSNull() as? Value
    }
}
