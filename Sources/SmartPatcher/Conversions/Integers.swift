extension SmartPatchable where Self: FixedWidthInteger {
    /// Takes a number or numeric string that is in range. A fraction goes by the policy's `numberStrategy`.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<Self> {
        guard let number = value.numeric(under: policy) else { return .unusable }
        let isWhole: Bool = number.isWhole
        guard isWhole || policy.numberStrategy != .strict || !number.isFinite else { return .unusable }
        let result: Self? = number.wholePart(rounded: policy.numberStrategy == .rounded)
        return SmartConversion(fitting: result, isExact: isWhole && value.number != nil)
    }
}

extension Int: SmartPatchable {}
extension Int8: SmartPatchable {}
extension Int16: SmartPatchable {}
extension Int32: SmartPatchable {}
extension Int64: SmartPatchable {}
extension UInt: SmartPatchable {}
extension UInt8: SmartPatchable {}
extension UInt16: SmartPatchable {}
extension UInt32: SmartPatchable {}
extension UInt64: SmartPatchable {}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128: SmartPatchable {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128: SmartPatchable {}
