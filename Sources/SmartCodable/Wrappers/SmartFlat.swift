/// Reads a model from its parent's own object, and writes it back there. An array stays under its key.
///
/// Other coders cannot flatten: they keep the value under the property's key.
@propertyWrapper
public struct SmartFlat<T: Codable>: PropertyWrapperable, SmartPropertyCoding {
    /// The property's value.
    public var wrappedValue: T

    /// A wrapper around a value.
    public init(wrappedValue: T) { self.wrappedValue = wrappedValue }
    /// Reads the wrapped value.
    public init(from decoder: any Decoder) throws { self = try Self.read(from: decoder) }
    /// Writes the wrapped value.
    public func encode(to encoder: any Encoder) throws { try write(to: encoder) }
}

extension SmartFlat: ManagedWrapper {
    static func prepare(_ slot: inout PropertySlot, declared: Self?, value: Reader<T>) {
        if !value.isArray { (slot.isFlat, slot.alternatives) = (true, nil) }
    }

    func prepare(_ target: inout PropertyTarget, value: Writer<T>) {
        (target.isFlat, target.omitsNil) = (!value.isArray, true)
    }
}

extension SmartFlat: Sendable where T: Sendable {}
extension SmartFlat: Equatable where T: Equatable {}
extension SmartFlat: Hashable where T: Hashable {}
