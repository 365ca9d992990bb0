/// Moves short strings to and from two words, where the standard library goes byte by byte and through memory.
///
/// A `String` of up to 15 bytes is just those bytes, padded with zeros, and a last byte that holds their count and
/// whether they are all ASCII. That layout is frozen in the standard library, but differs on some platforms, so it is
/// checked against real strings before it is used.
///
/// Without it, reading the benchmark documents as trees takes 11 to 18% longer, and writing them 8 to 10% longer.
enum InlineString {
    /// The most bytes that fit.
    private static var capacity: Int { 15 }
    /// The bits of the high word that every inline string has, and the one that is added for ASCII.
    private static var inlineTag: UInt64 { 0xA0 << 56 }
    private static var asciiTag: UInt64 { 0x40 << 56 }

    /// The optimiser works this out, so it costs nothing.
    private static var isAvailable: Bool {
        @inline(__always) get {
            MemoryLayout<String>.size == MemoryLayout<Word.Pair>.size
                && bits(of: "") == (0, 0xE0 << 56)
                && bits(of: "é") == (0xA9C3, 0xA2 << 56)
                && bits(of: "abcdefghijklmno") == (0x6867_6665_6463_6261, 0xEF6F_6E6D_6C6B_6A69)
        }
    }

    /// The string of `text`, which is valid UTF-8; nil if it cannot be inline.
    @inline(__always)
    static func make(_ text: Bytes) -> String? {
        guard text.count <= capacity, isAvailable, let start = text.baseAddress else { return nil }
        var words: Word.Pair = Word.padded(start, count: text.count)
        let isASCII: Bool = (words.low | words.high) & Word.tops == 0
        words.high |= inlineTag | (isASCII ? asciiTag : 0) | UInt64(truncatingIfNeeded: text.count) &<< 56
        // These are the bits that the standard library gives this text, and they refer to no object.
        // They go over the empty string, which refers to none either: a cast would cost a call to retain the result.
        var result: String = ""
        withUnsafeMutableBytes(of: &result) { $0.storeBytes(of: words, as: Word.Pair.self) }
        return result
    }

    /// The same for ASCII, from which sixteen bytes can be read.
    @_transparent
    static func make(ascii start: UnsafePointer<UInt8>, count: Int) -> String? {
        guard count <= capacity, isAvailable else { return nil }
        let mask: UInt64 = 1 &<< UInt64(truncatingIfNeeded: count &* 8) &- 1
        var words: Word.Pair =
            count < 8 ? (Word.load(start) & mask, 0) : (Word.load(start), Word.load(start + 8) & mask)
        words.high |= inlineTag | asciiTag | UInt64(truncatingIfNeeded: count) &<< 56
        var result: String = ""
        withUnsafeMutableBytes(of: &result) { $0.storeBytes(of: words, as: Word.Pair.self) }
        return result
    }

    /// The bytes of `text`, padded with zeros; nil if it is not inline.
    @inline(__always)
    static func contents(of text: String) -> (words: Word.Pair, count: Int)? {
        guard isAvailable else { return nil }
        let words: Word.Pair = bits(of: text)
        guard words.high & inlineTag == inlineTag else { return nil }
        return ((words.low, words.high & (.max >> 8)), Int(truncatingIfNeeded: words.high &>> 56) & capacity)
    }

    @inline(__always)
    private static func bits(of text: String) -> Word.Pair { unsafeBitCast(text, to: Word.Pair.self) }
}

extension String {
    /// A string of text that is known to be valid UTF-8, without checking it again where that can be avoided.
    @usableFromInline @inline(__always)
    package init(checked text: Bytes) {
        self = InlineString.make(text) ?? String(copying: text, isASCII: text.isKnownASCII)
    }

    /// A string of text that is known to be ASCII. `readable` bytes can be read from its start.
    @_transparent
    init(ascii start: UnsafePointer<UInt8>, count: Int, readable: Int) {
        if readable >= 16, let inline = InlineString.make(ascii: start, count: count) {
            self = inline
        } else {
            self.init(copying: Bytes(start: start, count: count), isASCII: true)
        }
    }

    /// `init(ascii:count:readable:)` as a call, since that is always inlined and other modules cannot see what it uses.
    @usableFromInline
    static func ascii(_ start: UnsafePointer<UInt8>, count: Int, readable: Int) -> String {
        String(ascii: start, count: count, readable: readable)
    }

    @usableFromInline @inline(never)
    init(copying text: Bytes, isASCII: Bool) {
        if let inline = InlineString.make(text) {
            self = inline
            return
        }
        #if compiler(>=6.2) && !canImport(Darwin)
        // A string that is not marked as ASCII is normalised each time that it is hashed or compared.
        self.init(copying: UTF8Span(unchecked: text.span, isKnownASCII: isASCII))
        #else
        self.init(decoding: text, as: UTF8.self)
        #endif
    }
}
