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
        guard !value.isArray, !value.isPrimitive || slot.transformer != nil else { return }
        (slot.isFlat, slot.alternatives) = (true, nil)
    }

    func prepare(_ target: inout PropertyTarget, value: Writer<T>) {
        (target.isFlat, target.omitsNil) = (!value.isArray && hasMembers(by: target.transformer), true)
    }

    /// Whether what is written is an object. Nothing else can join the parent's members.
    private func hasMembers(by transformer: (any ValueTransformable)?) -> Bool {
        var written: Any? = transformer?.json(for: wrappedValue)
        let type: Any.Type = (T.self as? any AnyOptional.Type)?.wrappedType ?? T.self
        if written == nil, type is any ScalarOutput.Type { return false }
        if written == nil, Runtime.kind(of: type) == 0x201,
            type is any SmartAssociatedEnumerable.Type || type is any RawRepresentable.Type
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
