// Swift synthesizes Codable for a base class only. A subclass without a macro inherits that code, which succeeds and
// leaves out all that the subclass adds. Nothing at run time says whose code a class has, but the keys that it opens do.

extension BoundTable {
    /// Whether the type is one of our models, and lies below a class that is Codable.
    var isSubclassOfCodable: Bool { table.policy != nil && Self.isCodable(Runtime.superclass(of: table.type)) }

    fileprivate static func isCodable(_ type: Any.Type?) -> Bool {
        type.map { $0 is any Decodable.Type || $0 is any Encodable.Type } ?? false
    }

    func note(opened keys: any CodingKey.Type) {
        if !reflected.keyTypes.contains(where: { $0 == keys }) { reflected.keyTypes.append(keys) }
    }

    /// Why the model's own code cannot be trusted with it, after that has run once; nil if each class codes its part.
    func skippedProperties(in catalog: Catalog) -> String? {
        guard let layout = TypeLayout.of(table.type), !layout.isStripped
        else { return nil }
        func names<Key: CodingKey>(_ type: Key.Type) -> [String] {
            // An enum of no size may have no case at all, and asking the runtime for the first would crash.
            MemoryLayout<Key>.size == 0
                ? layout.fields.map(\.declaredName).filter { Key(stringValue: $0) != nil }
                : Runtime.cases(of: type).flatMap { [$0.stringValue, Runtime.caseName(of: $0) ?? ""] }
        }
        let owners: [[Any.Type]] = reflected.keyTypes.map { names($0).flatMap(layout.fields(named:)).map(\.owner) }
        // Keys that name no property are those of hand-written code, which may fill any one class with them.
        func isEmpty<Key: CodingKey>(_ type: Key.Type) -> Bool { MemoryLayout<Key>.size == 0 && names(type).isEmpty }
        let opensNoKeys: Bool = reflected.keyTypes.contains { isEmpty($0) }
        var spare: Int = owners.count { $0.isEmpty }
        for type in sequence(first: table.type, next: { Runtime.superclass(of: $0) }).reversed() {
            let own: [StoredField] = layout.fields.filter { $0.owner == type && $0.isMeantToBeCoded(in: catalog) }
            let isCoded: Bool = owners.joined().contains { $0 == type } || parts.contains { $0.table.type == type }
            let isBase: Bool = !Self.isCodable(Runtime.superclass(of: type))
            // A base class with no property may open keys of its own all the same, of which there are none.
            guard !own.isEmpty || (isBase && opensNoKeys), !isCoded, Self.isCodable(type) else { continue }
            spare = max(spare, 0) - 1
            guard spare < 0, !isBase else { continue }
            return "\(type) does not code its own properties (\(own.map(\.declaredName).joined(separator: ", "))). Add "
                + "@SmartModel or @SmartSubclass to the class, or mark them @SmartIgnored."
        }
        return nil
    }
}

extension StoredField {
    /// False for state that no JSON could fill: a closure, a weak reference, a lazy or an ignored value.
    fileprivate func isMeantToBeCoded(in catalog: Catalog) -> Bool {
        guard isStrong, isVar, !name.contains("$"), BoundTable.isCodable(type) else {
            return false
        }
        var field: Field = Field(name: name)
        catalog.anyCodec(for: type).describe(&field, declared: nil)
        return !field.isIgnored
    }
}
