/// The rules for values whose end has not come. `ReadingProgress` says what it means to wait.
extension Cursor {
    private struct NotYet: Error {}

    var isUnfinished: Bool { @inline(__always) get { entry.marks.contains(.unfinished) } }

    /// Lets the value here wait, if it is unfinished.
    @inline(__always)
    func waitForEnd() throws(ReadFailure) {
        if isUnfinished { throw wait() }
    }

    /// Lets the last element of the unfinished array here wait, if it is unfinished too.
    @inline(never)
    func waitForEndOfLastElement() throws(ReadFailure) {
        if let element = context.progress?.openNodes.first(where: { $0 > node }) { throw at(element).wait() }
    }

    /// Lets an unfinished value that could not be read wait, unless a more tolerant pass may yet read it.
    @inline(never)
    func waitIfUnfinished(after failure: ReadFailure) throws(ReadFailure) {
        guard isUnfinished, context.finalError == nil else { return }
        if fallsBack || context.settings.isStrict { throw wait() }
        // No pass makes up a key that the unfinished object itself lacks.
        guard case .keyNotFound(_, let place)? = failure.error as? DecodingError else { return }
        if place.codingPath.count == source.depth(of: node) { throw wait() }
    }

    @inline(never)
    private func wait() -> ReadFailure {
        // A decoder that a model has kept is used outside any reading.
        guard let progress = context.progress else { return ReadFailure(.invalid) }
        if context.finalError == nil { (progress.waitingNode, context.finalError) = (node, NotYet()) }
        return ReadFailure(.invalid)
    }

    /// The string here, which is long or has not ended. One that has not may become a `String` and nothing else.
    @inline(never)
    func growingText<Value>() throws(ReadFailure) -> Value {
        guard Value.self == String.self, let text = keptText() as? Value else { throw wait() }
        return text
    }

    private func keptText() -> String {
        guard let progress = context.progress else { return document.string(at: node) }
        guard isUnfinished else {
            if progress.longTexts[node] == nil { progress.longTexts[node] = document.string(at: node) }
            return progress.longTexts[node] ?? ""
        }
        progress.showsText = true
        return progress.openText.text(turn: progress.snapshots)
    }
}

extension Property {
    /// Whether the object may yet get a value for this property, so that none may be made up.
    var mayStillCome: Bool { @inline(__always) get { !isPresent && object.isUnfinished } }
}

extension Source {
    /// The path of an unfinished value, without the walk over the whole document that any other path takes. An error is
    /// made for such a value in most readings.
    func pathOfUnfinishedValue(at node: Int) -> [any CodingKey]? {
        guard isInput, let open = context.progress?.openNodes, let level = open.firstIndex(of: node),
            context.settings.keyStyle != .custom
        else { return nil }
        return zip(open, open[1...level]).map { parent, child in
            if let alias = openAliases.last(where: { $0.node == child && $0.object == parent }) { return alias.key }
            return document[parent].kind == .array
                ? PathKey(intValue: document[parent].count - 1) : PathKey(stringValue: document.string(at: child - 1))
        }
    }
}
