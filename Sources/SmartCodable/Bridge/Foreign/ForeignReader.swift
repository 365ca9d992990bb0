/// Reads the fields of a declared type from another library's decoder: with their keys and initial values, and
/// otherwise as strictly as that decoder reads.
final class ForeignReader: FieldSource {
    private(set) var table: BoundTable
    private var sentTag: String?
    /// Lends its codecs and its fallback function.
    private let context: DecodingContext = DecodingContext(.unreported)
    private let path: [any CodingKey]
    /// Nil if a union's values lie in an object that is missing.
    private var object: (any Decoder)?
    private var container: KeyedDecodingContainer<_SmartKey>?
    private var position: Int = 0

    init(_ decoder: any Decoder, of type: Any.Type, _ describe: () -> ModelTable) throws {
        (object, container, path) = (decoder, try decoder.container(keyedBy: _SmartKey.self), decoder.codingPath)
        table = context.catalog.foreignTable(of: type, at: decoder.codingPath, in: context, describe)
        super.init()
        if table.table.refusesUnknownKeys { try refuseUnknownKeys(of: type) }
        guard let union = table.table.union else { return }
        let sent: (any Decoder)? = member(atPath: union.tagKey)
        sentTag = sent?.valueIfDecodable(SmartValue.self)?.tagText
        let known: BoundTable? = tag?.withBytes { table.case(tagged: $0, in: context) }
        guard let chosen = known ?? union.fallback.flatMap({ table.case(numbered: $0, in: context) }) else {
            throw union.error(in: type, tag: tag, isThere: sent != nil, at: path)
        }
        table = chosen
        guard chosen.hasOwnObject, let key = union.payloadKey else { return }
        object = member(atPath: key).flatMap { $0.isNull ? nil : $0 }
        container = try object?.container(keyedBy: _SmartKey.self)
    }

    deinit { context.catalog.endCall() }

    /// A model that shares its object, with a union's tag or with the model around it, cannot judge the other keys.
    private func refuseUnknownKeys(of type: Any.Type) throws {
        guard !ThreadState.isFlat, !(type is AnyClass),
            !table.fields.contains(where: { $0.isFlat || $0.isWrapped })
        else { return }
        let keys: SmartObject = SmartObject((container?.allKeys ?? []).map { ($0.stringValue, .null) })
        let source: Source = Source((try DocumentBuilder.document(from: .object(keys)), [:]), in: context)
        do { try table.refuseUnknownKeys(in: Cursor(source, node: 0, mode: [])) } catch {
            let inner: DecodingError.Context? = (error.error as? DecodingError)?.context
            throw DecodingError.dataCorrupted(
                .init(codingPath: path + (inner?.codingPath ?? []), debugDescription: inner?.debugDescription ?? ""))
        }
    }

    override var caseNumber: Int { table.caseNumber }
    override var tag: String? { sentTag }

    func skip() { position += 1 }

    /// The next field as somebody's wrapper reads itself from a container; nil if it is to be read as any other.
    func nextWrapper<Value>(by decode: _SmartReader.Decode<Value>) throws -> Value? {
        guard let container, let key = table.plainKey(at: position).map(_SmartKey.init(stringValue:)) else {
            return nil
        }
        do {
            let value: Value = try decode(container, Value.self, key)
            position += 1
            return value
        } catch  where (try? container.decodeNil(forKey: key)) != false {
            return nil
        }
    }

    override func nextValue<Value>(initial: () -> Value?) throws -> Value {
        let (field, codec): (Field, Codec<Value>) = (
            table.fields[position], table.codec(at: position).takeUnretainedValue()
        )
        position += 1
        var wrapped: Field = field
        codec.describe(&wrapped, declared: nil)
        let sent: [any Decoder] = wrapped.isIgnored ? [] : sources(of: field, by: codec)
        var firstError: (any Error)?
        for source in sent.filter({ field.isFlat || !$0.isNull }) {
            do {
                let value: Value = try read(from: source, as: field, by: codec)
                guard let broken = field.rulesBroken(by: codec.content(of: value), in: context).first else {
                    return value
                }
                throw DecodingError.dataCorrupted(.init(codingPath: source.codingPath, debugDescription: broken))
            } catch { firstError = firstError ?? error }
        }
        if let firstError { throw firstError }
        do { if let null = sent.first { return try read(from: null, as: field, by: codec) } } catch {
            firstError = error
        }
        // Only a missing key or a null falls back, and to nothing but what the model declares.
        wrapped.isFlat = false
        do {
            return try codec.read(Property(wrapped, in: try empty())) { $0 == .initial ? initial() : nil }
        } catch {
            let reason: String = "No value associated with key \(field.firstKey.quoted)."
            throw firstError
                ?? DecodingError.keyNotFound(
                    PathKey(stringValue: field.firstKey),
                    .init(codingPath: object?.codingPath ?? path, debugDescription: reason))
        }
    }

