extension Optional: WriterSource { static func makeWriter() -> AnyObject { OptionalWriter<Wrapped>() } }
extension Array: WriterSource { static func makeWriter() -> AnyObject { ArrayWriter<Element>() } }
extension Set: WriterSource { static func makeWriter() -> AnyObject { SetWriter<Element>() } }

extension Dictionary: WriterSource {
    static func makeWriter() -> AnyObject {
        func plain<Plain: Encodable>(_ type: Plain.Type) -> AnyObject { PlainWriter<Plain>() }
        // The standard library's own code serves other keys, and `Any` values are looked at one by one.
        guard let type = self as? any Encodable.Type else { return Writer<Self>() }
        if Key.self == String.self { return DictionaryWriter<Value>() }
        guard #available(macOS 12.3, iOS 15.4, tvOS 15.4, watchOS 8.5, *), Key.self is any CodingKeyRepresentable.Type
        else { return plain(type) }
        return RepresentedKeyWriter<Key, Value>(outsideModels: plain(type)) {
            ($0 as? any CodingKeyRepresentable)?.codingKey.stringValue ?? ""
        }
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

/// A dictionary whose keys stand for strings. Inside a model they are data, which no key strategy changes, as on reading.
private final class RepresentedKeyWriter<Key: Hashable, Value>: Writer<[Key: Value]> {
    private let plain: Writer<[Key: Value]>?
    private let name: (Key) -> String

    init(outsideModels plain: AnyObject, name: @escaping (Key) -> String) {
        (self.plain, self.name) = (plain as? Writer<[Key: Value]>, name)
    }

    override func write(_ members: [Key: Value], to encoder: ValueEncoder) throws {
        if !encoder.isInsideModel, let plain { return try plain.write(members, to: encoder) }
        let named: [String: Value] = Dictionary(members.map { (name($0.key), $0.value) }) { _, last in last }
        try Writer<[String: Value]>.shared.write(named, to: encoder)
    }
}
