import Foundation

/// A JSON document as its bytes and a flat index: one `Entry` for each value and key, in the order of the text.
///
/// For `{"a":[1,2],"b":null}` the index is:
///
///     node  0       1    2      3  4  5    6
///           object  "a"  array  1  2  "b"  null
///           ends 7       ends 5
///
/// A *node* is a position in the index. A container's first child is the next node, a member's value follows its key,
/// and a container records where it ends, so stepping over any value takes constant time.
///
/// This is a handle on memory, not its owner. Whoever made it calls `deallocate()` once, and keeps borrowed input alive
/// until then or until `takeOwnership()`. Nodes must come from walking this document from node 0; then every
/// access is in bounds, because the parser and the builder record only ranges that they have read or written.
@frozen @usableFromInline
package struct Document {
    @usableFromInline var bytes: UnsafePointer<UInt8>
    @usableFromInline package let byteCount: Int
    @usableFromInline let entries: UnsafeMutablePointer<Entry>
    @usableFromInline package let count: Int
    var ownsBytes: Bool

    init(bytes: UnsafePointer<UInt8>, byteCount: Int, ownsBytes: Bool, entries: inout RawBuffer<Entry>) {
        self.bytes = bytes
        self.byteCount = byteCount
        self.ownsBytes = ownsBytes
        self.count = entries.count
        self.entries = entries.surrender()
    }

    /// A handle on memory that somebody else frees, and so one that must not be deallocated.
    init(lending text: Bytes, entries: UnsafeMutablePointer<Entry>, count: Int) {
        // An index with an entry was made from at least one byte.
        (bytes, byteCount, ownsBytes) = (text.baseAddress.unsafelyUnwrapped, text.count, true)
        (self.entries, self.count) = (entries, count)
    }

    /// Makes a lent document go by a copy of its text.
    package mutating func rebase(onto copy: UnsafePointer<UInt8>) { bytes = copy }

    /// The same document in memory of its own.
    package func copy() -> Document {
        var index: RawBuffer<Entry> = RawBuffer()
        index.append(contentsOf: UnsafeBufferPointer(start: entries, count: count))
        var result: Document = Document(bytes: bytes, byteCount: byteCount, ownsBytes: false, entries: &index)
        result.takeOwnership()
        return result
    }

    package func deallocate() {
        free(entries)
        if ownsBytes { free(UnsafeMutablePointer(mutating: bytes)) }
    }

    /// Copies borrowed input, so that the document may outlive it.
    package mutating func takeOwnership() {
        guard !ownsBytes else { return }
        var copy: RawBuffer<UInt8> = RawBuffer()
        copy.append(contentsOf: Bytes(start: bytes, count: byteCount))
        bytes = UnsafePointer(copy.surrender())
        ownsBytes = true
    }

    @inlinable
    package subscript(node: Int) -> Entry {
        @inline(__always) get {
            assert(node >= 0 && node < count)
            return entries[node]
        }
    }

    /// Adds to what is known of the value at `node`.
    @inlinable @inline(__always)
    package func mark(_ node: Int, as marks: Entry.Marks) { entries[node].marks.rawValue |= marks.rawValue }

    /// Takes marks off a node.
    package func unmark(_ node: Int, as marks: Entry.Marks) { entries[node].marks.rawValue &= ~marks.rawValue }

    /// The node after `node` and all its descendants.
    @inlinable @inline(__always)
    package func node(after node: Int) -> Int {
        self[node].isContainer ? Int(truncatingIfNeeded: self[node].place) : node &+ 1
    }

    /// The text of a number or string as it was sent, without quotes.
    @inlinable @inline(__always)
    package func text(of entry: Entry) -> Bytes { Bytes(start: start(of: entry), count: entry.count) }

    @inlinable @inline(__always)
    func start(of entry: Entry) -> UnsafePointer<UInt8> { bytes + Int(truncatingIfNeeded: entry.place) }
}
