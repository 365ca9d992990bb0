/// Where a property's value may come from when the JSON does not give it.
enum Declared {
    /// The model that is being updated.
    case current
    /// A fresh `init()`.
    case initial
    /// The property's wrapper.
    case wrapper
}

/// One property of an object: what the JSON offers for it, and what its model and wrappers ask.
struct PropertySlot {
    let members: Members
    let session: DecodingSession
    let key: any CodingKey
    let field: FieldKey?
    /// The value to try first; 0 if there is none.
    var node: Int = 0
    /// Further values to try, none of them null.
    var alternatives: [Int]?
    /// The keys that were looked under, if not just `key`.
    var keys: [String]?
    /// A property of an `@Observable` class, whose declared name is the one in `keys`.
    var isObserved: Bool = false
    var transformer: (any ValueTransformable)?
    /// Set if `node` has been read already, in vain.
    var firstFailure: ReadFailure?
    var isRequired: Bool = false
    var isIgnored: Bool = false
    /// The value is the enclosing object itself.
    var isFlat: Bool = false
    /// One of our wrappers is on the property, so it is read with tolerance even inside an exact read.
    var isWrapped: Bool = false

    @inline(__always)
    init(members: Members, key: any CodingKey, field: FieldKey?) {
        self.members = members
        self.session = members.source.session
        self.key = key
        self.field = field
    }

    var shownKey: any CodingKey { isObserved ? keys?.first.map { PathKey(stringValue: $0) } ?? key : key }
    var isPresent: Bool { node != 0 || isFlat }
    var tolerates: Bool { isWrapped ? !session.settings.isStrict : members.mode.contains(.tolerant) }

    /// The decoder of the value at `node`.
    var value: ValueDecoder {
        let site: ValueDecoder = members.child(isFlat ? members.object : node)
        return isWrapped ? site.converting : site
    }

    /// Takes the values under these keys in place of any found so far.
    mutating func look(under candidates: [String]) {
        let source: Source = members.source
        var null: Int = 0
        (keys, node, alternatives) = (candidates, 0, nil)
        for candidate in candidates {
            let value: Int = source.value(forCandidate: candidate, in: members.object, style: members.style)
            // Two keys may lead to one value. Reading it twice would double the work at each level.
            if value == 0 || value == node || alternatives?.contains(value) == true { continue }
            if source.document[value].kind == .null {
                if null == 0 { null = value }
            } else if node == 0 {
                node = value
            } else {
                alternatives = (alternatives ?? []) + [value]
            }
        }
        if node == 0 { node = null }
    }

    /// The property's value, by the fallback routine.
    @inline(never)
    func value<Value>(by reader: Reader<Value>) throws -> Value {
        do throws(ReadFailure) {
            if reader.isWrapper { return try reader.read(self) { declared($0, by: reader) } }
            return try resolve(by: reader) { declared($0, by: reader) }
        } catch {
            throw self.error(for: error, expected: reader.expectedType)
        }
    }

    func error(for failure: ReadFailure, expected type: Any.Type) -> any Error {
        if let error = failure.error { return error }
        guard isPresent else { return members.site.missingKeyError(shownKey) }
        return value.error(for: failure, expected: type, path: members.site.codingPath + [shownKey])
    }
}
