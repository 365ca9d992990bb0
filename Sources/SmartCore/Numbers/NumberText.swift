/// Reads the text of an RFC 8259 number: its extent, and the nearest binary floating-point value.
@usableFromInline
package enum NumberText {
    /// The end of the number at `start`, where there is a digit or a minus; nil if it is malformed.
    @_transparent
    static func scan(_ text: UnsafePointer<UInt8>, from start: Int, end: Int) -> (next: Int, isInteger: Bool)? {
        @inline(__always) func digits(from first: Int) -> Int {
            var position: Int = first
            while position &+ 8 <= end {
                let others: UInt64 = Word.nonDigits(in: Word.load(text + position))
                if others != 0 { return position &+ Word.firstMarked(others) }
                position &+= 8
            }
            while position < end && text[position].isDigit { position &+= 1 }
            return position
        }
        let whole: Int = text[start] == .minus ? start &+ 1 : start
        // The search starts after the first byte either way, so that it need not wait for the test of the sign.
        let wholeEnd: Int = digits(from: start &+ 1)
        if wholeEnd == whole || (text[whole] == .zero && wholeEnd > whole &+ 1) { return nil }
        var position: Int = wholeEnd
        if position < end && text[position] == .dot {
            position = digits(from: position &+ 1)
            if position == wholeEnd &+ 1 { return nil }
        }
        if position < end && text[position].isLetter("e") {
            position &+= 1
            if position < end && (text[position] == .plus || text[position] == .minus) { position &+= 1 }
            let exponent: Int = position
            position = digits(from: exponent)
            if position == exponent { return nil }
        }
        return (position, position == wholeEnd)
    }

    /// The integer at `start` and the position after it; nil if there is none, or it does not simply fit.
    @_transparent
    static func integer(_ text: UnsafePointer<UInt8>, from start: Int, end: Int) -> (value: Int, next: Int)? {
        // Up to seven digits are found and read as one word.
        guard start &+ 8 <= end else { return longInteger(text, from: start, end: end) }
        let word: UInt64 = Word.load(text + start)
        let count: Int = Word.firstMarked(Word.nonDigits(in: word))
        guard count &- 1 >= 0, count < 8, text[start &+ count] != .dot, !text[start &+ count].isLetter("e"),
            text[start] != .zero || count == 1
        else { return longInteger(text, from: start, end: end) }
        return (
            Int(truncatingIfNeeded: value(ofEightDigits: word &<< UInt64(truncatingIfNeeded: 64 &- count &* 8))),
            start &+ count
        )
    }

    @inline(never)
    static func longInteger(_ text: UnsafePointer<UInt8>, from start: Int, end: Int) -> (value: Int, next: Int)? {
        guard start < end, text[start].isDigit || text[start] == .minus,
            let (next, isInteger) = scan(text, from: start, end: end), isInteger
        else { return nil }
        return Entry(.number, place: start, count: next &- start).integer(in: text).map { ($0, next) }
    }

    /// The number at `start`, where there is a digit or a minus, and the position after it; nil if it is malformed or out
    /// of range.
    @inline(never)
    static func double(_ text: UnsafePointer<UInt8>, from start: Int, end: Int) -> (value: Double, next: Int)? {
        // Most numbers have up to 19 digits and no exponent. Those are read while their end is looked for.
        @inline(__always) func addDigits(from first: Int, to sum: inout UInt64) -> Int {
            var position: Int = first
            while true {
                let word: UInt64 = Word.load(text + position)
                let count: Int = Word.firstMarked(Word.nonDigits(in: word))
                guard count > 0 else { return position }
                sum =
                    sum &* powerOfTen(count)
                    &+ value(ofEightDigits: word &<< UInt64(truncatingIfNeeded: 64 &- count &* 8))
                position &+= count
                if count < 8 || position &- first > 16 { return position }
            }
        }
        let mostRead: Int = 48
        if start &+ mostRead <= end {
            let whole: Int = text[start] == .minus ? start &+ 1 : start
            var significand: UInt64 = 0
            var point: Int = whole
            while text[point].isDigit, point &- whole < 20 {
                (significand, point) = (significand &* 10 &+ UInt64(text[point] &- .zero), point &+ 1)
            }
            let next: Int = text[point] == .dot ? addDigits(from: point &+ 1, to: &significand) : point
            if point > whole, next != point &+ 1, next &- whole <= 19, text[whole] != .zero || point == whole &+ 1,
                !text[next].isLetter("e"),
                let magnitude = double(significand: significand, exponent: next == point ? 0 : point &+ 1 &- next)
            {
                return (whole == start ? magnitude : -magnitude, next)
            }
        }
        guard let (next, _) = scan(text, from: start, end: end) else { return nil }
        return double(Bytes(start: text + start, count: next &- start)).map { ($0, next) }
    }

    @inline(__always)
    private static func powerOfTen(_ exponent: Int) -> UInt64 {
        switch exponent {
        case 1: 10
        case 2: 100
        case 3: 1000
        case 4: 10_000
        case 5: 100_000
        case 6: 1_000_000
        case 7: 10_000_000
        default: 100_000_000
        }
    }

    /// The correctly rounded value of a well-formed number; nil if it overflows, or underflows to zero.
    @usableFromInline
    package static func double(_ text: Bytes) -> Double? {
        guard let base = text.baseAddress else { return nil }
        let isNegative: Bool = base[0] == .minus
        var position: Int = isNegative ? 1 : 0
        var significand: UInt64 = 0
        var digitCount: Int = 0 &- position
        var exponent: Int = 0
        while position < text.count, base[position].isDigit {
            significand = significand &* 10 &+ UInt64(base[position] &- .zero)
            position &+= 1
        }
        digitCount &+= position
        if position < text.count, base[position] == .dot {
            position &+= 1
            let fraction: Int = position
            while position &+ 8 <= text.count, Word.nonDigits(in: Word.load(base + position)) == 0 {
                significand = significand &* 100_000_000 &+ value(ofEightDigits: Word.load(base + position))
                position &+= 8
            }
            let rest: Int = text.count &- position
            if rest > 0, rest < 8, text.count >= 8 {
                // The last eight bytes of the number, with zeros in place of those that were read already.
                let keep: UInt64 = UInt64.max &<< UInt64(truncatingIfNeeded: 64 &- rest &* 8)
                let word: UInt64 = Word.load(base + (text.count &- 8)) & keep | Word.repeating(.zero) & ~keep
                if Word.nonDigits(in: word) == 0 {
                    significand = significand &* powerOfTen(rest) &+ value(ofEightDigits: word)
                    position = text.count
                }
            }
            while position < text.count, base[position].isDigit {
                significand = significand &* 10 &+ UInt64(base[position] &- .zero)
                position &+= 1
            }
            exponent = fraction &- position
            digitCount &-= exponent
        }
        if position < text.count {
            guard text.count &- position <= 6 else { return slowly(text) }
            exponent &+= Int(DecimalDigits.exponent(Bytes(rebasing: text[(position &+ 1)...])))
        }
        if digitCount > 19 {
            let zeros: Int = text.prefix { $0 <= .zero }.reduce(0) { $0 + ($1 == .zero ? 1 : 0) }
            guard digitCount &- zeros <= 19 else { return slowly(text) }
        }
        guard let magnitude = double(significand: significand, exponent: exponent) else { return slowly(text) }
        return isNegative ? -magnitude : magnitude
    }

    /// Like `double(_:)`, for `Float`.
    package static func float(_ text: Bytes) -> Float? {
        guard let wide = double(text) else { return nil }
        let narrow: Float = Float(wide)
        // Rounding twice can only go wrong where the first lands exactly between two floats.
        if wide == 0 || (narrow.isNormal && wide.bitPattern & 0x1FFF_FFFF != 0x1000_0000 && abs(wide) > 1e-37) {
            return narrow
        }
        return slowly(text)
    }

    /// The nearest `Double` by the method of Eisel and Lemire; nil in the rare cases that 128 bits cannot decide.
    @inline(__always)
    static func double(significand: UInt64, exponent: Int) -> Double? {
        if significand <= 1 << 53, exponent >= -22, exponent <= 22 {
            // Both factors are exact, so the one rounding of the operation is the right one.
            let value: Double = Double(Int64(truncatingIfNeeded: significand))
            return exponent < 0 ? value / PowersOfTen.exact[0 &- exponent] : value * PowersOfTen.exact[exponent]
        }
        if significand == 0 { return 0 }
        guard exponent >= PowersOfTen.lowest, exponent <= PowersOfTen.highest else { return nil }
        let shift: Int = significand.leadingZeroBitCount
        let scaled: UInt64 = significand &<< UInt64(truncatingIfNeeded: shift)
        let power: (high: UInt64, low: UInt64) = PowersOfTen.significand(exponent)
        var product: (high: UInt64, low: UInt64) = scaled.multipliedFullWidth(by: power.high)
        if product.high & 0x1FF == 0x1FF, product.low &+ scaled < scaled {
            // The power's low word could carry into the bits that are kept.
            let rest: (high: UInt64, low: UInt64) = scaled.multipliedFullWidth(by: power.low)
            product.low &+= rest.high
            if product.low < rest.high { product.high &+= 1 }
            if product.high & 0x1FF == 0x1FF, product.low == .max, rest.low &+ scaled < scaled { return nil }
        }
        let top: UInt64 = product.high &>> 63
        let bits: UInt64 = product.high &>> (top &+ 9)
        if product.low == 0, product.high & 0x1FF == 0, bits & 3 == 1 { return nil }
        let biased: Int = PowersOfTen.binaryExponent(exponent) &+ 1086 &+ Int(truncatingIfNeeded: top) &- shift
        guard biased > 0, biased < 0x7FE else { return nil }
        // The leading bit adds one to the exponent field, and a carry out of the rounding one more.
        return Double(bitPattern: UInt64(truncatingIfNeeded: biased &- 1) &<< 52 &+ (bits &+ 1) &>> 1)
    }

    /// Reads 8 to 19 digits in groups of eight, after a first group that takes what is left over.
    @usableFromInline
    static func value(ofDigits text: UnsafePointer<UInt8>, count: Int) -> UInt64 {
        var position: Int = (count &- 1) & 7 &+ 1
        var result: UInt64 = value(ofEightDigits: Word.load(text) &<< UInt64(truncatingIfNeeded: 64 &- position &* 8))
        while position < count {
            result = result &* 100_000_000 &+ value(ofEightDigits: Word.load(text + position))
            position &+= 8
        }
        return result
    }

    @inline(__always)
    static func value(ofEightDigits word: UInt64) -> UInt64 {
        let pairs: UInt64 = ((word & 0x0F0F_0F0F_0F0F_0F0F) &* (10 << 8 + 1)) &>> 8
        let fours: UInt64 = ((pairs & 0x00FF_00FF_00FF_00FF) &* (100 << 16 + 1)) &>> 16
        return ((fours & 0x0000_FFFF_0000_FFFF) &* (10000 << 32 + 1)) &>> 32
    }

    @inline(never)
    private static func slowly<Value: BinaryFloatingPoint & LosslessStringConvertible>(_ text: Bytes) -> Value? {
        guard let value = Value(String(decoding: text, as: UTF8.self)), value.isFinite else { return nil }
        return value == 0 && !DecimalDigits(text).digits.isEmpty ? nil : value
    }
}
