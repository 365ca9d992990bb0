/// Writes the fields of a declared type to another library's encoder.
final class ForeignWriter {
    /// Lends its codecs, and runs transformers.
    private let context: EncodingContext = EncodingContext(SmartEncodingSettings(useMappedKeys: true))
    private let encoder: any Encoder
    private var container: KeyedEncodingContainer<_SmartKey>
    private var table: BoundTable
    private var position: Int = 0

    init(_ encoder: any Encoder, of type: Any.Type, _ describe: () -> ModelTable) {
        (self.encoder, container) = (encoder, encoder.container(keyedBy: _SmartKey.self))
        table = context.catalog.foreignTable(of: type, at: encoder.codingPath, in: context, describe)
    }

    func begin(case number: Int) throws {
        guard let union = table.table.union, let chosen = table.case(numbered: number, in: context) else { return }
        table = chosen
        if !chosen.startsFlat { try writeTag() }
        guard chosen.hasOwnObject, let key = union.payloadKey else { return }
        container = object(at: key.keyPieces)
    }

    private func writeTag() throws {
        guard let tag = table.tag, let key = table.model.table.union?.tagKey else { return }
        try write(tag, under: key.keyPieces)
    }

    private func object(at pieces: some Sequence<String>) -> KeyedEncodingContainer<_SmartKey> {
        pieces.reduce(into: container) {
            $0 = $0.nestedContainer(keyedBy: _SmartKey.self, forKey: _SmartKey(stringValue: $1))
        }
    }

    private func write(_ value: any Encodable, under pieces: [String]) throws {
        var parent: KeyedEncodingContainer<_SmartKey> = object(at: pieces.dropLast())
        try parent.encode(value, forKey: _SmartKey(stringValue: pieces[pieces.count - 1]))
    }

    func write<Value>(_ value: Value, by encode: _SmartWriter.Encode<Value>) throws {
        guard let name = table.plainKey(at: position) else { return try write(value) }
        position += 1
        try encode(&container, value, _SmartKey(stringValue: name))
    }

    func write<Value>(_ value: Value) throws {
        let field: Field = table.fields[position]
        let encodable: (any Encodable)? = try encodable(
            value, of: field, by: table.codec(at: position).takeUnretainedValue())
        position += 1
        try ThreadState.passing(table.formats.inherited, isFlat: field.isFlat) {
            guard field.isFlat else {
                return try encodable.map {
                    try write($0, under: field.keys.isEmpty ? [field.name] : field.firstKey.keyPieces)
                } ?? ()
            }
            if let encodable { try MemberEncoder.encode(encodable, into: encoder) }
            // The tag comes last, to replace a property of the value that has the same key.
            try writeTag()
        }
    }

    /// What the other encoder is given for a value; nil if it is left out.
    private func encodable<Value>(_ value: Value, of field: Field, by codec: Codec<Value>) throws -> (any Encodable)? {
        let isNil: Bool = codec.isOptional && codec.isNone(value)
        if isNil, field.writesNull { return SmartValue.null }
        if field.isOmitted || isNil || (value as? any Omissible)?.isOmitted == true {
            return nil
        }
        if field.transformer == nil, !codec.traits.contains(.ownForm), let own = asEncodable(value) { return own }
        return try Self.tree(of: value, as: field, formats: field.formats.over(table.formats))
    }

    /// Has our own engine write a value that the other encoder could not spell.
    static func tree<Value>(of value: Value, as field: Field, formats: Formats) throws -> SmartValue? {
        var plain: Field = Field(name: field.name)
        (plain.transformer, plain.mustReadBack) = (field.transformer, field.mustReadBack)
        let context: EncodingContext = EncodingContext(SmartEncodingSettings(useMappedKeys: true))
        try context.run(Value.self) { root in
            var output: Output = root
            output.isInsideModel = true
            output.open(as: .object)
            try context.catalog.scope(formats).codec().write(
                value, as: PropertyOutput(plain, in: output, key: PathKey(stringValue: plain.name), ownStyle: nil))
        }
        return try context.tree()[field.name]
    }
}

/// Lets a flat value write into an object that is open already, and nowhere else.
///
/// Foundation's encoders trap when they are asked for an array or a scalar after an object. Through this one, a value
/// that is no object throws instead.
private final class MemberEncoder: Encoder, SingleValueEncodingContainer {
    private let base: any Encoder
    /// The type that is encoding itself.
    private let type: Any.Type
    private var askedForArray: Bool = false

    private init(base: any Encoder, type: Any.Type) { (self.base, self.type) = (base, type) }

    static func encode<Value: Encodable>(_ value: Value, into base: any Encoder) throws {
        let encoder: MemberEncoder = MemberEncoder(base: base, type: Value.self)
        try value.encode(to: encoder)
        if encoder.askedForArray { throw encoder.notAnObject(value) }
    }

    var codingPath: [any CodingKey] { base.codingPath }
    var userInfo: [CodingUserInfoKey: Any] { base.userInfo }

    func container<Key: CodingKey>(keyedBy keys: Key.Type) -> KeyedEncodingContainer<Key> {
        base.container(keyedBy: keys)
    }

    /// This call cannot throw, so the elements get a place where they do no harm, and the error follows.
    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        askedForArray = true
        var object: KeyedEncodingContainer<PathKey> = base.container(keyedBy: PathKey.self)
        return object.superEncoder().unkeyedContainer()
    }

    func singleValueContainer() -> any SingleValueEncodingContainer { self }

    /// Nil adds no member.
    func encodeNil() {}

    /// Follows a type that hands its encoding on to another. Only a scalar hands it to itself.
    func encode<Value: Encodable>(_ value: Value) throws {
        guard Value.self != type else { throw notAnObject(value) }
        try Self.encode(value, into: base)
    }

    private func notAnObject(_ value: Any) -> EncodingError {
        .invalidValue(value, .init(codingPath: codingPath, debugDescription: ModelTable.Union.notAnObject(type)))
    }
}
