/// Dictionaries of keys, for objects that are too wide or too irregular to scan.
final class KeyIndexes {
    struct Subject: Hashable {
        let object: Int
        /// Nil for the call's custom strategy.
        let style: KeyStyle?
    }

    /// Kept for the whole call, so that time stays linear in whatever order keys are asked for.
    var wide: [Subject: [String: Int]] = [:]
    /// Cheap to make again, so only a few are kept.
    var narrow: [Subject: [String: Int]] = [:]
}

/// Finding the member of an object. Each function gives its value's node, or 0 if there is none.
extension Source {
    /// The first member whose key becomes `name` in `style`, or by the custom strategy if that is nil.
    func member(_ name: Bytes, in object: Int, style: KeyStyle?) -> Int {
        guard let style, document.isScannable(object) else {
            return lookUp(String(decoding: name, as: UTF8.self), in: object, style: style)
        }
        if style == .unchanged || style == .flexible {
            var cursor: Int = object + 1
            let exact: Int = document.value(forKey: name, in: object, cursor: &cursor) ?? 0
            if exact != 0 || style == .unchanged { return exact }
        }
        let spellings: KeySpellings = session.keySpellings
        if spellingNumbers.count == 0 {
            spellingNumbers.reserve(document.count)
            for _ in 0..<document.count { spellingNumbers.append(0) }
        }
        var wanted: Int = spellings.number(for: name)
        if style == .flexible { wanted = spellings.number(of: wanted, in: style) }
        for key in document.keys(of: object) {
            if spellingNumbers[unchecked: key] == 0 {
                let number: Int = spellings.number(for: document.text(of: document[key]))
                spellingNumbers[unchecked: key] = UInt32(truncatingIfNeeded: number &+ 1)
            }
            if spellings.number(of: Int(spellingNumbers[unchecked: key]) &- 1, in: style) == wanted { return key &+ 1 }
        }
        return 0
    }

    func member(_ name: String, in object: Int, style: KeyStyle?) -> Int {
        name.withBytes { member($0, in: object, style: style) }
    }

    private func lookUp(_ name: String, in object: Int, style: KeyStyle?) -> Int {
        guard style == .flexible else { return index(of: object, style: style)[name] ?? 0 }
        return index(of: object, style: .unchanged)[name]
            ?? index(of: object, style: style)[KeyStyle.flexible.apply(to: name)] ?? 0
    }

    /// The keys of an object in document order, rewritten, each with its value. Repeats are included.
    func members(of object: Int, style: KeyStyle?) -> [(name: String, value: Int)] {
        let path: [any CodingKey] = style == nil ? codingPath(to: object) : []
        return document.keys(of: object).map { (name(at: $0, style: style, in: path), $0 + 1) }
    }

    /// A key in `style`. If that is nil, the custom strategy is asked, with the coding path of the key's object.
    @inline(__always)
    func name(at key: Int, style: KeyStyle?, in path: [any CodingKey]) -> String {
        let name: String = document.string(at: key)
        if let style { return style == .unchanged ? name : style.apply(to: name) }
        return session.settings.customKeys?(path + [PathKey(stringValue: name)]).stringValue ?? name
    }

    private func index(of object: Int, style: KeyStyle?) -> [String: Int] {
        let indexes: KeyIndexes = keyIndexes ?? KeyIndexes()
        keyIndexes = indexes
        let subject: KeyIndexes.Subject = KeyIndexes.Subject(object: object, style: style)
        let isWide: Bool = document[object].count > 64
        if let known = isWide ? indexes.wide[subject] : indexes.narrow[subject] { return known }
        let index: [String: Int] = Dictionary(members(of: object, style: style).lazy.map { ($0, $1) }) { first, _ in
            first
        }
        if indexes.narrow.count > 64 { indexes.narrow.removeAll(keepingCapacity: true) }
        if isWide { indexes.wide[subject] = index } else { indexes.narrow[subject] = index }
        return index
    }

    /// The value for one candidate of a mapping: the literal key, or else a path through objects.
    func value(forCandidate key: String, in object: Int, style: KeyStyle?) -> Int {
        func step(_ name: String, from object: Int) -> Int {
            guard document[object].kind == .object else { return 0 }
            usage?.opened.insert(object)
            var value: Int = member(name, in: object, style: style)
            if value == 0, style != .unchanged { value = member(name, in: object, style: .unchanged) }
            usage?.read.insert(value)
            return value
        }
        let literal: Int = step(key, from: object)
        guard literal == 0 || document[literal].kind == .null, key.utf8.contains(0x2E) else { return literal }
        var node: Int = object
        for piece in key.keyPieces {
            node = step(piece, from: node)
            if node == 0 { return literal }
        }
        return node
    }
}
