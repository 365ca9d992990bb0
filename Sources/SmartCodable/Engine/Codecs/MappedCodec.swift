/// A type that is read and written as another, as a set is as an array.
package final class MappedCodec<Base, Value>: Codec<Value> {
    private let base: Codec<Base>
    private let unmap: (Value) -> Base
    private let map: (Base) -> Value

    package init(_ base: Codec<Base>, unmap: @escaping (Value) -> Base, map: @escaping (Base) -> Value) {
        (self.base, self.unmap, self.map) = (base, unmap, map)
        super.init(traits: base.traits.intersection([.form, .untyped, .mayReadNull, .scanned]))
    }

    override func shape(at output: Output) -> Shape { base.shape(at: output) }

    package override func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        // In a set, an element that grows would be another element each time.
        if cursor.isUnfinished, traits.contains(.list) {
            try cursor.waitForEndOfLastElement()
            cursor.context.progress?.repeatedWork += cursor.entry.count
        }
        return map(try base.read(at: cursor))
    }

    package override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode)
        throws(ReadFailure)
    {
        let before: Scratch.Mark = pass.scratch.mark
        defer { pass.scratch.mark = before }
        let place: UnsafeMutableRawPointer = pass.scratch.take(base.stride, aligns: true)
        try base.scan(into: place, from: pass, mode: mode)
        slot.assumingMemoryBound(to: Value.self).initialize(to: map(place.assumingMemoryBound(to: Base.self).move()))
    }

    package override func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) {
        value = map(try base.read(at: cursor, over: traits.contains(.list) ? nil : .some(unmap(value))))
    }

    override func elementwise(by transformer: Transformer) -> Codec<Value>? {
        base.elementwise(by: transformer).map { MappedCodec($0, unmap: unmap, map: map) }
    }

    package override func write(_ value: Value, to output: Output) throws { try base.write(unmap(value), to: output) }

}
