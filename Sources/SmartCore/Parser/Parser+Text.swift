extension Parser {
    /// The input, as a value that the hot loop can keep in registers. No position beyond `end` is ever read.
    struct Text {
        let base: UnsafePointer<UInt8>
        let end: Int

        /// The byte at a position; 0 at the end.
        subscript(position: Int) -> UInt8 { @inline(__always) get { _fastPath(position < end) ? base[position] : 0 } }

        /// The position of the next quote, backslash, control character or byte above ASCII; else the end.
        @inline(__always)
        func nextStop(from start: Int, quote: UInt8) -> Int {
            var position: Int = start
            while Word.usesVectors, position &+ 16 <= end {
                let bytes: SIMD16<Int8> = UnsafeRawPointer(base + position).loadUnaligned(as: SIMD16<Int8>.self)
                // As signed values, the bytes above ASCII are below a blank too.
                let stops: SIMDMask<SIMD16<Int8>> =
                    (bytes .< SIMD16(repeating: 0x20)) .| (bytes .== SIMD16(repeating: 0x5C))
                    .| (bytes .== SIMD16(repeating: Int8(bitPattern: quote)))
                let halves: SIMD2<UInt64> = unsafeBitCast(stops, to: SIMD2<UInt64>.self)
                if halves.x != 0 { return position &+ Word.firstMarked(halves.x.littleEndian) }
                if halves.y != 0 { return position &+ 8 &+ Word.firstMarked(halves.y.littleEndian) }
                position &+= 16
            }
            while position < end, Int8(bitPattern: base[position]) >= 0x20, base[position] != 0x5C,
                base[position] != quote
            {
                position &+= 1
            }
            return position
        }
    }
}
