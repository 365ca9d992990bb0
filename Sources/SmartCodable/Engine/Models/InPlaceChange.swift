/// An update of a class instance, which keeps its identity so that no reference to it goes stale.
///
/// The new values are read into a second instance. The two exchange their storage in silence, so that hooks and
/// validation see the result, and a failure can exchange it back. Only when the whole call has succeeded are the
/// observers told, by setting each observed property anew.
struct InPlaceChange {
    /// The name of the stored property that `@Observable` adds to a class, and so of a coding key.
    static let registrarName: String = "_$observationRegistrar"

    private let target: AnyInstance
    private let other: AnyInstance
    private let fields: [StoredField]
    private let observed: [AnyKeyPath]

    /// Gives `target` the values of `updated`, which is of the same class.
    /// - Returns: False if it cannot take them, so that `updated` has to take its place.
    /// - Throws: If it is `@Observable` and no macro has listed its setters, since its observers would never hear.
    static func make<Model>(of target: Model, to updated: Model, describedBy table: BoundTable, at cursor: Cursor)
        throws(ReadFailure) -> Bool
    {
        let observed: [AnyKeyPath] = table.parts.flatMap(\.table.observed)
        let layout: TypeLayout = table.layout(of: Instance(target))
        if !observed.isEmpty, layout.isStripped || !Runtime.isTrusted {
            throw cursor.context.end(unreflectable: Model.self)
        }
        let registrars: [StoredField] = layout.fields.filter { $0.name == registrarName }

        let change: InPlaceChange = InPlaceChange(
            target: Instance(target), other: Instance(updated), fields: layout.fields, observed: observed)
        guard !registrars.isEmpty || (Runtime.isTrusted && !layout.isStripped && change.isPossible) else {
            return false
        }
        for registrar in registrars {
            guard table.parts.contains(where: { $0.table.type == registrar.owner }) else {
                let reason: String =
                    "An update cannot tell the observers of \(registrar.owner). Add @SmartModel to the class, "
                    + "or use SmartUpdater, which makes a new instance."
                throw cursor.context.end(
                    with: DecodingError.dataCorrupted(.init(codingPath: cursor.codingPath, debugDescription: reason)))
            }
            // Hooks set properties too. Until the call has succeeded they do so with a registrar that nobody listens to.
            let codec: AnyCodec = cursor.context.catalog.anyCodec(for: registrar.type)
            if let unheard = cursor.pretending([:], { try? codec.readAny(at: $0, over: nil) }) {
                change.other.set(registrar, to: unheard)
            }
        }
        change.exchange()
        cursor.context.journal.changes.append(change)
        return true
    }

    /// A constant must never be seen to change, and a wrapper that has subscribers would lose them.
    private var isPossible: Bool {
        !fields.isEmpty
            && fields.allSatisfy { field in
                field.isVar
                    ? (field.type as? any FieldWrapper.Type)?.hasSubscribers != true
                    : areAlike(target.anyValue(of: field), other.anyValue(of: field))
            }
    }

    /// Gives each instance the other's values.
    func exchange() { for field in fields { target.swap(field, with: other) } }

    /// Makes the changes again, this time so that observers hear of them.
    static func publish(_ changes: [InPlaceChange]) {
        for change in changes.reversed() { change.exchange() }
        for change in changes {
            for case let path as any WritableProperty in change.observed {
                path.copy(from: change.other.anyModel, to: change.target.anyModel)
            }
            for field in change.fields where field.name != registrarName {
                change.target.copy(field, from: change.other)
            }
        }
    }

}

private protocol WritableProperty {
    /// Sets the property of `target` to that of `source`, unless it is the same already.
    func copy(from source: Any, to target: Any)
}

extension ReferenceWritableKeyPath: WritableProperty {
    fileprivate func copy(from source: Any, to target: Any) {
        guard let source = source as? Root, let target = target as? Root,
            !areAlike(source[keyPath: self], target[keyPath: self], opensObjects: false)
        else { return }
        target[keyPath: self] = source[keyPath: self]
    }
}
