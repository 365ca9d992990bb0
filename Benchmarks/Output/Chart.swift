import Foundation

/// The speed ratios as horizontal bars in SVG: a panel for each charted section, in two columns where there are several.
struct Chart {
    private static let colours: [String] = ["#0b6bcb", "#e8912d", "#2f9e6e", "#9a5fc7"]
    private static let panelWidth: Double = 520
    private static let labelWidth: Double = 190
    private static let plotWidth: Double = 265
    private static let barHeight: Double = 12
    private static let rowGap: Double = 7

    private var elements: [String] = []
    /// Where the next panel of each column starts.
    private var tops: [Double]

    init(_ report: Report) throws {
        let sections: [Section] = report.sections.filter(\.isCharted)
        guard !sections.isEmpty else { throw BenchmarkError("--svg: none of the selected rows is one that is charted") }
        tops = Array(repeating: 66, count: min(2, sections.count))
        text("Speed as a multiple of the baseline's (longer is faster)", x: 16, y: 28, style: Chart.bold(16))
        text(report.machine, x: 16, y: 47, style: ##"fill="#57606a" font-size="11""##)
        for section in sections {
            let column: Int = tops.indices.min { tops[$0] < tops[$1] } ?? 0
            tops[column] = panel(section, left: Double(column) * Chart.panelWidth, top: tops[column])
        }
    }

    func write(to path: String) throws {
        let width: String = (Chart.panelWidth * Double(tops.count)).fixed(0)
        let height: String = (tops.max() ?? 0).fixed(0)
        let document: String = """
            <svg xmlns="http://www.w3.org/2000/svg" width="\(width)" height="\(height)" \
            viewBox="0 0 \(width) \(height)" role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" \
            fill="#1f2328">
            <title>Speed as a multiple of the baseline's</title>
            <rect width="100%" height="100%" fill="#ffffff"/>
            \(elements.joined(separator: "\n"))
            </svg>

            """
        do { try Data(document.utf8).write(to: URL(fileURLWithPath: path)) } catch {
            throw BenchmarkError("cannot write \(path): \(error.localizedDescription)")
        }
    }

    /// Draws one section, and returns where the next may start.
    private mutating func panel(_ section: Section, left: Double, top: Double) -> Double {
        let rated: [Timing] = section.rows.flatMap(\.timings).filter { $0.ratio != nil }
        var names: [String] = []
        for timing in rated where !names.contains(timing.entrant) { names.append(timing.entrant) }
        let scale: Double = Chart.plotWidth / max(1, rated.compactMap(\.ratio).max() ?? 1)
        let origin: Double = left + Chart.labelWidth

        text(section.title, x: left + 16, y: top + 14, style: Chart.bold(14))
        legend(names, baseline: section.rows.first?.timings.first?.entrant ?? "", left: left + 16, y: top + 33)
        var y: Double = top + 46
        for row in section.rows {
            let middle: Double = y + Chart.barHeight * Double(row.timings.count - 1) / 2
            text(row.name, x: origin - 8, y: middle + 4, style: #"text-anchor="end""#)
            for timing in row.timings {
                guard let ratio = timing.ratio else { continue }
                box(x: origin, y: y, width: ratio * scale, series: names.firstIndex(of: timing.entrant) ?? 0)
                let end: Double = origin + max(1, ratio) * scale
                text(ratio.fixed(ratio < 1 ? 2 : 1) + "×", x: end + 4, y: y + 9.5, style: #"font-size="10""#)
                y += Chart.barHeight
            }
            y += Chart.rowGap
        }
        dashes(x: origin + scale, from: top + 42, to: y - 3)
        return y + 16
    }

    private mutating func legend(_ names: [String], baseline: String, left: Double, y: Double) {
        var x: Double = left
        for (series, name) in names.enumerated() {
            box(x: x, y: y - 10, width: 11, series: series)
            text(name, x: x + 16, y: y)
            x += 30 + 7 * Double(name.count)
        }
        dashes(x: x + 5, from: y - 11, to: y + 2)
        text("\(baseline) = 1", x: x + 14, y: y)
    }

    private static func bold(_ size: Int) -> String { #"font-size="\#(size)" font-weight="bold""# }

    private mutating func text(_ content: String, x: Double, y: Double, style: String = "") {
        let escaped: String = content.replacingOccurrences(of: "&", with: "&amp;")
            .replacingOccurrences(of: "<", with: "&lt;")
        elements.append(#"<text x="\#(x.fixed(1))" y="\#(y.fixed(1))" \#(style)>\#(escaped)</text>"#)
    }

    private mutating func box(x: Double, y: Double, width: Double, series: Int) {
        let size: String = #"width="\#(width.fixed(1))" height="\#((Chart.barHeight - 1).fixed(0))""#
        let colour: String = Chart.colours[series % Chart.colours.count]
        elements.append(#"<rect x="\#(x.fixed(1))" y="\#(y.fixed(1))" \#(size) fill="\#(colour)"/>"#)
    }

    private mutating func dashes(x: Double, from top: Double, to bottom: Double) {
        let path: String = "M\(x.fixed(1)) \(top.fixed(1))V\(bottom.fixed(1))"
        elements.append(##"<path d="\##(path)" stroke="#1f2328" stroke-dasharray="3 2"/>"##)
    }
}
