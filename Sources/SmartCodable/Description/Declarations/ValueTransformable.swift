/// Turns the JSON of one property into its value, and back.
public protocol ValueTransformable {
    /// The property's type.
    associatedtype Object
    /// What is written for it.
    associatedtype JSON

    /// The property's value for an NSNumber, String, NSNull, `[Any]` or `[String: Any]`.
    ///
    /// A property list or a dictionary also gives `Date` and `Data`. On a list of `Object`, it is given each element.
    /// A scalar of another type than `JSON` is converted to that. On nil the property falls back, but a `SmartCodableX`
    /// model reads a Bool, String or number in the usual way.
    func transformFromJSON(_ value: Any) -> Object?

    /// What to write for the property. On nil it is written in the usual way, and in a `@SmartModel` fails if that would
    /// not read back.
    func transformToJSON(_ value: Object) -> JSON?
}

/// A transformer made of closures.
public struct FastTransformer<Object, JSON>: ValueTransformable {
    private let fromJSON: (JSON?) -> Object?
    private let toJSON: ((Object?) -> JSON?)?

    /// `fromJSON` is given nil for a value that cannot become a `JSON`. Without `toJSON` the property is written as usual.
    public init(fromJSON: @escaping (JSON?) -> Object?, toJSON: ((Object?) -> JSON?)? = nil) {
        self.fromJSON = fromJSON
        self.toJSON = toJSON
    }

    /// Calls `fromJSON`.
    public func transformFromJSON(_ value: Any) -> Object? { fromJSON(value as? JSON) }
    /// Calls `toJSON`.
    public func transformToJSON(_ value: Object) -> JSON? { toJSON?(value) }
}
