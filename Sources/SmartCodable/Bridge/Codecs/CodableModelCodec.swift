/// One of our models that is made by its `init(from:)`: a `SmartCodableX` type, or a class that a macro declares.
///
/// Each class in a line of inheritance reads its own fields there, so that any of them may do without the macro.
class CodableModelCodec<Model: Decodable>: CodableCodec<Model> {
    /// A class below a decodable one, which might not decode what it adds.
    private let isSubclass: Bool = hasDecodableSuperclass(Model.self)

    final override func make(from decoder: any Decoder) throws -> Model { try Model(from: decoder) }

    final override func read(at cursor: Cursor) throws(ReadFailure) -> Model {
        try readModel(at: cursor) { cursor in
            if isSubclass, cursor.context.isReporting { return try readCheckingSubclasses(at: cursor) }
            return try Model(from: ValueDecoder(cursor, owner: bound))
        }
    }

    /// Also names each class, from this one upward, that has stored properties but asked for none of them.
    @inline(never)
    private func readCheckingSubclasses(at cursor: Cursor) throws -> Model {
        let model: Model = try Model(
            from: ValueDecoder(cursor, owner: bound, flags: .recordsKeys))
        let frame: Frame = cursor.context.frame
        // A key that names no property means hand-written code, which may fill anything.
        guard cursor.kind == .object, Model.self is any SmartMappable.Type, !frame.asksForOtherKeys,
            let layout = TypeLayout.of(Model.self)
        else {
            return model
        }
        for type in sequence(first: Model.self as Any.Type, next: { Runtime.superclass(of: $0) }) {
            let own: [StoredField] = layout.fields.filter { $0.owner == type && $0.isVar && !$0.name.contains("$") }
            guard own.allSatisfy({ frame.wasGiven[$0.position] == nil }), hasDecodableSuperclass(type) else { continue }
            let lost: [StoredField] = own.filter { isMeantToBeDecoded($0, in: cursor.context.catalog) }
            guard !lost.isEmpty else { continue }
            var event: Event = Event(.undecodedSubclass, at: cursor, type, .ignored)
            event.remarks = Event.Remarks(detail: "They are \(lost.map(\.declaredName).joined(separator: ", "))")
            cursor.context.journal.events.append(event)
        }
        return model
    }

    /// False for state that no JSON could fill: a closure, a weak reference, an ignored value.
    private func isMeantToBeDecoded(_ stored: StoredField, in catalog: Catalog) -> Bool {
        guard stored.isStrong, stored.type is any Decodable.Type else { return false }
        var field: Field = Field(name: stored.name)
        catalog.anyCodec(for: stored.type).describe(&field, declared: nil)
        return !field.isIgnored
    }
}

/// A model whose `didFinishMapping()` is that of the protocol.
final class SmartDecodableCodec<Model: SmartDecodable>: CodableModelCodec<Model> {
    override func didFinishMapping(_ model: inout Model) -> Bool {
        model.didFinishMapping()
        return true
    }
}

private func hasDecodableSuperclass(_ type: Any.Type) -> Bool {
    Runtime.superclass(of: type).map { $0 is any Decodable.Type } ?? false
}
