#if canImport(Combine)
import Combine
#endif

/// Like Combine's `@Published`, for a property that is also decoded and encoded.
///
/// Where there is no Combine it only codes its value.
@propertyWrapper
public struct SmartPublished<Value: Codable>: PropertyWrapperable, SmartPropertyCoding, Encodable {
    #if canImport(Combine)
    private let relay: PublishedRelay<Value>
    #endif

    /// The property's value.
    public var wrappedValue: Value {
        didSet {
            #if canImport(Combine)
            relay.send(wrappedValue)
            #endif
        }
    }

    /// A wrapper around a value.
    public init(wrappedValue: Value) {
        self.wrappedValue = wrappedValue
        #if canImport(Combine)
        relay = PublishedRelay(wrappedValue)
        #endif
    }
    // Swift looks for these two in the wrapper's own declaration only.
    #if canImport(Combine)
    /// The current value and each later one.
    public var projectedValue: Publisher { Publisher(relay: relay) }

    /// Tells an `ObservableObject` before the value changes.
    public static subscript<Owner: AnyObject>(
        _enclosingInstance owner: Owner, wrapped wrapped: ReferenceWritableKeyPath<Owner, Value>,
        storage storage: ReferenceWritableKeyPath<Owner, Self>
    ) -> Value {
        get { owner[keyPath: storage].wrappedValue }
        set {
            (type(of: owner) as? any ObservableObject.Type)?.announceChange(of: owner)
            // Subscribers may read the property, so they are told after the write has ended.
            owner[keyPath: storage] = Self(newValue, relay: owner[keyPath: storage].relay)
            owner[keyPath: storage].relay.send(newValue)
        }
    }

    private init(_ value: Value, relay: PublishedRelay<Value>) {
        self.wrappedValue = value
        self.relay = relay
    }
    #endif
}

extension SmartPublished: ManagedWrapper {
    package static var hasSubscribers: Bool { true }
}
extension SmartPublished: Sendable where Value: Sendable {}
