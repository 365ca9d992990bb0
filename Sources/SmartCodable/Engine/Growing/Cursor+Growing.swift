/// The finished parts of an unfinished list, dictionary or tree.
final class GrowingStart<Whole, Part>: Memo.Entry {
    /// The node of the first element, or of the first key, that has not been read.
    fileprivate var next: Int = 0
    fileprivate var parts: [Part] = []
    /// Why the part at `next` fails the whole.
    fileprivate var failure: ReadFailure?
    /// What was last handed out: how many finished parts it has, and the unfinished one after those. Two take turns, since
    /// the caller still holds the latest, and changing that one would copy every part.
    fileprivate var sides: [(whole: Whole, count: Int, last: Part?)] = []
    var losses: Losses = Losses()
    /// The keys of the members that have ended.
    var keys: Set<AnyHashable> = []
}

/// The containers of a growing document, of which only the end is decoded anew. Nil means: read it as usual.
extension Cursor {
    /// The value of the container here, of which earlier readings may have decoded a part, or all.
    ///
    /// - Parameters:
    ///   - codec: The codec of the container.
    ///   - empty: The value with no parts.
    ///   - add: Adds a part at the end.
    ///   - remove: Takes back the part that was added last.
    ///   - read: Reads the element, or the value of a member, at a node; nil if it is dropped.
    @inline(never)
    func growing<Whole, Part>(
        by codec: Codec<Whole>, from empty: Whole, add: (inout Whole, Part) -> Void,
        remove: (inout Whole, Part) -> Void,
        read: (Int, GrowingStart<Whole, Part>) throws(ReadFailure) -> Part?
    ) throws(ReadFailure) -> Whole? {
        guard let progress = context.progress, source.isInput else { return nil }
        if remembers(codec) { return try remembered(by: codec) }
        var known: Memo.Entry? = progress.memo.recall(subject(codec, .start))
        if isUnfinished, known == nil {
            let start: GrowingStart<Whole, Part> = GrowingStart(by: codec, in: source)
            (start.next, start.sides, known) = (node + 1, [(empty, 0, nil), (empty, 0, nil)], start)
            progress.memo.keep(start, for: subject(codec, .start))
        }
        guard let start = known as? GrowingStart<Whole, Part> else { return nil }
        progress.continuedNodes.append(node)
        // The old end goes first, so that whatever grows inside it is no longer shared.
        let side: Int = progress.snapshots % 2
        if let last = start.sides[side].last.take() { remove(&start.sides[side].whole, last) }
        let last: Part? = try context.attempt { () throws(ReadFailure) in
            try readOn(start, in: progress) { node throws(ReadFailure) in try read(node, start) }
        }
        for part in start.parts[start.sides[side].count...] { add(&start.sides[side].whole, part) }
        if let last { add(&start.sides[side].whole, last) }
        (start.sides[side].count, start.sides[side].last) = (start.parts.count, last)
        return .some(start.sides[side].whole)
    }

    /// Reads the parts that have ended since the last reading, and gives the one that has not.
    private func readOn<Whole, Part>(
        _ start: GrowingStart<Whole, Part>, in progress: ReadingProgress, read: (Int) throws(ReadFailure) -> Part?
    ) throws(ReadFailure) -> Part? {
        var effects: Journal.Effects = start.effects
        // Only a finished container has any use for the events, and copying them each time would take quadratic time.
        if isUnfinished { effects.events = [] }
        context.journal.replay(effects)
        effects = Journal.Effects()
        if let failure = start.failure { throw failure }
        while start.next < document.node(after: node) {
            let value: Int = kind == .object ? start.next + 1 : start.next
            if at(value).isUnfinished { return try read(value) }
            let wasInside: Bool = progress.memo.isInsideFinishedValue
            progress.memo.isInsideFinishedValue = true
            defer { progress.memo.isInsideFinishedValue = wasInside }
            do throws(ReadFailure) {
                let part: Part? = try context.recording(in: &start.effects) { () throws(ReadFailure) in try read(value)
                }
                if let part { start.parts.append(part) }
            } catch {
                if context.finalError == nil { start.failure = error }
                throw error
            }
            start.next = document.node(after: value)
        }
        if !isUnfinished, let failure = start.losses.failure(leaving: start.parts.count) { throw failure }
        return nil
    }

    @inline(never)
    func growingList<Element>(by codec: ListCodec<Element>) throws(ReadFailure) -> [Element]? {
        try growing(by: codec, from: []) { (list: inout [Element], element: Element) in
            list.append(element)
        } remove: { list, _ in
            list.removeLast()
        } read: { node, start throws(ReadFailure) -> Element? in
            let cursor: Cursor = Cursor(source, node: node, mode: codec.mode(inside: self))
            do throws(ReadFailure) { return .some(try codec.element.read(at: cursor)) } catch {
                return try cursor.replacement(after: error, codec.element, codec.rule(at: self), losses: &start.losses)
            }
        }
    }

    /// The tree here, made of the finished trees inside it.
    @inline(never)
    func growingTree(by codec: Codec<SmartValue>) throws(ReadFailure) -> SmartValue? {
        guard isUnfinished else { return remembers(codec) ? try remembered(by: codec) : nil }
        guard entry.isContainer else { return .string(try growingText()) }
        try context.enter()
        defer { context.leave() }
        markWhole()
        if kind == .array { return .array(try context.catalog.codec(for: [SmartValue].self).read(at: self)) }
        // The codec only names the start that is kept.
        return try growing(by: context.catalog.codec(for: SmartObject.self), from: SmartObject()) {
            (object: inout SmartObject, member: SmartObject.Element) in
            object[member.key] = member.value
        } remove: { object, _ in
            object.removeLast()
        } read: { node, start throws(ReadFailure) -> SmartObject.Element? in
            let key: String = document.string(at: node - 1)
            guard at(node).isUnfinished ? !start.keys.contains(key) : start.keys.insert(key).inserted else {
                return nil
            }
            return (key, try codec.read(at: at(node)))
        }.map(SmartValue.object)
    }

    /// Notes that the value here has been made whole, although the next reading will have to make it again.
    func noteRepeatedWork() {
        guard let progress = context.progress, !progress.memo.isInsideFinishedValue else { return }
        progress.repeatedWork += document.node(after: node) - node
    }
}
