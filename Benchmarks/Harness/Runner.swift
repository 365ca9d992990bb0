import Foundation

/// Runs the rows that the command line selects, and gathers their results into sections.
final class Runner {
    let inputs: Inputs
    private(set) var sections: [Section] = []
    private(set) var rowCount: Int = 0

    private let options: Options
    private var suiteName: String = ""
    private var sectionTitle: String = ""
    private var rows: [Row] = []

    init(options: Options, inputs: Inputs) {
        self.options = options
        self.inputs = inputs
    }

    /// Whether rows that take many seconds are wanted.
    var runsSlowRows: Bool { options.namesSuites }

    func run(_ suite: Suite) throws {
        suiteName = suite.rawValue
        try suite.run(self)
    }

    /// Makes one table of the rows that `body` runs.
    func section(_ title: String, note: String, isCharted: Bool = false, body: () throws -> Void) throws {
        (rows, sectionTitle) = ([], title)
        try body()
        Terminal.clearProgress()
        guard !rows.isEmpty else { return }
        let section: Section = Section(suite: suiteName, title: title, note: note, rows: rows, isCharted: isCharted)
        if !options.printsJSON { Terminal.show((sections.isEmpty ? Report.preamble : "") + section.text) }
        sections.append(section)
    }

    /// A row that is checked and timed in this process. Gives no timings if it is not selected, or is profiled.
    @discardableResult
    func race(_ name: String, _ make: () throws -> Race) throws -> [Timing] {
        var timings: [Timing] = []
        try ifSelected(name) {
            let race: Race = try make()
            if let count = options.profileCount {
                print("\(suiteName): \(sectionTitle): \(name)")
                // A row may send standard output elsewhere while it runs.
                fflush(nil)
                return try profiledLoop(race.entrants.filter(\.isOurs), count)
            }
            timings = try race.measure()
            rows.append(Row(name: name, timings: timings))
        }
        return timings
    }

    /// A row of other measurements, such as counts or what a fresh process reports.
    func figures(_ name: String, _ measure: () throws -> [Figure]) throws {
        guard options.profileCount == nil else { return }
        try ifSelected(name) { rows.append(Row(name: name, figures: try measure())) }
    }

    private func ifSelected(_ name: String, _ body: () throws -> Void) throws {
        if let filter = options.filter, !name.contains(filter) { return }
        rowCount += 1
        Terminal.progress("[\(rowCount)] \(suiteName): \(name)")
        do { try body() } catch { throw BenchmarkError("\(suiteName), \(name): \(error)") }
    }
}

/// A frame of its own lets a profiler leave out the making of the inputs: `--toggle-collect='*profiledLoop*'`.
@inline(never)
func profiledLoop(_ entrants: [Entrant], _ count: Int) throws {
    for entrant in entrants { for _ in 0..<count { try entrant.run() } }
}
