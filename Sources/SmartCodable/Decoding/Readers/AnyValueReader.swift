import Foundation

/// Reads a type that may hold `Any`: the tree as Foundation's objects, cast to the type; or else its own decoding.
final class AnyValueReader<Value>: Reader<Value> {
    private let typed: Reader<Value> = .shared
    private let isDecodable: Bool = Value.self is any Decodable.Type

    override init() {
        super.init()
        (expectedType, isOptional, hasHooks) = (typed.expectedType, typed.isOptional, typed.hasHooks)
        (isArray, isPrimitive) = (typed.isArray, typed.isPrimitive)
    }

    override func read(at site: ValueDecoder) throws(ReadFailure) -> Value {
        if isDecodable { return try typed.read(at: site) }
        if let value = try object(at: site) as? Value { return value }
        guard site.document[site.node].isContainer, site.tolerates,
            let reader = (Value.self as? any AnyHolding.Type)?.makeElementwiseReader() as? Reader<Value>
        else { throw site.mismatch }
        return try reader.read(at: site)
    }

    override func update(_ current: Value, at site: ValueDecoder) throws(ReadFailure) -> Value {
        if isDecodable { return try typed.update(current, at: site) }
        func merged(_ old: Any, _ new: Any) -> Any {
            guard let old = old as? [String: Any], let new = new as? [String: Any] else { return new }
            guard site.session.hasRoom() else { return site.session.passLimit(SmartValueError(.stackExhausted)) }
            return old.merging(new, uniquingKeysWith: merged)
        }
        let result: Any = merged(current, try object(at: site))
        guard site.session.fatalError == nil, let value = result as? Value else { throw site.mismatch }
        return value
    }

    /// An integer beyond 64 bits, or a number beyond `Double`, becomes its text: no object that callers cast holds it.
    private func object(at site: ValueDecoder) throws(ReadFailure) -> Any {
        try site.object { number in
            guard number.smallInteger == nil, Int64(number.description) == nil else { return number.object }
            let isInteger: Bool = number.description.utf8.allSatisfy { $0.isDigit || $0 == 0x2D }
            return isInteger || (number.isFinite && number.nearestDouble.isInfinite)
                ? number.description : number.object
        }
    }

    override func finish(_ value: inout Value, isStandIn: Bool, at site: ValueDecoder, key: (any CodingKey)?)
        throws(ReadFailure)
    {
        try typed.finish(&value, isStandIn: isStandIn, at: site, key: key)
    }

    override func defaultValue(at site: ValueDecoder) -> Value? { typed.defaultValue(at: site) ?? null }
    override var none: Value? { typed.none }
    override func isNone(_ value: Value) -> Bool { typed.isNone(value) }
    override var null: Value? { expectedType == Any.self ? NSNull() as? Value : none }
}

/// A collection of values that hold `Any`. If it cannot be cast as a whole, a bad element costs only itself.
private protocol AnyHolding {
    static func makeElementwiseReader() -> AnyReader
}

extension Array: AnyHolding {
    fileprivate static func makeElementwiseReader() -> AnyReader { ArrayReader<Element>(AnyValueReader()) }
}

extension Dictionary: AnyHolding where Key == String {
    fileprivate static func makeElementwiseReader() -> AnyReader {
        DictionaryReader<Key, Value>(AnyValueReader()) { $0 }
    }
}

extension Optional: AnyHolding {
    fileprivate static func makeElementwiseReader() -> AnyReader { OptionalReader<Wrapped>(AnyValueReader()) }
}

extension ValueDecoder {
    /// The value here as Foundation's objects, with the dates and data of a property list as they were.
    func object(number: (SmartNumber) -> Any = { $0.object }) throws(ReadFailure) -> Any {
        let tree: SmartValue = try tree()
        do { return try restoringNatives(in: tree.native(number: number)) } catch { throw session.passLimit(error) }
    }

    private func restoringNatives(in object: Any) throws -> Any {
        guard (node..<document.node(after: node)).contains(where: { document[$0].flags.contains(.native) }) else {
            return object
        }
        guard session.hasRoom() else { throw SmartValueError(.stackExhausted) }
        if kind == .array, let elements = object as? [Any] {
            return try zip(document.elements(of: node), elements).map { try at($0).restoringNatives(in: $1) }
        }
        if kind == .object, var members = object as? [String: Any] {
            for key in document.keys(of: node) {
                let name: String = document.string(at: key)
                members[name] = try members[name].map(at(key + 1).restoringNatives)
            }
            return members
        }
        if let date = nativeDate { return date }
        return (object as? String).flatMap { Data(base64Encoded: $0) } ?? object
    }
}
