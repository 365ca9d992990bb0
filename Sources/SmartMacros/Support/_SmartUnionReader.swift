import SmartCodable

/// Reads a tagged object for the code that `@SmartUnion` writes. Not for direct use.
public struct _SmartUnionReader {
    /// A tag as it was sent. It never throws, so a number is not reported as converted and no string is made up.
    private struct Tag: Decodable {
        let text: String?

        init(from decoder: any Decoder) throws {
            let value: any SingleValueDecodingContainer = try decoder.singleValueContainer()
            text = (try? value.decode(String.self)) ?? (try? value.decode(Int64.self)).map { String($0) }
        }
    }

    /// The tag, with a whole number as its digits; nil if it is missing or neither a string nor such a number.
    public let tag: String?
    private let decoder: any Decoder
    private let ours: ValueDecoder?
    /// Nil if the engine has found the tag, after which most cases need no container.
    private let opened: KeyedDecodingContainer<_SmartUnionKey>?
    private let tagKey: _SmartUnionKey
    private let payloadKey: _SmartUnionKey?
    /// In an update that keeps the case, what the case holds.
    private var current: Any?

    /// Reads the tag; throws if the value is no object. `tags` has the tag of each case, by its name.
    public init(
        _ decoder: any Decoder, of union: Any.Type, tagKey: String, payloadKey: String?,
        tags: @autoclosure () -> KeyValuePairs<String, String>
    ) throws {
        self.decoder = decoder
        self.tagKey = _SmartUnionKey(tagKey)
        self.payloadKey = payloadKey.map { _SmartUnionKey($0) }
        ours = ValueDecoder(decoder)
        let found: String? = ours?.tag(under: tagKey)
        opened = found == nil ? try decoder.container(keyedBy: _SmartUnionKey.self) : nil
        let sent: String? = try found ?? opened?.decodeIfPresent(Tag.self, forKey: _SmartUnionKey(tagKey))?.text
        guard let value = ours?.currentCase(of: union) else {
            tag = sent
            return
        }
        func caseName<Union>(of value: Union) -> String? { Runtime.caseName(of: value) }
        let name: String? = _openExistential(value, do: caseName)
        let own: String? = tags().first { $0.key == name }?.value
        tag = sent ?? own
        // An update that names no case leaves one with no tag of its own as it is.
        guard tag != nil else { throw unknownTagError(of: union) }
        if tag == own { current = Mirror(reflecting: value).children.first?.value }
    }

    private var container: KeyedDecodingContainer<_SmartUnionKey> {
        get throws { try opened ?? decoder.container(keyedBy: _SmartUnionKey.self) }
    }

    /// The one value of a case.
    public func payload<Value: Decodable>(_ type: Value.Type) throws -> Value {
        if let value = try updatedPayload(type) { return value }
        guard let payloadKey else { return try wholeObject(type) }
        if let ours, let value: Value = try ours.payload(under: payloadKey) { return value }
        return try container.decode(type, forKey: payloadKey)
    }

    /// The one value of a case, which is nil if the payload's key is missing, or if the tag stands alone.
    public func payload<Value: Decodable>(_ type: Value?.Type) throws -> Value? {
        if let value = try updatedPayload(Value.self) { return value }
        guard let payloadKey else {
            let hasOtherKeys: Bool = try container.allKeys.count > (container.contains(tagKey) ? 1 : 0)
            return hasOtherKeys ? try wholeObject(Value.self) : nil
        }
        return try container.decodeIfPresent(Value.self, forKey: payloadKey)
    }

    /// Nil outside an update, and for null, which resets the value.
    private func updatedPayload<Value: Decodable>(_ type: Value.Type) throws -> Value? {
        guard let current, let value = current as? Value else { return nil }
        guard let payloadKey else { return try (shared ?? decoder).update(value) }
        guard try container.contains(payloadKey) else { return value }
        if try container.decodeNil(forKey: payloadKey) { return nil }
        return try container.superDecoder(forKey: payloadKey).update(value)
    }

    /// A case's labelled values.
    public func fields() throws -> _SmartUnionFields {
        var values: [String: Any] = [:]
        if let current { for (label, value) in Mirror(reflecting: current).children { values[label ?? ""] = value } }
        guard let payloadKey else {
            return _SmartUnionFields(object: .success(try _SmartPropertyReader(decoder)), current: values)
        }
        let container: KeyedDecodingContainer<_SmartUnionKey> = try container
        guard container.contains(payloadKey), try !container.decodeNil(forKey: payloadKey) else {
            let reason: String = "No value associated with key \(payloadKey.stringValue)."
            let absence: DecodingError = .keyNotFound(
                payloadKey, .init(codingPath: decoder.codingPath, debugDescription: reason))
            return _SmartUnionFields(object: .failure(absence), current: container.contains(payloadKey) ? [:] : values)
        }
        let object: any Decoder = try container.superDecoder(forKey: payloadKey)
        return _SmartUnionFields(object: .success(try _SmartPropertyReader(object)), current: values)
    }

    /// Our decoder, for a payload that shares its object with the tag.
    private var shared: ValueDecoder? {
        ours.map { ValueDecoder($0.cursor.with($0.cursor.mode.union(.sharesObject))) }
    }

    /// The whole object, tag included. A model gets its mappings and hooks only by way of a container.
    public func wholeObject<Value: Decodable>(_ type: Value.Type) throws -> Value {
        if let shared { return try shared.decode(type) }
        // Unions that hold one another would read this same object without end.
        var stack: StackGuard = .unanchored
        guard stack.hasRoom() else {
            let reason: String = SmartValueError(.stackExhausted).description
            throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: reason))
        }
        return try decoder.singleValueContainer().decode(type)
    }

    /// Puts into the report that the fallback case is taken. A strict decoder throws instead.
    public func reportUnknownTag(of union: Any.Type) throws {
        guard let cursor = ours?.cursor else { return }
        if cursor.context.settings.isStrict { throw unknownTagError(of: union) }
        cursor.noteUnknownCase(of: union, found: tag ?? "")
    }

    /// The error of a union that has no fallback case.
    public func unknownTagError(of union: Any.Type) -> DecodingError {
        func context(_ description: String) -> DecodingError.Context {
            DecodingError.Context(codingPath: decoder.codingPath, debugDescription: description)
        }
        guard opened?.contains(tagKey) ?? true else {
            return .keyNotFound(tagKey, context("Missing \(union) tag: \(tagKey.stringValue)"))
        }
        return .dataCorrupted(context("Unknown \(union) tag: \(tag ?? "neither a string nor a whole number")"))
    }
}

extension Decoder {
    /// `current` with the value of our decoder applied to it.
    func update<Value>(_ current: Value) throws -> Value {
        guard let ours = ValueDecoder(self) else { return current }
        return try ours.reading { cursor throws(ReadFailure) in
            try cursor.context.catalog.codec().read(at: cursor.tolerant, over: current)
        }
    }
}
