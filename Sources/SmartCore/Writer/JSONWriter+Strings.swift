extension JSONWriter {
    /// Appends a string in quotes, escaped.
    @usableFromInline
    package mutating func write(_ text: String) {
        // The zeros that pad the words are marked as control characters would be.
        if Block.isFast, let (words, count) = InlineString.contents(of: text),
            Block.firstMarked(JSONWriter.escapes(in: Block(words), slash: escapedSlash)) == count
        {
            output.reserve(Block.size &+ 2)
            let target: UnsafeMutablePointer<UInt8> = output.base + output.count
            Block(words).store(at: target + 1)
            (target[0], target[count &+ 1]) = (.quote, .quote)
            output.count &+= count &+ 2
        } else if text.utf8.withContiguousStorageIfAvailable({ write(string: $0) }) == nil {
            // This way takes any string, but it costs a retain and a release.
            text.withBytes { write(string: $0) }
        }
    }

    @usableFromInline @inline(never)
    package mutating func write(string text: Bytes) {
        output.reserve(text.count &+ JSONWriter.slack)
        let target: UnsafeMutablePointer<UInt8> = output.base + output.count
        target[0] = .quote
        let copied: Int = Block.isFast ? copyWhileClean(text, to: target + 1) : 0
        guard copied == text.count else { return write(escaping: text, from: copied) }
        target[text.count &+ 1] = .quote
        output.count &+= text.count &+ 2
    }

    /// Copies text until a block of it needs an escape, and returns how much is done. The last load overlaps the one
    /// before it, so that none leaves the text.
    @inline(__always)
    private func copyWhileClean(_ text: Bytes, to target: UnsafeMutablePointer<UInt8>) -> Int {
        guard let source = text.baseAddress else { return 0 }
        let (slash, last): (UInt8, Int) = (escapedSlash, text.count &- Block.size)
        guard last >= 0 else {
            guard text.count >= 4 else { return copyWhileClean(tiny: text, to: target) }
            let ends: Word.Pair = Word.copyEnds(source, count: text.count, to: target)
            return Block.hasAny(JSONWriter.escapes(in: Block(ends), slash: slash)) ? 0 : text.count
        }
        var position: Int = 0
        while true {
            let block: Block = Block(at: source + min(position, last))
            block.store(at: target + min(position, last))
            if Block.hasAny(JSONWriter.escapes(in: block, slash: slash)) { return position }
            if position >= last { return text.count }
            position &+= Block.size
        }
    }

    @inline(__always)
    private func copyWhileClean(tiny text: Bytes, to target: UnsafeMutablePointer<UInt8>) -> Int {
        for (position, byte) in text.enumerated() {
            if byte < .space || byte == .quote || byte == .backslash || byte == escapedSlash { return position }
            target[position] = byte
        }
        return text.count
    }

    /// Ends a string whose opening quote, and whose bytes before `copied`, lie just past the end of the output.
    @inline(never)
    private mutating func write(escaping text: Bytes, from copied: Int) {
        let (source, slash): (UnsafePointer<UInt8>, UInt8) = (text.baseAddress.unsafelyUnwrapped, escapedSlash)
        let spellings: UnsafePointer<UInt64> = Spelling.tables + (escapesSlashes ? 256 : 0)
        var position: Int = copied
        output.count &+= 1 &+ copied
        while position < text.count {
            // Room is made for a piece at a time, since the longest spelling of a long text would need far too much.
            let stop: Int = min(text.count, position &+ JSONWriter.escapedAtOnce)
            output.reserve((stop &- position) &* Spelling.longest &+ JSONWriter.slack)
            var target: UnsafeMutablePointer<UInt8> = output.base + output.count
            @_transparent func passClean(upTo next: Int) { (target, position) = (target + (next &- position), next) }
            @_transparent func spell(_ isWanted: Bool = true) {
                let (spelling, count): (UInt64, Int) = (spellings[Int(source[position])], isWanted ? 1 : 0)
                UnsafeMutableRawPointer(target).storeBytes(of: spelling.littleEndian, as: UInt64.self)
                target += Int(truncatingIfNeeded: spelling &>> Spelling.lengthShift) & (0 &- count)
                position &+= count
            }
            // What follows an escape is copied as a whole block, so a second one has to lie inside the text.
            while Block.isFast, position &+ Block.size <= stop, position &+ 2 &* Block.size <= text.count {
                let (block, first): (Block, Int) = (Block(at: source + position), position)
                var marks: UInt64 = Block.singleBits(of: JSONWriter.escapes(in: block, slash: slash))
                block.store(at: target)
                @_transparent func passEscape() {
                    passClean(upTo: first &+ Block.position(ofLowest: marks))
                    spell(marks != 0)
                    Block(at: source + position).store(at: target)
                    marks &= marks &- 1
                }
                // The processor cannot predict how many escapes a block has, and two at a time ask it less often.
                while marks != 0 {
                    passEscape()
                    passEscape()
                }
                passClean(upTo: first &+ Block.size)
            }
            while position < stop {
                // Most blocks of most texts need nothing, and neither do their ends.
                let last: Int = min(position, stop &- Block.size)
                if Block.isFast, last >= 0,
                    !Block.hasAny(JSONWriter.escapes(in: Block(at: source + last), slash: slash))
                {
                    Block(at: source + last).store(at: target - (position &- last))
                    passClean(upTo: last &+ Block.size)
                } else {
                    for _ in 0..<min(Block.size, stop &- position) { spell() }
                }
            }
            output.count = target - output.base
        }
        write(byte: .quote)
    }

    private static var escapedAtOnce: Int { 2048 }

    /// Room for the quotes, and for a whole block after the end of the text.
    private static var slack: Int { 2 + Block.size }

    /// A slash if slashes are escaped, or else a byte that is escaped anyway, so that the search needs no branch.
    private var escapedSlash: UInt8 { escapesSlashes ? .slash : .quote }

    @inline(__always)
    private static func escapes(in block: Block, slash: UInt8) -> Block.Marks {
        block.marksOfStringStops(in: .quote) .| block.marks(equalTo: slash)
    }
}

/// How a byte is written in a string, as a word: its text in the low bytes, and the length of that in the highest.
private enum Spelling {
    /// The length of the longest spelling, such as `\u001f`.
    static var longest: Int { 6 }
    static var lengthShift: UInt64 { 56 }

    /// The spelling of each byte, and then the same with the slash escaped. They are never changed or freed.
    nonisolated(unsafe) static let tables: UnsafePointer<UInt64> = {
        let words: UnsafeMutablePointer<UInt64> = .allocate(capacity: 2 * 256)
        for position in 0..<2 * 256 {
            let text: [UInt8] = text(of: UInt8(truncatingIfNeeded: position), escapesSlash: position >= 256)
            words[position] = text.reversed().reduce(0) { $0 << 8 | UInt64($1) } | UInt64(text.count) << lengthShift
        }
        return UnsafePointer(words)
    }()

    private static func text(of byte: UInt8, escapesSlash: Bool) -> [UInt8] {
        guard byte < .space || byte == .quote || byte == .backslash || (byte == .slash && escapesSlash) else {
            return [byte]
        }
        if let letter = (0...UInt8.max).first(where: { byte != 0 && Escapes.meanings[Int($0)] == byte }) {
            return [.backslash, letter]
        }
        return Array("\\u00\(byte < 16 ? "0" : "")\(String(byte, radix: 16))".utf8)
    }
}
