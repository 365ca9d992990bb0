/// Tests on sixteen bytes at once. It stays inside this module, since vector code is slow unless it is specialised.
struct Block {
    typealias Marks = SIMDMask<SIMD16<Int8>>

    static var size: Int { 16 }

    /// Vector types are far slower than single bytes until they are optimised, so a debug build goes without them.
    static var isFast: Bool {
        #if DEBUG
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

    @inline(__always)
    func marks(below byte: UInt8) -> Marks { bytes .< SIMD16(repeating: byte) }

    @inline(__always)
    func marks(from byte: UInt8) -> Marks { bytes .>= SIMD16(repeating: byte) }

    /// Compares as signed values, among which the bytes above ASCII come first.
    @inline(__always)
    func marks(signedBelow byte: UInt8) -> Marks {
        unsafeBitCast(bytes, to: SIMD16<Int8>.self) .< SIMD16(repeating: Int8(bitPattern: byte))
    }

    @inline(__always)
    static func hasAny(_ marks: Marks) -> Bool {
        let halves: SIMD2<UInt64> = unsafeBitCast(marks, to: SIMD2<UInt64>.self)
        return halves.x | halves.y != 0
    }

    /// The position of the first marked byte.
    @inline(__always)
    static func firstMarked(_ marks: Marks) -> Int? {
        let halves: SIMD2<UInt64> = unsafeBitCast(marks, to: SIMD2<UInt64>.self)
        if halves.x != 0 { return Word.firstMarked(halves.x.littleEndian) }
        return halves.y != 0 ? 8 &+ Word.firstMarked(halves.y.littleEndian) : nil
    }

    /// The same with one branch in place of two. Writing strings is about 5% faster with it, but parsing is slower.
    @inline(__always)
    static func firstMarkedByArithmetic(_ marks: Marks) -> Int? {
        let halves: SIMD2<UInt64> = unsafeBitCast(marks, to: SIMD2<UInt64>.self)
        guard halves.x | halves.y != 0 else { return nil }
        // This is 8 if the low half has no mark, and only then does the high half count.
        let low: Int = Word.firstMarked(halves.x.littleEndian)
        return low &+ (low / 8) &* Word.firstMarked(halves.y.littleEndian)
    }
}
