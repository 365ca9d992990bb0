extension JSONWriter {
    @inlinable @inline(__always)
    package mutating func write(integer value: some FixedWidthInteger) {
        guard let magnitude = UInt64(exactly: value.magnitude) else { return write(raw: String(value)) }
        if value < 0 { write(byte: .minus) }
        write(digits: magnitude)
    }

    @usableFromInline
    mutating func write(digits value: UInt64) {
        output.reserve(32)
        output.count &+= JSONWriter.store(value, at: output.base + output.count)
    }

    /// The digits of a number. The standard library's `description` is slower, since its code serves any radix.
    static func text(of value: Int64) -> String {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 32) { buffer in
            let (start, sign): (UnsafeMutablePointer<UInt8>, Int) = (
                buffer.baseAddress.unsafelyUnwrapped, value < 0 ? 1 : 0
            )
            start.pointee = .minus
            return String(checked: Bytes(start: start, count: sign &+ store(value.magnitude, at: start + sign)))
        }
    }

    /// Appends the shortest text that reads back as `value`, which is finite, laid out as Foundation does.
    package mutating func write(finite value: Double) {
        output.reserve(48)
        var target: UnsafeMutablePointer<UInt8> = output.base + output.count
        target.pointee = .minus
        if value.sign == .minus { target += 1 }
        defer { output.count = target - output.base }
        let magnitude: Double = value.magnitude
        if magnitude <= 0x1p53, Double(Int64(magnitude)) == magnitude {
            target += JSONWriter.store(UInt64(Int64(magnitude)), at: target)
            return
        }
        // The digits go one place to the right, so that those before the point can move left to make room for it.
        let decimal: ShortestDecimal = ShortestDecimal(value)
        var count: Int = JSONWriter.store(decimal.significand, at: target + 1)
        let point: Int = count &+ decimal.exponent
        while target[count] == .zero { count &-= 1 }
        if point > 0, magnitude < 0x1p53 {
            var place: Int = 0
            repeat {
                target[place] = target[place &+ 1]
                place &+= 1
            } while place < point
            target[point] = .dot
            target += count &+ 1
        } else if point <= 0, point > -4 {
            (target + (2 &- point)).update(from: target + 1, count: count)
            target.update(repeating: .zero, count: 2 &- point)
            target[1] = .dot
            target += count &+ 2 &- point
        } else {
            (target[0], target[1]) = (target[1], .dot)
            target += count == 1 ? 1 : count &+ 1
            let exponent: UInt = (point &- 1).magnitude
            (target[0], target[1], target[2]) = (UInt8(ascii: "e"), point > 0 ? .plus : .minus, .zero)
            target += exponent < 10 ? 3 : 2
            target += JSONWriter.store(UInt64(exponent), at: target)
        }
    }

    /// Appends a number as it was written. One that is not finite comes out as a bare word, which is not JSON.
    package mutating func write(_ number: SmartNumber) {
        switch number.storage {
        case .text(let text): write(raw: text)
        case .binary(let value) where value.isFinite: write(finite: value)
        case .binary(let value): write(raw: value.isNaN ? "NaN" : value < 0 ? "-Infinity" : "Infinity")
        case .plain(let digits, let scale, let isNegative):
            if isNegative { write(byte: .minus) }
            guard scale > 0 else { return write(digits: digits) }
            // At most 17 digits follow the point, so the sum fits. Its leading 1 keeps the zeros and becomes the point.
            let unit: UInt64 = UInt64(PowersOfTen.exact[Int(scale)])
            write(digits: digits / unit)
            let point: Int = output.count
            write(digits: unit + digits % unit)
            output[unchecked: point] = .dot
        }
    }

    /// Stores the digits of `value` and returns their number. It may touch 24 bytes.
    @inline(__always)
    private static func store(_ value: UInt64, at target: UnsafeMutablePointer<UInt8>) -> Int {
        @inline(__always) func put(_ digits: UInt64, at offset: Int) {
            let text: UInt64 = digits | Word.repeating(.zero)
            UnsafeMutableRawPointer(target + offset).storeBytes(of: text.littleEndian, as: UInt64.self)
        }
        @inline(__always) func putHead(_ head: UInt64) -> Int {
            let digits: UInt64 = eightDigits(head)
            let zeros: Int = Word.firstMarked(digits | 1 << 56)
            put(digits &>> UInt64(truncatingIfNeeded: zeros &* 8), at: 0)
            return 8 &- zeros
        }
        let group: UInt64 = 100_000_000
        if value < group { return putHead(value) }
        let upper: UInt64 = value / group
        var count: Int = putHead(upper < group ? upper : upper / group)
        if upper >= group {
            put(eightDigits(upper % group), at: count)
            count &+= 8
        }
        put(eightDigits(value &- upper &* group), at: count)
        return count &+ 8
    }

    /// The digits of a value below 10^8, one in each byte. Each step divides all lanes of the word at once.
    @inline(__always)
    private static func eightDigits(_ value: UInt64) -> UInt64 {
        let fours: UInt64 = value / 10000 | (value % 10000) &<< 32
        let hundreds: UInt64 = (fours &* 10486) &>> 20 & 0x7F_0000_007F
        let pairs: UInt64 = hundreds | (fours &- hundreds &* 100) &<< 16
        let tens: UInt64 = (pairs &* 103) &>> 10 & 0x000F_000F_000F_000F
        return tens | (pairs &- tens &* 10) &<< 8
    }
}
