/// What is known of a type, for code that cannot name it. Every instance is a `Codec`.
package class AnyCodec {
    /// The facts about a type that the engine goes by.
    package struct Traits: OptionSet {
        package let rawValue: UInt16

        package init(rawValue: UInt16) { self.rawValue = rawValue }

        package static var optional: Traits { Traits(rawValue: 1) }
        package static var list: Traits { Traits(rawValue: 2) }
        /// It is a dictionary, or an optional one, so that an update adds to its entries.
        static var dictionary: Traits { Traits(rawValue: 4) }
        /// Its values are written as one token, so that they have no members to flatten.
        static var scalar: Traits { Traits(rawValue: 8) }
        /// A Bool, String or number, which is read as usual when its transformer gives nil.
        static var primitive: Traits { Traits(rawValue: 16) }
        /// Only a value tells whether it is written as an object.
        static var anyForm: Traits { Traits(rawValue: 32) }
        /// Nothing is known of it but what each value shows, as for `Any`.
        static var untyped: Traits { Traits(rawValue: 64) }
        /// It has a say in its whole property, even when the key is missing, as a wrapper has.
        package static var takesProperty: Traits { Traits(rawValue: 128) }
        /// It says what it wants of its property through arguments, which only the model's initial instance has.
        static var hasArguments: Traits { Traits(rawValue: 256) }
        /// Its own `init(from:)` might give null a meaning.
        static var mayReadNull: Traits { Traits(rawValue: 512) }
        /// A missing key is itself a value of the type, for which no initial value stands in.
        static var tellsAbsence: Traits { Traits(rawValue: 1024) }

        /// A number or a Bool, which in a list is known by its position alone.
        static var positional: Traits { Traits(rawValue: 2048) }

        /// It has a way to be read straight from the text, which is faster than by an index.
        package static var scanned: Traits { Traits(rawValue: 4096) }

        /// It is not spelt as its type's own Codable would spell it, so another coder cannot be left to read or write it.
        static var ownForm: Traits { Traits(rawValue: 8192) }

        /// What a type that is written as the value inside it has in common with that value.
        static var form: Traits { [.list, .scalar, .anyForm, .ownForm] }
    }

    /// How a property wrapper is opened and made.
    struct Wrapping {
        let inner: AnyCodec
        let open: (_ wrapper: Any) -> Any?
        /// The new wrapper has the arguments of `prototype`, where there is one and they can be copied.
        let wrap: (_ value: Any, _ prototype: Any?) -> Any?
    }

    package let type: Any.Type
    /// The type that diagnostics name: what is inside any optional or wrapper.
    package let shownType: Any.Type
    package let traits: Traits
    /// The table of a type that has properties, or of the one inside an optional.
    final let table: BoundTable?
    final var wrapping: Wrapping?
    final let stride: Int
    final let plainType: PlainType

    fileprivate init(type: Any.Type, shownType: Any.Type, traits: Traits, table: BoundTable?, stride: Int) {
        (self.stride, plainType) = (stride, traits.contains(.primitive) ? PlainType(type) : .none)
        (self.type, self.shownType, self.traits, self.table) = (type, shownType, traits, table)
    }

    package final var isOptional: Bool { traits.contains(.optional) }
    final var takesProperty: Bool { traits.contains(.takesProperty) }
    package final var isScanned: Bool { traits.contains(.scanned) }
    final var isScalar: Bool { traits.contains(.scalar) }
    final var isUntyped: Bool { traits.contains(.untyped) }
    /// The type that an error says was expected of an element. Foundation names a dictionary for any model.
    final var expectedType: Any.Type { table?.table.policy == nil ? shownType : [String: Any].self }

    /// The JSON that the type's values would be at `output`. Nothing is written.
    func shape(at output: Output) -> Shape { .unknown("it is not known what JSON \(name(of: type)) has") }

    /// Fills in what the type, or the instance of it that the model declares, asks of its property.
    /// - Returns: The codec that reads the value inside this package's wrappers.
    @discardableResult
    package func describe(_ field: inout Field, declared: Any?) -> AnyCodec { self }

    /// The value inside all its wrappers.
    final func content(of value: Any) -> Any {
        wrapping.flatMap { $0.open(value).map($0.inner.content) } ?? value
    }

    /// A value in the wrappers of this type, innermost first, with the arguments of those of `prototype`.
    final func wrap(_ content: Any, like prototype: Any? = nil) -> Any? {
        guard let wrapping, Swift.type(of: content) != type else { return content }
        let inner: Any? = wrapping.inner.wrap(content, like: prototype.flatMap(wrapping.open))
        return wrapping.wrap(inner ?? content, prototype)
    }

    /// Reads the value that `pass` has come to, into a slot that holds none yet.
    package func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {}

    /// Applies that value to the one in a slot, which stays as it was if this throws. `spare` has room for another.
    func update(
        slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode, spare: UnsafeMutableRawPointer
    ) throws(ReadFailure) {
        try update(slot: slot, at: pass.piece(mode: mode))
    }

    /// Makes the value in a slot nil, if that is all that null means to the type.
    func takeNull(into slot: UnsafeMutableRawPointer) -> Bool { false }

    /// Makes a model of the fields that a scan has found.
    func make(from object: UnsafeMutablePointer<ScannedObject>, into slot: UnsafeMutableRawPointer) throws {}

    // `Codec` answers these once and for all, by its typed methods. A value of another type is passed over. A slot is
    // the address of a value of exactly the codec's type, as a model's storage has it.

    package func readAny(at cursor: Cursor, over current: Any?) throws(ReadFailure) -> Any { throw cursor.mismatch }
    package func write(any value: Any, to output: Output) throws {}
    func update(slot: UnsafeMutableRawPointer, at cursor: Cursor) throws(ReadFailure) {}
    func destroy(_ slots: UnsafeMutableRawPointer, count: Int) {}
    func write(slot: UnsafeMutableRawPointer, under key: KeyLiterals.Literal, in object: Output) throws {}
}

