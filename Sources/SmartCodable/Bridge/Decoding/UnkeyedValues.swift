/// The unkeyed container. As in Foundation, an element that throws is not consumed.
///
/// Its caller counts on positions, so it cannot drop a bad element: that throws, unless the call asks for defaults.
struct UnkeyedValues: UnkeyedDecodingContainer {
    private let decoder: ValueDecoder
    private var node: Int
    private(set) var currentIndex: Int = 0

    init(of decoder: ValueDecoder) { (self.decoder, node) = (decoder, decoder.cursor.node + 1) }

    private var array: Cursor { decoder.cursor }
    var codingPath: [any CodingKey] { array.codingPath }
    var count: Int? { array.entry.count }
    var isAtEnd: Bool { currentIndex >= array.entry.count }

    /// Gives the next element to `read`, and moves on if that succeeds.
    @inline(__always)
    private mutating func take<Value>(_ read: (ValueDecoder) throws -> Value) throws -> Value {
        guard !isAtEnd else {
            let path: [any CodingKey] = codingPath + [PathKey(intValue: currentIndex)]
            let reason: String = "Unkeyed container is at end."
            throw DecodingError.valueNotFound(Value.self, .init(codingPath: path, debugDescription: reason))
        }
        let value: Value = try read(ValueDecoder(array.at(node)))
        node = array.document.node(after: node)
        currentIndex += 1
        return value
    }

    mutating func decodeNil() throws -> Bool {
        if !isAtEnd && array.document[node].kind != .null { return false }
        return try take { _ in true }
    }

    mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
        try take { element in
            guard type == Value.self else { return try element.decode(type) }
            let codec: Codec<Value> = element.cursor.context.scopedCodec(for: Value.self).takeUnretainedValue()
            let rule: BadElements = ElementRules().rule(in: element.cursor.context, isPositional: true)
            do throws(ReadFailure) {
                return try element.cursor.element(
                    by: codec, rule: rule == .drop ? .keepPositions : rule)
            } catch {
                throw element.cursor.error(for: error, expected: type)
            }
        }
    }

    mutating func decodeIfPresent<Value: Decodable>(_ type: Value.Type) throws -> Value? { try optional() }

    private mutating func optional<Value: Decodable>() throws -> Value? { isAtEnd ? nil : try decode(Value?.self) }

    mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        try take { try $0.container(keyedBy: type) }
    }

    mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
        try take { try $0.unkeyedContainer() }
    }

    mutating func superDecoder() throws -> any Decoder {
        let decoder: ValueDecoder = decoder
        return try take { decoder.continuing(at: $0.cursor) }
    }

    mutating func decodeIfPresent(_ type: Bool.Type) throws -> Bool? { try optional() }
    mutating func decodeIfPresent(_ type: String.Type) throws -> String? { try optional() }
    mutating func decodeIfPresent(_ type: Double.Type) throws -> Double? { try optional() }
    mutating func decodeIfPresent(_ type: Float.Type) throws -> Float? { try optional() }
    mutating func decodeIfPresent(_ type: Int.Type) throws -> Int? { try optional() }
    mutating func decodeIfPresent(_ type: Int8.Type) throws -> Int8? { try optional() }
    mutating func decodeIfPresent(_ type: Int16.Type) throws -> Int16? { try optional() }
    mutating func decodeIfPresent(_ type: Int32.Type) throws -> Int32? { try optional() }
    mutating func decodeIfPresent(_ type: Int64.Type) throws -> Int64? { try optional() }
    mutating func decodeIfPresent(_ type: UInt.Type) throws -> UInt? { try optional() }
    mutating func decodeIfPresent(_ type: UInt8.Type) throws -> UInt8? { try optional() }
    mutating func decodeIfPresent(_ type: UInt16.Type) throws -> UInt16? { try optional() }
    mutating func decodeIfPresent(_ type: UInt32.Type) throws -> UInt32? { try optional() }
    mutating func decodeIfPresent(_ type: UInt64.Type) throws -> UInt64? { try optional() }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func decode(_ type: Int128.Type) throws -> Int128 { try take { try $0.decode(type) } }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func decode(_ type: UInt128.Type) throws -> UInt128 { try take { try $0.decode(type) } }
}
