/// The index of one JSON value whose text is still arriving.
///
/// The scanner stops at its bookmark when the text runs out. To be read, the index is *sealed*: each open container is
/// given an end, and marked as unfinished. For `{"a":[1,"xy` the open nodes are the object, the array and the string:
///
///     node  0       1    2      3  4
///           object  "a"  array  1  "x"
///           ends 5       ends 5
///
/// A key with no value yet is left out, and so is a number that may go on. Nodes keep their numbers as the text grows.
package final class GrowingValue {
    /// A comment, key or number is parsed again from its start until it ends. Once it is this long, the next try waits
    /// until it has grown by an eighth, which keeps the time linear.
    private static let longToken: Int = 4096

    /// The nodes whose end has not come, outermost first.
    package private(set) var openNodes: [Int] = []
    /// Why the text can never become JSON.
    private(set) var fault: JSONScanner.Fault?
    /// How many entries the scanner had made when it last stopped, a lone key included.
    private(set) var entriesSeen: Int = 0
    /// Whether the caller can read the value, once that has been asked.
    var isReadable: Bool?
    var scanner: JSONScanner

    private var filters: [KeyFilter] = Array(repeating: KeyFilter(), count: JSONScanner.rememberedLevels)
    /// The entries of `openNodes` as the scanner left them.
    private var openEntries: [Entry] = []
    private var nextTry: Int = 0

    /// `text` has at least one byte, and the value starts at `start` or after white space there.
    init(in text: Bytes, from start: Int, syntax: Syntax, recordsRepairs: Bool) {
        scanner = JSONScanner(
            base: text.baseAddress.unsafelyUnwrapped, end: start, syntax: syntax, depthLimit: Limits.depth,
            recordsRepairs: recordsRepairs)
        scanner.bookmark.position = start
    }

    package var hasEnded: Bool { scanner.bookmark.stage == .afterValue && scanner.bookmark.depth == 0 }
    package var repairs: [TextRepair] { scanner.repairs }
    /// Whether the innermost open node is a string.
    package var endsInString: Bool { scanner.bookmark.checkedText > 0 }
    /// A position in the text that moves whenever a value begins or ends.
    package var lastStep: Int { scanner.bookmark.position * 2 + (scanner.bookmark.stage == .atValue ? 1 : 0) }
    /// How far the open string has come.
    package var endOfString: Int { scanner.bookmark.checkedText }

    // MARK: Parsing

    /// Parses what `text` has gained, up to the end of the value or, if `expectsEnd`, of the text.
    ///
    /// - Returns: Whether the value has ended and, if `expectsEnd`, the text could end here too.
    @discardableResult
    func advance(in text: Bytes, expectsEnd: Bool, isUrgent: Bool) -> Bool {
        guard fault == nil, isUrgent || text.count >= nextTry, let base = text.baseAddress else { return false }
        (scanner.base, scanner.end) = (base, max(scanner.end, text.settledCount))
        unseal()
        scanner.returnToBookmark()
        defer { noteWhereParserStopped(in: text) }
        do {
            if !hasEnded { try filters.withUnsafeMutableBufferPointer { try scanner.resume(filters: $0) } }
            if expectsEnd { try scanner.expectEnd(from: scanner.bookmark.position) }
            return scanner.end == text.count
        } catch {
            if let error = error as? JSONScanner.Fault, !scanner.mayRecover(from: error) { fault = error }
            return false
        }
    }

    private func noteWhereParserStopped(in text: Bytes) {
        let bookmark: JSONScanner.Bookmark = scanner.bookmark
        let pending: Int = text.count - max(bookmark.position, bookmark.checkedText)
        nextTry = pending > Self.longToken ? text.count + min(pending / 8, Limits.bytes - text.count) : 0
        (entriesSeen, scanner.entries.count) = (scanner.entries.count, bookmark.entryCount)
        openNodes.removeAll(keepingCapacity: true)
        openEntries.removeAll(keepingCapacity: true)
        if endsInString {
            openNodes.append(scanner.entries.count)
            scanner.entries.append(Entry(.string, flags: .growing))
        }
        var node: Int = bookmark.container
        for _ in 0..<bookmark.depth {
            openNodes.append(node)
            node = Int(scanner.entries[unchecked: node].place)
        }
        openNodes.reverse()
        for node in openNodes { openEntries.append(scanner.entries[unchecked: node]) }
    }

    private func unseal() {
        for level in openNodes.indices { scanner.entries[unchecked: openNodes[level]] = openEntries[level] }
    }

    // MARK: Sealing

    /// How many nodes there are if only the outermost `levels` of the open ones are shown.
    package func nodeCount(levels: Int) -> Int {
        let isInObject: Bool = levels > 0 && openEntries[levels - 1].kind == .object
        if levels < openNodes.count { return openNodes[levels] - (isInObject ? 1 : 0) }
        return scanner.entries.count - (isInObject && scanner.bookmark.stage == .atValue ? 1 : 0)
    }

    /// What the open string has gained since it had come as far as `start`, which is 0 at first.
    package func openString(in text: Bytes, from start: Int) -> String {
        Escapes.undo(
            Bytes(rebasing: text[max(start, scanner.bookmark.position + 1)..<scanner.bookmark.checkedText]),
            isJSON5: scanner.syntax.contains(.json5))
    }

    /// Lends the document with the outermost `levels` of the open nodes, until the text grows. An open string is empty there.
    package func seal(levels: Int, in text: Bytes) -> Document {
        let count: Int = nodeCount(levels: levels)
        for level in 0..<levels {
            var entry: Entry = openEntries[level]
            entry =
                entry.isContainer
                ? Entry(entry.kind, place: count, count: entry.count + (level + 1 < levels ? 1 : 0), flags: entry.flags)
                : Entry(.string, flags: entry.flags)
            entry.marks = .unfinished
            scanner.entries[unchecked: openNodes[level]] = entry
        }
        return Document(lending: text, entries: scanner.entries.base, count: count)
    }

    /// How many elements or members of the root have ended.
    var finishedChildren: Int { (openEntries.first ?? scanner.entries.contents.first)?.count ?? 0 }
}
