extension DecodingContext {
    /// Notes each member that no property read, with the missing key that it resembles, if there is one.
    func noteUnreadKeys(in input: Source) {
        for source in [input] + embedded.sources.sorted(by: { $0.key.node < $1.key.node }).map(\.value) {
            let document: Document = source.document
            for object in 0..<document.count
            where document[object].kind == .object && document[object].marks.intersection([.opened, .whole]) == .opened
            {
                let wanted: [String] = source.missingKeys[object] ?? []
                for key in document.keys(of: object) where document[key + 1].marks.isDisjoint(with: [.read, .known]) {
                    let name: String = document.string(at: key)
                    let similar: String? = wanted.first { $0.resembles(name) }
                    var event: Event = Event(
                        .unreadKey, at: Cursor(source, node: key + 1, mode: []), Any.self, .ignored)
                    event.isNote = similar == nil
                    event.remarks = Event.Remarks(
                        expected: similar ?? "", detail: similar.map { "\(name.prefix(60)) was sent, \($0) is missing" }
                    )
                    journal.events.append(event)
                }
            }
        }
    }
}

extension Cursor {
    /// The first key of the object here that no property has read, and that resembles `wanted`.
    func unreadKey(like wanted: String) -> String? {
        guard kind == .object else { return nil }
        let key: Int? = document.keys(of: node).first { key in
            // Only the separators between its words can make a key much longer or shorter.
            document[key + 1].marks.isDisjoint(with: [.read, .known])
                && abs(document[key].count - wanted.utf8.count) <= 1 + wanted.utf8.count / 3
                && wanted.resembles(document.string(at: key))
        }
        return key.map(document.string(at:))
    }
}

extension DecodingContext {
    /// Makes a fault of each missing key that has probably been sent under another spelling.
    func noteNearMisses() {
        for position in journal.events.indices where journal.events[position].mayBeMisspelt {
            let event: Event = journal.events[position]
            guard let wanted = event.absentKey,
                let sent = Cursor(event.source, node: event.node, mode: []).unreadKey(like: wanted)
            else { continue }
            journal.events[position].isNote = false
            journal.events[position].remarks = Event.Remarks(detail: "The object has \(sent.quoted)")
        }
    }
}

extension Property {
    func noteMissingKeys() {
        object.source.missingKeys[object.node, default: []] += field.keys.isEmpty ? [field.name] : field.keys
    }
}

extension String {
    /// Whether two keys differ only in style or, if they are not short, by one typo.
    fileprivate func resembles(_ other: String) -> Bool {
        let (shortest, longest): (Int, Int) = (4, 200)
        guard other.utf8.count < longest else { return false }
        func folded(_ key: String) -> ArraySlice<UInt8> {
            key.utf8.compactMap {
                $0 == .underscore || $0 == .minus || $0 == .space
                    ? nil : (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains($0) ? $0 + UInt8(ascii: " ") : $0
            }[...]
        }
        var (mine, theirs): (ArraySlice<UInt8>, ArraySlice<UInt8>) = (folded(self), folded(other))
        if mine == theirs { return true }
        guard min(mine.count, theirs.count) >= shortest else { return false }
        while !mine.isEmpty, mine.first == theirs.first { (mine, theirs) = (mine.dropFirst(), theirs.dropFirst()) }
        while !mine.isEmpty, mine.last == theirs.last { (mine, theirs) = (mine.dropLast(), theirs.dropLast()) }
        return max(mine.count, theirs.count) <= 1 || (mine.count == 2 && mine.elementsEqual(theirs.reversed()))
    }
}
