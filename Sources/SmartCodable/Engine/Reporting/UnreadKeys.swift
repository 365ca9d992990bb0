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
        var mine: Substring = KeyStyle.flexible.apply(to: self)[...]
        var theirs: Substring = KeyStyle.flexible.apply(to: other)[...]
        if mine == theirs { return true }
        guard min(mine.count, theirs.count) >= shortest else { return false }
        while !mine.isEmpty, mine.first == theirs.first { (mine, theirs) = (mine.dropFirst(), theirs.dropFirst()) }
        while !mine.isEmpty, mine.last == theirs.last { (mine, theirs) = (mine.dropLast(), theirs.dropLast()) }
        return max(mine.count, theirs.count) <= 1 || (mine.count == 2 && mine.elementsEqual(theirs.reversed()))
    }
}
