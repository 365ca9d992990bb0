/// Choosing the case of a union. From there on it is read as any model is.
extension BoundTable {
    /// The table of the case that the macro's code has this number for.
    func `case`(numbered number: Int, in context: CallContext) -> BoundTable? {
        // Unless `#if` has left cases out, each stands at its number.
        let found: BoundTable? =
            number < parts.count && parts[number].caseNumber == number
            ? parts[number] : parts.first { $0.caseNumber == number }
        found?.prepare(in: context)
        return found
    }

    /// The table of the case with a tag. A number and its digits in a string are one tag.
    func `case`(tagged tag: Bytes, in context: CallContext) -> BoundTable? {
        guard let position = tags.find(tag) else { return nil }
        parts[position].prepare(in: context)
        return parts[position]
    }

    /// The plan of the case that the object names which `pass` has come to; nil if the general way has to find out.
    @inline(never)
    func casePlan(in pass: OnePass) -> Unmanaged<ScanPlan>? {
        if planned.call != pass.call { spellTag(in: pass.context) }
        guard tagKey.count > 0, let tag = pass.scanner.lookAhead(for: tagKey.contents, allowance: &pass.lookAheadLeft),
            let position = tags.find(tag.text)
        else { return nil }
        return Unmanaged.passUnretained(parts[position])._withUnsafeGuaranteedRef { $0.plan(in: pass) }
    }

    @inline(never)
    private func spellTag(in context: DecodingContext) {
        prepare(in: context)
        let style: KeyStyle = context.settings.keyStyle
        planned.call = context.catalog.call
        guard planned.style != style else { return }
        (planned.style, tagKey.count) = (style, 0)
        if style != .custom, let key = table.union?.tagKey {
            style.inverse.apply(to: key).withBytes { tagKey.append(contentsOf: $0) }
        }
    }

    /// A reader of the values of the case that the object at `cursor` names.
    ///
    /// An update that names the case of `current`, or none, changes that case's values one by one.
    @inline(never)
    func caseReader(at cursor: Cursor, over current: Any?, flags: ObjectReader.Flags) throws(ReadFailure)
        -> ObjectReader
    {
        let object: Cursor = try cursor.opening(.object, as: table.type)
        let tag: Int = object.take(member: table.union?.tagKey ?? "")
        var chosen: BoundTable? = tag == 0 ? nil : try self.case(taggedAt: object.at(tag))
        var kept: Any?
        if let current, let number = table.union?.content(current)?.number,
            let old = self.case(numbered: number, in: cursor.context), old.tag != nil,
            chosen === old || tag == 0
        {
            (chosen, kept) = (old, current)
        }
        let table: BoundTable =
            if let chosen { chosen } else { try fallbackCase(in: object, tag: tag, isUpdate: current != nil) }
        guard table.hasOwnObject, let key = self.table.union?.payloadKey else {
            return kept == nil
                ? try table.reader(at: object, flags: flags) : try table.reader(at: object, over: kept, flags: flags)
        }
        // Without their object the values are all absent, and null returns each to its initial value.
        let payload: Int = object.take(member: key)
        guard payload != 0, object.at(payload).kind != .null else {
            let empty: Cursor = try object.standIn([:], under: PathKey(stringValue: key))
            return try table.reader(at: empty, over: payload == 0 ? kept : nil, flags: flags)
        }
        do { return try table.reader(at: object.at(payload), over: kept, flags: flags) } catch {
            throw ReadFailure(.inside, because: error, at: object.at(payload).place(expecting: [String: Any].self))
        }
    }

    private func `case`(taggedAt cursor: Cursor) throws(ReadFailure) -> BoundTable? {
        try cursor.waitForEnd()
        guard cursor.kind == .string, cursor.entry.flags.isEmpty else {
            return cursor.tag?.withBytes { self.case(tagged: $0, in: cursor.context) }
        }
        return self.case(tagged: cursor.document.text(of: cursor.entry), in: cursor.context)
    }

    /// The case for a tag that is unknown or missing. A strict call takes none, nor does an update without a tag.
    private func fallbackCase(in object: Cursor, tag node: Int, isUpdate: Bool) throws(ReadFailure) -> BoundTable {
        // The tag may yet come, and until then any case would be a guess.
        if node == 0 { try object.waitForEnd() }
        let tag: String? = node == 0 ? nil : object.at(node).tag
        guard let union = table.union else { throw object.mismatch }
        guard let number = union.fallback, !object.context.settings.isStrict, tag != nil || !isUpdate,
            let fallback = self.case(numbered: number, in: object.context)
        else {
            let error: DecodingError = union.error(in: table.type, tag: tag, isThere: node != 0, at: object.codingPath)
            throw ReadFailure(error, cause: node == 0 ? .inside : .unknownCase)
        }
        object.noteUnknownCase(of: table.type, found: tag ?? "")
        return fallback
    }
}

extension ModelTable.Union {
    func error(in type: Any.Type, tag: String?, isThere: Bool, at path: [any CodingKey]) -> DecodingError {
        let reason: String =
            isThere
            ? "Unknown \(type) tag: \(tag ?? "neither a string nor a whole number")" : "Missing \(type) tag: \(tagKey)"
        let place: DecodingError.Context = DecodingError.Context(codingPath: path, debugDescription: reason)
        return isThere ? .dataCorrupted(place) : .keyNotFound(PathKey(stringValue: tagKey), place)
    }

    static func notAnObject(_ type: Any.Type) -> String {
        "\(type) is not an object, so it cannot share one; give it a key, or add 'payload:' to @SmartUnion"
    }
}

extension Cursor {
    /// The string here, or the digits of the whole number.
    var tag: String? {
        let value: SmartValue = document.shallowValue(at: node)
        return value.string ?? value.number?.integer(as: Int64.self).map { String($0) }
    }

    /// The node of a member of the object here, which then counts as read; 0 if there is none.
    func take(member key: String) -> Int {
        let found: Int = member(key, style: context.settings.keyStyle)
        guard found != 0 else { return 0 }
        document.mark(node, as: .opened)
        document.mark(found, as: .read)
        context.journal.membersFound &+= 1
        return found
    }
}
