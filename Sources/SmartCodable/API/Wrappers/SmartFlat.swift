import Foundation

/// Reads a model from its parent's own object, and writes it back there. An array or scalar stays under its key.
///
/// A flat dictionary, or a flat property's transformer, is given the whole object. On writing, the dictionary's entry
/// gives way to a property with its key. To share fields without inheritance, hold a common model this way.
///
/// Other coders cannot flatten: they keep the value under the property's key.
@propertyWrapper
public struct SmartFlat<T: Decodable>: PropertyWrapperable, SmartPropertyCoding {
    /// The property's value.
    public var wrappedValue: T

    /// A wrapper around a value.
    public init(wrappedValue: T) { self.wrappedValue = wrappedValue }
}

extension SmartFlat: ManagedWrapper {
    package static func describe(_ field: inout Field, declared: Self?, value: Codec<T>) { field.flatten(value) }
}

extension SmartFlat: Encodable where T: Encodable {}
extension SmartFlat: Sendable where T: Sendable {}
extension SmartFlat: Equatable where T: Equatable {}
extension SmartFlat: Hashable where T: Hashable {}
