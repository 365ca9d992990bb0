/// A field in one object that is being written: under which key its value goes, and in what form.
struct PropertyOutput {
    let object: Output
    var field: Field
    /// The key for coding paths.
    let key: any CodingKey
    /// The model's own key style, in which it reads.
    private let ownStyle: KeyStyle?

    init(_ field: Field, in object: Output, key: any CodingKey, ownStyle: KeyStyle?) {
        (self.field, self.object, self.key, self.ownStyle) = (field, object, key, ownStyle)
    }

    var context: EncodingContext { object.context }

    /// Writes the property, unless its field leaves it out.
    func write<Value>(_ value: Value, by codec: Codec<Value>) throws {
        guard !field.isOmitted else { return }
        if codec.isNone(value) {
            let isFlat: Bool = field.isFlat && codec.writesObject(value, in: context)
            guard !isFlat, !field.omitsNil || field.writesNull || context.settings.explicitNulls else { return }
            return try write(isFlat: false) { $0.writeNull() }
        }
        if field.mustReadBack { try checkReadsBack(value, by: codec) }
        if let transformer = field.transformer, let elementwise = codec.elementwise(by: transformer) {
            return try write(isFlat: false) { try elementwise.write(value, to: $0) }
        }
        if let json = field.transformer?.json(for: codec.content(of: value)) {
            let isFlat: Bool = field.isFlat && !codec.traits.contains(.list) && context.isObject(json)
            return try write(isFlat: isFlat) { try $0.write(any: json) }
        }
        if field.isFlat, codec.table != nil { context.stream.nodes[unchecked: object.node].holdsFlatModel = true }
        try write(isFlat: field.isFlat && codec.writesObject(value, in: context)) { try codec.write(value, to: $0) }
    }

    @inline(never)
    private func checkReadsBack<Value>(_ value: Value, by codec: Codec<Value>) throws {
        guard let transformer = field.transformer, transformer.json(for: codec.content(of: value)) == nil else {
            return
        }
        let writer: Codec<Value> = codec.elementwise(by: transformer) ?? codec
        let json: SmartValue = try context.catalog.tree(useMappedKeys: true) { output in
            var output: Output = output
            output.isInsideModel = true
            try writer.write(value, to: output)
        }
        let reader: DecodingContext = DecodingContext(.unreported, to: [], makeCatalog: context.catalog.makeAnother)
        if areAlike(try? reader.value(of: field, in: json, formats: field.formats) as Value, value) { return }
        throw context.end(
            "The transformer of \(field.name) would not read back what is written. Let it write too, with 'toJSON'.",
            at: object.node)
    }

    /// Gives `body` the place of the property's value, which for a flat one is the enclosing object itself.
    func write(isFlat: Bool, _ body: (Output) throws -> Void) throws {
        if isFlat {
            var shared: Output = object
            shared.isShared = true
            return try body(shared)
        }
        let (parent, last): (Int, String) = place()
        try object.at(parent).writing(
            { aliased(last.withBytes { context.stream.addMember(to: parent, key: $0) }) }, body)
    }

    /// The node of the property's value. A container that is there already is used again.
    func add(_ kind: JSONStream.Kind) -> Int {
        let (parent, last): (Int, String) = place()
        if kind != .empty { return aliased(context.stream.container(kind, in: parent, key: last)) }
        return aliased(last.withBytes { context.stream.addMember(to: parent, key: $0) })
    }

    /// The steps of the key that is written.
    var pieces: [String] {
        let isMapped: Bool = !field.keys.isEmpty && (field.ownsKey || context.settings.useMappedKeys)
        return (isMapped ? field.firstKey.keyPieces : [field.name]).map(styled)
    }

    /// The object that gets the value, after making those of a dotted key, and the key in it.
    private func place() -> (object: Int, key: String) {
        guard !field.keys.isEmpty else { return (object.node, styled(field.name)) }
        let pieces: [String] = pieces
        var parent: Int = object.node
        if pieces.count > 1 { context.hasDottedKeys = true }
        for (piece, next) in zip(pieces, pieces.dropFirst()) {
            parent = context.stream.container(.object, in: parent, key: piece, mayBeList: next.listPosition != nil)
        }
        return (parent, pieces[pieces.count - 1])
    }

    private func aliased(_ node: Int) -> Int {
        context.aliases.add(node, object: object.node, key: key)
        return node
    }

    private func styled(_ name: String) -> String {
        if field.ownsKey, ownStyle != nil { return name }
        let own: KeyStyle? = context.settings.useMappedKeys ? ownStyle?.inverse : nil
        if own == nil, context.settings.keyStyle == .custom,
            case .custom(let rename) = context.settings.keyEncodingStrategy
        {
            return rename(object.codingPath + [name == key.stringValue ? key : PathKey(stringValue: name)]).stringValue
        }
        let style: KeyStyle = own ?? context.settings.keyStyle
        guard style != .unchanged else { return name }
        let written: String = context.keySpellings.text(of: name, in: style)
        // A model's own style is left aside where the model could not read the result back.
        return own == nil || context.keySpellings.text(of: written, in: style.inverse) == name ? written : name
    }
}

extension EncodingContext {
    /// Whether a value is written as an object. One that cannot be written counts, so that the error comes later.
    func isObject(_ value: Any) -> Bool {
        (try? catalog.tree(useMappedKeys: false) { try $0.write(any: value) }).map { $0.object != nil } ?? true
    }
}
