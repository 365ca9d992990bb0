/// Memory for the values that wait for their model or their list. It is used like a stack, but lies on the heap, so that
/// large structs take no room at each level of nesting. What has been handed out never moves.
struct Scratch: ~Copyable {
    struct Mark: BitwiseCopyable {
        fileprivate var chunk: Int = -1
        fileprivate var next: UnsafeMutableRawPointer?
        fileprivate(set) var room: Int = 0
    }

    /// No Swift type needs more.
    static var alignment: Int { 16 }
    /// The size of the first chunk, which a thread keeps between calls, and of any later one.
    private static var sizes: (first: Int, later: Int) { (32 << 10, 256 << 10) }

    private var chunks: RawBuffer<(start: UnsafeMutableRawPointer?, size: Int)> = RawBuffer()
    /// Setting it to an earlier one gives back all that has been taken since.
    var mark: Mark = Mark()

    deinit { for chunk in chunks.contents { chunk.start?.deallocate() } }

    /// Gives back all that has been taken.
    @inline(__always)
    mutating func restart() {
        mark = chunks.contents.first.map { Mark(chunk: 0, next: $0.start, room: $0.size) } ?? Mark()
    }

    /// Where the rest of the present chunk starts, for a use that ends before anything is taken.
    @inline(__always)
    func peek() -> UnsafeMutableRawPointer? { mark.next.map { $0 + (mark.room & (Self.alignment &- 1)) } }

    /// Room for `size` bytes. Unless it is to be aligned anew, it follows the last if the chunk allows.
    @inline(__always)
    mutating func take(_ size: Int, aligns: Bool) -> UnsafeMutableRawPointer {
        // A chunk's size is a multiple of the alignment, and so is its start.
        let gap: Int = aligns ? mark.room & (Self.alignment &- 1) : 0
        guard _fastPath(size &+ gap < mark.room) else { return takeFromNextChunk(size) }
        let start: UnsafeMutableRawPointer = mark.next.unsafelyUnwrapped + gap
        (mark.next, mark.room) = (start + size, mark.room &- size &- gap)
        return start
    }

    @inline(never)
    private mutating func takeFromNextChunk(_ size: Int) -> UnsafeMutableRawPointer {
        let number: Int = mark.chunk + 1
        if number == chunks.count { chunks.append((nil, 0)) }
        if chunks[unchecked: number].size <= size {
            let wanted: Int = max(
                number == 0 ? Self.sizes.first : Self.sizes.later, (size / Self.alignment + 1) * Self.alignment)
            chunks[unchecked: number].start?.deallocate()
            chunks[unchecked: number] = (.allocate(byteCount: wanted, alignment: Self.alignment), wanted)
        }
        let start: UnsafeMutableRawPointer = chunks[unchecked: number].start.unsafelyUnwrapped
        mark = Mark(chunk: number, next: start + size, room: chunks[unchecked: number].size - size)
        return start
    }

    /// Frees a chunk whose values have all been taken, so that a long list never lies in memory twice.
    mutating func free(chunkOf mark: Mark) {
        guard mark.chunk > 0 else { return }
        chunks[unchecked: mark.chunk].start?.deallocate()
        chunks[unchecked: mark.chunk] = (nil, 0)
    }

    /// Frees all but the first chunk. Nothing may be in use.
    @inline(__always)
    mutating func trim() {
        while chunks.count > 1 {
            chunks[unchecked: chunks.count - 1].start?.deallocate()
            chunks.count -= 1
        }
    }
}
