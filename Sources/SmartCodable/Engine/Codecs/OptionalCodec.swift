extension Optional: CodecSource {
    package static func makeCodec(in catalog: Catalog) -> AnyCodec { OptionalCodec<Wrapped>(catalog.codec()) }
}

package final class OptionalCodec<Wrapped>: Codec<Wrapped?> {
    private let inner: Codec<Wrapped>
    /// Nil is left out of whatever holds it, where otherwise null is written.
    private let omitsNil: Bool
    /// The bytes of nil, which refer to no object. Making an optional in generic code would look its type up each time,
    /// at the cost of reading a whole field.
    @exclusivity(unchecked) private var none: RawBuffer<UInt8> = RawBuffer()

    package init(_ inner: Codec<Wrapped>, omitsNil: Bool = false) {
        (self.inner, self.omitsNil) = (inner, omitsNil)
        super.init(
            shownType: inner.shownType,
            traits: inner.traits.intersection([.form, .dictionary, .primitive, .untyped, .scanned]).union(.optional),
            table: inner.table)
        withUnsafeBytes(of: Wrapped?.none) { none.append(contentsOf: $0.assumingMemoryBound(to: UInt8.self)) }
    }

    override func shape(at output: Output) -> Shape { .nullable(inner.shape(at: output)) }

    package override func read(at cursor: Cursor) throws(ReadFailure) -> Wrapped? {
        cursor.kind == .null && !cursor.isNative ? nil : .some(try inner.read(at: cursor))
    }

    package override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode)
        throws(ReadFailure)
    {
        if pass.scanner.takeNull() { return storeNil(in: slot) }
        // An optional has at least the room of its value.
        try inner.scan(into: slot, from: pass, mode: mode)
        // It is laid out as that value, followed by a byte of 0 if the value has no bits to spare for nil.
        if none.count > MemoryLayout<Wrapped>.size {
            slot.storeBytes(of: 0, toByteOffset: none.count &- 1, as: UInt8.self)
        }
    }

    override func update(
        slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode, spare: UnsafeMutableRawPointer
    ) throws(ReadFailure) {
        guard !borrow(slot.assumingMemoryBound(to: Wrapped?.self), by: { isNone($0) }) else {
            return try replace(slot: slot, from: pass, mode: mode, spare: spare)
        }
        // An optional that has a value is laid out as that value.
        try inner.update(slot: slot, from: pass, mode: mode, spare: spare)
    }

    override func takeNull(into slot: UnsafeMutableRawPointer) -> Bool {
        destroy(slot, count: 1)
        storeNil(in: slot)
        return true
    }

    private func storeNil(in slot: UnsafeMutableRawPointer) { slot.copyMemory(from: none.base, byteCount: none.count) }

    package override func update(_ value: inout Wrapped?, at cursor: Cursor) throws(ReadFailure) {
        guard cursor.kind != .null || cursor.isNative, !isNone(value) else { return try replace(&value, at: cursor) }
        // The value is changed where it lies, since a copy of a large struct would fill the stack.
        try withUnsafeMutablePointer(to: &value) { optional throws(ReadFailure) in
            // An optional that has a value is laid out as that value.
            try inner.update(
                &UnsafeMutableRawPointer(optional).assumingMemoryBound(to: Wrapped.self).pointee, at: cursor)
        }
    }

    @inline(never)
    private func replace(_ value: inout Wrapped?, at cursor: Cursor) throws(ReadFailure) {
        value = try read(at: cursor)
    }

    override func isNone(_ value: Wrapped?) -> Bool { value == nil }
    package override func defaultValue(at cursor: Cursor) -> Wrapped?? { .some(nil) }

    override func finish(_ value: inout Wrapped?, at cursor: Cursor, key: (any CodingKey)?) throws(ReadFailure) {
        guard var wrapped = value else { return }
        try inner.finish(&wrapped, at: cursor, key: key)
        value = wrapped
    }

    override func elementwise(by transformer: Transformer) -> Codec<Wrapped?>? {
        inner.elementwise(by: transformer).map { OptionalCodec($0) }
    }

    package override func write(_ value: Wrapped?, to output: Output) throws {
        if try borrow(valueOf: value, by: { try inner.write($0, to: output) }) { return }
        if omitsNil { throw Omission() }
        output.writeNull()
    }

    override func write(token value: Wrapped?, by writer: ObjectWriter) -> Bool {
        var isWritten: Bool = false
        return borrow(valueOf: value) { isWritten = inner.write(token: $0, by: writer) } && isWritten
    }

    override func write(_ value: Wrapped?, as property: PropertyOutput) throws {
        if let value { try inner.write(value, as: property) } else { try property.write(value, by: self) }
    }

}
