/// Writes the members of one object, for a macro's code and for a keyed container.
///
/// A field whose key is known beforehand is written with a copy of that key's text. Everything else becomes a
/// `PropertyOutput`, which knows about mappings, styles, dotted keys and transformers.
package final class ObjectWriter: Reusable {
    /// A writer that may outlast the call, as that of a keyed container may, has the context in `retained` too.
    @exclusivity(unchecked) private var unmanagedContext: Unmanaged<EncodingContext>?
    @exclusivity(unchecked) private var retained: EncodingContext?
    /// The catalog keeps it alive. It is nil for a type that is only Codable.
    @exclusivity(unchecked) private(set) var table: Unmanaged<BoundTable>?
    @exclusivity(unchecked) private(set) var node: Int = 0
    @exclusivity(unchecked) var isInsideModel: Bool = false
    /// No mapping or strategy changes a key here, so a coding path needs no alias.
    @exclusivity(unchecked) private(set) var isDirect: Bool = true
    /// The field that is written next.
    @exclusivity(unchecked) var position: Int = 0
    /// The object has other members than the table's, so each key has to be compared with theirs.
    @exclusivity(unchecked) private var comparesKeys: Bool = false

    /// What the table's first field is, if it is the one value of a union's case.
    @exclusivity(unchecked) var payload: Payload = .none

    override func clear() { retained = nil }

    var context: EncodingContext { @inline(__always) get { unmanagedContext.unsafelyUnwrapped.takeUnretainedValue() } }
    var output: Output { @inline(__always) get { Output(context, node: node, isInsideModel: isInsideModel) } }

    /// Lends the context without counting a reference.
    @inline(__always)
    func withContext<Result>(_ body: (EncodingContext) throws -> Result) rethrows -> Result {
        try unmanagedContext.unsafelyUnwrapped._withUnsafeGuaranteedRef(body)
    }

    @inline(__always)
    func fields<Result>(_ body: (BoundTable) throws -> Result) rethrows -> Result {
        try table.unsafelyUnwrapped._withUnsafeGuaranteedRef(body)
    }

    /// Moves to the object at `output`.
    @inline(__always)
    func open(_ output: Output, table: Unmanaged<BoundTable>?) {
        (unmanagedContext, node) = (.passUnretained(output.context), output.node)
        (self.table, isInsideModel, payload) = (table, output.isInsideModel, .none)
        isDirect =
            table?._withUnsafeGuaranteedRef { $0.mappings == nil } != false
            && output.context.settings.keyStyle == .unchanged
    }

    /// The same for a writer that may outlast the call.
    @inline(__always)
    func move(to output: Output, table: Unmanaged<BoundTable>?) {
        if retained !== output.context { retained = output.context }
        open(output, table: table)
        if output.context.scopedStyle != nil { isDirect = false }
    }

    /// Makes `output` an object, in which the table's fields are written in their order.
    @inline(__always)
    func begin(_ output: Output, by table: BoundTable) throws {
        open(output, table: .passUnretained(table))
        (position, isInsideModel) = (0, output.isInsideModel || table.modes.own.contains(.insideModel))
        table.prepareLiterals(for: output)
        try output.checkRoom()
        output.open(as: .object)
        comparesKeys =
            table.startsFlat
            || !output.context.stream.expect(
                keys: table.written.filter, in: node,
                isDistinct: { !output.isShared && table.caseNumber < 0 && table.hasOwnKeys(in: output) })
    }

    /// The same for the next element of the array in which the writer has written the last, with the same table.
    @inline(__always)
    func beginNext(in array: Int, by table: BoundTable) {
        withContext { context in
            (node, position) = (context.stream.addElement(to: array), 0)
            guard !table.isUnion else {
                (self.table, payload) = (.passUnretained(table), .none)
                return
            }
            context.stream.openObject(node, expecting: table.written.filter)
        }
    }

    /// Goes on in the same object with the fields of another table, whose keys are known to differ from all the others.
    @inline(__always)
    func goOn(with next: Unmanaged<BoundTable>) {
        withContext { context in
            next._withUnsafeGuaranteedRef { next in
                let output: Output = Output(context, node: node, isInsideModel: true)
                next.prepare(in: context)
                next.prepareLiterals(for: output)
                open(output, table: .passUnretained(next))
            }
        }
        (position, comparesKeys) = (0, false)
    }

    // MARK: The next field

    /// Moves on to the next field, and tells whether its key is known beforehand.
    @inline(__always)
    func advance() -> Bool {
        fields { table in
            precondition(position < table.slots.count, "The model writes more fields than its table has.")
            position &+= 1
            return table.slots[unchecked: position &- 1].hasLiteral
        }
    }

    private var omitsNil: Bool {
        @inline(__always) get {
            !withContext { $0.settings.explicitNulls } && !fields { $0.slots[unchecked: position &- 1].writesNull }
        }
    }

    /// Moves on if a nil in the next field is simply left out.
    @inline(__always)
    func passesNil() -> Bool {
        if advance(), omitsNil { return true }
        position &-= 1
        return false
    }

    /// Writes the key of the present field, and returns its offset.
    @inline(__always)
    func beginMember(in context: EncodingContext) -> Int {
        comparesKeys
            ? beginComparedMember()
            : context.stream.beginMember(of: node, literal: fields { $0.written.literals[position &- 1] })
    }

    @inline(never)
    private func beginComparedMember() -> Int { fields { $0.written.keys[position - 1] }.withBytes(beginMember) }

    @inline(never)
    func beginMember(_ key: Bytes) -> Int { withContext { $0.stream.beginMember(of: node, key: key) } }

    @inline(__always)
    func write<Value: Scalar>(scalar value: Value) throws {
        if !advance() || !value.write(by: self) { try writeWithoutLiteral(value) }
    }

    @inline(__always)
    func write<Value: Scalar>(optionalScalar value: Value?) throws {
        guard let value else { return passesNil() ? () : try write(value) }
        if !advance() || !value.write(by: self) { try writeWithoutLiteral(Optional(value)) }
    }

    @inline(never)
    func write<Value>(_ value: Value) throws {
        guard advance() else { return try writeWithoutLiteral(value) }
        try withContext { context in
            try (fields { $0.codec(at: position &- 1) } as Unmanaged<Codec<Value>>)._withUnsafeGuaranteedRef { codec in
                if codec.isOptional, omitsNil, codec.isNone(value) { return }
                if codec.traits.contains(.primitive), codec.write(token: value, by: self) { return }
                let inner: Int = context.stream.addValue(in: node, ofKeyAt: beginMember(in: context))
                if !isDirect { addAlias(for: inner) }
                try codec.write(value, to: Output(context, node: inner, isInsideModel: isInsideModel))
                // A `Convertible` model in there may have held one of this type, which it writes with other settings.
                fields { $0.prepareLiterals(for: Output(context, node: node)) }
            }
        }
    }

    @inline(never)
    private func addAlias(for inner: Int) {
        context.aliases.add(inner, object: node, key: fields { $0.property(at: position - 1, in: output) }.key)
    }

    /// Writes the present field in full.
    @inline(never)
    func property<Value>(_ value: Value) throws {
        let table: BoundTable = table.unsafelyUnwrapped.takeUnretainedValue()
        let codec: Codec<Value> = table.codec(at: position - 1).takeUnretainedValue()
        guard table.caseNumber >= 0, table.startsFlat, position == 1 else {
            if table.fields[position - 1].isFlat, !codec.isNone(value) {
                try table.checkKeys(ofFlat: value, at: position - 1, in: output)
            }
            try codec.write(value, as: table.property(at: position - 1, in: output))
            return table.prepareLiterals(for: output)
        }
        // The one value of a union's case shares the object with the tag, and has no key to go under instead.
        if !codec.isNone(value) {
            guard codec.writesObject(value, in: context) else {
                throw context.end(ModelTable.Union.notAnObject(codec.shownType), at: node)
            }
            var shared: Output = output
            shared.isShared = true
            try codec.write(value, to: shared)
        }
        table.prepareLiterals(for: output)
        try writeTag(of: table)
    }
}

extension BoundTable {
    /// A writer of the table's fields into the object that it makes of `output`. For a union, the case has to follow.
    @inline(__always)
    func writer(to output: Output) throws -> ObjectWriter {
        let context: EncodingContext = output.context
        let writer: ObjectWriter =
            context.isRunning
            ? context.withCatalog { $0.writers.take(from: context.stream.depth(of: output.node)) }
            : keptWriter(to: output)
        if isUnion { writer.open(output, table: .passUnretained(self)) } else { try writer.begin(output, by: self) }
        return writer
    }

    /// An encoder that somebody has kept is used when no call keeps its context alive.
    @inline(never)
    private func keptWriter(to output: Output) -> ObjectWriter {
        let writer: ObjectWriter = ObjectWriter()
        writer.move(to: output, table: nil)
        return writer
    }
}
