/// Reads the fields of a `@SmartModel` type from another library's decoder: with their keys and initial values, and
/// otherwise as strictly as that decoder reads.
final class ForeignReader {
    /// Lends its codecs, and runs transformers.
    let context: DecodingContext = DecodingContext(.unreported)
    private let decoder: any Decoder
    private let container: KeyedDecodingContainer<PathKey>

    init(_ decoder: any Decoder) throws {
        (self.decoder, container) = (decoder, try decoder.container(keyedBy: PathKey.self))
    }

    func value<Value>(of field: Field, by codec: Codec<Value>, initial: () -> Value?) throws -> Value {
        var wrapped: Field = field
        codec.describe(&wrapped, declared: nil)
        if wrapped.isIgnored, let value = initial() { return value }
        var firstError: (any Error)?
        var null: (any Decoder)?
        for source in field.isFlat
            ? [decoder] : field.keys.isEmpty ? [member(field.name)] : field.keys.map(member(atPath:))
        {
            guard let source else { continue }
            if !field.isFlat, (try? source.singleValueContainer().decodeNil()) == true {
                null = null ?? source
                continue
            }
            do { return try read(from: source, as: field, by: codec) } catch { firstError = firstError ?? error }
        }
        if let firstError { throw firstError }
        if let null {
            do { return try read(from: null, as: field, by: codec) } catch {
                guard !wrapped.isRequired, let value = initial() ?? codec.none else { throw error }
                return value
            }
        }
        let absent: Value? = (Value.self as? any Omissible.Type).flatMap { $0.whenAbsent as? Value }
        if !wrapped.isRequired, let value = codec.tellsAbsence ? absent : initial() ?? codec.none ?? absent {
            return value
        }
        let reason: String = "No value associated with key \(field.firstKey.quoted)."
        throw DecodingError.keyNotFound(
            PathKey(stringValue: field.firstKey), .init(codingPath: decoder.codingPath, debugDescription: reason))
    }

    private func read<Value>(from source: any Decoder, as field: Field, by codec: Codec<Value>) throws -> Value {
        func decode<Known: Decodable>(_ type: Known.Type) throws -> Any {
            try source.singleValueContainer().decode(type)
        }
        if field.transformer == nil, let type = Value.self as? any Decodable.Type,
            let value = try decode(type) as? Value
        {
            return value
        }
        var field: Field = field
        (field.keys, field.isFlat, field.usesTypeDefault) = ([], false, false)
        let object: SmartValue = .object(SmartObject([(field.name, try SmartValue(from: source))]))
        do {
            return try DecodingContext(.unreported).run(Value.self, on: .tree(object)) { root throws(ReadFailure) in
                var property: Property = Property(field, in: root.insideModel)
                property.locate(style: .unchanged)
                return try property.sent(by: root.context.catalog.codec()) { nil }
            }
        } catch {
            throw DecodingError.dataCorrupted(
                .init(
                    codingPath: source.codingPath, debugDescription: "Not a valid \(codec.shownType).",
                    underlyingError: error))
        }
    }

    private func member(_ key: String) -> (any Decoder)? {
        container.contains(PathKey(stringValue: key))
            ? try? container.superDecoder(forKey: PathKey(stringValue: key)) : nil
    }

    /// The value under a key as it stands, or else at the end of a dotted path.
    private func member(atPath path: String) -> (any Decoder)? {
        member(path)
            ?? path.keyPieces.reduce(Optional(decoder)) { parent, piece in
                if let object = try? parent?.container(keyedBy: PathKey.self) {
                    return object.contains(PathKey(stringValue: piece))
                        ? try? object.superDecoder(forKey: PathKey(stringValue: piece)) : nil
                }
                guard var list = try? parent?.unkeyedContainer(), let index = Int(piece), index >= 0 else { return nil }
                while list.currentIndex < index, (try? list.superDecoder()) != nil {}
                return list.currentIndex == index ? try? list.superDecoder() : nil
            }
    }
}

/// Writes the fields of a `@SmartModel` type to another library's encoder.
final class ForeignWriter {
    /// Lends its codecs, and runs transformers.
    let context: EncodingContext = EncodingContext(SmartEncodingSettings(useMappedKeys: true))
    private let encoder: any Encoder
    private let container: KeyedEncodingContainer<PathKey>

    init(_ encoder: any Encoder) { (self.encoder, container) = (encoder, encoder.container(keyedBy: PathKey.self)) }

    func write<Value>(_ value: Value, of field: Field, by codec: Codec<Value>) throws {
        if field.isOmitted || (codec.isOptional && codec.isNone(value)) || (value as? any Omissible)?.isOmitted == true
        {
            return
        }
        var encodable: (any Encodable)? =
            (value as? any AnyOptional).map { $0.content.flatMap(asEncodable) } ?? asEncodable(value)
        if field.transformer != nil || encodable == nil {
            var inner: Field = Field(name: field.name)
            inner.transformer = field.transformer
            encodable = try context.catalog.tree(useMappedKeys: true) { output in
                output.open(as: .object)
                try output.context.catalog.codec(for: Value.self).write(
                    value, as: PropertyOutput(inner, in: output, key: PathKey(stringValue: inner.name), ownStyle: nil))
            }[field.name]
        }
        guard let encodable else { return }
        // Foundation's encoders trap if a second value is written in place of an object, so only members may join it.
        if field.isFlat, !(encodable is SmartValue), codec.writesObject(value, in: context) {
            return try encodable.encode(to: encoder)
        }
        var parent: KeyedEncodingContainer<PathKey> = container
        if field.isFlat, let members = (encodable as? SmartValue)?.object {
            for (key, member) in members { try parent.encode(member, forKey: PathKey(stringValue: key)) }
            return
        }
        let pieces: [PathKey] = (field.keys.isEmpty ? [field.name] : field.firstKey.keyPieces).map(
            PathKey.init(stringValue:))
        for piece in pieces.dropLast() { parent = parent.nestedContainer(keyedBy: PathKey.self, forKey: piece) }
        try parent.encode(encodable, forKey: pieces[pieces.count - 1])
    }
}

/// A value that has an answer of its own to a missing key, and may leave its key out, under any coder.
protocol Omissible {
    static var whenAbsent: Self? { get }
    var isOmitted: Bool { get }
}
