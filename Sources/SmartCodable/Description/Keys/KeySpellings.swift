/// Remembers, for one call, what each key becomes in each style, so that a key is rewritten once however often it
/// occurs. Keys are known by number.
final class KeySpellings {
    // Checks of exclusive access to these would take a quarter of the time of the snake case benchmarks.
    @exclusivity(unchecked) private var table: NameTable = NameTable()
    @exclusivity(unchecked) private var texts: [String] = []
    /// One row for each key, one column for each style; -1 until it is asked for.
    @exclusivity(unchecked) private var rewritten: RawBuffer<Int> = RawBuffer()

    private static var styleCount: Int { Int(KeyStyle.folded.rawValue) + 1 }

    /// The text chooses the keys, so only a few of them may outlast their call.
    var isSmall: Bool { texts.count < 1000 }

    func number(for key: Bytes) -> Int {
        let number: Int = table.number(for: key)
        if number == texts.count {
            texts.append(String(decoding: key, as: UTF8.self))
            for _ in 0..<KeySpellings.styleCount { rewritten.append(-1) }
        }
        return number
    }

    /// `key` came from `number(for:)`.
    @inline(__always)
    func number(of key: Int, in style: KeyStyle) -> Int {
        let cell: Int = key &* KeySpellings.styleCount &+ Int(style.rawValue)
        if rewritten[unchecked: cell] < 0 {
            let result: Int = style.apply(to: texts[key]).withBytes(number(for:))
            rewritten[unchecked: cell] = result
        }
        return rewritten[unchecked: cell]
    }

    /// Lends the rewritten key for the length of `body`.
    @inline(__always)
    func withKey<Result>(_ key: Bytes, in style: KeyStyle, _ body: (Bytes) -> Result) -> Result {
        let result: Int = number(of: number(for: key), in: style)
        return texts[result].withBytes(body)
    }

    func text(of key: String, in style: KeyStyle) -> String {
        let result: Int = number(of: key.withBytes(number(for:)), in: style)
        return texts[result]
    }
}
