/// Gives a property of a model the value that its API assumes for an absent key, without ever writing that in its place.
///
///     @SmartAssumed(1) var temperature: Double  // {} gives 1, and is written as {}
///
/// A value that was read or assigned is written, even if it is the same. `$temperature` is that value, or nil.
@propertyWrapper
public struct SmartAssumed<Value> {
    private let assumed: Value
    /// The value that was read or assigned, if one was.
    public var projectedValue: Value?

    /// The property's value.
    public var wrappedValue: Value {
        get { projectedValue ?? assumed }
        set { projectedValue = .some(newValue) }
    }

    /// A property that has not been given a value, and so has this one.
    public init(_ assumed: Value) { self.assumed = assumed }
}

extension SmartAssumed: Sendable where Value: Sendable {}

extension SmartAssumed: Equatable where Value: Equatable {
    /// Whether both have the same value, and both or neither would write it.
    public static func == (left: Self, right: Self) -> Bool {
        left.wrappedValue == right.wrappedValue && left.isOmitted == right.isOmitted
    }
}

extension SmartAssumed: Hashable where Value: Hashable {
    /// Hashes the value.
    public func hash(into hasher: inout Hasher) { hasher.combine(wrappedValue) }
}

extension SmartAssumed: Decodable where Value: Decodable {
    /// Reads a value.
    public init(from decoder: any Decoder) throws {
        self.init(try decoder.singleValueContainer().decode(Value.self))
        wrappedValue = assumed
    }
}

extension SmartAssumed: Encodable where Value: Encodable {
    /// Writes the value.
    public func encode(to encoder: any Encoder) throws {
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        try container.encode(wrappedValue)
    }
}

extension SmartAssumed: Omissible, CodecSource {
    static var whenAbsent: SmartAssumed? { nil }
    var isOmitted: Bool { projectedValue == nil }

    package static func makeCodec(in catalog: Catalog) -> AnyCodec { AssumedCodec<Value>(catalog.codec()) }
}

private final class AssumedCodec<Value>: Codec<SmartAssumed<Value>> {
    private let inner: Codec<Value>

    init(_ inner: Codec<Value>) {
        self.inner = inner
        super.init(shownType: inner.shownType, traits: inner.traits.intersection(.form).union(.takesProperty))
        wrapping = Wrapping(inner: inner) {
            ($0 as? SmartAssumed<Value>).map { $0.wrappedValue }
        } wrap: { value, prototype in
            (value as? Value).map { Self.giving($0, to: prototype as? SmartAssumed<Value>) }
        }
    }

    private static func giving(_ value: Value, to declared: SmartAssumed<Value>?) -> SmartAssumed<Value> {
        var result: SmartAssumed<Value> = declared ?? SmartAssumed(value)
        result.wrappedValue = value
        return result
    }

    override func shape(at output: Output) -> Shape { inner.shape(at: output) }

    override func read(at cursor: Cursor) throws(ReadFailure) -> SmartAssumed<Value> {
        Self.giving(try inner.read(at: cursor), to: nil)
    }

    override func read(_ property: Property, declared: (Declared) -> SmartAssumed<Value>?) throws(ReadFailure)
        -> SmartAssumed<Value>
    {
        do {
            let value: Value =
                inner.isOptional && property.isPresent && property.cursor.kind == .null
                ? try inner.read(at: property.cursor)
                : try property.sent(by: inner) { property.isUpdating ? declared(.current)?.projectedValue : nil }
            return Self.giving(value, to: declared(.initial))
        } catch {
            return try property.standIn(after: error, self, declared)
        }
    }

    override func write(_ value: SmartAssumed<Value>, to output: Output) throws {
        try inner.write(value.wrappedValue, to: output)
    }

    override func write(_ value: SmartAssumed<Value>, as property: PropertyOutput) throws {
        if let given = value.projectedValue { try inner.write(given, as: property) }
    }
}
