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

    /// The code unit of `\uXXXX` at `start`, with all four digits checked and converted at once.
    @inline(__always)
    private static func unit(in text: Bytes, at start: Int) -> UInt32? {
        guard text.count &- start >= 6, let base = text.baseAddress, base[start] == .backslash,
            base[start &+ 1] == UInt8(ascii: "u")
        else { return nil }
        let word: UInt32 = UInt32(bigEndian: UnsafeRawPointer(base + (start &+ 2)).loadUnaligned(as: UInt32.self))
        let lower: UInt32 = word | 0x2020_2020
        // A byte's top bit says that it is in range. Only a byte above ASCII can carry, and that one fails anyway.
        let digits: UInt32 = (word &+ 0x5050_5050) & ~(word &+ 0x4646_4646)
        let letters: UInt32 = (lower &+ 0x1F1F_1F1F) & ~(lower &+ 0x1919_1919) & 0x8080_8080
        guard (digits | letters) & ~word & 0x8080_8080 == 0x8080_8080 else { return nil }
        let nibbles: UInt32 = word & 0x0F0F_0F0F &+ (letters &>> 7) &* 9
        let pairs: UInt32 = (nibbles | nibbles &>> 4) & 0x00FF_00FF
        return (pairs | pairs &>> 8) & 0xFFFF
    }

    /// Reads `\uXXXX`, or a pair of them. The scalar is nil for half a surrogate pair.
    @inline(__always)
    static func unicode(in text: Bytes, at start: Int) -> (scalar: Unicode.Scalar?, length: Int)? {
        guard let first = unit(in: text, at: start) else { return nil }
        if first & 0xFC00 == 0xD800, let second = unit(in: text, at: start &+ 6), second & 0xFC00 == 0xDC00 {
            return (Unicode.Scalar(0x10000 &+ ((first & 0x3FF) << 10 | second & 0x3FF)), 12)
        }
        return (Unicode.Scalar(first), 6)
    }

    /// The string that `text`, which the parser has checked, stands for.
    @usableFromInline
    static func undo(_ text: Bytes, isJSON5: Bool) -> String {
        // No escape is shorter than the UTF-8 that it stands for, so the output never gets ahead of the input.
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: text.count) { output in
            guard let source = text.baseAddress, let target = output.baseAddress else { return "" }
            var count: Int = 0
            var position: Int = 0
            while position < text.count {
                guard source[position] == .backslash else {
                    var clean: Int = 1
                    if position &+ 8 <= text.count {
                        clean = Word.firstMarked(Word.marks(in: Word.load(source + position), equalTo: .backslash))
                        UnsafeMutableRawPointer(target + count).copyMemory(from: source + position, byteCount: 8)
                    } else {
                        target[count] = source[position]
                    }
                    (position, count) = (position &+ clean, count &+ clean)
                    continue
                }
                let (scalar, length): (Unicode.Scalar?, Int) = escape(in: text, at: position, isJSON5: isJSON5)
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
    private static func escape(in text: Bytes, at start: Int, isJSON5: Bool) -> (Unicode.Scalar?, Int) {
        let letter: UInt8 = text[start &+ 1]
        if letter == UInt8(ascii: "u") {
            return unicode(in: text, at: start).map { ($0.scalar ?? "\u{FFFD}", $0.length) } ?? ("\\", 1)
        }
        switch letter {
        case UInt8(ascii: "n"): return ("\n", 2)
        case UInt8(ascii: "r"): return ("\r", 2)
        case UInt8(ascii: "t"): return ("\t", 2)
        case UInt8(ascii: "b"): return ("\u{8}", 2)
        case UInt8(ascii: "f"): return ("\u{C}", 2)
        case .quote, .backslash, .slash, .apostrophe: return (Unicode.Scalar(letter), 2)
        // A backslash that starts no escape stands for itself.
        case _ where !isJSON5: return ("\\", 1)
        case UInt8(ascii: "v"): return ("\u{B}", 2)
        case .zero: return ("\0", 2)
        case UInt8(ascii: "x"): return (hex(in: text, at: start + 2, digits: 2).flatMap { Unicode.Scalar($0) }, 4)
        case .lineFeed: return (nil, 2)
        case .carriageReturn: return (nil, start + 2 < text.count && text[start + 2] == .lineFeed ? 3 : 2)
        case _ where !letter.isASCII:
            let rest: Slice<Bytes> = text[(start + 1)...]
            return (nil, rest.starts(with: "\u{2028}".utf8) || rest.starts(with: "\u{2029}".utf8) ? 4 : 1)
        default: return (Unicode.Scalar(letter), 2)
        }
    }
}
