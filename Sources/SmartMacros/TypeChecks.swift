import Foundation

// A macro sees only text, so the compiler has to check that an option suits its property's type. Each check has an
// overload that cannot be called, whose message is then the error. None of this is for direct use.

/// A date, or a container of dates.
@_marker public protocol _SmartDates {}
/// A number or a Bool, or a container of those.
@_marker public protocol _SmartNumbers {}
/// A collection, or an optional one.
@_marker public protocol _SmartCollection {}

extension Date: _SmartDates {}
extension Optional: _SmartDates where Wrapped: _SmartDates {}
extension Array: _SmartDates where Element: _SmartDates {}
extension Set: _SmartDates where Element: _SmartDates {}
extension Dictionary: _SmartDates where Value: _SmartDates {}
extension SmartNullable: _SmartDates where Value: _SmartDates {}
extension Optional: _SmartNumbers where Wrapped: _SmartNumbers {}
extension Array: _SmartNumbers where Element: _SmartNumbers {}
extension Set: _SmartNumbers where Element: _SmartNumbers {}
extension Dictionary: _SmartNumbers where Value: _SmartNumbers {}
extension SmartNullable: _SmartNumbers where Value: _SmartNumbers {}

extension Array: _SmartCollection {}
extension Set: _SmartCollection {}
extension Dictionary: _SmartCollection {}
extension Optional: _SmartCollection where Wrapped: _SmartCollection {}
extension SmartNullable: _SmartCollection where Value: _SmartCollection {}

extension Bool: _SmartNumbers {}
extension Int: _SmartNumbers {}
extension Int8: _SmartNumbers {}
extension Int16: _SmartNumbers {}
extension Int32: _SmartNumbers {}
extension Int64: _SmartNumbers {}
extension UInt: _SmartNumbers {}
extension UInt8: _SmartNumbers {}
extension UInt16: _SmartNumbers {}
extension UInt32: _SmartNumbers {}
extension UInt64: _SmartNumbers {}
extension Float: _SmartNumbers {}
extension Double: _SmartNumbers {}
extension CGFloat: _SmartNumbers {}
extension Decimal: _SmartNumbers {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128: _SmartNumbers {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128: _SmartNumbers {}

/// The type of a property, for the compiler to check.
@frozen public struct _SmartType<Value> {
    @inlinable init() {}

    /// Accepts dates.
    @inlinable public func takesDateFormat() where Value: _SmartDates {}
    /// Stops the build.
    @available(*, unavailable, message: "'dateFormat:' needs a Date, or an optional or collection of dates")
    public func takesDateFormat() {}

    /// Accepts numbers.
    @inlinable public func takesAsString() where Value: _SmartNumbers {}
    /// Stops the build.
    @available(*, unavailable, message: "'asString:' needs a number, or an optional or collection of numbers")
    public func takesAsString() {}

    /// Accepts a collection.
    @inlinable public func takesBadElements() where Value: _SmartCollection {}
    /// Stops the build.
    @available(*, unavailable, message: "'badElements:' needs an array, a set or a dictionary")
    public func takesBadElements() {}

    /// Accepts a type that can be read and written.
    @inlinable public func isCodable() where Value: Codable {}
    /// Stops the build.
    @available(
        *, unavailable,
        message:
            "this property's type is not Codable; make it so, or give the property a 'transformer:' or 'ignored: true'"
    )
    public func isCodable() {}

    /// Accepts a type that can be read.
    @inlinable public func isDecodable() where Value: Decodable {}
    /// Stops the build.
    @available(
        *, unavailable,
        message:
            "this property's type is not Decodable; make it so, or give the property a 'transformer:' or 'ignored: true'"
    )
    public func isDecodable() {}

    /// Accepts a type that can be written.
    @inlinable public func isEncodable() where Value: Encodable {}
    /// Stops the build.
    @available(
        *, unavailable,
        message:
            "this property's type is not Encodable; make it so, or give the property a 'transformer:' or 'ignored: true'"
    )
    public func isEncodable() {}

    /// Accepts an optional, which starts as nil.
    @inlinable public func canBeIgnored() where Value: ExpressibleByNilLiteral {}
    /// Stops the build.
    @available(
        *, unavailable, message: "this property is not decoded, so it needs an initial value or '@SmartField(default:)'"
    )
    public func canBeIgnored() {}

}

extension _SmartFields {
    /// The type of a property.
    @inlinable public func type<Value>(of property: (Model) -> Value) -> _SmartType<Value> { _SmartType() }

    /// Adds a field, and gives its type.
    @discardableResult @inlinable
    public func add<Value>(_ name: String, _ start: _SmartStart, _ get: @escaping (Model) -> Value) -> _SmartType<Value>
    {
        addField(name, start, get)
        return _SmartType()
    }
}
