/// The unkeyed container.
struct UnkeyedOutput: UnkeyedEncodingContainer {
    let array: ValueEncoder

    var codingPath: [any CodingKey] { array.codingPath }
    var count: Int { array.session.stream.count(of: array.node) }

    private func add() -> Int { array.session.stream.addElement(to: array.node) }

    mutating func encodeNil() throws { try array.at(add()).encodeNil() }

    mutating func encode<Value: Encodable>(_ value: Value) throws {
        try array.writing(add) { try $0.encode(value) }
    }

    mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        array.at(add()).container(keyedBy: type)
    }

    mutating func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { array.at(add()).unkeyedContainer() }
    mutating func superEncoder() -> any Encoder { array.continuing(at: add()) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: Int128) throws { try array.at(add()).write(scalar: value) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: UInt128) throws { try array.at(add()).write(scalar: value) }
}
