/// A type that reads and writes itself, by `init(from:)` and `encode(to:)`. It may have only one of the two.
class CodableCodec<Value>: ModelCodec<Value> {

    /// It is looked for when it is first needed, since many types are never written.
    @exclusivity(unchecked) private final var encoding: Encoding<Value>?

    /// The type is a subclass that has not yet been seen to code its own properties.
    @exclusivity(unchecked) final var isUnchecked: (reading: Bool, writing: Bool) = (false, false)

    override init(_ table: ModelTable, traits: Traits = []) {
        super.init(table, traits: traits)
        if kind == .class, bound.takeUnretainedValue().isSubclassOfCodable { isUnchecked = (true, true) }
    }

    /// Ends the call if the `init(from:)` that has just run has skipped the properties of a subclass.
    final func checkReading(at cursor: Cursor) throws(ReadFailure) {
        if let reason = bound.takeUnretainedValue().skippedProperties(in: cursor.context.catalog) {
            throw cursor.context.end(
                with: DecodingError.dataCorrupted(.init(codingPath: cursor.codingPath, debugDescription: reason)))
        }
        isUnchecked.reading = false
    }

    /// Calls the type's `init(from:)`.
    func make(from decoder: any Decoder) throws -> Value { throw ReadFailure(.wrongType) }

    // MARK: Writing

    override func shape(at output: Output) -> Shape {
        Value.self is any SmartDeclaredModel.Type
            ? bound.takeUnretainedValue().declaredShape(at: output) : .undeclared(type)
    }

    override func write(_ value: Value, to output: Output) throws {
        try output.checkRoom()
        guard kind != .class else { return try writeInstance(value, to: output) }
        try encode(value, to: output, recordsKeys: false)
    }

    @inline(never)
    private func writeInstance(_ value: Value, to output: Output) throws {
        // A subclass has mappings of its own, and may be a model where its base class is none.
        if let exact = subclassCodec(of: value, in: output.context.catalog) {
            return try exact.write(any: value, to: output)
        }
        try output.writing(instance: value) { try encode(value, to: output, recordsKeys: isUnchecked.writing) }
        guard isUnchecked.writing else { return }
        if let reason = bound.takeUnretainedValue().skippedProperties(in: output.context.catalog) {
            throw output.context.end(reason, at: output.node)
        }
        isUnchecked.writing = false
    }

    @inline(__always)
    private func encode(_ value: Value, to output: Output, recordsKeys: Bool) throws {
        let outer: Unmanaged<Catalog> = output.context.enterScope(of: bound)
        defer { output.context.scope = outer }
        if encoding == nil { encoding = Encoding.find(isOfModel: bound.takeUnretainedValue().table.isWrittenAsModel) }
        try Unmanaged.passUnretained(encoding.unsafelyUnwrapped)._withUnsafeGuaranteedRef { encoding in
            var encoder: ValueEncoder =
                encoding.isOfModel ? bound._withUnsafeGuaranteedRef { $0.encoder(for: output) } : ValueEncoder(output)
            encoder.recordsKeys = recordsKeys
            try encoding.encode(value, to: encoder)
        }
    }

    // MARK: Updating

    /// Runs `init(from:)` once, and answers each key that the JSON lacks with the value that the model has for it.
    ///
    /// Then each property gets its old value back unless the JSON has named it, so that code which converts a value does
    /// not convert it again. If hand-written code has read a value whose key names no property, it may have put that
    /// into any property that has no key of its own, so those stay as the code has left them.
    override func merged(_ current: inout Value, at cursor: Cursor) throws(ReadFailure) -> Value {
        let outer: Unmanaged<Catalog> = cursor.context.enterScope(of: bound)
        defer { cursor.context.scope = outer }
        let old: Instance<Value> = Instance(current)
        // Both values lie on the heap, or a large struct would fill the stack at each level of nesting.
        let (new, frame): (Instance<Value>, Frame) = try ValueDecoder(
            updateCursor(for: cursor), owner: bound, flags: [.updating, .recordsKeys]
        ).run { decoder in
            let frame: Frame = cursor.context.frame
            (frame.current, frame.object) = (old, cursor)
            return (Instance(try make(from: decoder)), frame)
        }
        if isUnchecked.reading { try checkReading(at: cursor) }
        guard !frame.wasGiven.isEmpty || frame.asksForOtherKeys else { return new.model }
        return try restoring(in: new, from: old, as: frame, at: cursor)
    }

