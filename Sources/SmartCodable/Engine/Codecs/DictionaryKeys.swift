/// How the keys of a dictionary are spelt in JSON.
package enum DictionaryKeys<Key: Hashable> {
    /// As text that no key strategy changes.
    case data(read: (String) -> Key?, write: (Key) -> String)
    /// As coding keys, which Foundation's key strategies change. Inside our models they are data like any other.
    case codingKeys(read: (String) -> Key?, write: (Key) -> any CodingKey)
    /// As values: Foundation writes a list of keys and values in turn. Our models write an object where they can.
    case values(Codec<Key>)

    /// Whether each key is written as one token that no strategy changes, and so can be the key of an object.
    var canBeText: Bool {
        guard case .values(let codec) = self else { return true }
        return codec.isScalar && !codec.isOptional && codec.type != Date.self && codec.type != Data.self
    }

    static func standard(in catalog: Catalog) -> DictionaryKeys {
        if let strings = DictionaryKeys<String>.data(read: { $0 }, write: { $0 }) as? DictionaryKeys { return strings }
        let integers: DictionaryKeys<Int> = .codingKeys(read: { Int($0) }, write: { DictionaryKey(intValue: $0) })
        if let integers = integers as? DictionaryKeys { return integers }
        guard #available(macOS 12.3, iOS 15.4, tvOS 15.4, watchOS 8.5, *),
            let type = Key.self as? any CodingKeyRepresentable.Type
        else { return .values(catalog.codec()) }
        func open<Named: CodingKeyRepresentable>(_ type: Named.Type) -> DictionaryKeys {
            .codingKeys(
                read: { Named(codingKey: DictionaryKey(stringValue: $0)) as? Key },
                write: { ($0 as? Named)?.codingKey ?? DictionaryKey(stringValue: "") })
        }
        return open(type)
    }
}

struct DictionaryKey: CodingKey {
    let stringValue: String
    var intValue: Int? { Int(stringValue) }

    init(stringValue: String) { self.stringValue = stringValue }
    init(intValue: Int) { stringValue = String(intValue) }
}

extension Output {
    /// What a key is written as, without quotes.
    func text<Key>(of key: Key, by codec: Codec<Key>) throws -> String {
        let json: SmartValue = try context.catalog.tree(useMappedKeys: false) { try codec.write(key, to: $0) }
        guard !json.isContainer else {
            throw context.end("A key of type \(Key.self) is not written as text.", at: node)
        }
        return json.string ?? json.description
    }
}
