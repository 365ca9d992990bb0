/// Counts the diagnostics of one call by place, and lists as many of them as a person could use.
package struct DiagnosticLog: ~Copyable {
    /// Where in the text a diagnostic lies. A caller that keeps it spares the search for each one below it.
    package struct Position: BitwiseCopyable {
        /// Its last step in the list; -1 for the root.
        fileprivate let step: Int
        fileprivate let place: Place

        package static var root: Position { Position(step: -1, place: .root) }
    }

    /// A place in the models, such as `items[*].price`.
    struct Place: BitwiseCopyable, Equatable {
        fileprivate let number: Int

        fileprivate static var root: Place { Place(number: 0) }
        /// Where new places are counted once there are `limit` entries.
        fileprivate static var overflow: Place { Place(number: 1) }
    }

    private static var limit: Int { 10_000 }

    private let level: SmartSentinel.Level
    private var list: DiagnosticList = DiagnosticList()
    private var entries: [SmartSummary.Entry] = []
    /// For each entry, the one before it that is counted at the same place.
    private var earlier: RawBuffer<Int?> = RawBuffer()
    /// For each place, its text and its latest entry.
    private var places: [(text: String, entry: Int?)] = [("", nil), ("…", nil)]
    /// Numbers the places after those two. A name is the number of the place above, and then the key if there is one.
    private var names: NameTable = NameTable()
    private var name: RawBuffer<UInt8> = RawBuffer()

    /// A log that counts everything, and lists what `level` shows.
    package init(level: SmartSentinel.Level = .verbose) { self.level = level }

    /// The position one step down. An index, and a key that is data, are counted under `[*]`.
    package mutating func position(below position: Position, _ step: SmartPath.Component, isData: Bool = false)
        -> Position
    {
        let key: String? = if case .key(let key) = step, !isData { key } else { nil }
        let isListed: Bool = list.items.count < DiagnosticLog.limit
        if isListed { list.steps.append((position.step, step)) }
        return Position(step: isListed ? list.steps.count - 1 : -1, place: place(below: position.place, key: key))
    }

    private mutating func place(below place: Place, key: String?) -> Place {
        name.count = 0
        withUnsafeBytes(of: key == nil ? ~place.number : place.number) {
            name.append(contentsOf: $0.assumingMemoryBound(to: UInt8.self))
        }
        key?.withBytes { name.append(contentsOf: $0) }
        let below: Place = Place(number: Place.overflow.number + 1 + names.number(for: name.contents))
        if below.number == places.count {
            var text: String = places[place.number].text
            if let key { SmartPath.Component.key(key).shortened.append(to: &text) } else { text += "[*]" }
            places.append((text, nil))
        }
        return below
    }

    /// Adds a diagnostic in whose path no key is data.
    package mutating func add(_ diagnostic: SmartDiagnostic) {
        add(diagnostic, at: diagnostic.path.components.reduce(.root) { position(below: $0, $1) })
    }

    /// Adds a diagnostic that stands for `count` like ones. Its own path is not looked at.
    package mutating func add(_ diagnostic: SmartDiagnostic, at position: Position, count: Int = 1) {
        // Repairs are made before any model tells which keys are data, so they are counted for the text as a whole.
        let entry: Int = tally(diagnostic, at: diagnostic.kind == .repairedText ? .root : position.place, count: count)
        let room: Int = diagnostic.isNote ? DiagnosticLog.limit / 2 : DiagnosticLog.limit
        guard list.items.count < room, level.shows(diagnostic.kind, diagnostic.action) else { return }
        let saysMore: Bool =
            diagnostic.value != nil || diagnostic.detail != nil || diagnostic.error != nil
            || entry >= DiagnosticLog.limit
        if saysMore { list.whole.append(diagnostic) }
        list.items.append((position.step, saysMore ? .whole(list.whole.count - 1) : .entry(entry)))
    }

    /// Returns the entry that counts the diagnostic.
    private mutating func tally(_ diagnostic: SmartDiagnostic, at place: Place, count: Int) -> Int {
        var candidate: Int? = places[place.number].entry
        while let position = candidate {
            if entries[position].found == diagnostic.found, entries[position].kind == diagnostic.kind,
                entries[position].action == diagnostic.action, entries[position].isNote == diagnostic.isNote,
                place == .overflow || entries[position].expected == diagnostic.expected
            {
                entries[position].count += count
                return position
            }
            candidate = earlier[unchecked: position]
        }
        guard entries.count < DiagnosticLog.limit || place == .overflow else {
            return tally(diagnostic, at: .overflow, count: count)
        }
        earlier.append(places[place.number].entry)
        places[place.number].entry = entries.count
        entries.append(
            SmartSummary.Entry(
                place: places[place.number].text, kind: diagnostic.kind,
                expected: place == .overflow ? "" : diagnostic.expected, found: diagnostic.found,
                action: diagnostic.action, isNote: diagnostic.isNote, count: count))
        return entries.count - 1
    }

    package func report(typeName: String) -> SmartReport {
        SmartReport(typeName: typeName, listing: list, countedIn: entries)
    }
}

extension SmartPath.Component {
    /// The step, with a key cut to a length that a log can show.
    var shortened: SmartPath.Component {
        if case .key(let key) = self, key.utf8.count > 200 { .key(key.shortened(to: 200)) } else { self }
    }
}

extension String {
    /// At most `length` scalars, and a sign if there were more.
    func shortened(to length: Int) -> String {
        unicodeScalars.dropFirst(length).isEmpty ? self : String(unicodeScalars.prefix(length)) + "…"
    }
}
