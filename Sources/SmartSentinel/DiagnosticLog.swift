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

    package init() {}

    /// Adds a diagnostic.
    ///
    /// - Parameters:
    ///   - diagnostic: What happened.
    ///   - dataKeys: The positions in its path of keys that are data, as a dictionary's are, and not names.
    ///   - count: How many like diagnostics it stands for.
    package func add(_ diagnostic: SmartDiagnostic, dataKeys: [Int] = [], count: Int = 1) {
        var place: String = ""
        for (position, component) in diagnostic.path.components.enumerated() {
            if case .key = component, !dataKeys.contains(position) {
                component.append(to: &place)
            } else {
                place += "[*]"
            }
        }
        let entry: SmartSummary.Entry = SmartSummary.Entry(
            place: place, kind: diagnostic.kind, expected: diagnostic.expected, found: diagnostic.found,
            action: diagnostic.action, isNote: diagnostic.isNote, count: 0)
        if frames.last?.depth != depth { frames.append(Frame(depth: depth, listStart: list.count)) }
        frames[frames.count - 1].add(entry, count: count, first: serial)
        serial += 1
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
