/// Lets a model hold `Any`, `[Any]` or `[String: Any]`, as `JSONSerialization` would give them.
///
/// A number too large for `Int64` or `Double` arrives as a string. On writing, a value that is neither JSON nor
/// `Encodable` is null.
@propertyWrapper
public struct SmartAny<T>: PropertyWrapperable, SmartPropertyCoding, Encodable {
    /// The property's value.
    public var wrappedValue: T

    /// A wrapper around a value.
    public init(wrappedValue: T) { self.wrappedValue = wrappedValue }
}

extension SmartAny: ManagedWrapper {
    package static func valueCodec(in catalog: Catalog) -> Codec<T> { catalog.codec(mayHoldAny: T.self) }
}

extension SmartAny: Sendable where T: Sendable {}
extension SmartAny: Equatable where T: Equatable {}
extension SmartAny: Hashable where T: Hashable {}

extension Catalog {
    /// The codec of a type that is either `Decodable`, or `Any` or a collection of it.
    func codec<Value>(mayHoldAny type: Value.Type) -> Codec<Value> {
        let usual: Codec<Value> = codec()
        return type is any Decodable.Type || usual is UntypedCodec<Value> ? usual : UntypedCodec(parts: usual)
    }
}
