extension JSONWriter {
    /// Lays out the output, which is complete and has no white space, as Foundation's pretty form does: two blanks a
    /// level, `"key" : value`, and an empty line in an empty container.
    package mutating func indent() {
        var compact: RawBuffer<UInt8> = RawBuffer()
        swap(&compact, &output)
        output.reserve(compact.count + compact.count / 2)
        var depth: Int = 0
        var position: Int = 0
        while position < compact.count {
            let byte: UInt8 = compact[unchecked: position]
            position &+= 1
            switch byte {
            case 0x22: position = copyString(of: compact.contents, from: position)
            case 0x3A: write(word: 0x20_3A20, count: 3)
            case 0x2C:
                write(byte: byte)
                startLine(depth: depth)
            case 0x5B, 0x7B:
                write(byte: byte)
                depth &+= 1
                let isEmpty: Bool = position < compact.count && compact[unchecked: position] == byte &+ 2
                startLine(depth: isEmpty ? 0 : depth)
            case 0x5D, 0x7D:
                depth &-= 1
                startLine(depth: depth)
                write(byte: byte)
            default: write(byte: byte)
            }
        }
    }

    /// Copies the string whose first byte is at `start`, with its quotes, and returns the position after it.
    @inline(__always)
    private mutating func copyString(of text: Bytes, from start: Int) -> Int {
        write(byte: 0x22)
        var position: Int = start
        while position < text.count, let base = text.baseAddress {
            if position &+ 8 <= text.count {
                let word: UInt64 = Word.load(base + position)
                let clean: Int = Word.firstMarked(
                    Word.marks(in: word, equalTo: 0x22) | Word.marks(in: word, equalTo: 0x5C))
                write(word: word, count: clean)
                position &+= clean
                if clean == 8 { continue }
            }
            let byte: UInt8 = base[position]
            write(byte: byte)
            position &+= 1
            if byte == 0x22 { break }
            if byte == 0x5C, position < text.count {
                write(byte: base[position])
                position &+= 1
            }
        }
        return position
    }

    @inline(__always)
    private mutating func startLine(depth: Int) {
        write(byte: 0x0A)
        var blanks: Int = 2 &* min(depth, Limits.depth)
        while blanks > 0 {
            write(word: Word.ones &* 0x20, count: min(blanks, 8))
            blanks &-= 8
        }
    }
}
