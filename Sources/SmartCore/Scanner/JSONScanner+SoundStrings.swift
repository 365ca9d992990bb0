/// Checking and storing a string that has escapes or more than ASCII, in one pass by blocks.
extension JSONScanner {
    /// A thread keeps its scanner, which should not hold on to the room that one long text has needed.
    private static var mostUnescapedKept: Int { 64 << 10 }

    /// Stores the string at `start`, which is plain ASCII up to `resume`.
    /// - Returns: The position after it; -1 if it may need a repair or have a fault, which only `scanString` deals with.
    @inline(__always)
    mutating func takeSoundString(at start: Int, from resume: Int, into slot: UnsafeMutablePointer<String>) -> Int {
        let text: Text = Text(base: base, end: end)
        guard Block.isFast else { return -1 }
        let stop: Int = text[resume] == .backslash ? resume : text.skipCommonCharacters(from: resume, quote: .quote)
        guard text[stop] == .quote else { return takeEscapedString(at: start, from: stop, into: slot) }
        slot.initialize(to: String(copying: Bytes(start: text.base + start, count: stop &- start), isASCII: false))
        return stop &+ 1
    }

    /// The same for a string that stands for itself up to `resume`, where a character starts.
    @inline(never)
    private mutating func takeEscapedString(at start: Int, from resume: Int, into slot: UnsafeMutablePointer<String>)
        -> Int
    {
        let (text, whole): (Text, Bytes) = (Text(base: base, end: end), self.text)
        let (meanings, mostPerRound): (UnsafePointer<UInt8>, Int) = (escapeMeanings, 2 * Block.size)
        var (position, isASCII): (Int, Bool) = (resume, true)
        unescaped.count = 0
        unescaped.append(contentsOf: Bytes(start: base + start, count: resume &- start))
        defer { if unescaped.capacity > Self.mostUnescapedKept { unescaped = RawBuffer() } }
        while true {
            unescaped.reserve(8 * mostPerRound)
            var target: UnsafeMutablePointer<UInt8> = unescaped.base + unescaped.count
            let limit: UnsafeMutablePointer<UInt8> = unescaped.base + (unescaped.capacity &- mostPerRound)
            while target <= limit {
                let run: Run = text.run(at: position)
                // Once a string has had more than ASCII, checking each block is faster than finding out which need it.
                isASCII = isASCII && !Block.hasAny(run.block.marks(signedBelow: 0))
                guard isASCII || !Block.hasAny(run.doubtfulBytes) else { return -1 }
                run.block.store(at: target)
                guard let clean = Block.firstMarked(run.block.marksOfStringStops(in: .quote)) else {
                    (position, target) = (position &+ Block.size, target + Block.size)
                    continue
                }
                (position, target) = (position &+ clean, target + clean)
                guard text[position] == .backslash else {
                    guard text[position] == .quote else { return -1 }
                    slot.initialize(to: String(checked: Bytes(start: unescaped.base, count: target - unescaped.base)))
                    return position &+ 1
                }
                repeat {
                    guard Escapes.undoOne(in: whole, at: &position, to: &target, by: meanings) else { return -1 }
                } while text[position] == .backslash && text[position &+ 1] == UInt8(ascii: "u") && target <= limit
            }
            unescaped.count = target - unescaped.base
        }
    }
}
