/// The elements of a list, or the entries of a dictionary, while they wait in the scratch memory.
struct Gathered: ~Copyable {
    /// Values that lie one after another.
    typealias Run = (start: UnsafeMutableRawPointer, count: Int)

    /// For a dictionary, each value follows its key at this offset.
    static var keySize: Int { Scratch.alignment }

    /// The runs that have filled a chunk, each with a mark in that chunk.
    fileprivate var full: RawBuffer<(run: Run, mark: Scratch.Mark)> = RawBuffer()
    fileprivate var last: Run
    fileprivate var mark: Scratch.Mark
    private(set) var count: Int = 0
    let stride: Int

    var onlyRun: Run? { full.count == 0 ? last : nil }

    @inline(__always)
    fileprivate init(stride: Int, in scratch: inout Scratch) {
        (self.stride, last) = (stride, (scratch.take(0, aligns: true), 0))
        mark = scratch.mark
    }

    /// Counts the value that has been put in the slot which was last taken.
    @inline(__always)
    fileprivate mutating func add(_ slot: UnsafeMutableRawPointer, count added: Int = 1, in scratch: borrowing Scratch)
    {
        if _slowPath(slot != last.start + last.count &* stride) {
            full.append((last, mark))
            (last, mark) = ((slot, 0), scratch.mark)
        }
        (last.count, count) = (last.count &+ added, count &+ added)
    }

    /// Hands over each run in turn. `take` has to move or destroy its values.
    @inline(__always)
    func drain(from pass: OnePass, _ take: (Run) -> Void) {
        for position in 0..<full.count {
            take(full[unchecked: position].run)
            // The first run shares its chunk with whatever holds the collection.
            if position > 0 { pass.scratch.free(chunkOf: full[unchecked: position].mark) }
        }
        take(last)
    }
}

extension OnePass {
    /// Stores what takes the place of a value that has failed after so many others, and tells whether anything does.
    typealias Recover = (ReadFailure, Cursor, _ slot: UnsafeMutableRawPointer, _ count: Int, inout Losses)
        throws(ReadFailure) -> Bool

    /// Reads the values of the container that has just been opened, and lets `make` take them.
    ///
    /// - Parameters:
    ///   - element: The codec of the values.
    ///   - hasKeys: Whether the container is an object.
    ///   - mode: The mode in which the values are read.
    ///   - recover: Is given each value that fails.
    ///   - make: Is given the values, of which it has to take all.
    @inline(__always)
    func gather(
        _ element: AnyCodec, hasKeys: Bool, mode: Cursor.Mode,
        recover: Recover,
        make: (borrowing Gathered) -> Void
    ) throws(ReadFailure) {
        let (before, level, offset): (Scratch.Mark, Int, Int) = (
            scratch.mark, steps.count, hasKeys ? Gathered.keySize : 0
        )
        let stride: Int = hasKeys ? offset &+ (element.stride &+ offset &- 1) & -offset : element.stride
        var (position, losses): (Int, Losses) = (0, Losses())
        var gathered: Gathered = Gathered(stride: stride, in: &scratch)
        var failure: ReadFailure? = withContext { $0.hasRoom() ? nil : $0.end(with: SmartValueError(.stackExhausted)) }
        steps.append(.index(0))
        defer { (steps.count, scratch.mark) = (level, before) }
        while true {
            let key: Entry? = hasKeys ? scanner.nextKey(isFirst: position == 0) : nil
            guard hasKeys ? key != nil : scanner.nextElement(isFirst: position == 0) else { break }
            position &+= 1
            guard failure == nil else {
                if context.finalError != nil { break }
                scanner.skipValue()
                continue
            }
            if !hasKeys, element.plainType != .none {
                let first: UnsafeMutableRawPointer = scratch.take(0, aligns: false)
                let (count, hasEnded): (Int, Bool) = scanner.takeRun(
                    of: element.plainType, into: first, stride: stride, room: scratch.mark.room)
                gathered.add(scratch.take(count &* stride, aligns: false), count: count, in: scratch)
                position &+= count
                if hasEnded { break }
            }
            let (empty, start): (Scratch.Mark, Int) = (scratch.mark, scanner.position)
            let slot: UnsafeMutableRawPointer = scratch.take(stride, aligns: false)
            if element.plainType == .none || !scanner.take(element.plainType, into: slot + offset) {
                steps[unchecked: level] = key.map { .key($0) } ?? .index(position &- 1)
                do { try element.scan(into: slot + offset, from: self, mode: mode) } catch {
                    guard
                        replace(
                            at: start, in: slot + offset, after: error, gathered.count, mode, &losses, &failure, recover
                        )
                    else {
                        scratch.mark = empty
                        continue
                    }
                }
            }
            if let key { slot.initializeMemory(as: String.self, to: scanner.string(of: key)) }
            gathered.add(slot, in: scratch)
        }
        if scanner.isBroken { failure = context.end(with: ReadFailure(.invalid)) }
        guard let failure = failure ?? losses.failure(leaving: gathered.count) else { return make(gathered) }
        discard(gathered, of: element, hasKeys: hasKeys)
        throw failure
    }

    @inline(never)
    private func replace(
        at start: Int, in slot: UnsafeMutableRawPointer, after cause: ReadFailure, _ count: Int, _ mode: Cursor.Mode,
        _ losses: inout Losses,
        _ failure: inout ReadFailure?, _ recover: Recover
    ) -> Bool {
        do throws(ReadFailure) {
            guard context.finalError == nil else { throw cause }
            return try recover(cause, outline(at: start, mode: mode), slot, count, &losses)
        } catch {
            failure = error
            return false
        }
    }

    @inline(never)
    private func discard(_ gathered: borrowing Gathered, of element: AnyCodec, hasKeys: Bool) {
        gathered.drain(from: self) { run in
            guard hasKeys else { return element.destroy(run.start, count: run.count) }
            for entry in (0..<run.count).map({ run.start + $0 * gathered.stride }) {
                entry.assumingMemoryBound(to: String.self).deinitialize(count: 1)
                element.destroy(entry + Gathered.keySize, count: 1)
            }
        }
    }
}

/// Moves values into a new array in `slot`. Where their type is known, this way needs no lookup of the storage's type.
@inlinable @inline(__always)
func moveValues<Element>(
    _ run: (start: UnsafeMutableRawPointer, count: Int), as type: Element.Type, toListAt slot: UnsafeMutableRawPointer
) {
    var list: [Element] = []
    list.reserveCapacity(run.count)
    for position in 0..<run.count { list.append((run.start.assumingMemoryBound(to: type) + position).move()) }
    slot.assumingMemoryBound(to: [Element].self).initialize(to: list)
}
