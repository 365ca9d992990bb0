import Foundation

/// A type that is written by what each value holds. Without a reader it is only cast.
struct LooseValue<Value>: CodecRules {
    let reader: Codec<Value>?

    func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        if let reader { return try reader.read(at: cursor) }
        guard Value.self == Any.self || cursor.isSafeToBridge, let value = cursor.boxed as? Value else {
            throw cursor.mismatch
        }
        return value
    }

    func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) {
        guard let reader, cursor.context.isUpdate else {
            value = try read(at: cursor)
            return
        }
        try reader.update(&value, at: cursor)
    }

    func write(_ value: Value, to output: Output) throws {
        guard let inner = unwrapped(value as Any) else { throw Omission() }
        try type(of: inner) == Value.self ? output.write(contentOf: inner) : output.write(loosely: inner)
    }
}

/// One of Foundation's collections, which is made from Swift's.
struct BridgedValue<Base, Value>: CodecRules {
    let base: Codec<Base>
    let make: (Base) -> Value

    func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        guard cursor.isSafeToBridge else { throw cursor.mismatch }
        return make(try base.read(at: cursor))
    }

    func write(_ value: Value, to output: Output) throws { try output.write(contentOf: value) }
}

/// The elements of a set. Outside Apple's platforms Foundation traps when it hashes an `NSDecimalNumber`, so there a
/// set that would hold one is refused, like any value that does not fit.
struct SetElements<Element>: CodecRules {
    let list: Codec<[Element]>

    static func codec(in catalog: Catalog) -> Codec<[Element]> {
        let list: Codec<[Element]> = catalog.looseCodec()
        #if canImport(Darwin)
        return list
        #else
        return scalarCodec(for: Element.self, otherwise: nil) != nil ? list : CustomCodec(Self(list: list), like: list)
        #endif
    }

    func read(at cursor: Cursor) throws(ReadFailure) -> [Element] {
        let elements: [Element] = try list.read(at: cursor)
        var pending: [Any] = elements.compactMap { unwrapped($0) }
        while let value = pending.popLast() {
            // A set of `Any` is an `NSSet`, which makes such an object of a `Decimal` too.
            let type: Any.Type = Swift.type(of: value)
            if type is NSDecimalNumber.Type || (Element.self == Any.self && type == Decimal.self) {
                throw ReadFailure(.outOfRange)
            }
            switch NativeValue(loosely: value) {
            case .array(let inner): pending += inner
            case .object(let members): pending += members.map(\.value)
            case .json, .other: break
            }
        }
        return elements
    }

    func write(_ elements: [Element], to output: Output) throws { try list.write(elements, to: output) }
}

/// An enum: JSON is converted to its value type, and the enum chooses its case.
struct LooseEnum<Value: ConvertibleEnum>: CodecRules {
    func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        if let value: Value = cursor.original() { return value }
        guard cursor.converts, !cursor.isNull else { throw cursor.mismatch }
        // An enum may name itself as its value type.
        try cursor.context.enter()
        defer { cursor.context.leave() }
        let raw: Any = try cursor.context.catalog.anyLooseCodec(for: Value.kj_valueType).readAny(at: cursor, over: nil)
        guard let value = Value.kj_convert(from: raw) else { throw ReadFailure(.unknownCase) }
        return value
    }

    func write(_ value: Value, to output: Output) throws {
        try output.checkRoom()
        try output.write(loosely: value.kj_value)
    }
}

/// A model or an enum case in a collection. Null is never one, even if the type is optional.
struct ConvertedElement<Value>: CodecRules {
    private let codec: Codec<Value>
    /// Whether a string or data that holds JSON is read as that.
    private let opensText: Bool

    init(_ codec: Codec<Value>, opensText: Bool) { (self.codec, self.opensText) = (codec, opensText) }

    func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        try codec.read(at: cursor.kind == .object ? cursor : opened(cursor))
    }

    func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) {
        try codec.update(&value, at: opened(cursor))
    }

    var isScanned: Bool { codec.isScanned }

    func scan(into slot: UnsafeMutablePointer<Value>, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) -> Bool
    {
        guard pass.byte == .openBrace else { return false }
        try codec.scan(into: slot, from: pass, mode: mode)
        return true
    }

    func write(_ value: Value, to output: Output) throws { try codec.write(value, to: output) }

    private func opened(_ cursor: Cursor) throws(ReadFailure) -> Cursor {
        if cursor.isNull { throw ReadFailure(.null) }
        guard opensText, cursor.converts, cursor.kind == .string else { return cursor }
        let text: Data = cursor.boxed as? Data ?? Data(cursor.document.string(at: cursor.node).utf8)
        guard let inner = try cursor.source.embedding(text, at: cursor.node, parse: Payload.parse),
            inner.document[0].kind == .object
        else { throw cursor.mismatch }
        return Cursor(inner, node: 0, mode: cursor.mode)
    }
}
