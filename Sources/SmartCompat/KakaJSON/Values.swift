import Foundation

/// The conversions of `Convertible`, for single values. Each gives nil when the value cannot be converted.
public enum Values {
    /// The value as any type that a property could have.
    public static func value<T>(_ val: Any?, of type: T.Type) -> T? {
        unwrapped(val).flatMap { Payload.native($0).value(type, settings: .unreported) }
    }

    /// The text of any value but null.
    public static func string(_ val: Any?) -> String? { value(val, of: String.self) }
    /// Whether a number is other than zero; also `true`, `yes`, `false` and `no` in any case.
    public static func bool(_ val: Any?) -> Bool? { value(val, of: Bool.self) }
    /// A number cut toward zero, if that fits.
    public static func int(_ val: Any?) -> Int? { value(val, of: Int.self) }
    /// A number cut toward zero, if that fits.
    public static func int8(_ val: Any?) -> Int8? { value(val, of: Int8.self) }
    /// A number cut toward zero, if that fits.
    public static func int16(_ val: Any?) -> Int16? { value(val, of: Int16.self) }
    /// A number cut toward zero, if that fits.
    public static func int32(_ val: Any?) -> Int32? { value(val, of: Int32.self) }
    /// A number cut toward zero, if that fits.
    public static func int64(_ val: Any?) -> Int64? { value(val, of: Int64.self) }
    /// A number cut toward zero, if that fits.
    public static func uInt(_ val: Any?) -> UInt? { value(val, of: UInt.self) }
    /// A number cut toward zero, if that fits.
    public static func uInt8(_ val: Any?) -> UInt8? { value(val, of: UInt8.self) }
    /// A number cut toward zero, if that fits.
    public static func uInt16(_ val: Any?) -> UInt16? { value(val, of: UInt16.self) }
    /// A number cut toward zero, if that fits.
    public static func uInt32(_ val: Any?) -> UInt32? { value(val, of: UInt32.self) }
    /// A number cut toward zero, if that fits.
    public static func uInt64(_ val: Any?) -> UInt64? { value(val, of: UInt64.self) }
    /// The nearest `Float`.
    public static func float(_ val: Any?) -> Float? { value(val, of: Float.self) }
    /// The nearest `Double`.
    public static func double(_ val: Any?) -> Double? { value(val, of: Double.self) }
    /// The nearest `CGFloat`.
    public static func cgFloat(_ val: Any?) -> CGFloat? { value(val, of: CGFloat.self) }
    /// A number by its digits, so that the `Double` 0.1 gives exactly 0.1.
    public static func decimal(_ val: Any?) -> Decimal? { value(val, of: Decimal.self) }
    /// The nearest `Double`, or a 64-bit integer that a `Double` cannot hold.
    public static func number(_ val: Any?) -> NSNumber? { value(val, of: NSNumber.self) }
    /// A number by its digits.
    public static func decimalNumber(_ val: Any?) -> NSDecimalNumber? { value(val, of: NSDecimalNumber.self) }
}
