/// Tests on sixteen bytes at once. It stays inside this module, since vector code is slow unless it is specialised.
struct Block {
    typealias Marks = SIMDMask<SIMD16<Int8>>

    static var size: Int { 16 }

    /// Vector types are far slower than single bytes until they are optimised, so a debug build goes without them. So does
    /// a big-endian machine, on which `bits(of:)` would have another order.
    static var isFast: Bool {
        #if DEBUG || _endian(big)
        false
        #else
        true
        #endif
    }

    private let bytes: SIMD16<UInt8>

    /// The caller knows that all sixteen bytes can be read.
    @inline(__always)
    init(at pointer: UnsafePointer<UInt8>) { bytes = UnsafeRawPointer(pointer).loadUnaligned(as: SIMD16<UInt8>.self) }

    @inline(__always)
    init(_ words: Word.Pair) {
        bytes = unsafeBitCast((words.low.littleEndian, words.high.littleEndian), to: SIMD16<UInt8>.self)
    }

    /// The caller knows that there is room for all sixteen bytes.
    @inline(__always)
    func store(at target: UnsafeMutableRawPointer) { target.storeBytes(of: bytes, as: SIMD16<UInt8>.self) }

    @inline(__always)
    func marks(equalTo byte: UInt8) -> Marks { bytes .== SIMD16(repeating: byte) }

    /// Marks all four of `[`, `]`, `{` and `}`.
    @inline(__always)
    func marksOfBrackets() -> Marks {
        marks(equalTo: .openBrace) .| marks(equalTo: .closeBrace) .| marks(equalTo: .openBracket)
            .| marks(equalTo: .closeBracket)
    }

    @inline(__always)
    func marks(below byte: UInt8) -> Marks { bytes .< SIMD16(repeating: byte) }

    @inline(__always)
    func marks(from byte: UInt8) -> Marks { bytes .>= SIMD16(repeating: byte) }

    /// Compares as signed values, among which the bytes above ASCII come first.
    @inline(__always)
    func marks(signedBelow byte: UInt8) -> Marks {
        unsafeBitCast(bytes, to: SIMD16<Int8>.self) .< SIMD16(repeating: Int8(bitPattern: byte))
    }

    /// The marks in one word, with four bits for each byte. Both x86 and arm64 narrow a vector so in a few instructions.
    @inline(__always)
    static func bits(of marks: Marks) -> UInt64 {
        let pairs: SIMD8<UInt16> = unsafeBitCast(marks, to: SIMD8<UInt16>.self) &>> 4
        // `SIMD8(truncatingIfNeeded:)` does the same, but is not always inlined.
        var narrow: SIMD8<UInt8> = .zero
        for lane in narrow.indices { narrow[lane] = UInt8(truncatingIfNeeded: pairs[lane]) }
        return unsafeBitCast(narrow, to: UInt64.self)
    }

    /// One of those bits for each marked byte, so that the marks can be taken off one by one.
    @inline(__always)
    static func singleBits(of marks: Marks) -> UInt64 { bits(of: marks) & 0x1111_1111_1111_1111 }

    /// The position of the byte that the lowest of such bits stands for; `size` if there is none.
    @inline(__always)
    static func position(ofLowest bits: UInt64) -> Int { bits.trailingZeroBitCount &>> 2 }

    @inline(__always)
    static func hasAny(_ marks: Marks) -> Bool {
        let halves: SIMD2<UInt64> = unsafeBitCast(marks, to: SIMD2<UInt64>.self)
        return halves.x | halves.y != 0
    }

    /// The position of the first marked byte, with no branch on where it is. That pays where the processor could not
    /// predict it, as for an escape.
    @inline(__always)
    static func firstMarked(_ marks: Marks) -> Int? {
        let bits: UInt64 = bits(of: marks)
        return bits == 0 ? nil : position(ofLowest: bits)
    }

    /// The same with a branch for each half. Where lengths repeat, as those of keys do, it indexes a tenth faster.
    @inline(__always)
    static func firstMarkedByHalves(_ marks: Marks) -> Int? {
        let halves: SIMD2<UInt64> = unsafeBitCast(marks, to: SIMD2<UInt64>.self)
        if halves.x != 0 { return Word.firstMarked(halves.x) }
        return halves.y != 0 ? 8 &+ Word.firstMarked(halves.y) : nil
    }
}
