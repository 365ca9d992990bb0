/// The gaps that a layout has learnt, by the start of their keys, for members that keep changing their order.
///
/// It only makes guesses. A gap that it offers is compared with the text like any other.
struct RecentGaps: ~Copyable {
    typealias Gap = RecordLayout.Gap

    /// A power of two in number: one half for the first members of objects, and one for the others. The gap that ends an
    /// object has the first place.
    private var gaps: RawBuffer<Gap> = RawBuffer()
    /// Where the key starts in a gap, which depends on the indentation.
    private var keyStarts: (first: Int, later: Int) = (1, 2)
    /// How many more gaps are learnt before the table is made, which members that keep their order never need. After that,
    /// how many more are recalled before one is learnt.
    private var patience: Int
    private let bits: Int

    init(forFields count: Int) {
        let (fewest, most): (Int, Int) = (5, 8)
        (patience, bits) = (8 * (count + 1), min(most, max(fewest, Int.bitWidth - (4 * count).leadingZeroBitCount)))
    }

    /// Notes a gap that has just been learnt from the text at a position.
    @inline(__always)
    mutating func add(_ gap: UnsafePointer<Gap>, from text: JSONScanner.Text, at position: Int, isFirst: Bool) {
        guard gaps.count > 0 else { return wait() }
        if gap.pointee.field != Gap.end {
            if isFirst {
                keyStarts.first = Int(gap.pointee.key.start)
            } else {
                keyStarts.later = Int(gap.pointee.key.start)
            }
        }
        place(for: text, at: position, isFirst: isFirst)?.pointee = gap.pointee
    }

    @inline(never)
    private mutating func wait() {
        patience -= 1
        if patience == 0 { for _ in 0..<2 << bits { gaps.append(Gap()) } }
    }

    /// The gap that stands in the text at a position, if it is known.
    @inline(__always)
    mutating func recall(from text: JSONScanner.Text, at position: Int, isFirst: Bool) -> UnsafeMutablePointer<Gap>? {
        // Now and then a gap is left to be learnt again, so that members which come to keep an order are expected in it.
        let recallsPerLesson: Int = 61
        guard gaps.count > 0 else { return nil }
        patience = patience == 0 ? recallsPerLesson : patience &- 1
        guard patience > 0, let known = place(for: text, at: position, isFirst: isFirst), text.has(known, at: position)
        else { return nil }
        return known
    }

    /// Where the gap at a position belongs; nil near the end of the text.
    @inline(__always)
    private func place(for text: JSONScanner.Text, at position: Int, isFirst: Bool) -> UnsafeMutablePointer<Gap>? {
        let key: Int = position &+ (isFirst ? keyStarts.first : keyStarts.later)
        guard key &+ 8 <= text.end else { return nil }
        let word: UInt64 = Word.load(text.base + key)
        // What follows the key's closing quote is its value, and is masked off.
        let quotes: UInt64 = Word.marks(in: word, equalTo: .quote)
        let hash: UInt64 = (word & (quotes ^ (quotes &- 1))) &* Word.goldenRatio
        let number: Int =
            isFirst || text.base[position] == .comma
            ? Int(truncatingIfNeeded: hash &>> UInt64(truncatingIfNeeded: 64 &- bits)) : 0
        return gaps.base + (number &+ (isFirst ? 1 &<< bits : 0))
    }
}
