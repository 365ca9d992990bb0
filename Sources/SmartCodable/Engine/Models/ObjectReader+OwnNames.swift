// By default a model writes a mapped property under its own name, as SmartCodable does, and it has to read that back.
// But where a server sends `id` beside an absent `user_id`, that `id` is something else. So own names are read only from
// an object that looks like the model's own writing.

extension ObjectReader {
    /// Looks under its own name for a property that is not under its keys.
    @inline(__always)
    func locateByOwnName(_ property: inout Property) {
        guard !property.field.ownsKey, !property.field.keys.isEmpty || style != .unchanged, table != nil else { return }
        if isOwnWriting(judgingBy: property) { property.locateByName() }
    }

    @inline(never)
    private func isOwnWriting(judgingBy property: Property) -> Bool {
        guard let model = table?.takeUnretainedValue().model, !property.field.keys.isEmpty || model.style != nil,
            !property.field.isIgnored, cursor.member(property.field.name, style: .unchanged) != 0
        else { return false }
        let stored: TypeLayout? = TypeLayout.of(model.table.type)
        let declared: [Field] = model.fields + model.parts.flatMap(\.fields)
        let keyType: (any CodingKey.Type)? = property.codingKey.map { type(of: $0) }.flatMap {
            Runtime.kind(of: $0) == .enum ? $0 : nil
        }
        let others: [String] = cursor.members(style: .unchanged).map(\.name).filter { name in
            keyType?.init(stringValue: name) == nil && !declared.contains { $0.name == name }
                && stored?.fields(named: name).isEmpty != false
        }
        guard !others.isEmpty else { return true }
        // Flat properties, extras and an enclosing model add keys of their own. Then only a mapped key tells.
        let catalog: Catalog = cursor.context.catalog
        let isOpen: Bool =
            mode.contains(.sharesObject) || declared.contains(where: \.isFlat)
            || (stored?.fields ?? []).contains { stored in
                var field: Field = Field(name: stored.name)
                if stored.name.hasPrefix("_") { catalog.anyCodec(for: stored.type).describe(&field, declared: nil) }
                return field.isFlat
            }
        let mapped: [String] = ((model.mappings?.fields ?? []) + [property.field]).flatMap(\.keys).map {
            $0.keyPieces[0]
        }
        return isOpen && !others.contains(where: mapped.contains)
    }
}
