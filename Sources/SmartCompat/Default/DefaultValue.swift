import Foundation
import SmartDefaults

/// Names the value that ``Default`` falls back on.
///
/// A type can name its own default, or a marker can name one for another type:
///
///     enum Yes: DefaultValue { static let defaultValue = true }
///
/// The standard types have zero, false, empty or nil.
///
/// `JSON` has null. An enum that adopts this protocol alone takes its default for an unknown raw value too, in a
/// `@Default` property.
///
/// Each adopter gets a member type `Value`. So inside an extension of `String` or `Array`, name a top-level type
/// `Value` through its module.
public protocol DefaultValue {
    /// The type of the property, inferred from ``defaultValue``.
    associatedtype DefaultedValue: Decodable
    /// The type of the property. It is an alias because `Dictionary` could not conform otherwise: its own `Value` would
    /// be taken for an associated type of this name.
    typealias Value = DefaultedValue
    /// The value for a missing key, a null or an unusable value.
    static var defaultValue: DefaultedValue { get }
}

// Each of these has its `defaultValue` from `Defaultable`.
extension Bool: DefaultValue {}
extension String: DefaultValue {}
extension Int: DefaultValue {}
extension Int8: DefaultValue {}
extension Int16: DefaultValue {}
extension Int32: DefaultValue {}
extension Int64: DefaultValue {}
extension UInt: DefaultValue {}
extension UInt8: DefaultValue {}
extension UInt16: DefaultValue {}
extension UInt32: DefaultValue {}
extension UInt64: DefaultValue {}
extension Float: DefaultValue {}
extension Double: DefaultValue {}
extension CGFloat: DefaultValue {}
extension Decimal: DefaultValue {}
extension Array: DefaultValue where Element: Decodable {}
extension Set: DefaultValue where Element: Decodable {}
extension Dictionary: DefaultValue where Key: Decodable, Value: Codable {}
extension Optional: DefaultValue where Wrapped: Decodable {}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128: DefaultValue {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128: DefaultValue {}
