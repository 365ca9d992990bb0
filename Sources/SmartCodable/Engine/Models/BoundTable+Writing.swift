extension BoundTable {
    /// The keys of the fields as they are written under some settings.
    struct WrittenKeys: ~Copyable {
        var form: KeyForm?
        var literals: KeyLiterals = KeyLiterals()
        /// The keys that `literals` has, without their quotes.
        var keys: [String] = []
        var filter: KeyFilter = KeyFilter()
        /// For each flat field, the call in which its keys were found to be its own.
        var checkedFlat: [Int: Int] = [:]
        /// What `hasOwnKeys` has found, and in which call. Without mappings it holds in every later one too.
        var hasOwnKeys: (answer: Bool, call: Int, isLasting: Bool) = (false, 0, false)
        /// The JSON of a case's tag.
        var tag: RawBuffer<UInt8> = RawBuffer()
    }

    /// Makes `written` ready for the settings of a call.
    @inline(__always)
    func prepareLiterals(for output: Output) {
        if written.form != output.context.keyForm { makeLiterals(for: output) }
    }

    @inline(never)
    private func makeLiterals(for output: Output) {
        let context: EncodingContext = output.context
        var (keys, filter): ([String], KeyFilter) = ([], KeyFilter())
        for (position, field) in fields.enumerated() {
            // The call's own function is told the coding path, and so may give another key each time.
            let isKnown: Bool = context.settings.keyStyle != .custom || (field.ownsKey && style != nil)
            let isPlain: Bool = slots[unchecked: position].isSimple && !field.isOmitted && !field.isWrapped
            let pieces: [String] = isKnown && isPlain ? property(at: position, in: output).pieces : []
            // Of two fields with one key the second takes the long way, which notices that.
            let hasLiteral: Bool =
                pieces.count == 1
                && !(pieces[0].withBytes { key in key.baseAddress.map { filter.insert($0, count: key.count) } ?? true }
                    && keys.contains(pieces[0]))
            slots[unchecked: position].hasLiteral = hasLiteral
            keys.append(hasLiteral ? pieces[0] : "")
        }
        written = WrittenKeys(
            form: context.keyForm, literals: KeyLiterals(keys, escapesSlashes: context.escapesSlashes), keys: keys,
            filter: filter)
        guard let tag else { return }
        var text: JSONWriter = JSONWriter(capacity: 0, escapesSlashes: context.escapesSlashes)
        if let string = tag.string { text.write(string) } else { text.write(raw: tag.description) }
        written.tag.append(contentsOf: text.output.contents)
    }

    /// Whether the keys of a class, or the tag of a union's case, are known to differ from all others of their object: those
    /// of the other classes in the line, or those of the case's one model.
    @inline(__always)
    func hasOwnKeys(in output: Output) -> Bool {
        if !written.hasOwnKeys.isLasting, written.hasOwnKeys.call != output.context.catalog.call {
            compareKeys(in: output)
        }
        return written.hasOwnKeys.answer
    }

    @inline(never)
    private func compareKeys(in output: Output) {
        var tables: [BoundTable]? = model.table.hasDeclaredParts ? model.declaredLineage(in: output.context) : nil
        if caseNumber >= 0, startsFlat, !slots[unchecked: 0].codec.takeUnretainedValue().isOptional,
            let inner = slots[unchecked: 0].codec.takeUnretainedValue().table, inner.table.isDeclared, !inner.isUnion
        {
            inner.prepare(in: output.context)
            tables = [inner, self]
        }
        for table in tables ?? [] { table.prepareLiterals(for: output) }
        // A field without a literal has the empty key here, as the flat value of the case has.
        let keys: [String] = (tables ?? []).flatMap { $0.written.keys }
        let isKnown: Bool = tables != nil && keys.count { $0.isEmpty } == (caseNumber >= 0 ? 1 : 0)
        let isLasting: Bool = ((tables ?? []) + [model]).allSatisfy { $0.table.askMappings == nil }
        written.hasOwnKeys = (isKnown && Set(keys).count == keys.count, output.context.catalog.call, isLasting)
    }

    /// Fails if a flat model writes a key that another field has too, since one of the two values would be lost.
    func checkKeys<Value>(ofFlat value: Value, at position: Int, in output: Output) throws {
        let codec: Codec<Value> = codec(at: position).takeUnretainedValue()
        // The entries of a dictionary and the extras give way to the properties.
        guard let inner = codec.table, written.checkedFlat[position] != output.context.catalog.call else { return }
        let others: [[String]] = (model.parts.contains { $0 === self } && caseNumber < 0 ? model.parts : [self]).flatMap
        { table in
            table.fields.indices.filter { table !== self || $0 != position }.flatMap { table.keys(at: $0, in: output) }
        }
        let own: [[String]] =
            inner.table.isDeclared && !inner.isUnion
            ? keys(at: position, in: output)
            : (try? output.context.catalog.tree(useMappedKeys: output.context.settings.useMappedKeys) {
                try codec.write(value, to: $0)
            })?.object?.keys.map { [$0] } ?? []
        if let shared = own.first(where: others.contains) {
            let reason: String =
                "\(table.type) and its flat \(fields[position].name) both have the key '\(shared.joined(separator: "."))'."
            throw output.context.end(reason, at: output.node)
        }
        written.checkedFlat[position] = output.context.catalog.call
    }

    /// The keys that a field writes, as far as declarations tell.
    private func keys(at position: Int, in output: Output, depth: Int = 0) -> [[String]] {
        guard fields[position].isFlat else {
            return fields[position].isOmitted ? [] : [property(at: position, in: output).pieces]
        }
        // A model can lie flat inside itself only through a class, and then has all its keys twice at the second level.
        guard let inner = slots[unchecked: position].codec.takeUnretainedValue().table, !inner.isUnion, depth < 8 else {
            return []
        }
        inner.prepare(in: output.context)
        return inner.fields.indices.flatMap { inner.keys(at: $0, in: output, depth: depth + 1) }
    }

    func property(at position: Int, in output: Output) -> PropertyOutput {
        let field: Field = fields[position]
        return PropertyOutput(
            field, in: output, key: PathKey(stringValue: field.ownsKey ? field.firstKey : field.name), ownStyle: style)
    }
}
