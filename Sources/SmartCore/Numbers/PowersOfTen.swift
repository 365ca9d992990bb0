/// The leading 128 bits of the powers of ten that a `Double` can need, for reading and for writing.
enum PowersOfTen {
    /// 10 to the `exponent`, scaled so that its top bit is set, and rounded down. Exact from 0 to 55.
    @inline(__always)
    static func significand(_ exponent: Int) -> (high: UInt64, low: UInt64) {
        let position: Int = (exponent &- lowest) &* 2
        return (words[position], words[position &+ 1])
    }

    /// The floor of the binary logarithm of 10 to the `exponent`.
    @inline(__always)
    static func binaryExponent(_ exponent: Int) -> Int { (exponent &* 1_741_647) &>> 19 }

    /// The powers that a `Double` holds exactly.
    static let exact: [Double] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22,
    ]
}
