/// Names a property's keys on the property itself. It means the same as that line in `mappingForKey()`.
///
/// The keys are taken from the model's `init()`, so they work in our models and under our coders. That costs one
/// `init()` for each instance, where `mappingForKey()` costs none. A key is tried as the key style rewrites it, and then
/// as it was sent.
@propertyWrapper
public struct SmartKey<T: Decodable>: PropertyWrapperable, SmartPropertyCoding {
    private var keys: [String] = []

    /// The property's value.
    public var wrappedValue: T

    /// A wrapper around a value.
    public init(wrappedValue: T) { self.wrappedValue = wrappedValue }
    /// Reads the property from the first of the keys that has a usable value. A key with dots may be a path.
    public init(wrappedValue: T, _ key: String, _ alternatives: String...) {
        self.wrappedValue = wrappedValue
        self.keys = [key] + alternatives
    }

    /// Names the keys of an optional that starts as nil.
    public init<Wrapped>(_ key: String, _ alternatives: String...) where T == Wrapped? {
        self.wrappedValue = nil
        self.keys = [key] + alternatives
    }
}

extension SmartKey: ManagedWrapper {
    package static var hasArguments: Bool { true }
    package var lacksArguments: Bool { keys.isEmpty }

    package static func describe(_ field: inout Field, declared: Self?, value: Codec<T>) {
        if let keys = declared?.keys, !keys.isEmpty { field.keys = keys }
        field.omitsNil = true
    }
}

extension SmartKey: Encodable where T: Encodable {}
extension SmartKey: Sendable where T: Sendable {}
extension SmartKey: Equatable where T: Equatable {}
extension SmartKey: Hashable where T: Hashable {}
