/// The decimal with the fewest digits that reads back as a given `Double`, by Giulietti's Schubfach method.
struct ShortestDecimal {
    /// May end in zeros.
    let significand: UInt64
    let exponent: Int

    /// `value` is finite and not zero; its sign is ignored.
    @inline(__always)
    init(_ value: Double) {
        let fraction: UInt64 = value.significandBitPattern
        let biased: Int = Int(truncatingIfNeeded: value.exponentBitPattern)
        let bits: UInt64 = biased == 0 ? fraction : fraction | 1 << 52
        let binary: Int = max(biased, 1) &- 1075
        // At a power of two, the neighbour below is half as far away as the one above.
        let isLopsided: Bool = fraction == 0 && biased > 1
        let decimal: Int = (binary &* 1_262_611 &- (isLopsided ? 524_031 : 0)) &>> 22
        let shift: UInt64 = UInt64(truncatingIfNeeded: binary &+ PowersOfTen.binaryExponent(0 &- decimal) &+ 1)
        var power: (high: UInt64, low: UInt64) = PowersOfTen.significand(0 &- decimal)
        // This method wants the power rounded up. No low word of the table is all ones.
        if decimal > 0 || decimal < -55 { power.low &+= 1 }

        @inline(__always) func scale(_ quarters: UInt64) -> UInt64 {
            let carry: UInt64 = power.low.multipliedFullWidth(by: quarters &<< shift).high
            let product: (high: UInt64, low: UInt64) = power.high.multipliedFullWidth(by: quarters &<< shift)
            let middle: UInt64 = product.low &+ carry
            return (product.high &+ (middle < carry ? 1 : 0)) | (middle > 1 ? 1 : 0)
        }
        // The value and the ends of the interval that rounds to it, in quarters of the last decimal place.
        let centre: UInt64 = scale(bits &* 4)
        let lower: UInt64 = scale(bits &* 4 &- (isLopsided ? 1 : 2)) &+ bits & 1
        let upper: UInt64 = scale(bits &* 4 &+ 2) &- bits & 1

        let units: UInt64 = centre / 4
        let tens: UInt64 = units / 10
        let tenAboveFits: Bool = tens &* 40 &+ 40 <= upper
        if units >= 10, (lower <= tens &* 40) != tenAboveFits {
            (significand, exponent) = (tens &+ (tenAboveFits ? 1 : 0), decimal &+ 1)
            return
        }
        var roundsUp: Bool = units &* 4 &+ 4 <= upper
        if (lower <= units &* 4) == roundsUp { roundsUp = centre & 3 &+ units & 1 > 2 }
        (significand, exponent) = (units &+ (roundsUp ? 1 : 0), decimal)
    }
}
