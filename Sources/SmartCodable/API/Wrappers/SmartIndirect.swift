/// Keeps a property's value on the heap, so that a struct can hold its own type, or stays small. It is coded as that value.
///
///     @SmartModel struct Comment { @SmartIndirect var parent: Comment? }
@propertyWrapper
public struct SmartIndirect<Value: Decodable>: PropertyWrapperable, SmartPropertyCoding {
    fileprivate indirect enum Box { case holding(Value) }

    private var box: Box

    /// The property's value.
    public var wrappedValue: Value {
        get {
            switch box {
            case .holding(let value): value
            }
        }
        set { box = .holding(newValue) }
    }

    /// A wrapper around a value.
    public init(wrappedValue: Value) { box = .holding(wrappedValue) }
}

extension SmartIndirect: ManagedWrapper {
    package static func describe(_ field: inout Field, declared: Self?, value: Codec<Value>) { field.omitsNil = true }
}

extension SmartIndirect: Encodable where Value: Encodable {}
extension SmartIndirect.Box: Sendable where Value: Sendable {}
extension SmartIndirect: Sendable where Value: Sendable {}
extension SmartIndirect: Equatable where Value: Equatable {}
extension SmartIndirect: Hashable where Value: Hashable {}
