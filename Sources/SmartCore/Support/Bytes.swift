/// A borrowed run of UTF-8.
@usableFromInline
package typealias Bytes = UnsafeBufferPointer<UInt8>

/// Tests on eight bytes at once. Each marks a matching byte with its top bit; the lowest mark is always exact.
@usableFromInline
package enum Word {
    /// Sixteen bytes.
    @usableFromInline typealias Pair = (low: UInt64, high: UInt64)

    @inlinable package static var ones: UInt64 { 0x0101_0101_0101_0101 }
    @inlinable package static var tops: UInt64 { 0x8080_8080_8080_8080 }

    /// Multiplying by it spreads the bits of a word over the high ones of the product, as a hash needs.
    @inlinable static var goldenRatio: UInt64 { 0x9E37_79B9_7F4A_7C15 }

    /// Eight bytes, the first in the lowest place. The caller knows that all eight can be read.
    @inlinable @inline(__always)
    package static func load(_ pointer: UnsafePointer<UInt8>) -> UInt64 {
        UInt64(littleEndian: UnsafeRawPointer(pointer).loadUnaligned(as: UInt64.self))
    }

    /// The word that holds a literal of at most eight bytes. The optimiser makes a constant of it.
    @inlinable @inline(__always)
    static func spelling(_ text: StaticString) -> UInt64 { padded(text.utf8Start, count: text.utf8CodeUnitCount).low }

    /// A run of fewer than sixteen bytes, followed by zeros. Reads nothing outside the run: the loads overlap instead.
    @inlinable @inline(__always)
    static func padded(_ pointer: UnsafePointer<UInt8>, count: Int) -> Pair {
        let bits: UInt64 = UInt64(truncatingIfNeeded: count &* 8)
        if count > 8 { return (load(pointer), load(pointer + (count &- 8)) &>> (128 &- bits)) }
        let word: UInt64 = digest(pointer, count: count)
        return (count >= 4 ? word & 0xFFFF_FFFF | (word &>> 32) &<< (bits &- 32) : word & (1 &<< bits &- 1), 0)
    }

    /// A word that differs for any two runs of the same `count`, at most 8. Reads nothing outside the run.
    @inlinable @inline(__always)
    package static func digest(_ pointer: UnsafePointer<UInt8>, count: Int) -> UInt64 {
        if count >= 4 {
            let head: UInt32 = UnsafeRawPointer(pointer).loadUnaligned(as: UInt32.self).littleEndian
            let tail: UInt32 = UnsafeRawPointer(pointer + (count &- 4)).loadUnaligned(as: UInt32.self).littleEndian
            return UInt64(head) | UInt64(tail) &<< 32
        }
        if count == 0 { return 0 }
        return UInt64(pointer[0]) | UInt64(pointer[count &>> 1]) &<< 8 | UInt64(pointer[count &- 1]) &<< 16
    }

    /// Whether two runs of `count` bytes are the same.
    @inlinable @inline(__always)
    package static func equal(_ left: UnsafePointer<UInt8>, _ right: UnsafePointer<UInt8>, count: Int) -> Bool {
        if count <= 8 { return digest(left, count: count) == digest(right, count: count) }
        var offset: Int = 0
        while offset &+ 8 < count {
            if load(left + offset) != load(right + offset) { return false }
            offset &+= 8
        }
        return load(left + (count &- 8)) == load(right + (count &- 8))
    }

    /// Copies 4 to 16 bytes as two ends that may overlap, and returns words that hold each of them and nothing else.
    @inline(__always)
    static func copyEnds(_ source: UnsafePointer<UInt8>, count: Int, to target: UnsafeMutableRawPointer) -> Pair {
        guard count >= 8 else {
            let ends: UInt64 = digest(source, count: count)
            target.storeBytes(of: UInt32(truncatingIfNeeded: ends).littleEndian, as: UInt32.self)
            (target + (count &- 4)).storeBytes(
                of: UInt32(truncatingIfNeeded: ends &>> 32).littleEndian, as: UInt32.self)
            return (ends, ends)
        }
        let ends: Pair = (load(source), load(source + (count &- 8)))
        target.storeBytes(of: ends.low.littleEndian, as: UInt64.self)
        (target + (count &- 8)).storeBytes(of: ends.high.littleEndian, as: UInt64.self)
        return ends
    }

    /// A word with `byte` in each place.
    @inlinable @inline(__always)
    static func repeating(_ byte: UInt8) -> UInt64 { ones &* UInt64(byte) }

    @inline(__always)
    static func marks(in word: UInt64, equalTo byte: UInt8) -> UInt64 {
        let difference: UInt64 = word ^ repeating(byte)
        return (difference &- ones) & ~difference & tops
    }

    @inlinable @inline(__always)
    package static func nonDigits(in word: UInt64) -> UInt64 {
        // A byte above nine overflows into its top bit, and one below zero borrows from it.
        ((word &+ repeating(0x7F &- .nine)) | (word &- repeating(.zero))) & tops
    }

    /// The position of the lowest marked byte; 8 when there is none.
    @inlinable @inline(__always)
    package static func firstMarked(_ marks: UInt64) -> Int { marks.trailingZeroBitCount &>> 3 }
}

extension UInt8 {
    @inlinable @inline(__always)
    package var isDigit: Bool { self &- .zero < 10 }

    @inline(__always)
    var isASCII: Bool { self < 0x80 }

    /// Whether this is `{` or `[`, which differ in the same bit as the two cases of a letter.
    @inline(__always)
    var opensContainer: Bool { self | .lowercaseBit == .openBrace }

    @inline(__always)
    var closesContainer: Bool { self | .lowercaseBit == .closeBrace }

    /// From 0 to 25 for an ASCII letter of either case, and more for any other byte.
    @inlinable @inline(__always)
    package var placeInAlphabet: UInt8 { (self | .lowercaseBit) &- UInt8(ascii: "a") }

    /// Whether this is the given lowercase letter, in either case.
    @inline(__always)
    func isLetter(_ letter: Unicode.Scalar) -> Bool { self | .lowercaseBit == UInt8(ascii: letter) }

    /// The value of an ASCII hexadecimal digit.
    @inlinable package var hexValue: UInt32? {
        isDigit ? UInt32(self &- .zero) : placeInAlphabet < 6 ? UInt32(placeInAlphabet) + 10 : nil
    }

    @inlinable static var lowercaseBit: UInt8 { 0x20 }
}

extension Bytes {
    /// Whether the run has at least sixteen bytes, and all of them are ASCII.
    @inline(__always)
    var isKnownASCII: Bool {
        guard count >= 16, let start = baseAddress else { return false }
        var seen: UInt64 = Word.load(start + (count &- 16)) | Word.load(start + (count &- 8))
        var offset: Int = 0
        repeat {
            seen |= Word.load(start + offset) | Word.load(start + (offset &+ 8))
            offset &+= 16
        } while offset &+ 16 < count && seen & Word.tops == 0
        return seen & Word.tops == 0
    }

    /// Whether the run starts with U+FEFF, which takes three bytes.
    var hasByteOrderMark: Bool { count >= 3 && self[0] == 0xEF && self[1] == 0xBB && self[2] == 0xBF }
}

extension String {
    /// Lends the string's UTF-8 for the length of `body`.
    @inlinable @inline(__always)
    package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        var text: String = self
        return try text.withUTF8(body)
    }
}
