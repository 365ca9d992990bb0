extension Section {
    /// The table with its heading, in aligned columns.
    var text: String {
        var columns: [Column] = []
        for cell in rows.flatMap(\.cells) where !columns.contains(cell.column) { columns.append(cell.column) }
        let body: [[String]] = rows.map { row in
            let cells: [Cell] = row.cells
            return [row.name] + columns.map { column in cells.first { $0.column == column }?.text ?? "-" }
        }
        let lines: [[String]] = [[""] + columns.map(\.heading), [""] + columns.map(\.unit)] + body
        let widths: [Int] = (0...columns.count).map { index in lines.map { $0[index].count }.max() ?? 0 }
        var table: [String] = lines.map { line in
            line.indices.map { line[$0].padded(to: widths[$0], alignsRight: $0 > 0) }.joined(separator: "  ")
        }
        table.insert(String(repeating: "-", count: table[0].count), at: 2)
        return (["== \(suite): \(title)", note, ""] + table + [""]).joined(separator: "\n")
    }
}

private struct Column: Equatable {
    let heading: String
    let unit: String
}

private struct Cell {
    let column: Column
    let text: String

    init(_ heading: String, _ unit: String, _ text: String) {
        self.column = Column(heading: heading, unit: unit)
        self.text = text
    }
}

extension Row {
    fileprivate var cells: [Cell] { timings.flatMap(\.cells) + figures.map(\.cell) }
}

extension Timing {
    fileprivate var cells: [Cell] {
        [
            megabytesPerSecond.map { Cell(entrant, "MB/s", $0.shortText) },
            nanosecondsPerItem.map { Cell(entrant, "ns", $0.shortText + margin(spread)) },
            ratio.map { Cell(entrant, "ratio", $0.fixed(2) + margin(spread)) },
        ].compactMap { $0 }
    }
}

extension Figure {
    fileprivate var cell: Cell {
        let text: String = value.map { unit == .count ? $0.fixed(0) : $0.shortText } ?? "n/a"
        return Cell(name, unit.rawValue, text + (spread.map(margin) ?? ""))
    }
}

private func margin(_ spread: Double) -> String { " ±\((spread * 100).fixed(0))%".padded(to: 5) }
