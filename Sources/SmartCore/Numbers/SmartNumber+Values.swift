import Foundation

extension SmartNumber {
    /// Whether the number is finite and has no fraction, as `12`, `12.0` and `2e3`.
    public var isWhole: Bool {
        if case .plain(_, 0, _) = storage { return true }
        return decimalDigits?.isWhole ?? false
    }

    /// The number as an integer; nil if it has a fraction or does not fit.
    public func integer<Value: FixedWidthInteger>(as type: Value.Type = Value.self) -> Value? {
        isWhole ? wholePart(rounded: false) : nil
    }

    /// The number cut toward zero, or rounded half away from zero; nil if that does not fit.
    @_specialize(where Value == Int) @_specialize(where Value == Int64)
    package func wholePart<Value: FixedWidthInteger>(rounded: Bool) -> Value? {
        if let small = smallInteger { return Value(exactly: small) }
        return decimalDigits?.integer(rounded: rounded)
    }

    /// The value, if it is written in plain digits and fits.
    package var smallInteger: Int64? {
        guard case .plain(let digits, 0, let isNegative) = storage, let value = Int64(exactly: digits) else {
            return nil
        }
        return isNegative ? -value : value
    }

    /// The nearest `Double`; nil if the number is too large for one, or too small to differ from zero.
    public var double: Double? {
        if case .binary(let value) = storage { return value }
        if case .plain(let digits, let scale, let isNegative) = storage,
            let magnitude = NumberText.double(significand: digits, exponent: -Int(scale))
        {
            return isNegative ? -magnitude : magnitude
        }
        return description.withBytes(NumberText.double)
    }

    /// The nearest `Float`; nil if the number is too large for one, or too small to differ from zero.
    public var float: Float? { isFinite ? description.withBytes(NumberText.float) : double.map { Float($0) } }

    /// The number to 38 significant digits; nil if it is not finite or beyond the range of `Decimal`.
    public var decimal: Decimal? {
        guard case .plain(var digits, var scale, let isNegative) = storage else { return decimalDigits?.decimal }
        guard digits != 0 else { return 0 }
        while scale > 0, digits % 10 == 0 { (digits, scale) = (digits / 10, scale - 1) }
        return Decimal(sign: isNegative ? .minus : .plus, exponent: -Int(scale), significand: Decimal(digits))
    }
}

extension SmartNumber {
    /// The number of a `Decimal` that has few digits, as a price has; otherwise nil. Its `description` takes twenty times
    /// as long.
    init?(short value: Decimal) {
        let (mantissaOffset, mostDigits): (Int, Int) = (4, 17)
        // No public member gives the digits as an integer. Where they lie is a guess, which is checked below.
        let digits: UInt64 = withUnsafeBytes(of: value) {
            $0.loadUnaligned(fromByteOffset: mantissaOffset, as: UInt64.self)
        }
        let (limit, exponent): (UInt64, Int) = (UInt64(PowersOfTen.exact[mostDigits]), value.exponent)
        guard value.isFinite, abs(exponent) <= mostDigits else { return nil }
        let unit: UInt64 = UInt64(PowersOfTen.exact[max(exponent, 0)])
        guard digits > 0, digits < limit / unit, Decimal(digits) == value.significand.magnitude else { return nil }
        storage = .plain(digits: digits * unit, scale: UInt8(max(-exponent, 0)), isNegative: value.sign == .minus)
    }
}
