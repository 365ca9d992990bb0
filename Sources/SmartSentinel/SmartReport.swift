/// Everything that one decoding call converted, kept or dropped. It prints as a tree.
///
/// A model that fails a required field or validation leaves two diagnostics: the cause, and what became of the model.
/// What was repaired inside a value that then failed is not listed. A call collects no diagnostics unless it returns a
/// report, or a handler or the Sentinel wants one.
public struct SmartReport: Sendable, CustomStringConvertible {
    /// The type that was decoded.
    public let typeName: String
    /// The diagnostics in the order they arose: at most 10,000, and no notes after the first 5,000 entries.
    public var diagnostics: [SmartDiagnostic] {
        made.withLock { made in
            if made == nil { made = list.diagnostics(countedIn: entries) }
            return made ?? []
        }
    }
    /// All diagnostics, listed or not, counted by place.
    public let summary: SmartSummary

    private let list: DiagnosticList
    /// The entries of the summary, in the order in which the list knows them.
    private let entries: [SmartSummary.Entry]
    private let made: Locked<[SmartDiagnostic]?>

    /// A report of the given diagnostics.
    public init(typeName: String, diagnostics: [SmartDiagnostic]) {
        var log: DiagnosticLog = DiagnosticLog()
        for diagnostic in diagnostics { log.add(diagnostic) }
        self = log.report(typeName: typeName)
    }

    init(typeName: String, listing list: DiagnosticList, countedIn entries: [SmartSummary.Entry]) {
        (self.typeName, self.list, self.entries, summary) = (typeName, list, entries, SmartSummary(entries: entries))
        made = Locked(nil)
    }

    /// The listed diagnostics that are not mere notes.
    public var faults: [SmartDiagnostic] { diagnostics.filter { !$0.isNote } }

    /// How many diagnostics are counted in the summary but not listed.
    public var omittedCount: Int { summary.totalCount - list.items.count }

    /// The diagnostics as a tree by path.
    public var description: String { ReportTree(diagnostics).text(typeName: typeName, omitted: omittedCount) }
}
