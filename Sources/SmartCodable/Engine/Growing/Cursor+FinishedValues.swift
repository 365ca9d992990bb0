private final class FinishedValue<Value>: ReadingProgress.Memory {
    var result: Result<Value, ReadFailure>?
}

/// The finished elements of an unfinished list.
private final class ListStart<Element>: ReadingProgress.Memory {
    /// The node of the first element that has not been read.
    var next: Int = 0
    var finished: [Element] = []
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

/// Decoding each finished value of a growing document once. Nil from these functions means: read it as usual.
extension Cursor {
    @inline(never)
    func finishedValue<Value>(by codec: Codec<Value>) throws(ReadFailure) -> Value? {
        try finishedValue(by: codec, field: nil) { () throws(ReadFailure) in try codec.read(at: self) }
    }

    /// Whether `finishedValue` has an answer. A generic codec asks this first, since an optional result would make it
    /// look up the type `Value?` in every call.
    @inline(never)
    func remembers(_ codec: AnyCodec, lasts: Bool = false) -> Bool {
        guard let progress = context.progress, source.isInput, !isUnfinished else { return false }
        return lasts || !progress.isInsideFinishedValue || progress.values[subject(codec, field: nil)] != nil
    }

    @inline(never)
    func remembered<Value>(by codec: Codec<Value>) throws(ReadFailure) -> Value {
        guard let value = try finishedValue(by: codec) else { throw mismatch }
        return value
    }

    /// The same for one of our models, which is read alike in every pass.
    @inline(never)
    func remembersModel(_ codec: AnyCodec) -> Bool { insideModel.remembers(codec, lasts: mode.contains(.provisional)) }

    @inline(never)
    func rememberedModel<Value>(by codec: Codec<Value>) throws(ReadFailure) -> Value {
        let value: Value? = try insideModel.finishedValue(by: codec, field: nil, lasts: mode.contains(.provisional)) {
            () throws(ReadFailure) in try codec.read(at: insideModel)
        }
        guard let value else { throw mismatch }
        return value
    }

    /// What `read` gives for the finished value here, or gave in an earlier reading.
    @inline(never)
    func finishedValue<Value>(
        by codec: Codec<Value>, field: String?, lasts: Bool = false, _ read: () throws(ReadFailure) -> Value
    )
        throws(ReadFailure) -> Value?
    {
        guard let progress = context.progress, source.isInput, !isUnfinished else { return nil }
        let subject: ReadingProgress.Subject = subject(codec, field: field)
        if let known = (lasts ? progress.provisionalModels[subject] : progress.values[subject]) as? FinishedValue<Value>
        {
            progress.replay(known, in: context, withEvents: true)
            return try known.result?.get()
        }
        guard lasts || !progress.isInsideFinishedValue else { return nil }
        let memory: FinishedValue<Value> = FinishedValue(for: codec)
        do { memory.result = .success(try progress.record(in: memory, context, read)) } catch {
            memory.result = .failure(error)
        }
        if context.finalError == nil {
            if lasts { progress.provisionalModels[subject] = memory } else { progress.values[subject] = memory }
        }
        return try memory.result?.get()
    }

    /// The list for the array here, of which earlier readings may have decoded a part, or all.
    @inline(never)
    func growingList<Element>(by codec: Codec<[Element]>, _ element: Codec<Element>, _ rules: ElementRules)
        throws(ReadFailure) -> [Element]?
    {
        guard let progress = context.progress, source.isInput else { return nil }
        if let list = try finishedValue(by: codec) { return list }
        let subject: ReadingProgress.Subject = subject(codec, field: nil)
        if isUnfinished, progress.lists[subject] == nil { progress.lists[subject] = ListStart<Element>(for: codec) }
        guard let start = progress.lists[subject] as? ListStart<Element> else { return nil }
        func value(at node: Int) throws(ReadFailure) -> Element? {
            let cursor: Cursor = Cursor(source, node: node, mode: rules.mode(inside: self))
            do { return try element.read(at: cursor) } catch {
                return try cursor.replacement(after: error, element, rules.rule(in: context))
            }
        }
        return try context.attempt { () throws(ReadFailure) -> [Element] in
            progress.replay(start, in: context, withEvents: !isUnfinished)
            if let failure = start.failure { throw failure }
            start.next = max(start.next, node + 1)
            while start.next < document.node(after: node) {
                if at(start.next).isUnfinished {
                    guard let last = try value(at: start.next) else { break }
                    return start.list(endingIn: last, turn: progress.snapshots)
                }
                do throws(ReadFailure) {
                    let read: Element? = try progress.record(in: start, context) { () throws(ReadFailure) in
                        try value(at: start.next)
                    }
                    if let read { start.finished.append(read) }
                } catch {
                    if context.finalError == nil { start.failure = error }
                    throw error
                }
                start.next = document.node(after: start.next)
            }
            return start.finished
        }
    }

    /// The tree here, made of the finished trees inside it.
    @inline(never)
    func growingTree(by codec: Codec<SmartValue>) throws(ReadFailure) -> SmartValue? {
        guard isUnfinished, entry.isContainer else { return try finishedValue(by: codec) }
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

    private func subject(_ codec: AnyCodec, field: String?) -> ReadingProgress.Subject {
        ReadingProgress.Subject(node: node, codec: ObjectIdentifier(codec), mode: mode.rawValue, field: field)
    }
}
