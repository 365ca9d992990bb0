/// One property of an object that is being written: under which key, and what its model and wrappers ask.
struct PropertyTarget {
    let object: ValueEncoder
    private let key: any CodingKey
    private var name: String
    /// The property's first mapped key.
    var mappedKey: String?
    var transformer: (any ValueTransformable)?
    /// The value's members go into the enclosing object itself.
    var isFlat: Bool = false
    /// Nil leaves the key out, as it does for a bare optional.
    var omitsNil: Bool = false

    init(in object: ValueEncoder, named key: any CodingKey) {
        (self.object, self.key, name) = (object, key, key.stringValue)
        guard let rule = object.rules?.takeUnretainedValue().rule(for: name) else { return }
        (mappedKey, transformer) = (rule.candidates?.first, rule.transformer)
    }

    /// Nil for the registrar of an `@Observable` class.
    init?<Key: CodingKey>(in object: ValueEncoder, key: Key) {
        self.init(in: object, named: key)
        guard object.isModel, let declared = Key.observedName(for: name) else { return }
        guard name != Key.registrarName else { return nil }
        name = declared
    }

    private var session: EncodingSession { object.session }

    /// Gives `body` the encoder of the property's value.
    func write(_ body: (ValueEncoder) throws -> Void) throws {
        if isFlat { return try body(object.at(object.node)) }
        let (parent, last): (Int, String) = place()
        try object.at(parent).writing(
            { aliased(last.withBytes { session.stream.addMember(to: parent, key: $0) }, last) }, body)
    }

    /// The node of the property's value. A container that is there already is used again.
    func add(_ kind: JSONStream.Kind) -> Int {
        let (parent, last): (Int, String) = place()
        if kind != .empty { return aliased(session.stream.container(kind, in: parent, key: last), last) }
        return aliased(last.withBytes { session.stream.addMember(to: parent, key: $0) }, last)
    }

    /// The object that gets the value, after making those of a dotted key, and the key in it.
    private func place() -> (object: Int, key: String) {
        guard session.settings.useMappedKeys, let pieces = mappedKey?.keyPieces, let last = pieces.last else {
            return (object.node, styled(name))
        }
        var parent: Int = object.node
        if pieces.count > 1 { session.hasDottedKeys = true }
        for piece in pieces.dropLast() { parent = session.stream.container(.object, in: parent, key: styled(piece)) }
        return (parent, styled(last))
    }

    private func aliased(_ node: Int, _ written: String) -> Int {
        guard written != name || session.stream.parent(of: node) != object.node else { return node }
        session.aliases.add(node, object: object.node, key: key)
        return node
    }

    private func styled(_ name: String) -> String {
        let own: KeyStyle? = session.settings.useMappedKeys ? object.rules?.takeUnretainedValue().style?.inverse : nil
        if own == nil, let rename = session.settings.customKeys {
            return rename(object.codingPath + [name == key.stringValue ? key : PathKey(stringValue: name)]).stringValue
        }
        let style: KeyStyle = own ?? session.settings.keyStyle
        guard style != .unchanged else { return name }
        let written: String = session.keySpellings.text(of: name, in: style)
        // A model's own style is left aside where the model could not read the result back.
        return own == nil || session.keySpellings.text(of: written, in: style.inverse) == name ? written : name
    }
}
