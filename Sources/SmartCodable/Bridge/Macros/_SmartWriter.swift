/// Writes the fields of one object, one after another, for the code that the macros write. Not for direct use.
///
/// It has no rule of its own. The overloads let the compiler pick the shortest way for each field's type.
public struct _SmartWriter {
    /// Nil under another library's encoder. Counting a reference for each field would cost as much as writing it.
    private let ours: Unmanaged<ObjectWriter>?
    /// Keeps that writer alive, and its pool from handing it out again. Otherwise it is a `ForeignWriter`.
    private let held: AnyObject?

    private var foreign: ForeignWriter? { ours == nil ? held.map { unsafeDowncast($0, to: ForeignWriter.self) } : nil }

    @inline(__always)
    init(_ writer: consuming ObjectWriter) {
        ours = .passUnretained(writer)
        held = writer
    }

    /// The caller keeps the writer alive.
    @inline(__always)
    init(lent writer: Unmanaged<ObjectWriter>) { (ours, held) = (writer, nil) }

    private init(_ writer: ForeignWriter) { (ours, held) = (nil, writer) }

    /// Opens the object of an encoder, to write the fields that `type` declares itself.
    public init(_ encoder: any Encoder, of type: Any.Type, _ describe: @autoclosure () -> _SmartTable) throws {
        guard let line = exactly(encoder, as: LineageEncoder.self),
            let part = line.owner._withUnsafeGuaranteedRef({ $0.knownPart(of: type) })
        else {
            self = try Self.opening(encoder, of: type, describe)
            return
        }
        line.writer._withUnsafeGuaranteedRef { $0.goOn(with: part) }
        self = Self(lent: line.writer)
    }

    @inline(never)
    private static func opening(_ encoder: any Encoder, of type: Any.Type, _ describe: () -> _SmartTable) throws -> Self
    {
        guard let encoder = ValueEncoder(encoder) else {
            return Self(ForeignWriter(encoder, of: type) { describe().table })
        }
        let context: EncodingContext = encoder.output.context
        let table: BoundTable = context.scope.takeUnretainedValue().table(of: type, in: encoder.owner).part(
            of: type, in: context
        ) {
            describe().table
        }
        return Self(try table.writer(to: encoder.output))
    }

    /// Writes a union whose tag is no member. Another library's encoder is given the tree of its value.
    public static func write(union: some _SmartDirect & Encodable, to encoder: any Encoder) throws {
        if let ours = ValueEncoder(encoder) { return try ours.encode(union) }
        try ForeignWriter.tree(of: union, as: Field(name: ""), formats: ThreadState.formats(at: encoder.codingPath))?
            .encode(to: encoder)
    }

    /// Goes on with one case of a union, and writes its tag.
    public func begin(case number: Int) throws {
        try ours?._withUnsafeGuaranteedRef { try $0.begin(case: number) } ?? foreign?.begin(case: number) ?? ()
    }

    @inline(__always)
    private func scalar<Value: Scalar>(_ value: Value) throws {
        if let ours { try ours._withUnsafeGuaranteedRef { try $0.write(scalar: value) } } else { try writeAny(value) }
    }

    @inline(__always)
    private func optionalScalar<Value: Scalar>(_ value: Value?) throws {
        if let ours {
            try ours._withUnsafeGuaranteedRef { try $0.write(optionalScalar: value) }
        } else {
            try writeAny(value)
        }
    }

    /// Writes a field.
    public func write(_ value: Int) throws { try scalar(value) }
    /// Writes a field.
    public func write(_ value: String) throws { try scalar(value) }
    /// Writes a field.
    public func write(_ value: Bool) throws { try scalar(value) }
    /// Writes a field.
    public func write(_ value: Double) throws { try scalar(value) }
    /// Writes an optional field.
    public func write(_ value: Int?) throws { try optionalScalar(value) }
    /// Writes an optional field.
    public func write(_ value: String?) throws { try optionalScalar(value) }

    /// Writes a field.
    @inlinable public func write<Value>(_ value: Value) throws { try writeAny(value) }

    /// Writes an optional field.
    @inlinable public func write<Wrapped>(_ value: Wrapped?) throws {
        if value != nil || !passesNilField() { try writeAny(value) }
    }

    @usableFromInline func passesNilField() -> Bool { ours?._withUnsafeGuaranteedRef { $0.passesNil() } == true }

    /// Writes a field of any type. A generic parameter that appears twice is never opened to the value's dynamic type.
    public func writeAny<Value>(_ value: Value, as type: Value.Type? = nil) throws {
        if let ours { try ours._withUnsafeGuaranteedRef { try $0.write(value) } } else { try foreign?.write(value) }
    }

    /// A call of a keyed container's `encode`, made where the compiler knows the type and so picks its overload.
    public typealias Encode<Value> = (inout KeyedEncodingContainer<_SmartKey>, Value, _SmartKey) throws -> Void

    /// Writes a wrapper. Somebody else's may have an overload that leaves it out, which has to be heeded.
    public func write<Value>(_ value: Value, by encode: Encode<Value>) throws {
        guard let ours = ours?.takeUnretainedValue() else { return try foreign?.write(value, by: encode) ?? () }
        guard let name = ours.fields({ $0.plainKey(at: ours.position) }) else { return try ours.write(value) }
        _ = ours.advance()
        let owner: Unmanaged<BoundTable>? = ours.table.map { .passUnretained($0.takeUnretainedValue().model) }
        var container: KeyedEncodingContainer<_SmartKey> = ValueEncoder(ours.output, owner: owner).container(
            keyedBy: _SmartKey.self)
        try encode(&container, value, _SmartKey(stringValue: name))
    }
}

extension BoundTable {
    /// The name of a field of which a keyed container would know as much as the table does; otherwise nil.
    func plainKey(at position: Int) -> String? {
        let field: Field = table.members[position].field
        let isOurs: Bool = slots[unchecked: position].codec.takeUnretainedValue().takesProperty
        return field.isOrdinary && field.keys.isEmpty && field.formats.isEmpty && formats.style == nil && !isOurs
            && field.rules.isEmpty && field.access == .readWrite
            ? field.name : nil
    }
}
