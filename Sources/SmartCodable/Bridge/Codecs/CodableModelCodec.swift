/// One of our models that is made by its `init(from:)`: a `SmartCodableX` type, or a class that a macro declares.
///
/// Each class in a line of inheritance reads its own fields there, so that any of them may do without the macro.
class CodableModelCodec<Model: Decodable>: CodableCodec<Model> {
    final override func make(from decoder: any Decoder) throws -> Model { try Model(from: decoder) }

    final override func read(at cursor: Cursor) throws(ReadFailure) -> Model {
        try readModel(at: cursor) { cursor in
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
