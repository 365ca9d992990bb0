/// Counts the diagnostics of one call by place, and lists as many of them as a person could use.
package struct DiagnosticLog: ~Copyable {
    /// A place in the models, such as `items[*].price`. A caller that keeps it spares the search for each diagnostic.
    package struct Place: BitwiseCopyable, Equatable {
        fileprivate let number: Int

        package static var root: Place { Place(number: 0) }
        /// Where new places are counted once there are `limit` entries.
        fileprivate static var overflow: Place { Place(number: 1) }
    }

    private static var limit: Int { 10_000 }

    private let level: SmartSentinel.Level
    private var list: [SmartDiagnostic] = []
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

    /// The place one step down, by a key. An index, and a key that is data, are given as nil and lead to `[*]`.
    package mutating func place(below place: Place, key: String?) -> Place {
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
        add(diagnostic, at: diagnostic.path.components.reduce(.root) { place(below: $0, key: $1.key) })
    }

    /// Adds a diagnostic that stands for `count` like ones.
    package mutating func add(_ diagnostic: consuming SmartDiagnostic, at place: Place, count: Int = 1) {
        // Repairs are made before any model tells which keys are data, so they are counted for the text as a whole.
        tally(diagnostic, at: diagnostic.kind == .repairedText ? .root : place, count: count)
        let room: Int = diagnostic.isNote ? DiagnosticLog.limit / 2 : DiagnosticLog.limit
        if list.count < room, level.shows(diagnostic.kind, diagnostic.action) { list.append(consume diagnostic) }
    }

    /// Makes room for the diagnostics that are about to be added.
    package mutating func expect(_ count: Int) { list.reserveCapacity(min(count, DiagnosticLog.limit)) }

    private mutating func tally(_ diagnostic: borrowing SmartDiagnostic, at place: Place, count: Int) {
        var candidate: Int? = places[place.number].entry
        while let position = candidate {
            if entries[position].found == diagnostic.found, entries[position].kind == diagnostic.kind,
                entries[position].action == diagnostic.action, entries[position].isNote == diagnostic.isNote,
                place == .overflow || entries[position].expected == diagnostic.expected
            {
                entries[position].count += count
                return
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
    }

    package func report(typeName: String) -> SmartReport {
        SmartReport(typeName: typeName, diagnostics: list, summary: SmartSummary(entries: entries))
    }
}

extension SmartPath.Component {
    package var key: String? { if case .key(let key) = self { key } else { nil } }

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
