import Foundation

/// All results of one run.
struct Report: Encodable {
    let machine: String = Report.machine
    let method: String = Report.method
    let sections: [Section]

    static let method: String = """
        Each result is checked before it is timed. A time is the least thread CPU time of 9 interleaved rounds,
        unless a table says otherwise. A ratio is speed against the first column, so more is better; its spread
        is half the interquartile range of the rounds' own ratios. MB is 1,000,000 bytes.
        """

    static var machine: String {
        let info: ProcessInfo = ProcessInfo.processInfo
        let processor: String? = SystemFile.value(of: "model name", in: "/proc/cpuinfo")
        return [processor, "\(info.activeProcessorCount) cores", info.operatingSystemVersionString]
            .compactMap { $0 }.joined(separator: ", ")
    }

    static var preamble: String { "\(machine)\n\(method)\n\n" }

    func json() throws -> String {
        let encoder: JSONEncoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return String(decoding: try encoder.encode(self), as: UTF8.self)
    }
}

/// One table.
struct Section: Encodable {
    let suite: String
    let title: String
    let note: String
    let rows: [Row]
    let isCharted: Bool

    private enum CodingKeys: CodingKey { case suite, title, note, rows }
}

struct Row: Encodable {
    let name: String
    var timings: [Timing] = []
    var figures: [Figure] = []
}

/// A measurement that is not the outcome of a race.
struct Figure: Encodable {
    enum Unit: String, Encodable {
        case count, ratio
        case microseconds = "µs"
        case milliseconds = "ms"
        case megabytes = "MB"
    }

    let name: String
    /// Nil if this system cannot measure it.
    let value: Double?
    let unit: Unit
    /// As in `Timing`, where the figure comes from several rounds.
    let spread: Double?

    init(_ name: String, _ value: Double?, _ unit: Unit, spread: Double? = nil) {
        self.spread = spread
        (self.name, self.value, self.unit) = (name, value?.isFinite == true ? value : nil, unit)
    }
}
