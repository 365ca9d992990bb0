/// A number or a Bool that is written in quotes, as servers write an id that JavaScript would round.
final class QuotedCodec<Value>: Codec<Value> {
    private let inner: Codec<Value>

    init(_ inner: Codec<Value>) {
        self.inner = inner
        super.init(traits: [.scalar, .positional, .ownForm])
    }

    override func shape(at output: Output) -> Shape {
        Value.self is any BinaryInteger.Type
            ? .text(.wholeNumber) : .explained(.text(nil), "A \(name(of: type)) in a string.")
    }

    /// Here a string is the usual form, so taking its value is no conversion.
    override func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        guard cursor.kind == .string else {
            if cursor.mode.contains(.validates) { throw cursor.mismatch }
            return try inner.read(at: cursor)
        }
        let events: Int = cursor.context.journal.events.count
        let value: Value = try inner.read(at: cursor.with(cursor.mode.union(.converts)))
        if cursor.context.isReporting { cursor.context.journal.events.removeSubrange(events...) }
        return value
    }

    override func write(_ value: Value, to output: Output) throws {
        let start: Int = output.context.stream.writer.output.count
        try inner.write(value, to: output)
        // A float strategy may have written a string already.
        guard output.context.stream.writer.output[unchecked: start] != .quote else { return }
        output.context.stream.writer.output.reserve(2)
        let (token, count): (UnsafeMutablePointer<UInt8>, Int) = (
            output.context.stream.writer.output.base + start, output.context.stream.writer.output.count - start
        )
        (token + 1).update(from: token, count: count)
        (token[0], token[count + 1]) = (.quote, .quote)
        output.context.stream.writer.output.count += 2
    }
}
