/// Collects the diagnostics of one call in bounded memory, and can forget those of an attempt that failed.
package final class DiagnosticLog {
    /// What one open attempt has added. An attempt that has added nothing has no frame.
    private struct Frame {
        var depth: Int
        let listStart: Int
        /// Keyed by the entry with a count of 0.
        var tallies: [SmartSummary.Entry: (count: Int, first: Int)] = [:]

        mutating func add(_ entry: SmartSummary.Entry, count: Int, first: Int) {
            var key: SmartSummary.Entry = entry
            if tallies.count >= DiagnosticLog.limit, tallies[key] == nil { (key.place, key.expected) = ("…", "") }
            tallies[key, default: (0, first)].count += count
        }
    }

    private static let limit: Int = 10_000

    private var list: [SmartDiagnostic] = []
    private var frames: [Frame] = []
    private var depth: Int = 0
    private var serial: Int = 0

    private let level: SmartSentinel.Level

    /// A log that counts everything, and lists what `level` shows.
    package init(level: SmartSentinel.Level = .verbose) { self.level = level }

    /// Adds a diagnostic.
    ///
    /// - Parameters:
    ///   - diagnostic: What happened.
    ///   - dataKeys: The positions in its path of keys that are data, as a dictionary's are, in rising order.
    ///   - count: How many like diagnostics it stands for.
    package func add(_ diagnostic: SmartDiagnostic, dataKeys: [Int] = [], count: Int = 1) {
        // Repairs are made before any model tells which keys are data, so they are counted for the text as a whole.
        let place: String = diagnostic.kind == .repairedText ? "" : diagnostic.path.place(dataKeys: dataKeys)
        let entry: SmartSummary.Entry = SmartSummary.Entry(
            place: place, kind: diagnostic.kind, expected: diagnostic.expected, found: diagnostic.found,
            action: diagnostic.action, isNote: diagnostic.isNote, count: 0)
        if frames.last?.depth != depth { frames.append(Frame(depth: depth, listStart: list.count)) }
        frames[frames.count - 1].add(entry, count: count, first: serial)
        serial += 1
        guard level.shows(diagnostic.kind, diagnostic.action) else { return }
        if list.count < (diagnostic.isNote ? DiagnosticLog.limit / 2 : DiagnosticLog.limit) { list.append(diagnostic) }
    }

    /// Opens an attempt, which ends with `commit()` or `discard()`.
    package func begin() { depth += 1 }

    package func commit() {
        depth -= 1
        guard frames.last?.depth == depth + 1 else { return }
        guard frames.dropLast().last?.depth == depth else {
            frames[frames.count - 1].depth = depth
            return
        }
        for (entry, tally) in frames.removeLast().tallies {
            frames[frames.count - 1].add(entry, count: tally.count, first: tally.first)
        }
    }

    package func discard() {
        if frames.last?.depth == depth { list.removeSubrange(frames.removeLast().listStart...) }
        depth -= 1
    }

    package func report(typeName: String) -> SmartReport {
        let entries: [SmartSummary.Entry] = (frames.first?.tallies ?? [:]).sorted { $0.value.first < $1.value.first }
            .map { key, tally in
                var entry: SmartSummary.Entry = key
                entry.count = tally.count
                return entry
            }
        return SmartReport(typeName: typeName, diagnostics: list, summary: SmartSummary(entries: entries))
    }
}

extension SmartPath {
    /// The path with `[*]` for each index and data key.
    fileprivate func place(dataKeys: [Int]) -> String {
        var place: String = ""
        var dataKeys: ArraySlice<Int> = dataKeys[...]
        for (position, component) in components.enumerated() {
            let isData: Bool = dataKeys.first == position
            if isData { dataKeys.removeFirst() }
            if case .key = component, !isData { component.shortened.append(to: &place) } else { place += "[*]" }
        }
        return place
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
