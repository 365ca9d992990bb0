/// An enum that `@SmartUnion` describes. Each case is a model with a tag, so it differs from a struct only in that the
/// tag chooses the table.
final class UnionCodec<Union: _SmartDirect>: DeclaredCodec<Union> {
    override func read(at cursor: Cursor) throws(ReadFailure) -> Union {
        try readModel(at: cursor) { cursor in
            let table: BoundTable = bound.takeUnretainedValue()
            guard table.form == .tagged else { return try readWithoutTagMember(at: cursor, over: nil) }
            let reader: ObjectReader = try table.caseReader(at: cursor, over: nil, flags: .throwsFailures)
            if !cursor.mode.contains(.sharesObject) {
                try reader.table?.takeUnretainedValue().closedPayload?.refuseUnknownKeys(in: cursor)
            }
            return try Union(_smart: _SmartReader(reader))
        }
    }

    override func merged(_ current: inout Union, at cursor: Cursor) throws(ReadFailure) -> Union {
        let table: BoundTable = bound.takeUnretainedValue()
        guard table.form != .tagged else { return try super.merged(&current, at: cursor) }
        try cursor.context.enter()
        defer { cursor.context.leave() }
        return try readWithoutTagMember(at: table.entering(cursor), over: current)
    }

    @inline(never)
    private func readWithoutTagMember(at cursor: Cursor, over current: Union?) throws(ReadFailure) -> Union {
        let table: BoundTable = bound.takeUnretainedValue()
        guard table.form == .untagged else { return try readExternal(at: cursor, over: current) }

        if cursor.kind == .object, let current, let number = table.table.union?.content(current)?.number,
            let part = table.case(numbered: number, in: cursor.context),
            let merged = wholeUpdate(of: current, as: part, at: cursor)
        {
            return merged
        }
        return try table.bestCase(at: cursor, by: self) { part, cursor throws(ReadFailure) in
            try make(part, at: cursor, over: nil)
        }
    }

    /// The present case with the object merged into it, or another case if only that reads all that the object sets.
    private func wholeUpdate(of current: Union, as part: BoundTable, at cursor: Cursor) -> Union? {
        let (start, members): (DecodingContext.Checkpoint, [Int]) = (
            cursor.context.checkpoint,
            cursor.members(style: .unchanged).map(\.value).filter { cursor.document[$0].kind != .null }
        )
        func attempt(_ part: BoundTable, over current: Union?, needs: Int) -> Union? {
            part.prepare(in: cursor.context)
            cursor.releaseMembers()
            cursor.document.unmark(cursor.node, as: .whole)
            if let value = try? make(part, at: cursor, over: current),
                cursor.entry.marks.contains(.whole)
                    || members.count(where: { cursor.document[$0].marks.contains(.read) }) >= needs
            {
                return value
            }
            cursor.context.rollBack(to: start)
            return nil
        }
        if let merged = attempt(part, over: current, needs: members.count) { return merged }
        for other in table?.parts ?? [] where other !== part {
            if let value = attempt(other, over: nil, needs: members.count) { return value }
        }
        // With keys that no case knows, it still is the present one if that reads any.
        return attempt(part, over: current, needs: 1)
    }

    private func readExternal(at cursor: Cursor, over current: Union?) throws(ReadFailure) -> Union {
        let table: BoundTable = bound.takeUnretainedValue()
        let reader: ObjectReader = try table.caseReader(at: cursor, over: current, flags: .throwsFailures)
        guard let part = reader.table?.takeUnretainedValue(), part.tag == nil, part.fields.count == 1 else {
            return try make(_SmartReader(reader))
        }
        // A fallback case keeps the tag that came, or the whole value.
        let tag: String = table.externalTag(in: cursor).tag.flatMap { cursor.at($0).tag } ?? ""
        let codec: AnyCodec = part.slots[unchecked: 0].codec.takeUnretainedValue()
        return try make(
            _SmartReader(
                KnownValue(
                    codec.type == String.self ? tag : try codec.readAny(at: cursor, over: nil),
                    caseNumber: part.caseNumber)))
    }

    /// One case of an untagged union.
    private func make(_ part: BoundTable, at cursor: Cursor, over current: Union?) throws(ReadFailure) -> Union {
        if part.isWhole {
            let old: Any? = current.flatMap(part.table.members[0].value)
            let value: Any = try part.slots[unchecked: 0].codec.takeUnretainedValue().readAny(at: cursor, over: old)
            return try make(_SmartReader(KnownValue(value, caseNumber: part.caseNumber)))
        }
        guard part.fields.isEmpty else {
            let (start, found): (DecodingContext.Checkpoint, Int) = (
                cursor.context.checkpoint, cursor.context.journal.membersFound
            )
            let value: Union = try make(
                _SmartReader(try part.reader(at: cursor, over: current, flags: .throwsFailures)))
            if cursor.context.journal.membersFound == found { cursor.noteUnrecognized(type, since: start) }
            return value
        }
        guard cursor.kind == .null else { throw cursor.mismatch }
        return try make(_SmartReader(KnownValue((), caseNumber: part.caseNumber)))
    }

    private func make(_ reader: _SmartReader) throws(ReadFailure) -> Union {
        do { return try Union(_smart: reader) } catch { throw ReadFailure(caught: error) }
    }

    override func shape(at output: Output) -> Shape { bound.takeUnretainedValue().unionShape(at: output) }
}
