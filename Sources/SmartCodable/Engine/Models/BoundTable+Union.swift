/// Choosing the case of a union. From there on it is read as any model is.
extension BoundTable {
    /// The table of the case that the macro's code has this number for.
    func `case`(numbered number: Int, in context: CallContext) -> BoundTable? {
        unmanagedCase(numbered: number, in: context)?.takeUnretainedValue()
    }

    /// The same without counting a reference, for the writer, which asks once for each value.
    @inline(__always)
    func unmanagedCase(numbered number: Int, in context: CallContext) -> Unmanaged<BoundTable>? {
        // Unless `#if` has left cases out, each stands at its number.
        let isInPlace: Bool =
            number < lentParts.count
            && lentParts[unchecked: number].table._withUnsafeGuaranteedRef { $0.caseNumber } == number
        let found: Unmanaged<BoundTable>? =
            isInPlace
            ? lentParts[unchecked: number].table
            : lentParts.contents.first { $0.table.takeUnretainedValue().caseNumber == number }?.table
        found?._withUnsafeGuaranteedRef { $0.prepare(in: context) }
        return found
    }

    /// The table of the case with a tag. A number and its digits in a string are one tag.
    func `case`(tagged tag: Bytes, in context: CallContext) -> BoundTable? {
        guard let position = tags.find(tag).map({ taggedParts[unchecked: $0] }) else { return nil }
        parts[position].prepare(in: context)
        return parts[position]
    }

    /// The plan of the case that the object names which `pass` has come to; nil if the general way has to find out.
    @inline(never)
    func casePlan(in pass: OnePass) -> Unmanaged<ScanPlan>? {
        if planned.call != pass.call { spellTag(in: pass.context) }
        if form == .untagged {
            return pass.lookAheadLeft > 0 ? soleCase(startingWith: pass.scanner.byte)?.plan(in: pass) : nil
        }
        guard tagKey.count > 0, let tag = pass.scanner.lookAhead(for: tagKey.contents, allowance: &pass.lookAheadLeft),
            let position = tags.find(tag.text).map({ taggedParts[unchecked: $0] })
        else { return nil }
        return lentParts[unchecked: position].table._withUnsafeGuaranteedRef { $0.plan(in: pass) }
    }

    @inline(never)
    private func spellTag(in context: DecodingContext) {
        prepare(in: context)
        let style: KeyStyle = context.settings.keyStyle
        planned.call = context.catalog.call
        if form == .untagged, soleCases == nil { findSoleCases(in: context) }

        guard planned.style != style else { return }
        (planned.style, tagKey.count) = (style, 0)
        if style != .custom, let key = table.union?.tagKey, !key.contains(".") {
            (self.style == nil ? style.inverse.apply(to: key) : key).withBytes { tagKey.append(contentsOf: $0) }
        }
    }

    /// A reader of the values of the case that the object at `cursor` names.
    ///
    /// An update that names the case of `current`, or none, changes that case's values one by one.
    @inline(never)
    func caseReader(at cursor: Cursor, over current: Any?, flags: ObjectReader.Flags) throws(ReadFailure)
        -> ObjectReader
    {
        let object: Cursor =
            try form == .external && cursor.kind == .string ? cursor : cursor.opening(.object, as: table.type)
        let (tag, payload): (Int?, Int?) =
            form == .external ? externalTag(in: object) : (take(table.union?.tagKey, in: object), nil)
        var chosen: BoundTable? = nil
        if let tag { chosen = try self.case(taggedAt: object.at(tag)) }
        var kept: Any?
        if let current, let number = table.union?.content(current)?.number,
            let old = self.case(numbered: number, in: cursor.context), old.tag != nil,
            chosen === old || tag == nil
        {
            (chosen, kept) = (old, current)
        }
        let table: BoundTable =
            if let chosen { chosen } else { try fallbackCase(in: object, tag: tag, isUpdate: current != nil) }
        guard table.hasOwnObject || object.kind == .string else {
            return kept == nil
                ? try table.reader(at: object, flags: flags) : try table.reader(at: object, over: kept, flags: flags)
        }
        // Without their object the values are all absent, and null returns each to its initial value.
        let values: Int? = form == .external ? payload : take(self.table.union?.payloadKey, in: object)
        guard let values, object.at(values).kind != .null else {
            let key: String? = self.table.union?.payloadKey ?? (table.hasOwnObject ? table.tag?.tagText : nil)
            let empty: Cursor = try object.standIn([:], under: key.map(PathKey.init(stringValue:)))
            return try table.reader(at: empty, over: values == nil ? kept : nil, flags: flags)
        }
        do { return try table.reader(at: object.at(values), over: kept, flags: flags) } catch {
            throw ReadFailure(.inside, because: error, at: object.at(values).place(expecting: [String: Any].self))
        }
    }

