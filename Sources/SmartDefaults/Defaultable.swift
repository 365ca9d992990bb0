import Foundation

/// A type with a value to fall back on when JSON offers none and the property declares none.
public protocol Defaultable {
    /// The value to fall back on.
    static var defaultValue: Self { get }
}

extension Defaultable where Self: Numeric {
    /// Zero.
    public static var defaultValue: Self { .zero }
}

extension Int: Defaultable {}
extension Int8: Defaultable {}
extension Int16: Defaultable {}
extension Int32: Defaultable {}
extension Int64: Defaultable {}
extension UInt: Defaultable {}
extension UInt8: Defaultable {}
extension UInt16: Defaultable {}
extension UInt32: Defaultable {}
extension UInt64: Defaultable {}
extension Float: Defaultable {}
extension Double: Defaultable {}
extension CGFloat: Defaultable {}
extension Decimal: Defaultable {}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128: Defaultable {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128: Defaultable {}

extension Bool: Defaultable {
    /// False.
    public static var defaultValue: Bool { false }
}

extension String: Defaultable {
    /// The empty string.
    public static var defaultValue: String { "" }
}

extension Data: Defaultable {
    /// No bytes.
    public static var defaultValue: Data { Data() }
}

extension Date: Defaultable {
    /// The start of 1970, which nobody takes for a date that was sent, as they would the present time.
    public static var defaultValue: Date { Date(timeIntervalSince1970: 0) }
}

extension Array: Defaultable {
    /// The empty array.
    public static var defaultValue: [Element] { [] }
}

extension Set: Defaultable {
    /// The empty set.
    public static var defaultValue: Set<Element> { [] }
}

extension Dictionary: Defaultable {
    /// The empty dictionary.
    public static var defaultValue: [Key: Value] { [:] }
}

extension Optional: Defaultable {
    /// Nil.
    public static var defaultValue: Wrapped? { nil }
}
