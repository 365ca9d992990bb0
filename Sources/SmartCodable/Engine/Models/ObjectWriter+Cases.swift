/// Writing the case of a union: its tag, and a value that has no key of its own.
extension ObjectWriter {
    /// How the one value of a case is written, where it has a shorter way than an ordinary field.
    enum Payload {
        case none
        /// The union has no tag, so the value is all that is written.
        case whole
        /// A declared struct, whose fields this writer writes beside the tag.
        case fields
    }

    /// Begins the object of one case of the union that the writer was opened with, and writes its tag.
    func begin(case number: Int) throws {
        try withContext { context in
            try fields { union in
                try union.unmanagedCase(numbered: number, in: context)?._withUnsafeGuaranteedRef {
                    let output: Output = Output(context, node: node, isInsideModel: isInsideModel)
                    try union.form == .tagged
                        ? begin(tagged: $0, of: union, at: output) : begin(withoutTagMember: $0, at: output)
                }
            }
        } ?? ()
    }

    @inline(__always)
    private func begin(tagged chosen: BoundTable, of union: BoundTable, at output: Output) throws {
        guard !chosen.hasOwnObject else { return try begin(withOwnObject: chosen, of: union, at: output) }
        try begin(output, by: chosen)
        // A flat value may have a property with the tag's key. The tag then comes last, and so takes its place.
        guard chosen.startsFlat else { return try writeTag(of: chosen) }
        guard output.context.stream.count(of: node) == 0, chosen.hasOwnKeys(in: output) else { return }
        output.context.stream.expectDistinctKeys(in: node)
        payload = .fields
    }

    @inline(never)
    private func begin(withOwnObject chosen: BoundTable, of union: BoundTable, at output: Output) throws {
        try begin(output, by: union)
        chosen.prepareLiterals(for: output)
        if !chosen.startsFlat { try writeTag(of: chosen) }
        try begin(self.output.at(union.property(at: 0, in: output).add(.object)), by: chosen)
    }

    /// Begins a case whose tag is no member.
    @inline(__always)
    private func begin(withoutTagMember chosen: BoundTable, at output: Output) throws {
        try output.checkRoom()
        guard !chosen.fields.isEmpty else {
            return try output.write(chosen.tag?.tagText.map(SmartValue.string) ?? .null)
        }
        if chosen.startsFlat {
            open(output, table: .passUnretained(chosen))
            (position, isInsideModel, payload) = (0, true, .whole)
            return chosen.prepareLiterals(for: output)
        }
        try begin(withLabels: chosen, at: output)
    }

    @inline(never)
    private func begin(withLabels chosen: BoundTable, at output: Output) throws {
        guard chosen.hasOwnObject, let tag = chosen.tag?.tagText else { return try begin(output, by: chosen) }
        try output.openWithDistinctKeys()
        try begin(output.at(context.stream.addMarkedMember(to: output.node, key: tag, mark: nil)), by: chosen)
    }

    /// The tag is the last field of the table that is being written.
    @inline(__always)
    func writeTag(of chosen: BoundTable) throws {
        guard chosen.written.tag.count > 0 else { return }
        position = fields { $0.slots.count } &- 1
        defer { position = 0 }
        guard advance() else { return try writeTagInFull(of: chosen) }
        withContext { context in
            _ = beginMember(in: context)
            context.stream.writer.output.append(contentsOf: chosen.written.tag.contents)
        }
    }

    @inline(never)
    private func writeTagInFull(of chosen: BoundTable) throws { try property(chosen.tag ?? .null) }

    /// Writes the present field, which has no literal key.
    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    func writeWithoutLiteral<Value>(_ value: Value) throws {
        guard payload != .none else { return try property(value) }
        try withContext { context in
            try fields { chosen in
                try (chosen.codec(at: 0) as Unmanaged<Codec<Value>>)._withUnsafeGuaranteedRef { codec in
                    let isWhole: Bool = payload == .whole
                    try codec.write(value, by: self)
                    guard !isWhole else { return }
                    goOn(with: .passUnretained(chosen))
                    try writeTag(of: chosen)
                }
            }
        }
    }

    /// Goes on with the declared model that is the one value of a union's case.
    @inline(__always)
    func goOn(withPayload model: Unmanaged<BoundTable>) throws {
        guard payload == .whole else { return goOn(with: model) }
        try withContext { context in
            try model._withUnsafeGuaranteedRef { model in
                let output: Output = Output(context, node: node, isInsideModel: true)
                model.prepare(in: context)
                if model.isUnion { open(output, table: .passUnretained(model)) } else { try begin(output, by: model) }
            }
        }
    }
}
