extension BoundTable {
    /// The keys of the fields as they are written under some settings.
    struct WrittenKeys: ~Copyable {
        /// The settings that decide how a key is written.
        struct Form: Equatable {
            let style: KeyStyle
            let useMappedKeys: Bool
            let escapesSlashes: Bool
        }

        var form: Form?
        var literals: KeyLiterals = KeyLiterals()
        /// The keys that `literals` has, without their quotes.
        var keys: [String] = []
        var filter: KeyFilter = KeyFilter()
    }

    /// Makes `written` ready for the settings of a call.
    @inline(__always)
    func prepareLiterals(for output: Output) {
        let context: EncodingContext = output.context
        let form: WrittenKeys.Form = WrittenKeys.Form(
            style: context.settings.keyStyle, useMappedKeys: context.settings.useMappedKeys,
            escapesSlashes: context.escapesSlashes)
        if written.form != form { makeLiterals(in: form, for: output) }
    }

    @inline(never)
    private func makeLiterals(in form: WrittenKeys.Form, for output: Output) {
        var (keys, filter): ([String], KeyFilter) = ([], KeyFilter())
        for (position, field) in fields.enumerated() {
            // The call's own function is told the coding path, and so may give another key each time.
            let isKnown: Bool = form.style != .custom || (field.ownsKey && style != nil)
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
            form: form, literals: KeyLiterals(keys, escapesSlashes: form.escapesSlashes), keys: keys, filter: filter)
    }

    func property(at position: Int, in output: Output) -> PropertyOutput {
        let field: Field = fields[position]
        return PropertyOutput(
            field, in: output, key: PathKey(stringValue: field.ownsKey ? field.firstKey : field.name), ownStyle: style)
    }
}
