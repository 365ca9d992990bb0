/// A value that tells a missing key from null, as the body of a PATCH has to: "leave it" from "clear it".
///
///     var body = Patch(name: "Ada", note: .null)  // {"name":"Ada","note":null}, and nothing of what is `.absent`
///
/// It does so whatever `ignoreNull` says, and under Foundation's coders too. A value that cannot be read is `.absent`,
/// and is reported.
public enum SmartNullable<Value> {
    /// There is no such key.
    case absent
    /// The key holds null.
    case null
    /// The key holds a value.
    case value(Value)

    /// The value, or null for nil.
    public init(_ value: Value?) { self = value.map(Self.value) ?? .null }

    /// The value, if there is one. Setting nil makes it null.
    public var value: Value? {
        get { if case .value(let value) = self { value } else { nil } }
        set { self = SmartNullable(newValue) }
    }

    /// Whether there is no such key.
    public var isAbsent: Bool { if case .absent = self { true } else { false } }
    /// Whether the key holds null.
    public var isNull: Bool { if case .null = self { true } else { false } }

    /// Does to an optional what a PATCH asks: leaves it, clears it or sets it.
    public func apply(to target: inout Value?) { if !isAbsent { target = value } }
}

extension SmartNullable: Sendable where Value: Sendable {}
extension SmartNullable: Equatable where Value: Equatable {}
extension SmartNullable: Hashable where Value: Hashable {}

extension SmartNullable: Defaultable {
    /// Absent.
    public static var defaultValue: SmartNullable { .absent }
}

extension SmartNullable: Decodable where Value: Decodable {
    /// Reads null or a value.
    public init(from decoder: any Decoder) throws {
        let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
        self = container.decodeNil() ? .null : .value(try container.decode(Value.self))
    }
}

extension SmartNullable: Encodable where Value: Encodable {
    /// Writes the value, or null. Only a property can be absent, so anywhere else that is null too.
    public func encode(to encoder: any Encoder) throws {
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        if let value { try container.encode(value) } else { try container.encodeNil() }
    }
}

extension KeyedDecodingContainer {
    /// Reads a property whose key may be missing. A synthesized `init(from:)` picks this overload.
    public func decode<Value: Decodable>(_ type: SmartNullable<Value>.Type, forKey key: Key) throws -> SmartNullable<
        Value
    > {
        try decodeIfPresent(type, forKey: key) ?? (contains(key) ? .null : .absent)
    }
}

extension KeyedEncodingContainer {
    /// Writes a property, unless it is absent. A synthesized `encode(to:)` picks this overload.
    public mutating func encode<Value: Encodable>(_ value: SmartNullable<Value>, forKey key: Key) throws {
        func encodePresent(_ value: some Encodable) throws { try encode(value, forKey: key) }
        if !value.isAbsent { try encodePresent(value) }
    }
}

extension SmartNullable: Omissible, CodecSource {
    static var whenAbsent: SmartNullable? { .some(.absent) }
    var isOmitted: Bool { isAbsent }
    package static func makeCodec(in catalog: Catalog) -> AnyCodec { NullableCodec<Value>(catalog.codec()) }
}

private final class NullableCodec<Value>: Codec<SmartNullable<Value>> {
    private let inner: Codec<Value>

    init(_ inner: Codec<Value>) {
        self.inner = inner
        super.init(
            shownType: inner.shownType,
            traits: inner.traits.intersection([.scalar, .ownForm]).union([.takesProperty, .tellsAbsence]))
    }

    override func defaultValue(at cursor: Cursor) -> SmartNullable<Value>? { .some(.absent) }
    override func shape(at output: Output) -> Shape { .nullable(inner.shape(at: output)) }

    override func read(at cursor: Cursor) throws(ReadFailure) -> SmartNullable<Value> {
        cursor.kind == .null ? .null : .value(try inner.read(at: cursor))
    }

    override func update(_ value: inout SmartNullable<Value>, at cursor: Cursor) throws(ReadFailure) {
        value = cursor.kind == .null ? .null : .value(try inner.read(at: cursor, over: value.value))
    }

    override func read(_ property: Property, declared: (Declared) -> SmartNullable<Value>?) throws(ReadFailure)
        -> SmartNullable<Value>
    {
        if property.isPresent, property.cursor.kind == .null { return .null }
        do {
            return .value(try property.sent(by: inner) { property.isUpdating ? declared(.current)?.value : nil })
        } catch {
            return try property.standIn(after: error, self, declared)
        }
    }

    override func write(_ value: SmartNullable<Value>, to output: Output) throws {
        if let value = value.value { try inner.write(value, to: output) } else { output.writeNull() }
    }

    override func write(_ value: SmartNullable<Value>, as property: PropertyOutput) throws {
        if let value = value.value { return try inner.write(value, as: property) }
        if value.isNull, !property.field.isOmitted { try property.write(isFlat: false) { $0.writeNull() } }
    }
}
