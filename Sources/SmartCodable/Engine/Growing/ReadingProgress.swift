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
}
