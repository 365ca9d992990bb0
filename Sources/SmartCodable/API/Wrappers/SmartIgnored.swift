/// Keeps a property out of decoding and encoding. It keeps its initial value, unless a transformer supplies one.
///
/// Its type need not be `Codable`.
@propertyWrapper
public struct SmartIgnored<T>: PropertyWrapperable, SmartPropertyCoding, Encodable {
    private var isEncodable: Bool = false

    /// The property's value.
    public var wrappedValue: T

    /// A wrapper around a value.
    public init(wrappedValue: T) { self.wrappedValue = wrappedValue }
    /// With `isEncodable` the property is still written, as null if it is not `Encodable`.
    public init(wrappedValue: T, isEncodable: Bool = false) {
        self.wrappedValue = wrappedValue
        self.isEncodable = isEncodable
    }

    /// An optional that starts as nil, and is still written with `isEncodable`.
    public init<Wrapped>(isEncodable: Bool) where T == Wrapped? {
        self.init(wrappedValue: nil, isEncodable: isEncodable)
    }
}

extension SmartIgnored: ManagedWrapper {
    package static var hasArguments: Bool { true }
    static var isIgnored: Bool { true }
    var isOmitted: Bool { !isEncodable }

    package static func describe(_ field: inout Field, declared: Self?, value: Codec<T>) {
        (field.isIgnored, field.isOmitted) = (true, declared?.isEncodable != true)
    }
}

extension SmartIgnored: Sendable where T: Sendable {}
extension SmartIgnored: Equatable where T: Equatable {}
extension SmartIgnored: Hashable where T: Hashable {}
