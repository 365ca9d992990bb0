extension Optional: WriterSource { static func makeWriter() -> AnyObject { OptionalWriter<Wrapped>() } }
extension Array: WriterSource { static func makeWriter() -> AnyObject { ArrayWriter<Element>() } }
extension Set: WriterSource { static func makeWriter() -> AnyObject { SetWriter<Element>() } }

extension Dictionary: WriterSource {
    static func makeWriter() -> AnyObject {
        func plain<Plain: Encodable>(_ type: Plain.Type) -> AnyObject { PlainWriter<Plain>() }
        // The standard library's own code serves other keys, and `Any` values are looked at one by one.
        guard let type = self as? any Encodable.Type else { return Writer<Self>() }
        return Key.self == String.self ? DictionaryWriter<Value>() : plain(type)
    }
}

private final class OptionalWriter<Wrapped>: Writer<Wrapped?> {
    private let inner: Writer<Wrapped> = .shared

    override init() {
        super.init()
        (takesProperty, isArray) = (inner.takesProperty, inner.isArray)
    }

    override func write(_ value: Wrapped?, to encoder: ValueEncoder) throws {
        if let value { try inner.write(value, to: encoder) } else { try encoder.encodeNil() }
    }

    override func write(_ value: Wrapped?, as target: PropertyTarget) throws {
        if let value { try inner.write(value, as: target) } else { try super.write(value, as: target) }
    }

    override func isNil(_ value: Wrapped?) -> Bool { value == nil }
}

private final class ArrayWriter<Element>: Writer<[Element]> {
    private let element: Writer<Element> = .shared

    override init() {
        super.init()
        isArray = true
    }

    override func write(_ values: [Element], to encoder: ValueEncoder) throws {
        let session: EncodingSession = encoder.session
        let isFresh: Bool = session.stream.kind(of: encoder.node) == .empty
        if isFresh, element.isScalar || element.isArray, session.stream.depth(of: encoder.node) < Limits.depth - 1,
            element.writePlain(values, to: encoder)
        {
            return
        }
        try session.checkRoom(at: encoder.node)
        encoder.open(as: .array)
        try values.withUnsafeBufferPointer { values in
            for position in values.indices {
                try element.write(values[position], to: encoder.at(session.stream.addElement(to: encoder.node)))
            }
        }
    }

    override func writePlain(_ values: [[Element]], to encoder: ValueEncoder) -> Bool {
        element.writePlain(matrix: values, to: encoder)
    }
}

private final class SetWriter<Element: Hashable>: Writer<Set<Element>> {
    private let array: Writer<[Element]> = .shared

    override init() {
        super.init()
        isArray = true
    }

    override func write(_ values: Set<Element>, to encoder: ValueEncoder) throws {
        try array.write(Array(values), to: encoder)
    }
}

private final class DictionaryWriter<Value>: Writer<[String: Value]> {
    private let element: Writer<Value> = .shared

    override func write(_ members: [String: Value], to encoder: ValueEncoder) throws {
        try encoder.write(members: members) { try element.write($0, to: $1) }
    }
}
