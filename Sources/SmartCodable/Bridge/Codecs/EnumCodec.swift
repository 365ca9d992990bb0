/// A Codable enum: one with raw values, a private union that no extension could declare, or any other.
final class EnumCodec<Value>: PlainCodec<Value> {
    private let isBare: Bool =
        MemoryLayout<Value>.size == 1 && Value.self is any RawRepresentable.Type
        && !(Value.self is any SmartValidatable.Type)
    /// Its raw value is converted at once, like a property of one of our models.
    private let convertsFirst: Bool = Value.self is any SmartCaseDefaultable.Type
    @exclusivity(unchecked) private var known: KnownCases = KnownCases()
    private lazy var spellings: CaseSpellings<Value> = CaseSpellings()

    init() {
        let traits: Traits = Value.self is any SmartAssociatedEnumerable.Type ? [.takesProperty, .anyForm] : []
        super.init(
            ModelTable(ofCodable: Value.self),
            traits: traits.union(Value.self is any RawRepresentable.Type ? [.scalar, .scanned] : []))
    }

    override func shape(at output: Output) -> Shape { shapeOfCases(at: output) }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        if cursor.context.progress != nil, cursor.remembers(self) { return try cursor.remembered(by: self) }
        let (entry, isUsual): (Entry, Bool) = (cursor.entry, !cursor.context.hasUserInfo)
        guard isUsual, entry.flags.isEmpty, entry.kind == .string || entry.kind == .number else {
            return try read(at: cursor, current: nil)
        }
        let text: Bytes = cursor.document.text(of: entry)
        if var number = known.number(of: text, entry.kind) {
            return withUnsafePointer(to: &number) { UnsafeRawPointer($0).assumingMemoryBound(to: Value.self).pointee }
        }
        let value: Value = try read(at: cursor, current: nil)
        learn(value, from: text, entry.kind)
        return value
    }

    override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        let start: Int = pass.scanner.position
        if !pass.withContext({ $0.hasUserInfo }), let (kind, text) = pass.scanner.plainToken(),
            let number = known.number(of: text, kind)
        {
            return slot.storeBytes(of: number, as: UInt8.self)
        }
        pass.scanner.position = start
        try readPiece(into: slot, from: pass, mode: mode)
    }

    override func write(_ value: Value, to output: Output) throws {
        guard let number = number(of: value), !output.context.hasUserInfo else {
            return try super.write(value, to: output)
        }
        if !known.write(number, to: output) { try writeFirst(value, number, to: output) }
    }

    @inline(never)
    private func writeFirst(_ value: Value, _ number: UInt8, to output: Output) throws {
        let start: Int = output.context.stream.writer.output.count
        try super.write(value, to: output)
        let written: Bytes = Bytes(rebasing: output.context.stream.writer.output.contents[start...])
        guard let (raw, kind) = rawText(of: value), RecordLayout.isPlain(raw), !raw.contains("/"),
            written.elementsEqual((kind == .string ? "\"\(raw)\"" : raw).utf8)
        else { return }
        known.add(written: written, for: number)
    }

    /// The one byte that a case is, if the enum has nothing else to it and no validation.
    @inline(__always)
    private func number(of value: Value) -> UInt8? {
        isBare ? withUnsafePointer(to: value) { UnsafeRawPointer($0).load(as: UInt8.self) } : nil
    }

    private func rawText(of value: Value) -> (String, Entry.Kind)? {
        func open<Raw: RawRepresentable>(_ type: Raw.Type) -> Any? { (value as? Raw)?.rawValue }
        let raw: Any? = (Value.self as? any RawRepresentable.Type).flatMap { open($0) }
        return (raw as? String).map { ($0, .string) } ?? (raw as? any BinaryInteger).map { ("\($0)", .number) }
    }

    @inline(never)
    private func learn(_ value: Value, from text: Bytes, _ kind: Entry.Kind) {
        guard let number = number(of: value), let (raw, rawKind) = rawText(of: value), kind == rawKind,
            raw.utf8.elementsEqual(text)
        else { return }
        known.add(text, kind, for: number)
    }

    /// An enum has no stored properties to go by, but a union asks its decoder for the current case.
    override func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) {
        value = try read(at: cursor, current: cursor.kind == .object ? Instance(value) : nil)
    }

    @inline(__always)
    private func read(at cursor: Cursor, current: AnyInstance?) throws(ReadFailure) -> Value {
        let outer: Unmanaged<Catalog> = cursor.context.enterScope(of: bound)
        defer { cursor.context.scope = outer }
        func pass(at cursor: Cursor) throws(ReadFailure) -> Value {
            let start: DecodingContext.Checkpoint = cursor.context.checkpoint
            do {
                return try ValueDecoder(cursor).run { decoder in
                    if let current { (cursor.context.frame.current, cursor.context.frame.object) = (current, cursor) }
                    return try make(from: decoder)
                }
            } catch {
                cursor.context.rollBack(to: start)
                return try otherSpelling(at: cursor, after: error)
            }
        }
        let start: DecodingContext.Checkpoint = cursor.context.checkpoint
        var value: Value
        do { value = convertsFirst ? try pass(at: cursor.tolerant) : try cursor.inPasses(of: Value.self, pass) } catch {
            throw sorted(error, at: cursor)
        }
        try conclude(&value, at: cursor, since: start)
        return value
    }

    /// A scalar of the right kind that the enum has no use for is a case that this version does not know.
    @inline(never)
    private func sorted(_ failure: ReadFailure, at cursor: Cursor) -> ReadFailure {
        guard failure.cause == .inside, !cursor.entry.isContainer,
            case .dataCorrupted? = failure.error as? DecodingError
        else { return failure }
        return ReadFailure(.unknownCase, because: failure, at: nil)
    }

    @inline(never)
    private func otherSpelling(at cursor: Cursor, after failure: ReadFailure) throws(ReadFailure) -> Value {
        guard let value = spellings.match(at: cursor) else { throw failure }
        return value
    }

    override func defaultValue(at cursor: Cursor) -> Value? {
        func first<Cases: SmartCaseDefaultable>(_ type: Cases.Type) -> Value? { Cases.allCases.first as? Value }
        return super.defaultValue(at: cursor) ?? (Value.self as? any SmartCaseDefaultable.Type).flatMap { first($0) }
            ?? (Value.self as? any SmartAssociatedEnumerable.Type).flatMap { $0.defaultCase as? Value }
    }

    /// A case of a `SmartAssociatedEnumerable` that has nothing to write leaves its key out.
    override func write(_ value: Value, as property: PropertyOutput) throws {
        func isEmpty<Cases: SmartAssociatedEnumerable>(_ type: Cases.Type) -> Bool {
            (value as? Cases)?.encodeValue() == nil
        }
        if takesProperty, !property.context.settings.explicitNulls, property.field.transformer?.json(for: value) == nil,
            let type = Value.self as? any SmartAssociatedEnumerable.Type, isEmpty(type)
        {
            return
        }
        try super.write(value, as: property)
    }

}