    /// The cursor at which `init(from:)` is run in an update.
    func updateCursor(for cursor: Cursor) throws(ReadFailure) -> Cursor { bound.takeUnretainedValue().entering(cursor) }

    @inline(never)
    private func restoring(in new: Instance<Value>, from old: Instance<Value>, as frame: Frame, at cursor: Cursor)
        throws(ReadFailure) -> Value
    {
        let layout: TypeLayout = bound.takeUnretainedValue().layout(of: old)
        let kept: [StoredField] = layout.fields.filter { !(frame.wasGiven[$0.position] ?? frame.hasReadOtherValues) }
        // Without offsets, `Mirror` can show that a property has lost its value, but cannot give it back.
        if (layout.isStripped && frame.asksForOtherKeys)
            || kept.contains(where: { $0.offset == nil && !areAlike(old.anyValue(of: $0), new.anyValue(of: $0)) })
        {
            throw cursor.context.end(unreflectable: Value.self)
        }
        for field in kept { new.copy(field, from: old) }
        guard !layout.isClass, kept.contains(where: { !$0.isStrong }) else { return new.model }
        // A weak or unowned field cannot be copied alone, but it comes along with the whole struct.
        for field in layout.fields { old.copy(field, from: new) }
        return old.model
    }
}

extension ModelTable {
    /// The table of a type that is made by its `init(from:)`. A class that a macro declares has the macro's hooks,
    /// also in a subclass without the macro; the fields of each class are parts of their own.
    convenience init(ofCodable type: Any.Type) {
        self.init(type)
        if type is AnyClass || (type as? any _SmartDirect.Type)?._smartIsCodedByHand == true,
            let declared = (type as? any SmartDeclaredModel.Type)?._smartTable().table
        {
            (policy, hasDeclaredParts) = (.careful, true)
            (didFinishMapping, validate) = (declared.didFinishMapping, declared.validate)
            refusesUnknownKeys = sequence(first: type, next: { Runtime.superclass(of: $0) }).contains {
                ($0 as? any SmartDeclaredModel.Type)?._smartTable().table.refusesUnknownKeys == true
            }
        }
        findValidation()
    }

}

extension BoundTable {
    /// The encoder for the model's own `encode(to:)`.
    @inline(__always)
    func encoder(for output: Output) -> ValueEncoder {
        var output: Output = output
        output.isInsideModel = true
        prepare(in: output.context)
        return ValueEncoder(output, owner: .passUnretained(self))
    }
}

/// Calls a type's `encode(to:)`, for code that does not know statically that there is one. Without one it writes null.
private class Encoding<Value> {
    /// Whether the type's mappings apply when it is written, and its dates count from 1970.
    let isOfModel: Bool

    init(isOfModel: Bool) { self.isOfModel = isOfModel }

    @inline(never)
    static func find(isOfModel: Bool) -> Encoding {
        func open<Exact: Encodable>(_ type: Exact.Type) -> AnyObject { KnownEncoding<Exact>(isOfModel: isOfModel) }
        return (Value.self as? any Encodable.Type).flatMap { open($0) as? Encoding } ?? Encoding(isOfModel: false)
    }

    func encode(_ value: Value, to encoder: ValueEncoder) throws { encoder.output.writeNull() }
}

private final class KnownEncoding<Value: Encodable>: Encoding<Value> {
    override func encode(_ value: Value, to encoder: ValueEncoder) throws { try value.encode(to: encoder) }
}
