/// One of our models that is made by its `init(from:)`: a `SmartCodableX` type, or a class that a macro declares.
///
/// Each class in a line of inheritance reads its own fields there, so that any of them may do without the macro.
class CodableModelCodec<Model: Decodable>: CodableCodec<Model> {
    init(_ table: ModelTable) { super.init(table, traits: table.hasDeclaredParts ? .scanned : []) }

    final override func make(from object: UnsafeMutablePointer<ScannedObject>, into slot: UnsafeMutableRawPointer)
        throws
    {
        slot.assumingMemoryBound(to: Model.self).initialize(to: try Model(from: ScannedDecoder(object: object)))
    }

    final override func make(from decoder: any Decoder) throws -> Model { try Model(from: decoder) }

    final override func read(at cursor: Cursor) throws(ReadFailure) -> Model {
        try readModel(at: cursor) { cursor in
            let outer: Unmanaged<Catalog> = cursor.context.enterScope(of: bound)
            defer { cursor.context.scope = outer }
            if isUnchecked.reading { return try readChecking(at: cursor) }
            return try Model(from: ValueDecoder(cursor, owner: bound))
        }
    }

    @inline(never)
    private func readChecking(at cursor: Cursor) throws -> Model {
        let model: Model = try Model(from: ValueDecoder(cursor, owner: bound, flags: .recordsKeys))
        try checkReading(at: cursor)
        return model
    }
}

/// A model whose `didFinishMapping()` is that of the protocol.
final class SmartDecodableCodec<Model: SmartDecodable>: CodableModelCodec<Model> {
    override func didFinishMapping(_ model: inout Model) -> Bool {
        model.didFinishMapping()
        return true
    }
}

/// Takes a scanned object through the `init(from:)` of classes that all have theirs from a macro, so that no other code
/// ever sees it.
struct ScannedDecoder: Decoder {
    let object: UnsafeMutablePointer<ScannedObject>

    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }
    func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        throw ReadFailure(.invalid)
    }
    func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw ReadFailure(.invalid) }
    func singleValueContainer() throws -> any SingleValueDecodingContainer { throw ReadFailure(.invalid) }
}
