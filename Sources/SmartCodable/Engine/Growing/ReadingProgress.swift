/// What is kept from one reading of a growing document to the next, and what the present reading has found out.
///
/// Each reading starts at the root, but only the unfinished values are decoded anew. One of those that cannot be shown
/// yet *waits*: the reading is given up, and made again on a document without that value. So whatever holds it sees
/// the same as before the value began, and no fallback takes its place.
final class ReadingProgress {
    /// The values that have ended.
    let memo: Memo = Memo()
    /// The unfinished nodes of the present reading, outermost first.
    var openNodes: ArraySlice<Int> = []
    /// The node that has to wait, for whose sake the reading was given up.
    var waitingNode: Int?
    /// Whether the unfinished string has been taken as text, which is the only way in which it may be shown.
    var showsText: Bool = false
    /// How many values have been handed out.
    var snapshots: Int = 0
    /// The strings that have been made so far.
    var openText: OpenText = OpenText()
    var longTexts: [Int: String] = [:]
    /// The open containers of which the present reading has looked only at the end.
    var continuedNodes: [Int] = []
    /// How many values the present reading has made anew although an earlier one had made them too.
    var repeatedWork: Int = 0
}

/// The string that has not ended, as far as it may be shown. Its last character is held back, since an accent, a skin tone
/// or the other half of a flag would turn it into another.
struct OpenText {
    /// The node of the string, and how far in the text it has been taken in.
    var place: (node: Int, end: Int) = (0, 0)
    private var heldBack: String = ""
    /// Two copies take turns, since the latest is in the caller's hands and would be copied whole to be made longer.
    private var sides: [(text: String, pending: String)] = [("", ""), ("", "")]

    mutating func append(_ more: String) {
        heldBack += more
        let settled: Substring = heldBack.dropLast()
        for side in sides.indices { sides[side].pending += settled }
        heldBack = String(heldBack[settled.endIndex...])
    }

    mutating func text(turn: Int) -> String {
        let pending: String = sides[turn % 2].pending
        sides[turn % 2].pending = ""
        sides[turn % 2].text += pending
        return sides[turn % 2].text
    }
}
