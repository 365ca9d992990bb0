/// The finished elements of an unfinished list.
private final class ListStart<Element>: Memo.Entry {
    /// The node of the first element that has not been read.
    var next: Int = 0
    var finished: [Element] = []
    var losses: Losses = Losses()
    /// Why the element at `next` fails the whole list.
    var failure: ReadFailure?
    /// The lists that were last handed out, and how many finished elements each has. They take turns, since the caller
    /// and the reader still hold the latest, and changing that one would copy every element.
    private var shown: [(list: [Element], finishedCount: Int)] = [([], 0), ([], 0)]

    func list(endingIn last: Element, turn: Int) -> [Element] {
        let (side, known): (Int, Int) = (turn % 2, shown[turn % 2].finishedCount)
        shown[side].list.replaceSubrange(known..., with: finished[known...])
        shown[side].list.append(last)
        shown[side].finishedCount = finished.count
        return shown[side].list
    }
}

/// The containers of a growing document, of which only the end is decoded anew. Nil means: read it as usual.
extension Cursor {
    /// The list for the array here, of which earlier readings may have decoded a part, or all.
    @inline(never)
    func growingList<Element>(by codec: ListCodec<Element>)
        throws(ReadFailure) -> [Element]?
    {
        guard let progress = context.progress, source.isInput else { return nil }
        if remembers(codec) { return try remembered(by: codec) }
        var known: Memo.Entry? = progress.memo.recall(subject(codec, .start))
        if isUnfinished, known == nil {
            let start: ListStart<Element> = ListStart(by: codec, in: source)
            progress.memo.keep(start, for: subject(codec, .start))
            known = start
        }
        guard let start = known as? ListStart<Element> else { return nil }
        func value(at node: Int) throws(ReadFailure) -> Element? {
            let cursor: Cursor = Cursor(source, node: node, mode: codec.mode(inside: self))
            do { return try codec.element.read(at: cursor) } catch {
                return try cursor.replacement(after: error, codec.element, codec.rule(at: self), losses: &start.losses)
            }
        }
        return try context.attempt { () throws(ReadFailure) -> [Element] in
            var effects: Journal.Effects = start.effects
            // Only a finished list has any use for the events, and copying them each time would take quadratic time.
            if isUnfinished { effects.events = [] }
            context.journal.replay(effects)
            effects = Journal.Effects()
            if let failure = start.failure { throw failure }
            start.next = max(start.next, node + 1)
            while start.next < document.node(after: node) {
                if at(start.next).isUnfinished {
                    guard let last = try value(at: start.next) else { break }
                    return start.list(endingIn: last, turn: progress.snapshots)
                }
                let wasInside: Bool = progress.memo.isInsideFinishedValue
                progress.memo.isInsideFinishedValue = true
                defer { progress.memo.isInsideFinishedValue = wasInside }
                do throws(ReadFailure) {
                    let read: Element? = try context.recording(in: &start.effects) { () throws(ReadFailure) in
                        try value(at: start.next)
                    }
                    if let read { start.finished.append(read) }
                } catch {
                    if context.finalError == nil { start.failure = error }
                    throw error
                }
                start.next = document.node(after: start.next)
            }
            if !isUnfinished, let failure = start.losses.failure(leaving: start.finished.count) { throw failure }
            return start.finished
        }
    }

    /// The tree here, made of the finished trees inside it.
    @inline(never)
    func growingTree(by codec: Codec<SmartValue>) throws(ReadFailure) -> SmartValue? {
        guard isUnfinished, entry.isContainer else { return remembers(codec) ? try remembered(by: codec) : nil }
        try context.enter()
        defer { context.leave() }
        markWhole()
        if kind == .array { return .array(try context.catalog.codec(for: [SmartValue].self).read(at: self)) }
        var object: SmartObject = SmartObject()
        for (name, value) in members(style: .unchanged) where object[name] == nil {
            object[name] = try codec.read(at: at(value))
        }
        return .object(object)
    }

}
