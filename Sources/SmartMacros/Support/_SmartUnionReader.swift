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
    private let container: KeyedDecodingContainer<_SmartUnionKey>
    private let tagKey: _SmartUnionKey
    private let payloadKey: _SmartUnionKey?

    /// Reads the tag; throws if the value is no object.
    public init(_ decoder: any Decoder, tagKey: String, payloadKey: String?) throws {
        self.decoder = decoder
        self.tagKey = _SmartUnionKey(tagKey)
        self.payloadKey = payloadKey.map { _SmartUnionKey($0) }
        container = try decoder.container(keyedBy: _SmartUnionKey.self)
        tag = try container.decodeIfPresent(Tag.self, forKey: self.tagKey)?.text
    }

    /// The one value of a case.
    public func payload<Value: Decodable>(_ type: Value.Type) throws -> Value {
        guard let payloadKey else { return try wholeObject(type) }
        return try container.decode(type, forKey: payloadKey)
    }

    /// The one value of a case, which is nil if the payload's key is missing, or if the tag stands alone.
    public func payload<Value: Decodable>(_ type: Value?.Type) throws -> Value? {
        guard let payloadKey else { return container.allKeys.count > 1 ? try wholeObject(Value.self) : nil }
        return try container.decodeIfPresent(Value.self, forKey: payloadKey)
    }

    /// The object that holds a case's labelled values.
    public func fields() throws -> _SmartPropertyReader<_SmartUnionKey> {
        guard let payloadKey, container.contains(payloadKey) else {
            return try _SmartPropertyReader(decoder, absentObject: payloadKey)
        }
        return try _SmartPropertyReader(container.superDecoder(forKey: payloadKey))
    }

    /// The whole object, tag included. A model gets its mappings and hooks only by way of a container.
    public func wholeObject<Value: Decodable>(_ type: Value.Type) throws -> Value {
        // Unions that hold one another would read this same object without end.
        var stack: StackGuard = .unanchored
        guard isTolerant(decoder) || stack.hasRoom() else {
            let reason: String = SmartValueError(.stackExhausted).description
            throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: reason))
        }
        return try decoder.singleValueContainer().decode(type)
    }

    /// Puts into the report that the fallback case is taken. A strict decoder throws instead.
    public func reportUnknownTag(of union: Any.Type) throws {
        if isStrict(decoder) { throw unknownTagError(of: union) }
        reportUnknownCase(in: decoder, of: union, found: tag ?? "")
    }

    /// The error of a union that has no fallback case.
    public func unknownTagError(of union: Any.Type) -> DecodingError {
        func context(_ description: String) -> DecodingError.Context {
            DecodingError.Context(codingPath: decoder.codingPath, debugDescription: description)
        }
        guard container.contains(tagKey) else {
            return .keyNotFound(tagKey, context("Missing \(union) tag: \(tagKey.stringValue)"))
        }
        return .dataCorrupted(context("Unknown \(union) tag: \(tag ?? "neither a string nor a whole number")"))
    }
}
