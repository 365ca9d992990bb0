import Foundation

/// Reads a type that may hold `Any`: the tree as Foundation's objects, cast to the type; or else its own decoding.
final class AnyValueReader<Value>: Reader<Value> {
    private let typed: Reader<Value> = .shared
    private let isDecodable: Bool = Value.self is any Decodable.Type

    override init() {
        super.init()
        (expectedType, isOptional, hasHooks) = (typed.expectedType, typed.isOptional, typed.hasHooks)
    }

    override func read(at site: ValueDecoder) throws(ReadFailure) -> Value {
        if isDecodable { return try typed.read(at: site) }
        guard let value = try object(at: site) as? Value else { throw site.mismatch }
        return value
    }

    override func update(_ current: Value, at site: ValueDecoder) throws(ReadFailure) -> Value {
        if isDecodable { return try typed.update(current, at: site) }
        func merged(_ old: Any, _ new: Any) -> Any {
            guard let old = old as? [String: Any], let new = new as? [String: Any] else { return new }
            return old.merging(new, uniquingKeysWith: merged)
        }
        guard let value = merged(current, try object(at: site)) as? Value else { throw site.mismatch }
        return value
    }

    /// An integer beyond 64 bits becomes its digits, since no number object that callers cast would hold it.
    private func object(at site: ValueDecoder) throws(ReadFailure) -> Any {
        if let date = site.nativeDate { return date }
        let tree: SmartValue = try site.tree()
        do {
            return try tree.native { number in
                guard number.smallInteger == nil, Int64(number.description) == nil else { return number.object }
                return number.description.utf8.allSatisfy { $0.isDigit || $0 == 0x2D }
                    ? number.description : number.object
            }
        } catch {
            throw site.session.passLimit(error)
        }
    }

    override func finish(_ value: inout Value, isStandIn: Bool, at site: ValueDecoder, key: (any CodingKey)?)
        throws(ReadFailure)
    {
        try typed.finish(&value, isStandIn: isStandIn, at: site, key: key)
    }

    override func defaultValue(at site: ValueDecoder) -> Value? { typed.defaultValue(at: site) ?? null }
    override var none: Value? { typed.none }
    override var null: Value? { expectedType == Any.self ? NSNull() as? Value : none }
}
