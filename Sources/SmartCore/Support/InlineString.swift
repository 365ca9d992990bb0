/// Makes short ASCII strings with two loads, where `String(decoding:as:)` checks and packs them byte by byte.
///
/// A `String` of up to 15 ASCII bytes is just those bytes, padded with zeros, and a last byte that holds their count.
/// That layout is frozen in the standard library, but differs on some platforms, so it is checked against real
/// strings before it is used.
private enum InlineString {
    private typealias Words = (low: UInt64, high: UInt64)

    /// The most bytes that fit.
    static var capacity: Int { 15 }

    /// Whether `make(_:)` may be called on this platform. The optimiser works it out, so it costs nothing.
    static var isAvailable: Bool {
        @inline(__always) get {
            MemoryLayout<String>.size == MemoryLayout<Words>.size
                && unsafeBitCast("" as String, to: Words.self) == (0, 0xE0 << 56)
                && unsafeBitCast("abcdefghi" as String, to: Words.self) == (0x6867_6665_6463_6261, 0xE9 << 56 | 0x69)
                && unsafeBitCast("abcdefghijklmno" as String, to: Words.self).high == 0xEF6F_6E6D_6C6B_6A69
        }
    }

    /// Nil if `text` is too long or not ASCII. The caller knows that `isAvailable` holds.
    @inline(__always)
    static func make(_ text: Bytes) -> String? {
        guard text.count <= capacity else { return nil }
        let words: Words = words(for: text)
        guard (words.low | words.high &<< 8) & Word.tops == 0 else { return nil }
        // These are the bits that the standard library gives this text, and they refer to no object.
        // They go over the empty string, which refers to none either: a cast would cost a call to retain the result.
        var result: String = ""
        withUnsafeMutableBytes(of: &result) { $0.storeBytes(of: words, as: Words.self) }
        return result
    }

    /// Reads nothing outside `text`: the loads overlap instead.
    @inline(__always)
    private static func words(for text: Bytes) -> Words {
        let count: UInt64 = UInt64(truncatingIfNeeded: text.count)
        let tag: UInt64 = (0xE0 | count) &<< 56
        guard let start = text.baseAddress, count > 0 else { return (0, tag) }
        if count > 8 { return (Word.load(start), Word.load(start + (text.count &- 8)) &>> (128 &- count &* 8) | tag) }
        let digest: UInt64 = Word.digest(start, count: text.count)
        if count >= 4 { return (digest & 0xFFFF_FFFF | (digest &>> 32) &<< (count &* 8 &- 32), tag) }
        return (digest & (1 &<< (count &* 8) &- 1), tag)
    }
}

extension String {
    /// A string of text that is known to be valid UTF-8, without checking it again where that can be avoided.
    @usableFromInline @inline(__always)
    package init(checked text: Bytes) {
        self = (InlineString.isAvailable ? InlineString.make(text) : nil) ?? String(copying: text)
    }

    @inline(never)
    private init(copying text: Bytes) {
        #if compiler(>=6.2) && !canImport(Darwin)
        self.init(copying: UTF8Span(unchecked: text.span))
        #else
        self.init(decoding: text, as: UTF8.self)
        #endif
    }
}