    /// The node of a member of an object, which then counts as read.
    func take(_ key: String?, in object: Cursor) -> Int? {
        guard let key, let found = object.value(forKey: key, style: style ?? object.context.settings.keyStyle) else {
            return nil
        }
        object.document.mark(object.node, as: .opened)
        object.document.mark(found, as: .read)
        object.context.journal.membersFound &+= 1
        return found
    }

    /// The node of the tag of an external union, and of the value under it: the string itself, or else the first key that
    /// names a case and whose value is not just the null by which an update removes the old one.
    func externalTag(in cursor: Cursor) -> (tag: Int?, payload: Int?) {
        guard cursor.kind == .object else { return (cursor.node, nil) }
        let keys: [Int] = Array(cursor.document.keys(of: cursor.node))
        let known: [Int] = keys.filter { cursor.document.string(at: $0).withBytes { tags.find($0) } != nil }
        guard let key = known.first(where: { cursor.document[$0 + 1].kind != .null }) ?? known.first else {
            return (keys.first, nil)
        }
        cursor.document.mark(cursor.node, as: .opened)
        cursor.document.mark(key + 1, as: .read)
        cursor.context.journal.membersFound &+= 1
        return (key, key + 1)
    }

    private func `case`(taggedAt cursor: Cursor) throws(ReadFailure) -> BoundTable? {
        try cursor.waitForEnd()
        guard cursor.kind == .string, cursor.entry.flags.isEmpty else {
            return cursor.tag?.withBytes { self.case(tagged: $0, in: cursor.context) }
        }
        return self.case(tagged: cursor.document.text(of: cursor.entry), in: cursor.context)
    }

    /// The case for a tag that is unknown or missing. A strict call takes none, nor does an update without a tag.
    private func fallbackCase(in object: Cursor, tag node: Int?, isUpdate: Bool) throws(ReadFailure) -> BoundTable {
        // The tag may yet come, and until then any case would be a guess.
        if node == nil { try object.waitForEnd() }
        let tag: String? = node.flatMap { object.at($0).tag }
        guard let union = table.union else { throw object.mismatch }
        guard let number = union.fallback, !object.context.settings.isStrict, tag != nil || !isUpdate,
            let fallback = self.case(numbered: number, in: object.context)
        else {
            let error: DecodingError = union.error(
                in: table.type, tag: tag, isThere: node != nil, at: object.codingPath)
            throw ReadFailure(error, cause: node == nil ? .inside : .unknownCase)
        }
        object.noteUnknownCase(of: table.type, found: tag ?? "")
        return fallback
    }
}

extension ModelTable.Union {
    func error(in type: Any.Type, tag: String?, isThere: Bool, at path: [any CodingKey]) -> DecodingError {
        let reason: String =
            isThere
            ? "Unknown \(type) tag: \(tag ?? "neither a string nor a whole number")"
            : form == .external ? "\(type) needs a key that names its case" : "Missing \(type) tag: \(tagKey)"
        let place: DecodingError.Context = DecodingError.Context(codingPath: path, debugDescription: reason)
        return isThere ? .dataCorrupted(place) : .keyNotFound(PathKey(stringValue: tagKey), place)
    }

    static func notAnObject(_ type: Any.Type) -> String {
        "\(type) is not an object, so it cannot share one; give it a key, or add 'payload:' to @SmartUnion"
    }
}

extension Cursor {
    var tag: String? { document.shallowValue(at: node).tagText }
}

extension SmartValue {
    /// The string, the digits of the whole number, or the word for the Boolean. Tags are compared so.
    var tagText: String? { string ?? number?.integer(as: Int64.self).map { String($0) } ?? bool.map { String($0) } }
}
