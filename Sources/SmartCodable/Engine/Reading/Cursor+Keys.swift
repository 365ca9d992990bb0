/// What speeds up the search for keys that are restyled, or that lie in objects too wide or irregular to scan.
final class KeyIndexes {
    struct Subject: Hashable {
        let object: Int
        let style: KeyStyle
    }

    /// An index of more members than this is kept for the whole call, so that time stays linear in whatever order
    /// keys are asked for. Smaller ones are cheap to make again, and only this many are kept.
    static let smallCount: Int = 64

    var wide: [Subject: [String: Int]] = [:]
    var narrow: [Subject: [String: Int]] = [:]
    /// For each key node, its number in the call's spellings plus 1; 0 until it is looked up.
    @exclusivity(unchecked) var spellings: RawBuffer<UInt32> = RawBuffer()
}

/// Finding a member of the object at a cursor. A node of 0, which no member has, stands for none.
extension Cursor {
    /// The first member whose key becomes `name` in `style`.
    func member(_ name: Bytes, style: KeyStyle) -> Int {
        switch style {
        case .flexible: orElse(search(name, .unchanged), search(name, .flexible))
        case .fromSnakeCase, .fromKebabCase:
            orElse(search(name, style), mode.isDisjoint(with: [.converts, .validates]) ? 0 : search(name, .folded))
        default: search(name, style)
        }
    }

    package func member(_ name: String, style: KeyStyle) -> Int { name.withBytes { member($0, style: style) } }

    /// One step of a path: to a member, by its key in `style` or as it was sent, or by digits to an element.
    private func step(_ name: String, style: KeyStyle) -> Int {
        guard kind == .object else {
            guard kind == .array, name.utf8.allSatisfy(\.isDigit), let index = Int(name), index < entry.count
            else { return 0 }
            return document.elements(of: node).dropFirst(index).first { _ in true } ?? 0
        }
        document.mark(node, as: .opened)
        guard style != .unchanged, style != .flexible else { return member(name, style: style) }
        return name.withBytes { orElse(orElse(search($0, style), search($0, .unchanged)), member($0, style: style)) }
    }

    /// Follows a path as far as it leads. `leaving` is told of each container that a step was found in.
    /// - Returns: Where the walk has ended, and the step that was not there if it has ended early.
    func walk(_ steps: [String], style: KeyStyle, leaving: (Int) -> Void = { _ in }) -> (end: Cursor, missing: String?)
    {
        var cursor: Cursor = at(node)
        for name in steps {
            let next: Int = cursor.step(name, style: style)
            guard next != 0 else { return (cursor, name) }
            leaving(cursor.node)
            document.mark(next, as: .known)
            cursor = at(next)
        }
        return (cursor, nil)
    }

    /// The value under one key of a field: the key as it stands, or else as a dotted path. Nil if there is none.
    func value(forKey key: String, style: KeyStyle) -> Int? {
        let (found, isLoose): (Int, Bool) = (
            key.hasEscapedDot && !policy.contains(.takesFirstKey)
                ? 0 : style == .unchanged && kind == .object ? member(key, style: style) : step(key, style: style),
            policy.contains(.takesFirstKey)
        )
        let literal: Int? = found == 0 ? nil : found
        if found != 0 { document.mark(found, as: .known) }
        guard found == 0 || (document[found].kind == .null && !isLoose),
            key.utf8.contains(.dot) || (isLoose && key.isEmpty)
        else { return literal }
        let steps: [String] = isLoose ? key.split(separator: ".").map(String.init) : key.keyPieces
        let (end, missing): (Cursor, String?) = walk(steps, style: style) { _ in context.journal.membersFound &+= 1 }
        // A null on the way says that everything below it is null.
        let endsEarly: Bool = isLoose ? !end.entry.isContainer : end.kind == .null
        return missing == nil || endsEarly ? end.node : literal
    }

    /// The keys in document order, rewritten, each with its value. Repeats are included.
    func members(style: KeyStyle) -> [(name: String, value: Int)] {
        let path: [any CodingKey] = style == .custom ? codingPath : []
        return document.keys(of: node).map { (key(at: $0, style: style, path: path), $0 + 1) }
    }

    /// A key in `style`. The call's custom strategy needs `path`, the coding path of the object.
    @inline(__always)
    func key(at node: Int, style: KeyStyle, path: [any CodingKey]) -> String {
        let name: String = document.string(at: node)
        guard style == .custom else { return style == .unchanged ? name : style.apply(to: name) }
        guard case .custom(let rename) = context.settings.keyDecodingStrategy else { return name }
        return rename(path + [PathKey(stringValue: name)]).stringValue
    }

    @inline(__always)
    private func orElse(_ node: Int, _ other: @autoclosure () -> Int) -> Int { node != 0 ? node : other() }

    private func search(_ name: Bytes, _ style: KeyStyle) -> Int {
        // These two styles make both keys alike before they are compared. The others rewrite only what was sent.
        let rewritesName: Bool = style == .flexible || style == .folded
        guard style != .custom, document.isScannable(node) else {
            let text: String = String(decoding: name, as: UTF8.self)
            return index(style: style)[rewritesName ? style.apply(to: text) : text] ?? 0
        }
        if style == .unchanged {
            var next: Int = node + 1
            return document.value(forKey: name, in: node, cursor: &next) ?? 0
        }
        let (spellings, indexes): (KeySpellings, KeyIndexes) = (context.keySpellings, source.keyIndexes)
        if indexes.spellings.count < document.count {
            indexes.spellings.reserve(document.count)
            while indexes.spellings.count < document.count { indexes.spellings.append(0) }
        }
        var wanted: Int = spellings.number(for: name)
        if rewritesName { wanted = spellings.number(of: wanted, in: style) }
        for key in document.keys(of: node) {
            if indexes.spellings[unchecked: key] == 0 {
                let number: Int = spellings.number(for: document.text(of: document[key]))
                indexes.spellings[unchecked: key] = UInt32(truncatingIfNeeded: number &+ 1)
            }
            if spellings.number(of: Int(indexes.spellings[unchecked: key]) &- 1, in: style) == wanted {
                return key &+ 1
            }
        }
        return 0
    }

    private func index(style: KeyStyle) -> [String: Int] {
        let indexes: KeyIndexes = source.keyIndexes
        let subject: KeyIndexes.Subject = KeyIndexes.Subject(object: node, style: style)
        let isWide: Bool = entry.count > KeyIndexes.smallCount
        if let known = isWide ? indexes.wide[subject] : indexes.narrow[subject] { return known }
        let index: [String: Int] = Dictionary(members(style: style).lazy.map { ($0, $1) }) { first, _ in first }
        if indexes.narrow.count > KeyIndexes.smallCount { indexes.narrow.removeAll(keepingCapacity: true) }
        if isWide { indexes.wide[subject] = index } else { indexes.narrow[subject] = index }
        return index
    }
}
