extension Dictionary: CodecSource {
    package static func makeCodec(in catalog: Catalog) -> AnyCodec {
        DictionaryCodec<Key, Value>(
            keys: .standard(in: catalog), values: catalog.codec(), rules: ElementRules(catalog.formats))
    }
}

package final class DictionaryCodec<Key: Hashable, Value>: Codec<[Key: Value]> {
    private let keys: DictionaryKeys<Key>
    private let element: Codec<Value>
    private let rules: ElementRules
    private let run: RunCodec<Value>?

    package init(keys: DictionaryKeys<Key>, values: Codec<Value>, rules: ElementRules = ElementRules()) {
        (self.keys, element, self.rules, run) = (keys, values, rules, values as? RunCodec<Value>)
        var traits: Traits = values.traits.intersection([.untyped, .ownForm]).union(.dictionary)
        if rules.badElements != nil { traits.insert(.ownForm) }
        if case .values = keys { traits.insert(.anyForm) }
        if Key.self == String.self, values.isScanned, !rules.isExact { traits.insert(.scanned) }
        super.init(traits: traits)
    }

    package override func defaultValue(at cursor: Cursor) -> [Key: Value]? { [:] }

    override func shape(at output: Output) -> Shape {
        let names: [String]?
        switch keys {
        case .data(_, let name): names = listedCases(of: Key.self)?.map(name)
        case .codingKeys(_, let key) where !isUntyped: names = listedCases(of: Key.self)?.map { key($0).stringValue }
        case .values(let codec) where output.isInsideModel && keys.canBeText:
            names = listedCases(of: Key.self)?.compactMap { try? output.text(of: $0, by: codec) }
        default: return .unknown("it is not written as an object; use keys that are String or CodingKeyRepresentable")
        }
        let anyKey: Shape = .text(Key.self is any FixedWidthInteger.Type ? .wholeNumber : nil)
        return .dictionary(
            keys: names.map { .choice($0.map(SmartValue.string)) } ?? anyKey, values: element.shape(at: output))
    }

    // MARK: Reading

    package override func read(at cursor: Cursor) throws(ReadFailure) -> [Key: Value] {
        if cursor.context.progress != nil, let entries = try growing(at: cursor) { return entries }
        return try read(at: cursor, onto: [:])
    }

    @inline(never)
    private func growing(at object: Cursor) throws(ReadFailure) -> [Key: Value]? {
        guard object.kind == .object, try style(ofKeysIn: object) == .unchanged else {
            return object.remembers(self) ? try object.remembered(by: self) : nil
        }
        let entries: [Key: Value]? = try object.growing(by: self, from: [:]) {
            (entries: inout [Key: Value], entry: (Key, Value)) in
            entries.updateValue(entry.1, forKey: entry.0)
        } remove: { entries, entry in
            entries.removeValue(forKey: entry.0)
        } read: { node, start throws(ReadFailure) -> (Key, Value)? in
            let value: Cursor = Cursor(object.source, node: node, mode: rules.mode(inside: object))
            var one: Entries = Entries(current: [:], read: [:], losses: start.losses)
            defer { start.losses = one.losses }
            guard let key = key(named: object.document.string(at: node - 1), at: object.at(node - 1)) else {
                try dropEntry(at: value, from: &one)
                return nil
            }
            if value.isUnfinished ? start.keys.contains(key) : !start.keys.insert(key).inserted { one.dropped = [key] }
            try readEntry(key, at: value, into: &one)
            return one.read.first
        }
        if entries != nil { object.markKeysAsData() }
        return entries
    }

    package override func update(_ value: inout [Key: Value], at cursor: Cursor) throws(ReadFailure) {
        // `Convertible` reads on top of what a model holds, but replaces a dictionary.
        value = try read(at: cursor, onto: cursor.context.isUpdate ? value : [:])
    }

    package override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode)
        throws(ReadFailure)
    {
        // Under any other rule it would matter whether a bad value has the key of an earlier one.
        guard isScanned, mode.fillsAbsent, rules.rule(in: pass.context) == .dropSome,
            pass.scanner.open(.openBrace)
        else {
            return try readPiece(into: slot, from: pass, mode: mode)
        }
        // For each key whose value was dropped, how many entries had come before.
        var dropped: [String: Int] = [:]
        try pass.gather(element, hasKeys: true, mode: mode.intersection(.inherited)) {
            failure, cursor, slot, count, losses throws(ReadFailure) in
            if try element.replace(in: slot, at: cursor, after: failure, .dropSome, &losses) { return true }
            if case .key(let key)? = pass.steps.contents.last {
                dropped.merge([(pass.scanner.string(of: key), count)]) { first, _ in first }
            }
            return false
        } make: { gathered in
            store(gathered, without: dropped, into: slot, from: pass)
        }
    }

    /// Of equal keys the first counts, even if its value was dropped.
    @inline(never)
    private func store(
        _ gathered: borrowing Gathered, without dropped: [String: Int], into slot: UnsafeMutableRawPointer,
        from pass: OnePass
    ) {
        @inline(__always) func store<Item>(_ type: Item.Type) {
            var (entries, position): ([String: Item], Int) = (Dictionary(minimumCapacity: gathered.count), 0)
            gathered.drain(from: pass) { run in
                for entry in Swift.stride(
                    from: run.start, to: run.start + run.count &* gathered.stride, by: gathered.stride)
                {
                    let key: String = entry.assumingMemoryBound(to: String.self).move()
                    let value: Item = (entry + Gathered.keySize).assumingMemoryBound(to: type).move()
                    position &+= 1
                    guard dropped.isEmpty || position <= dropped[key] ?? .max else { continue }
                    if let earlier = entries.updateValue(value, forKey: key) {
                        (entries[key], pass.scanner.mayHaveRepeatedKeys) = (earlier, true)
                    }
                }
            }
            slot.assumingMemoryBound(to: [String: Item].self).initialize(to: entries)
        }
        switch element.plainType {
        case .string: store(String.self)
        case .int: store(Int.self)
        case .double: store(Double.self)
        default: store(Value.self)
        }
    }

    /// The entries that have been read so far, and the keys of those that have been left out.
    private struct Entries {
        let current: [Key: Value]
        var read: [Key: Value]
        var dropped: Set<Key> = []
        var losses: Losses = Losses()
    }

    private func read(at cursor: Cursor, onto current: [Key: Value]) throws(ReadFailure) -> [Key: Value] {
        try cursor.context.attempt { () throws(ReadFailure) in
            var container: Cursor = cursor
            if !cursor.entry.isContainer {
                let inner: Cursor? = try cursor.embedded(.object, as: type)
                container = try (inner ?? cursor).opening(inner == nil ? .array : .object, as: type)
            }
            var entries: Entries = Entries(current: current, read: Dictionary(minimumCapacity: container.entry.count))
            if container.kind == .object {
                try readMembers(of: container, into: &entries)
            } else {
                try readElements(of: container, into: &entries)
            }
            let count: Int = entries.read.count + current.count
            if !cursor.isUnfinished, let failure = entries.losses.failure(leaving: count) { throw failure }
            guard !current.isEmpty, container.kind == .object else { return entries.read }
            return entries.read.merging(current.filter { !entries.dropped.contains($0.key) }) { new, _ in new }
        }
    }

    private func style(ofKeysIn object: Cursor) throws(ReadFailure) -> KeyStyle {
        if case .values = keys, !object.converts, !object.mode.contains(.insideModel) { throw object.mismatch }
        if case .codingKeys = keys, !object.converts || !object.mode.contains(.insideModel),
            object.context.settings.keyStyle != .flexible
        {
            return object.context.settings.keyStyle
        }
        return .unchanged
    }

    private func readMembers(of object: Cursor, into entries: inout Entries) throws(ReadFailure) {
        let style: KeyStyle = try style(ofKeysIn: object)
        object.markKeysAsData()
        let path: [any CodingKey] = style == .custom ? object.codingPath : []
        for node in object.document.keys(of: object.node) {
            let name: String = object.key(at: node, style: style, path: path)
            let value: Cursor = Cursor(object.source, node: node + 1, mode: rules.mode(inside: object))
            let alias: DictionaryKey? = style == .unchanged ? nil : DictionaryKey(stringValue: name)
            try value.known(as: alias, in: object.node) { () throws(ReadFailure) in
                guard let key = key(named: name, at: object.at(node)) else {
                    return try dropEntry(at: value, from: &entries)
                }
                try readEntry(key, at: value, into: &entries)
            }
        }
    }

    private func key(named name: String, at cursor: Cursor) -> Key? {
        switch keys {
        case .data(let read, _), .codingKeys(let read, _): return read(name)
        case .values(let codec):
            // A key is text whatever its type, so converting it is nothing to report.
            let start: DecodingContext.Checkpoint = cursor.context.checkpoint
            defer { cursor.context.rollBack(to: start) }
            if let integer = Key.self as? any FixedWidthInteger.Type { return integer.init(name) as? Key }
            return try? codec.read(at: cursor.with(cursor.mode.subtracting(.fallsBack).union(.converts)))
        }
    }

    /// Reads an array: Foundation's keys and values in turn, PHP's empty map, or values by position.
    private func readElements(of array: Cursor, into entries: inout Entries) throws(ReadFailure) {
        let elements: [Cursor] = array.document.elements(of: array.node).map(array.at)
        guard case .values(let codec) = keys else {
            // Firebase sends a map whose keys are small numbers as a list, with null for each number that it lacks.
            let sent: [(offset: Int, element: Cursor)] = elements.enumerated().filter {
                Key.self == Int.self || $1.kind != .null
            }
            let hasGaps: Bool = Key.self == String.self && !sent.isEmpty && sent.count < elements.count
            guard array.reshapes,
                elements.isEmpty || Key.self == Int.self || hasGaps || array.context.purpose.contains(.form)
            else { throw array.mismatch }
            array.note(.wrongType, expected: type, action: .converted)
            for (position, value) in sent {
                if let key = key(named: String(position), at: value) { try readEntry(key, at: value, into: &entries) }
            }
            return
        }
        guard elements.count.isMultiple(of: 2) else { throw ReadFailure(.invalid) }
        // With a pair gone, the rest could be out of step, so a bad one fails them all.
        for position in Swift.stride(from: 0, to: elements.count, by: 2) {
            let key: Key = try elements[position].element(by: codec, rule: .failCollection)
            entries.read.updateValue(
                try elements[position + 1].element(by: element, rule: .failCollection), forKey: key)
        }
    }

    private func readEntry(_ key: Key, at cursor: Cursor, into entries: inout Entries) throws(ReadFailure) {
        guard entries.read.index(forKey: key) == nil, entries.dropped.isEmpty || !entries.dropped.contains(key) else {
            // The two keys may also differ in their bytes, and be equal only as Swift compares them.
            return cursor.note(.invalid, expected: type, action: .dropped, detail: "An earlier member has an equal key")
        }
        let current: Value? = entries.current.isEmpty ? nil : entries.current[key]
        // In an update an entry has no initial value to return to, so null removes it. `Any` can hold null itself.
        if cursor.kind == .null, current != nil, !element.isUntyped {
            cursor.note(ReadFailure(.null), element, .dropped)
            entries.dropped.insert(key)
            return
        }
        do { entries.read.updateValue(try element.read(at: cursor, over: current), forKey: key) } catch {
            let rule: BadElements = rules.rule(in: cursor.context)
            let kept: Value? = try cursor.replacement(
                after: error, element, rule, over: current, losses: &entries.losses)
            entries.read[key] = kept
            if entries.read.index(forKey: key) == nil { entries.dropped.insert(key) }
        }
    }

    /// Leaves out an entry whose key cannot be read, if that is allowed.
    private func dropEntry(at cursor: Cursor, from entries: inout Entries) throws(ReadFailure) {
        func failure() -> ReadFailure {
            let place: DecodingError.Context = DecodingError.Context(
                codingPath: cursor.codingPath, debugDescription: "The key is not a valid \(Key.self).")
            return ReadFailure(
                Key.self == Int.self ? DecodingError.typeMismatch(Int.self, place) : .dataCorrupted(place))
        }
        let rule: BadElements = rules.rule(in: cursor.context)
        guard cursor.fallsBack, rule == .drop || rule == .dropSome else { throw failure() }
        // A key that names no case of an enum is an unknown case.
        if entries.read.isEmpty, Runtime.kind(of: Key.self) != .enum {
            entries.losses.add(failure(), at: cursor, element, rule)
        }
        cursor.note(.invalid, expected: Key.self, action: .dropped)
    }

    // MARK: Writing

    package override func write(_ entries: [Key: Value], to output: Output) throws {
        switch keys {
        case .data where isUntyped && Key.self == String.self: try output.write(any: entries)
        case .data where Key.self == String.self:
            // The two types are one. A cast would find that out by copying each entry.
            try write(named: unsafeBitCast(entries, to: [String: Value].self), to: output)
        case .data(_, let name): try write(entries.map { (name($0.key), $0.value) }, to: output)
        case _ where isUntyped: output.writeNull()
        case .codingKeys where output.isInsideModel && Key.self == Int.self:
            try output.openWithDistinctKeys()
            try write(membersOf: unsafeBitCast(entries, to: [Int: Value].self), to: output) { String($0) }
        case .codingKeys(_, let key) where output.isInsideModel:
            try write(entries.map { (key($0.key).stringValue, $0.value) }, to: output)
        case .codingKeys(_, let key):
            try output.checkRoom()
            output.open(as: .object)
            for (key, value) in entries.map({ (key($0.key), $0.value) }) {
                try PropertyOutput(Field(name: key.stringValue), in: output, key: key, ownStyle: nil)
                    .write(isFlat: false) { try element.write(value, to: $0) }
            }
        case .values(let codec) where output.isInsideModel && keys.canBeText:
            try write(entries.map { (try output.text(of: $0.key, by: codec), $0.value) }, to: output)
        case .values(let codec):
            try output.write(elements: entries.flatMap { [($0, true), ($0, false)] }) { entry, output in
                if entry.1 {
                    try codec.write(entry.0.key, to: output)
                } else {
                    try element.write(entry.0.value, to: output)
                }
            }
        }
    }

    /// Writes entries whose keys have been turned into text, of which two may have become the same.
    private func write(_ entries: [(String, Value)], to output: Output) throws {
        let named: [String: Value] = Dictionary(entries) { first, _ in first }
        if isUntyped { return try output.write(any: named) }
        try write(named: named, to: output)
    }

    private func write(named entries: [String: Value], to output: Output) throws {
        try output.openWithDistinctKeys()
        if let run, !output.isShared, run.writeAtOnce(entries: entries, to: output) { return }
        try write(membersOf: entries, to: output) { $0 }
    }

    /// Writes into an open object. No two keys may have the same name.
    @inline(__always)
    private func write<Name>(membersOf entries: [Name: Value], to output: Output, named name: (Name) -> String) throws {
        // Keys and values come in the same order. As pairs, their type would be looked up for each one.
        var values: Dictionary<Name, Value>.Values.Iterator = entries.values.makeIterator()
        for key in entries.keys {
            guard let value = values.next() else { break }
            try output.write(member: name(key)) { try element.write(value, to: $0) }
        }
    }

}