    /// An object with no members, in which every field falls back. No hook runs under another decoder.
    private func empty() throws -> Cursor {
        let source: Source = Source((try DocumentBuilder.document(from: [:]), [:]), in: context)
        return Cursor(source, node: 0, mode: Cursor.Mode(.trustsStandIns).union(.tolerant))
    }

    /// A stored document may be from before a style reached nested types.
    private var inheritsStyle: Bool { table.model.table.style == nil && table.table.style == nil && table.style != nil }

    /// The values that were sent for a field, in the order in which they are tried.
    private func sources(of field: Field, by codec: AnyCodec) -> [any Decoder] {
        guard field.isFlat else {
            return field.keys.isEmpty
                ? [member(field.name, in: container)].compactMap { $0 }
                : (field.keys + (inheritsStyle ? [field.name.asOneKey] : [])).compactMap(member(atPath:))
        }
        // An optional is nil if the object has no other key than a union's tag.
        let hasKeys: Bool = container?.allKeys.count ?? 0 > (tag == nil ? 0 : 1)
        return hasKeys || !codec.isOptional ? [object].compactMap { $0 } : []
    }

    private func read<Value>(from source: any Decoder, as field: Field, by codec: Codec<Value>) throws -> Value {
        func decode<Known: Decodable>(_ type: Known.Type) throws -> Any {
            try source.singleValueContainer().decode(type)
        }
        // Flat values that hold one another would read this same object without end.
        var stack: StackGuard = .unanchored
        guard !field.isFlat || stack.hasRoom() else {
            throw DecodingError(unreadable: SmartValueError(.stackExhausted))
        }
        let formats: Formats = field.formats.over(table.formats)
        if field.transformer == nil, !codec.traits.contains(.ownForm), let type = Value.self as? any Decodable.Type,
            let value = try ThreadState.passing(formats.inherited, isFlat: field.isFlat, { try decode(type) }) as? Value
        {
            return value
        }
        return try Self.read(from: source, as: field, formats: formats)
    }

    /// Has our own engine read a value that the other decoder could not spell.
    static func read<Value>(from source: any Decoder, as field: Field, formats: Formats) throws -> Value {
        let json: SmartValue = try SmartValue(from: source)
        do { return try DecodingContext(.unreported).value(of: field, in: json, formats: formats) } catch {
            let detail: String = (error as? DecodingError)?.context.map { " \($0.debugDescription)" } ?? ""
            throw DecodingError.dataCorrupted(
                .init(
                    codingPath: source.codingPath, debugDescription: "Not a valid \(Value.self).\(detail)",
                    underlyingError: error))
        }
    }

    private func member(_ name: String, in container: KeyedDecodingContainer<_SmartKey>?) -> (any Decoder)? {
        let key: _SmartKey = _SmartKey(stringValue: name)
        return container?.contains(key) == true ? try? container?.superDecoder(forKey: key) : nil
    }

    /// The value under a key as it stands, or else at the end of a dotted path.
    private func member(atPath path: String) -> (any Decoder)? {
        member(path, in: container)
            ?? path.keyPieces.reduce(object) { parent, piece in
                if let inner = try? parent?.container(keyedBy: _SmartKey.self) { return member(piece, in: inner) }
                guard var list = try? parent?.unkeyedContainer(), let index = Int(piece), index >= 0 else { return nil }
                while list.currentIndex < index, (try? list.superDecoder()) != nil {}
                return list.currentIndex == index ? try? list.superDecoder() : nil
            }
    }
}

extension Decoder {
    fileprivate var isNull: Bool { (try? singleValueContainer().decodeNil()) == true }
}

extension Catalog {
    /// The table of what a type declares, without its mappings, of which other coders know nothing.
    func foreignTable(
        of type: Any.Type, at path: [any CodingKey], in context: CallContext, _ describe: () -> ModelTable
    ) -> BoundTable {
        let owner: BoundTable? = scope(ThreadState.formats(at: path)).anyCodec(for: ForeignOwner.self).table
        return (owner ?? BoundTable(ModelTable(type))).part(of: type, in: context, describe)
    }
}

/// The model whose parts are the tables that other coders have needed, so that the catalog keeps them.
private struct ForeignOwner: Codable {}

/// A value that has an answer of its own to a missing key, and may leave its key out, under any coder.
protocol Omissible {
    static var whenAbsent: Self? { get }
    var isOmitted: Bool { get }
}
