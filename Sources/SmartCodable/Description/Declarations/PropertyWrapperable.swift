/// Lets a property wrapper of your own work with transformers, mappings and `didFinishMapping()`.
///
///     @propertyWrapper
///     struct Uppercased: Codable, PropertyWrapperable {
///         var wrappedValue: String
///
///         init(wrappedValue: String) { self.wrappedValue = wrappedValue.uppercased() }
///         init(from decoder: any Decoder) throws {
///             self.init(wrappedValue: try decoder.singleValueContainer().decode(String.self))
///         }
///         func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
///
///         static func createInstance(with value: Any) -> Self? { (value as? String).map(Self.init(wrappedValue:)) }
///         func wrappedValueDidFinishMapping() -> Self? { nil }
///     }
///
/// A wrapper that is only `Codable` has its value converted, and keeps its initial value if the key is missing or it
/// throws. It can be mapped, sit inside one of this package's, and read a model through `singleValueContainer()`. These
/// cases need the protocol:
///
/// | Case | Without the protocol |
/// |---|---|
/// | The property has a transformer | It keeps its initial value |
/// | A model is read by a bare `T(from: decoder)` | It is read as a plain type: no mappings, initial values or hook |
/// | `@SmartFlat` or `@SmartKey` is inside | The value stays under the property's key |
/// | `@SmartIgnored` is inside | It keeps its value, and is written as null |
///
/// Your wrapper's `init(from:)` cannot see attribute arguments: its own, or the format of a `@SmartDate` or
/// `@SmartHexColor` inside it. They last only where the initial value is kept.
public protocol PropertyWrapperable {
    /// The property's type.
    associatedtype WrappedValue

    /// The property's value.
    var wrappedValue: WrappedValue { get }

    /// A wrapper around a value.
    init(wrappedValue: WrappedValue)

    /// The model inside the wrapper, if it holds one, even as an optional.
    static var wrappedSmartDecodableType: (any SmartDecodable.Type)? { get }

    /// A wrapper around what a transformer gave; nil if that is of another type.
    static func createInstance(with value: Any) -> Self?

    /// The wrapper after `didFinishMapping()` has been called on its model; nil if it holds none.
    func wrappedValueDidFinishMapping() -> Self?
}

extension PropertyWrapperable {
    /// `WrappedValue`, or what it is an optional of, if that is a model.
    public static var wrappedSmartDecodableType: (any SmartDecodable.Type)? {
        ((WrappedValue.self as? any AnyOptional.Type)?.wrappedType ?? WrappedValue.self) as? any SmartDecodable.Type
    }

}

extension PropertyWrapperable where Self: Equatable, WrappedValue: Equatable {
    /// Whether the wrapped values are equal.
    public static func == (left: Self, right: Self) -> Bool { left.wrappedValue == right.wrappedValue }
}

extension PropertyWrapperable where Self: Hashable, WrappedValue: Hashable {
    /// Hashes the wrapped value.
    public func hash(into hasher: inout Hasher) { hasher.combine(wrappedValue) }
}
