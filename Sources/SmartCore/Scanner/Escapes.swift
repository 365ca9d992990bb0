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

    /// Reads `\uXXXX`, or a pair of them. For half a surrogate pair the value is that half, which is no scalar.
    @inline(__always)
    static func unicode(in text: Bytes, at start: Int) -> (value: UInt32, length: Int)? {
        guard let first = unit(in: text, at: start) else { return nil }
        if first & 0xFC00 == 0xD800, let second = unit(in: text, at: start &+ 6), second & 0xFC00 == 0xDC00 {
            return (0x10000 &+ ((first & 0x3FF) << 10 | second & 0x3FF), 12)
        }
        return (first, 6)
    }

    /// For each byte, what JSON's backslash and that byte stand for; 0 if nothing. A table spares the branches that the
    /// processor could not predict. It is never changed or freed.
    nonisolated(unsafe) static let meanings: UnsafePointer<UInt8> = {
        let table: UnsafeMutablePointer<UInt8> = .allocate(capacity: 256)
        table.initialize(repeating: 0, count: 256)
        for (letter, byte) in zip(#"bfnrt"\/"#.utf8, "\u{8}\u{C}\n\r\t\"\\/".utf8) { table[Int(letter)] = byte }
        return UnsafePointer(table)
    }()

    /// Stores the up to four bytes that the escape at `position` stands for, and moves `position` and `target` on.
    /// - Returns: False, with neither moved, if the escape is not one of JSON's own or is half a surrogate pair.
    @_transparent
    static func undoOne(
        in text: Bytes, at position: inout Int, to target: inout UnsafeMutablePointer<UInt8>,
        by meanings: UnsafePointer<UInt8>
    ) -> Bool {
        guard position &+ 1 < text.count else { return false }
        let byte: UInt8 = meanings[Int(text[position &+ 1])]
        if byte != 0 {
            (target.pointee, target, position) = (byte, target + 1, position &+ 2)
            return true
        }
        guard let (value, length) = unicode(in: text, at: position), !isSurrogate(value) else { return false }
        position &+= length
        store(value, to: &target)
        return true
    }

    @inline(__always)
    static func isSurrogate(_ value: UInt32) -> Bool { value &- 0xD800 < 0x800 }

    /// Stores a scalar as UTF-8. The standard library's way goes through a closure for each byte.
    @_transparent
    private static func store(_ value: UInt32, to target: inout UnsafeMutablePointer<UInt8>) {
        @_transparent func byte(_ marker: UInt32, _ shift: UInt32) -> UInt8 {
            UInt8(truncatingIfNeeded: marker | (value &>> shift) & 0x3F)
        }
        if value < 0x80 {
            (target[0], target) = (UInt8(truncatingIfNeeded: value), target + 1)
        } else if value < 0x800 {
            (target[0], target[1], target) = (byte(0xC0, 6), byte(0x80, 0), target + 2)
        } else if value < 0x10000 {
            (target[0], target[1], target[2], target) = (byte(0xE0, 12), byte(0x80, 6), byte(0x80, 0), target + 3)
        } else {
            (target[0], target[1], target[2]) = (byte(0xF0, 18), byte(0x80, 12), byte(0x80, 6))
            (target[3], target) = (byte(0x80, 0), target + 4)
        }
    }

    /// The string that `text`, which the parser has checked, stands for.
    @usableFromInline
    static func undo(_ text: Bytes, isJSON5: Bool) -> String {
        // No escape is shorter than the UTF-8 that it stands for, so the output never gets ahead of the input.
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: text.count) { output in
            guard let source = text.baseAddress, let start = output.baseAddress else { return "" }
            var (target, position): (UnsafeMutablePointer<UInt8>, Int) = (start, 0)
            let meanings: UnsafePointer<UInt8> = meanings
            while position < text.count {
                if Block.isFast, position &+ Block.size <= text.count {
                    let block: Block = Block(at: source + position)
                    block.store(at: target)
                    guard let clean = Block.firstMarked(block.marks(equalTo: .backslash)) else {
                        (position, target) = (position &+ Block.size, target + Block.size)
                        continue
                    }
                    (position, target) = (position &+ clean, target + clean)
                } else if source[position] != .backslash {
                    (target.pointee, position, target) = (source[position], position &+ 1, target + 1)
                    continue
                }
                var isUndone: Bool
                repeat {
                    isUndone = undoOne(in: text, at: &position, to: &target, by: meanings)
                } while isUndone && position < text.count && source[position] == .backslash
                if isUndone { continue }
                let (scalar, length): (Unicode.Scalar?, Int) = unusual(in: text, at: position, isJSON5: isJSON5)
                position &+= length
                if let scalar { store(scalar.value, to: &target) }
            }
            // Whole characters of checked text, and whole encoded scalars.
            return String(checked: Bytes(start: start, count: target - start))
        }
    }

    /// An escape that `undoOne` leaves. The scalar is nil where it stands for nothing, as before a JSON5 line break.
    @inline(never)
    private static func unusual(in text: Bytes, at start: Int, isJSON5: Bool) -> (Unicode.Scalar?, Int) {
        // A growing string ends in a backslash if what follows that is a broken character.
        guard start + 1 < text.count else { return (nil, 1) }
        let letter: UInt8 = text[start + 1]
        switch letter {
        case UInt8(ascii: "u"): return unicode(in: text, at: start).map { ("\u{FFFD}", $0.length) } ?? ("\\", 1)
        case .apostrophe: return ("'", 2)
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
