/// A borrowed run of UTF-8.
@usableFromInline
package typealias Bytes = UnsafeBufferPointer<UInt8>

/// Tests on eight bytes at once. Each marks a matching byte with its top bit; the lowest mark is always exact.
@usableFromInline
package enum Word {
    @inlinable package static var ones: UInt64 { 0x0101_0101_0101_0101 }
    @inlinable package static var tops: UInt64 { 0x8080_8080_8080_8080 }

    /// Vector types are far slower than single bytes until they are optimised.
    static var usesVectors: Bool {
        #if DEBUG
        false
        #else
        true
        #endif
    }

    /// Eight bytes, the first in the lowest place. The caller knows that all eight can be read.
    @inlinable @inline(__always)
    package static func load(_ pointer: UnsafePointer<UInt8>) -> UInt64 {
        UInt64(littleEndian: UnsafeRawPointer(pointer).loadUnaligned(as: UInt64.self))
    }

    /// A word that differs for any two runs of the same `count`, at most 8. Reads nothing outside the run.
    @inlinable @inline(__always)
    package static func digest(_ pointer: UnsafePointer<UInt8>, count: Int) -> UInt64 {
        if count >= 4 {
            let head: UInt32 = UnsafeRawPointer(pointer).loadUnaligned(as: UInt32.self)
            let tail: UInt32 = UnsafeRawPointer(pointer + (count &- 4)).loadUnaligned(as: UInt32.self)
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

    @inlinable @inline(__always)
    package static func marks(in word: UInt64, equalTo byte: UInt8) -> UInt64 {
        marks(in: word ^ (ones &* UInt64(byte)), below: 1)
    }

    @inlinable @inline(__always)
    package static func marks(in word: UInt64, below byte: UInt8) -> UInt64 {
        (word &- ones &* UInt64(byte)) & ~word & tops
    }

    @inlinable @inline(__always)
    package static func nonDigits(in word: UInt64) -> UInt64 {
        ((word &+ ones &* 0x46) | (word &- ones &* 0x30)) & tops
    }

    /// The position of the lowest marked byte; 8 when there is none.
    @inlinable @inline(__always)
    package static func firstMarked(_ marks: UInt64) -> Int { marks.trailingZeroBitCount &>> 3 }
}

extension UInt8 {
    @inlinable @inline(__always)
    package var isDigit: Bool { self &- 0x30 < 10 }

    /// The value of an ASCII hexadecimal digit.
    package var hexValue: UInt32? {
        if isDigit { return UInt32(self &- 0x30) }
        let letter: UInt8 = (self | 0x20) &- 0x61
        return letter < 6 ? UInt32(letter) + 10 : nil
    }
}

extension String {
    /// Lends the string's UTF-8 for the length of `body`.
    @inlinable @inline(__always)
    package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        var text: String = self
        return try text.withUTF8(body)
    }
}
