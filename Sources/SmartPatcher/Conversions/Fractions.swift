import Foundation

extension Double: SmartPatchable {
    /// Takes a number, or a string in Swift's syntax for one, to the nearest value. Overflow and underflow fail.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<Double> {
        floatingPoint(from: value, policy: policy) { $0.double }
    }
}

extension Float: SmartPatchable {
    /// Takes a number, or a string in Swift's syntax for one, to the nearest value. Overflow and underflow fail.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<Float> {
        floatingPoint(from: value, policy: policy) { $0.float }
    }
}

extension CGFloat: SmartPatchable {
    /// Converts as the `Double` or `Float` that it is.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<CGFloat> {
        NativeType.conversion(from: value, policy: policy).map { CGFloat($0) }
    }
}

extension Decimal: SmartPatchable {
    /// Takes a number or numeric string by its digits, never by way of `Double`.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<Decimal> {
        guard let number = value.numeric(under: policy) else { return .unusable }
        return SmartConversion(fitting: number.decimal, isExact: value.number != nil)
    }
}

private func floatingPoint<Value: BinaryFloatingPoint & LosslessStringConvertible>(
    from value: SmartValue, policy: SmartPatchPolicy, nearest: (SmartNumber) -> Value?
) -> SmartConversion<Value> {
    if let words = policy.nonFiniteWords, let text = value.string {
        if text == words.positiveInfinity { return .exact(.infinity) }
        if text == words.negativeInfinity { return .exact(-.infinity) }
        if text == words.nan { return .exact(.nan) }
    }
    if let number = value.numeric(under: policy) {
        return SmartConversion(fitting: nearest(number), isExact: value.number != nil)
    }
    guard !policy.isLoose else { return .unusable }
    // What is left of Swift's syntax: "nan", "inf" and hexadecimal fractions, which alone can leave the range.
    guard let text = value.string?.trimmed, !text.utf8.contains(0), let result = Value(text) else { return .unusable }
    let lowered: String = text.lowercased()
    let overflows: Bool = result.isInfinite && !lowered.contains("inf")
    let underflows: Bool = result.isZero && lowered.prefix { $0 != "p" }.contains { $0.isHexDigit && $0 != "0" }
    return overflows || underflows ? .outOfRange : .converted(result)
}