/// Reads, updates, writes and describes one type. There is a subclass for each family of types, in `Codecs`.
package class Codec<Value>: AnyCodec {
    init(shownType: Any.Type = Value.self, traits: Traits = [], table: BoundTable? = nil) {
        super.init(
            type: Value.self, shownType: shownType, traits: traits, table: table, stride: MemoryLayout<Value>.stride)
    }

    /// The value at `cursor`, as it is or converted.
    package func read(at cursor: Cursor) throws(ReadFailure) -> Value { throw cursor.mismatch }

    /// Indexes just the value, and reads that.
    package override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode)
        throws(ReadFailure)
    {
        try readPiece(into: slot, from: pass, mode: mode)
    }

    /// Applies the JSON at `cursor` to a value, which stays as it was if this throws.
    package func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) { value = try read(at: cursor) }

    package func write(_ value: Value, to output: Output) throws { try output.write(any: value) }

    /// Writes the elements of an array that is open.
    func write(elements: UnsafeBufferPointer<Value>, to array: Output) throws {
        for position in elements.indices {
            try array.writingUnlessOmitted(
                { array.context.stream.addElement(to: array.node) },
                { output in try borrow(elements.baseAddress.unsafelyUnwrapped + position) { try write($0, to: output) }
                })
        }
    }

    /// Writes the present field of an object as one token, which needs no node in the stream.
    /// - Returns: False if nothing has been written, and `write(_:to:)` has to do it.
    func write(token value: Value, by writer: ObjectWriter) -> Bool { false }

    /// Writes the one value of a union's case. A declared model can do so by the union's writer.
    func write(_ value: Value, by writer: ObjectWriter) throws {
        try writer.withContext { try write(value, to: Output($0, node: writer.node, isInsideModel: true)) }
    }

    /// Moves values into a new array in `slot`.
    func move(_ run: Gathered.Run, toListAt slot: UnsafeMutableRawPointer) {
        let list: [Value] = Array(unsafeUninitializedCapacity: run.count) { buffer, count in
            buffer.baseAddress?.moveInitialize(from: run.start.assumingMemoryBound(to: Value.self), count: run.count)
            count = run.count
        }
        slot.assumingMemoryBound(to: [Value].self).initialize(to: list)
    }

    /// The value of a whole property. Only a codec that takes the property does more than leave that to `property`.
    func read(_ property: Property, declared: (Declared) -> Value?) throws(ReadFailure) -> Value {
        try property.value(by: self, declared: declared)
    }

    /// Writes a whole property. Only a codec that takes the property does more than leave that to `property`.
    func write(_ value: Value, as property: PropertyOutput) throws { try property.write(value, by: self) }

    /// The type's default, which for an optional is nil.
    package func defaultValue(at cursor: Cursor) -> Value? {
        (Value.self as? any Defaultable.Type).flatMap { $0.defaultValue as? Value }
            ?? (Value.self as? any SmartMappable.Type).flatMap { $0.init() as? Value }
    }

    /// Whether a value is nil, also inside a wrapper.
    func isNone(_ value: Value) -> Bool { false }

    /// Runs the hooks of a value that was not decoded, and that belongs at `cursor` or under its `key`.
    func finish(_ value: inout Value, at cursor: Cursor, key: (any CodingKey)?) throws(ReadFailure) {}

    /// A codec that applies the transformer to each element, if this is a list of what the transformer makes.
    func elementwise(by transformer: Transformer) -> Codec<Value>? { nil }

    // MARK: What follows from those

    @inline(never)
    package final func readPiece(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode)
        throws(ReadFailure)
    {
        slot.assumingMemoryBound(to: Value.self).initialize(to: try read(at: pass.piece(mode: mode)))
    }

    /// Reads a new value in place of the one in a slot.
    final func replace(
        slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode, spare: UnsafeMutableRawPointer
    ) throws(ReadFailure) {
        try scan(into: spare, from: pass, mode: mode)
        slot.assumingMemoryBound(to: Value.self).pointee = spare.assumingMemoryBound(to: Value.self).move()
    }

    /// Stores what takes the place of an element that has failed, and tells whether anything does.
    final func replace(
        in slot: UnsafeMutableRawPointer, at cursor: Cursor, after failure: ReadFailure, _ rule: BadElements,
        _ losses: inout Losses
    ) throws(ReadFailure) -> Bool {
        guard let value = try cursor.replacement(after: failure, self, rule, losses: &losses) else { return false }
        slot.assumingMemoryBound(to: Value.self).initialize(to: value)
        return true
    }

    final override func destroy(_ slots: UnsafeMutableRawPointer, count: Int) {
        slots.assumingMemoryBound(to: Value.self).deinitialize(count: count)
    }

    @inline(__always)
    package final func read(at cursor: Cursor, over current: Value?) throws(ReadFailure) -> Value {
        guard var value = current else { return try read(at: cursor) }
        try update(&value, at: cursor)
        return value
    }

    /// Whether a value is written as an object, whose members can join those of another.
    final func writesObject(_ value: Value, in context: EncodingContext) -> Bool {
        traits.contains(.anyForm) ? context.isObject(value) : traits.isDisjoint(with: [.scalar, .list])
    }

    package final override func readAny(at cursor: Cursor, over current: Any?) throws(ReadFailure) -> Any {
        if let original: Value = cursor.original() { return original }
        return try read(at: cursor, over: current.flatMap { $0 as? Value })
    }

    package final override func write(any value: Any, to output: Output) throws {
        if let value = value as? Value { try write(value, to: output) }
    }

    final override func update(slot: UnsafeMutableRawPointer, at cursor: Cursor) throws(ReadFailure) {
        let target: UnsafeMutablePointer<Value> = slot.assumingMemoryBound(to: Value.self)
        if cursor.source.hasOriginals, takeOriginal(at: cursor, into: &target.pointee) { return }
        try update(&target.pointee, at: cursor)
    }

    /// This is a function of its own because generic code that mentions `Value?` has to look that type up on entry.
    @inline(never)
    private func takeOriginal(at cursor: Cursor, into value: inout Value) -> Bool {
        guard let original: Value = cursor.original() else { return false }
        value = original
        return true
    }

    final override func write(slot: UnsafeMutableRawPointer, under key: KeyLiterals.Literal, in object: Output) throws {
        let value: UnsafeMutablePointer<Value> = slot.assumingMemoryBound(to: Value.self)
        if isOptional, isNone(value.pointee) { return }
        try object.write(member: key) { output in try borrow(value) { try write($0, to: output) } }
    }
}

extension Field {
    /// Makes the field flat, unless its values have no members: a list, or a scalar that no transformer reads.
    mutating func flatten(_ codec: AnyCodec) {
        (isFlat, omitsNil) = (!codec.traits.contains(.list) && (transformer != nil || !codec.isScalar), true)
    }
}
