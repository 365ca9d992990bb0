/// The searches that a stream makes in each of its records. They are here because vector code is slow in other modules.
extension Bytes {
    /// The offset of the first CR or LF at or after `start`.
    package func firstLineEnd(from start: Int) -> Int? {
        guard let base = baseAddress else { return nil }
        let offset: Int = JSONScanner.Text(base: base, end: count).nextLineEnd(from: start)
        return offset < count ? offset : nil
    }

    /// Whether a word of at least one byte stands here in double quotes.
    package func contains(quoted word: StaticString) -> Bool {
        guard let base = baseAddress else { return false }
        let (letters, length): (UnsafePointer<UInt8>, Int) = (word.utf8Start, word.utf8CodeUnitCount)
        @inline(__always) func stands(at offset: Int) -> Bool {
            base[offset] == .quote && base[offset &+ length &+ 1] == .quote
                && Word.equal(base + offset + 1, letters, count: length)
        }
        let last: Int = count &- length &- 1 &- Block.size
        guard Block.isFast, last >= 0 else { return (0..<Swift.max(0, last &+ Block.size)).contains(where: stands) }
        var offset: Int = 0
        while true {
            let likely: Block.Marks =
                Block(at: base + offset).marks(equalTo: .quote)
                .& Block(at: base + offset + 1).marks(equalTo: letters[0])
                .& Block(at: base + offset + length).marks(equalTo: letters[length &- 1])
            if Block.hasAny(likely), (offset..<offset &+ Block.size).contains(where: stands) { return true }
            if offset == last { return false }
            offset = Swift.min(offset &+ Block.size, last)
        }
    }
}
