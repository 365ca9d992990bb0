/// Writing values whose shape is known only at run time.
extension ValueEncoder {
    /// Writes an object whose keys are data: they are distinct, and no strategy changes them.
    func write<Value>(
        members: some Sequence<(key: String, value: Value)>, _ write: (Value, ValueEncoder) throws -> Void
    ) throws {
        try session.checkRoom(at: node)
        open(as: .object)
        // A flattened dictionary joins keys that are there already.
        if session.stream.count(of: node) > 0 { session.stream.mayRepeatKeys = true }
        for (key, value) in members { try write(value, at(session.stream.addDistinctMember(to: node, key: key))) }
    }

    private func write<Value>(elements: [Value], _ write: (Value, ValueEncoder) throws -> Void) throws {
        try session.checkRoom(at: node)
        open(as: .array)
        for element in elements { try write(element, at(session.stream.addElement(to: node))) }
    }

    func write(_ value: SmartValue) throws {
        switch value {
        case .null: try encodeNil()
        case .bool(let flag): try write(scalar: flag)
        case .number(let number): try write(scalar: number)
        case .string(let text): try write(scalar: text)
        case .array(let elements): try write(elements: elements) { try $1.write($0) }
        case .object(let members): try write(members: members) { try $1.write($0) }
        }
    }

    /// Writes whatever an `Any` holds. What is neither JSON nor `Encodable` becomes null.
    func write(any value: Any) throws {
        switch NativeValue(value) {
        case .json(let tree): try write(tree)
        case .array(let elements): try write(elements: elements) { try $1.write(any: $0) }
        case .object(let members): try write(members: members) { try $1.write(any: $0) }
        case .other(let other):
            if let encodable = other as? any Encodable { try encode(encodable) } else { try encodeNil() }
        }
    }
}
