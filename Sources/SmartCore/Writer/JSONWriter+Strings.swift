extension JSONWriter {
    /// Appends a string in quotes, escaped.
    @inlinable @inline(__always)
    package mutating func write(_ text: String) { text.withBytes { write(string: $0) } }

    @usableFromInline
    package mutating func write(string text: Bytes) {
        output.reserve(text.count &+ 2)
        let target: UnsafeMutablePointer<UInt8> = output.base + output.count
        guard Word.usesVectors, copyIfClean(text, to: target + 1) else { return write(escaping: text) }
        (target[0], target[text.count &+ 1]) = (0x22, 0x22)
        output.count &+= text.count &+ 2
    }

    /// Copies text unless something in it needs an escape. Loads and stores overlap, so none leaves the text's length.
    @inline(__always)
    private func copyIfClean(_ text: Bytes, to target: UnsafeMutableRawPointer) -> Bool {
        guard let source = text.baseAddress, text.count > 0 else { return true }
        let slash: UInt8 = escapesSlashes ? 0x2F : 0x22
        @inline(__always) func isClean(_ words: SIMD2<UInt64>) -> Bool {
            let bytes: SIMD16<UInt8> = unsafeBitCast(words, to: SIMD16<UInt8>.self)
            let quotes: SIMDMask<SIMD16<Int8>> =
                (bytes .== SIMD16(repeating: 0x22)) .| (bytes .== SIMD16(repeating: slash))
            let others: SIMDMask<SIMD16<Int8>> =
                (bytes .< SIMD16(repeating: 0x20)) .| (bytes .== SIMD16(repeating: 0x5C))
            let halves: SIMD2<UInt64> = unsafeBitCast(quotes .| others, to: SIMD2<UInt64>.self)
            return halves.x | halves.y == 0
        }
        @inline(__always) func copy<Unit: BitwiseCopyable>(_ unit: Unit.Type, at offset: Int) -> Unit {
            let value: Unit = UnsafeRawPointer(source + offset).loadUnaligned(as: unit)
            target.storeBytes(of: value, toByteOffset: offset, as: unit)
            return value
        }
        if text.count > 16 {
            var offset: Int = 0
            while offset &+ 16 < text.count {
                guard isClean(copy(SIMD2<UInt64>.self, at: offset)) else { return false }
                offset &+= 16
            }
            return isClean(copy(SIMD2<UInt64>.self, at: text.count &- 16))
        }
        if text.count >= 8 { return isClean(SIMD2(copy(UInt64.self, at: 0), copy(UInt64.self, at: text.count &- 8))) }
        let word: UInt64 =
            text.count >= 4
            ? UInt64(copy(UInt32.self, at: 0)) | UInt64(copy(UInt32.self, at: text.count &- 4)) &<< 32
            : UInt64(copy(UInt8.self, at: 0)) | UInt64(copy(UInt8.self, at: text.count &>> 1)) &<< 8
                | UInt64(copy(UInt8.self, at: text.count &- 1)) &<< 16 | 0x4141_4141_4100_0000
        return isClean(SIMD2(repeating: word))
    }

    @inline(never)
    private mutating func write(escaping text: Bytes) {
        var target: UnsafeMutablePointer<UInt8> = output.base + output.count
        target.pointee = 0x22
        target += 1
        let slash: UInt8 = escapesSlashes ? 0x2F : 0x22
        @inline(__always) func stops(in word: UInt64) -> UInt64 {
            Word.marks(in: word, below: 0x20) | Word.marks(in: word, equalTo: 0x22)
                | Word.marks(in: word, equalTo: 0x5C) | Word.marks(in: word, equalTo: slash)
        }
        var position: Int = 0
        // Throughout, there is room at `target` for the rest of the text, unescaped, and a quote.
        while position < text.count, let source = text.baseAddress {
            let rest: Int = text.count &- position
            if rest >= 8 {
                let word: UInt64 = Word.load(source + position)
                UnsafeMutableRawPointer(target).storeBytes(of: word.littleEndian, as: UInt64.self)
                let clean: Int = Word.firstMarked(stops(in: word))
                position &+= clean
                target += clean
                if clean == 8 { continue }
            } else if rest >= 4, stops(in: Word.digest(source + position, count: rest)) == 0 {
                UnsafeMutableRawPointer(target).copyMemory(from: source + position, byteCount: 4)
                UnsafeMutableRawPointer(target + (rest &- 4)).copyMemory(from: source + (text.count &- 4), byteCount: 4)
                target += rest
                break
            }
            let byte: UInt8 = source[position]
            position &+= 1
            if byte >= 0x20 && byte != 0x22 && byte != 0x5C && byte != slash {
                target.pointee = byte
                target += 1
            } else {
                output.count = target - output.base
                writeEscape(for: byte)
                output.reserve(text.count &- position &+ 1)
                target = output.base + output.count
            }
        }
        target.pointee = 0x22
        output.count = target - output.base &+ 1
    }

    private mutating func writeEscape(for byte: UInt8) {
        let letter: UInt8
        switch byte {
        case 0x08: letter = 0x62
        case 0x09: letter = 0x74
        case 0x0A: letter = 0x6E
        case 0x0C: letter = 0x66
        case 0x0D: letter = 0x72
        case 0x20...: letter = byte
        default: return write(raw: (byte < 16 ? "\\u000" : "\\u00") + String(byte, radix: 16))
        }
        write(word: 0x5C | UInt64(letter) << 8, count: 2)
    }
}
