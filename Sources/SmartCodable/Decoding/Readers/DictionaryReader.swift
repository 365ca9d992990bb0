extension Dictionary: ReaderSource {
    static func makeReader() -> AnyReader {
        if Key.self == String.self { return DictionaryReader<String, Value> { $0 } }
        if Key.self == Int.self { return DictionaryReader<Int, Value>(restylesKeys: true) { Int($0) } }
        if #available(macOS 12.3, iOS 15.4, tvOS 15.4, watchOS 8.5, *),
            let type = Key.self as? any CodingKeyRepresentable.Type
        {
            return DictionaryReader<Key, Value>(restylesKeys: true) {
                type.init(codingKey: DictionaryKey(stringValue: $0)) as? Key
            }
        }
        // The standard library reads any other dictionary from an array of keys and values in turn.
        func plain<Plain: Decodable>(_ type: Plain.Type) -> AnyReader { PlainReader<Plain>() }
        guard let type = self as? any Decodable.Type else { return Reader<Self>() }
        return plain(type)
    }
}

private struct DictionaryKey: CodingKey {
    let stringValue: String
    var intValue: Int? { Int(stringValue) }

    init(stringValue: String) { self.stringValue = stringValue }
    init(intValue: Int) { stringValue = String(intValue) }
}

final class DictionaryReader<Key: Hashable, Value>: Reader<[Key: Value]> {
    private let element: Reader<Value>
    private let makeKey: (String) -> Key?
    /// Foundation spares only `String` keys from the key strategy.
    private let restylesKeys: Bool
    /// What becomes of a bad entry, in place of the call's choice.
    private let strategy: SmartDecodingOption.BadElementStrategy?

    init(
        _ element: Reader<Value> = .shared, strategy: SmartDecodingOption.BadElementStrategy? = nil,
        restylesKeys: Bool = false, makeKey: @escaping (String) -> Key?
    ) {
        (self.element, self.strategy, self.restylesKeys, self.makeKey) = (element, strategy, restylesKeys, makeKey)
        super.init()
    }

    override func read(at site: ValueDecoder) throws(ReadFailure) -> [Key: Value] { try update([:], at: site) }
    override func defaultValue(at site: ValueDecoder) -> [Key: Value]? { [:] }

    override func update(_ current: [Key: Value], at site: ValueDecoder) throws(ReadFailure) -> [Key: Value] {
        guard site.kind == .object else { throw site.mismatch }
        let source: Source = site.source
        if site.isReporting {
            source.noteDataKeys(of: site.node)
            source.usage?.whole.insert(site.node)
        }
        return try site.session.attempt { () throws(ReadFailure) in try merge(site, into: current) }
    }

    private func merge(_ object: ValueDecoder, into current: [Key: Value]) throws(ReadFailure) -> [Key: Value] {
        let strategy: SmartDecodingOption.BadElementStrategy = strategy ?? object.session.settings.badElements
        var style: KeyStyle? = .unchanged
        if restylesKeys, !object.tolerates || !object.mode.contains(.insideModel) { style = Members(of: object).style }
        var result: [Key: Value] = Dictionary(minimumCapacity: object.document[object.node].count)
        var dropped: Set<Key> = []
        let path: [any CodingKey] = style == nil ? object.codingPath : []
        for member in object.document.keys(of: object.node) {
            let name: String = object.source.name(at: member, style: style == .flexible ? .unchanged : style, in: path)
            let node: Int = member + 1
            let site: ValueDecoder = object.at(node)
            if style != .unchanged {
                object.source.openAliases.append(
                    Source.Alias(node: node, object: object.node, key: DictionaryKey(stringValue: name)))
            }
            defer { if style != .unchanged { object.source.openAliases.removeLast() } }
            guard let key = makeKey(name) else {
                guard site.tolerates, strategy == .drop else {
                    let reason: String = "The key is not a valid \(Key.self)."
                    let context: DecodingError.Context = .init(codingPath: site.codingPath, debugDescription: reason)
                    throw ReadFailure(
                        Key.self == Int.self ? DecodingError.typeMismatch(Int.self, context) : .dataCorrupted(context))
                }
                site.note(.invalid, expected: Key.self, action: .dropped)
                continue
            }
            guard result.index(forKey: key) == nil, dropped.isEmpty || !dropped.contains(key) else { continue }
            do throws(ReadFailure) {
                result.updateValue(try element.read(at: site, over: current.isEmpty ? nil : current[key]), forKey: key)
            } catch {
                if !current.isEmpty, let kept = current[key], site.session.fatalError == nil {
                    // In an update an entry has no initial value to return to, so null removes it.
                    if site.kind == .null { dropped.insert(key) } else { result.updateValue(kept, forKey: key) }
                    site.note(error, element, site.kind == .null ? .dropped : .keptCurrentValue)
                    continue
                }
                guard let value = try site.replacement(after: error, element, strategy) else {
                    dropped.insert(key)
                    continue
                }
                result.updateValue(value, forKey: key)
            }
        }
        return current.isEmpty ? result : result.merging(current.filter { !dropped.contains($0.key) }) { new, _ in new }
    }
}
