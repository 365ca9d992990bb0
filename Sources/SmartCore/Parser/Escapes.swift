/// The meaning of backslash sequences, in JSON and JSON5.
@usableFromInline
enum Escapes {
    static func hex(in text: Bytes, at start: Int, digits: Int) -> UInt32? {
        guard digits <= text.count - start else { return nil }
        var value: UInt32 = 0
        for position in start..<start + digits {
            guard let digit = text[position].hexValue else { return nil }
            value = value << 4 | digit
        }
        return value
    }

    /// Reads `\uXXXX`, or a pair of them. The scalar is nil for half a surrogate pair.
    static func unicode(in text: Bytes, at start: Int) -> (scalar: Unicode.Scalar?, length: Int)? {
        func unit(at position: Int) -> UInt32? {
            guard text.count - position >= 6, text[position] == 0x5C, text[position + 1] == 0x75 else { return nil }
            return hex(in: text, at: position + 2, digits: 4)
        }
        guard let first = unit(at: start) else { return nil }
        if first & 0xFC00 == 0xD800, let second = unit(at: start + 6), second & 0xFC00 == 0xDC00 {
            return (Unicode.Scalar(0x10000 + ((first & 0x3FF) << 10 | second & 0x3FF)), 12)
        }
        return (Unicode.Scalar(first), 6)
    }

    /// The string that `text`, which the parser has checked, stands for.
    @usableFromInline
    static func undo(_ text: Bytes) -> String {
        // No escape is shorter than the UTF-8 that it stands for, so the output never gets ahead of the input.
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: text.count) { output in
            guard let source = text.baseAddress, let target = output.baseAddress else { return "" }
            var count: Int = 0
            var position: Int = 0
            while position < text.count {
                if position &+ 8 <= text.count {
                    let clean: Int = Word.firstMarked(Word.marks(in: Word.load(source + position), equalTo: 0x5C))
                    UnsafeMutableRawPointer(target + count).copyMemory(from: source + position, byteCount: 8)
                    (position, count) = (position &+ clean, count &+ clean)
                    if clean == 8 { continue }
                } else if source[position] != 0x5C {
                    target[count] = source[position]
                    (position, count) = (position &+ 1, count &+ 1)
                    continue
                }
                let (scalar, length): (Unicode.Scalar?, Int) = escape(in: text, at: position)
                position &+= length
                guard let scalar else { continue }
                UTF8.encode(scalar) { unit in
                    target[count] = unit
                    count &+= 1
                }
            }
            // Whole characters of checked text, and whole encoded scalars.
            return String(checked: Bytes(start: target, count: count))
        }
    }

    /// The scalar is nil where the escape stands for nothing, as before a JSON5 line break.
    @inline(__always)
    private static func escape(in text: Bytes, at start: Int) -> (Unicode.Scalar?, Int) {
        let letter: UInt8 = text[start + 1]
        switch letter {
        case 0x6E: return ("\n", 2)
        case 0x72: return ("\r", 2)
        case 0x74: return ("\t", 2)
        case 0x62: return ("\u{8}", 2)
        case 0x66: return ("\u{C}", 2)
        case 0x76: return ("\u{B}", 2)
        case 0x30: return ("\0", 2)
        case 0x75: return unicode(in: text, at: start).map { ($0.scalar ?? "\u{FFFD}", $0.length) } ?? (nil, 2)
        case 0x78: return (hex(in: text, at: start + 2, digits: 2).flatMap { Unicode.Scalar($0) }, 4)
        case 0x0A: return (nil, 2)
        case 0x0D: return (nil, start + 2 < text.count && text[start + 2] == 0x0A ? 3 : 2)
        case 0x80...: return (nil, letter == 0xE2 && text[start + 2] == 0x80 && text[start + 3] | 1 == 0xA9 ? 4 : 1)
        default: return (Unicode.Scalar(letter), 2)
        }
    }
}
