import Foundation

/// Reads a model from its parent's own object, and writes it back there. An array or scalar stays under its key.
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
        guard !value.isArray, slot.transformer != nil || !isScalar else { return }
        (slot.isFlat, slot.alternatives) = (true, nil)
    }

    func prepare(_ target: inout PropertyTarget, value: Writer<T>) {
        (target.isFlat, target.omitsNil) = (!value.isArray && hasMembers(by: target.transformer), true)
    }

    private static var valueType: Any.Type { Reader<T>.shared.expectedType }

    /// Whether the type is coded as one token, unless a transformer says otherwise.
    private static var isScalar: Bool {
        let reader: Reader<T> = .shared
        if Runtime.kind(of: reader.expectedType) == 0x201 { return reader.expectedType is any RawRepresentable.Type }
        guard !reader.holdsOneObject else { return reader.expectedType == UUID.self }
        return reader.isPrimitive || [Date.self, Data.self, URL.self, Decimal.self].contains { $0 == valueType }
    }

    /// Whether what is written is an object. Nothing else can join the parent's members.
    private func hasMembers(by transformer: (any ValueTransformable)?) -> Bool {
        var written: Any? = transformer?.json(for: wrappedValue)
        if written == nil, Self.isScalar { return false }
        if written == nil, Runtime.kind(of: Self.valueType) == 0x201,
            Self.valueType is any SmartAssociatedEnumerable.Type
        {
            written = wrappedValue
        }
        guard let written, let tree = try? encodedTree(of: SmartAny(wrappedValue: written), useMappedKeys: false)
        else { return true }
        return tree.object != nil
    }
}

extension SmartFlat: Sendable where T: Sendable {}
extension SmartFlat: Equatable where T: Equatable {}
extension SmartFlat: Hashable where T: Hashable {}
