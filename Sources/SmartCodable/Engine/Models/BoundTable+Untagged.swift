/// Choosing the case of a union that has no tag.
///
/// Each case is tried. One that fits as it is beats one that needs a conversion, which beats one that needs a fallback;
/// among equals the one that reads the most members wins, and then the first.
extension BoundTable {
    /// How well a case fits. The less, the better.
    private struct Misfit: Comparable {
        enum Repair: Comparable { case none, conversion, fallback }

        let repair: Repair
        let membersFound: Int

        init(of effects: Journal.Effects) {
            membersFound = effects.membersFound
            repair =
                effects.events.map { event -> Repair in
                    if event.action == .converted || event.action == .guessed { return .conversion }
                    // What a type declares for a missing key, or for null, is part of its shape.
                    let isDeclared: Bool =
                        event.kind == .missing ? event.action != .usedDefault : event.kind == .null && event.isNote
                    return isDeclared ? .none : .fallback
                }.max() ?? .none
        }

        static func < (left: Misfit, right: Misfit) -> Bool {
            (left.repair, right.membersFound) < (right.repair, left.membersFound)
        }
    }

    /// Whether the case is written as JSON of this kind, for all that its declaration tells.
    private func mayBe(_ kind: Entry.Kind) -> Bool {
        guard isWhole else { return kind == (fields.isEmpty ? .null : .object) }
        let codec: AnyCodec = slots[unchecked: 0].codec.takeUnretainedValue()
        if codec.traits.contains(.anyForm) { return true }
        if codec.traits.contains(.list) { return kind == .array }
        if codec.traits.contains(.dictionary) || codec.table?.table.isDeclared == true { return kind == .object }
        return !codec.isScalar || (kind != .object && kind != .array)
    }

    /// The only case that is an object, or an array, if `kind` is that. If it can be read, no other would fit better.
    private func soleCase(of kind: Entry.Kind) -> BoundTable? {
        parts.count { $0.mayBe(kind) } == 1 ? parts.first { $0.mayBe(kind) } : nil
    }

    /// Finds, once, the case that each kind of value is first tried as. For a string that is a leading `String`.
    func findSoleCases(in context: CallContext) {
        for part in parts { part.prepare(in: context) }
        let text: BoundTable? = parts.first { $0.mayBe(.string) }.flatMap {
            $0.slots[unchecked: 0].codec.takeUnretainedValue().plainType == .string ? $0 : nil
        }
        soleCases = (soleCase(of: .object), soleCase(of: .array), text)
    }

    func soleCase(startingWith byte: UInt8) -> BoundTable? {
        byte == .openBrace
            ? soleCases?.object : byte == .openBracket ? soleCases?.array : byte == .quote ? soleCases?.string : nil
    }

    /// The value of the best case at `cursor`, which `make` reads.
    func bestCase<Union>(
        at cursor: Cursor, by codec: Codec<Union>, make: (BoundTable, Cursor) throws(ReadFailure) -> Union
    ) throws(ReadFailure) -> Union {
        let context: DecodingContext = cursor.context
        if soleCases == nil { findSoleCases(in: context) }
        for part in parts { part.prepare(in: context) }
        let sole: BoundTable? = soleCase(
            startingWith: cursor.kind == .object
                ? .openBrace : cursor.kind == .array ? .openBracket : cursor.kind == .string ? .quote : 0)
        // Only the end can tell which of several cases fits best.
        if sole == nil { try cursor.waitForEnd() }
        // A union inside another is read once, however many of the outer one's cases hold it.
        func choose() throws(ReadFailure) -> Union { try trials(at: cursor, first: sole, make: make) }
        return try context.trials > 0 ? cursor.remembering(codec, .field(""), choose) : choose()
    }

    private func trials<Union>(
        at cursor: Cursor, first: BoundTable?, make: (BoundTable, Cursor) throws(ReadFailure) -> Union
    ) throws(ReadFailure) -> Union {
        let (context, memo): (DecodingContext, Memo) = (cursor.context, cursor.context.madeMemo())
        let (start, found, wasReporting, remembered): (DecodingContext.Checkpoint, Int, Bool, Int) = (
            context.checkpoint, context.journal.membersFound, context.isReporting, memo.passing.count
        )
        // The events tell how well a case fits, so they are kept even if nobody will hear of them.
        (context.trials, context.isReporting) = (context.trials + 1, true)
        defer {
            (context.trials, context.isReporting) = (context.trials - 1, wasReporting)
            if !wasReporting { context.journal.events.removeSubrange(start.events...) }
            if context.trials == 0, !cursor.mode.contains(.provisional) { memo.forgetPassing(after: remembered) }
        }
        var best: (value: Union, misfit: Misfit, effects: Journal.Effects)?
        var failures: [(part: BoundTable, failure: ReadFailure)] = []
        for part in (first.map { [$0] } ?? []) + parts.filter({ $0 !== first }) {
            var effects: Journal.Effects = Journal.Effects()
            memo.round += 1
            do throws(ReadFailure) {
                let value: Union = try context.recording(in: &effects) { () throws(ReadFailure) in
                    try make(part, cursor)
                }
                let misfit: Misfit = Misfit(of: effects)
                if part === first || (misfit.repair == .none && !cursor.entry.isContainer) { return value }
                if best.map({ misfit < $0.misfit }) != false { best = (value, misfit, effects) }
            } catch {
                guard context.finalError == nil else { throw error }
                if part === first { try cursor.waitForEnd() }
                failures.append((part, error))
            }
            context.rollBack(to: start)
            context.journal.membersFound = found
        }
        guard let best else { throw failure(at: cursor, after: failures) }
        context.journal.replay(best.effects)
        return best.value
    }

    /// Says why each case has failed.
    @inline(never)
    private func failure(at cursor: Cursor, after failures: [(part: BoundTable, failure: ReadFailure)]) -> ReadFailure {
        guard cursor.kind != .null else { return ReadFailure(.null) }
        let (path, longest): ([any CodingKey], Int) = (cursor.codingPath, 300)
        let reasons: [String] = zip(parts, table.union?.cases ?? []).compactMap { part, one -> String? in
            guard let failure = failures.first(where: { $0.part === part })?.failure else { return nil }
            let expected: Any.Type =
                part.isWhole
                ? part.slots[unchecked: 0].codec.takeUnretainedValue().shownType
                : part.fields.isEmpty ? NSNull.self as Any.Type : [String: Any].self
            let error: any Error = cursor.finalError(for: failure, expected: expected)
            let place: DecodingError.Context? = (error as? DecodingError)?.context
            let inner: SmartPath = SmartPath(place?.codingPath.dropFirst(path.count) ?? [])
            return
                "\(one.name)\(inner == [] ? "" : ", at \(inner)"): \((place?.debugDescription ?? "\(error)").prefix(longest))"
        }
        let reason: String = "No case of \(name(of: table.type)) fits. As \(reasons.joined(separator: " As "))"
        return ReadFailure(
            DecodingError.typeMismatch(table.type, .init(codingPath: path, debugDescription: reason)), cause: .invalid)
    }
}
