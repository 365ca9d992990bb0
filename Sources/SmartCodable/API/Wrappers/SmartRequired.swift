/// Makes a property required: its value must be there or convert, or else its model fails.
///
/// A model that fails is dropped from its collection, or makes an optional nil, or else fails its parent in turn, up
/// to an error at the root. No initial value or `init()` stands in for it.
@propertyWrapper
public struct SmartRequired<T: Decodable>: PropertyWrapperable, SmartPropertyCoding {
    /// The property's value.
    public var wrappedValue: T

    /// A wrapper around a value.
    public init(wrappedValue: T) { self.wrappedValue = wrappedValue }
}

extension SmartRequired: ManagedWrapper {
    static var isRequired: Bool { true }

    package static func describe(_ field: inout Field, declared: Self?, value: Codec<T>) {
        (field.isRequired, field.omitsNil) = (true, true)
    }
}

extension SmartRequired: Encodable where T: Encodable {}
extension SmartRequired: Sendable where T: Sendable {}
extension SmartRequired: Equatable where T: Equatable {}
extension SmartRequired: Hashable where T: Hashable {}
