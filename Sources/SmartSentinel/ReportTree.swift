/// Diagnostics arranged by path, for printing. Branches are kept in a flat list, so depth costs no stack.
struct ReportTree {
    private enum Item {
        case line(String)
        case branch(SmartPath.Component, Int)
    }

    private struct Branch {
        var items: [Item] = []
        var children: [SmartPath.Component: Int] = [:]
    }

    private var branches: [Branch] = [Branch()]

    init(_ diagnostics: [SmartDiagnostic]) {
        for diagnostic in diagnostics {
            var current: Int = 0
            let steps: [SmartPath.Component] = diagnostic.path.components.map(\.shortened)
            for step in steps.dropLast() { current = child(step, of: current) }
            let label: String = steps.last.map { "\(ReportTree.label($0)): " } ?? ""
            branches[current].items.append(.line(label + diagnostic.message))
        }
    }

    private mutating func child(_ component: SmartPath.Component, of parent: Int) -> Int {
        if let known = branches[parent].children[component] { return known }
        branches[parent].children[component] = branches.count
        branches[parent].items.append(.branch(component, branches.count))
        branches.append(Branch())
        return branches.count - 1
    }

    private static func label(_ component: SmartPath.Component) -> String {
        switch component {
        case .index(let index): return "Index \(index)"
        case .key(let key):
            let scalars: String.UnicodeScalarView = key.unicodeScalars
            // A key is quoted if it could pass for a part of the tree.
            let isPlain: Bool = scalars.allSatisfy { $0 != ":" && $0 != " " && !(0x2500...0x257F).contains($0.value) }
            return isPlain && !key.isEmpty ? key.printable : key.quoted
        }
    }

    func text(typeName: String, omitted: Int) -> String {
        let rule: String = String(repeating: "=", count: 32)
        var lines: [String] = ["\(rule)  [Smart Sentinel]  \(rule)", "\(typeName) 👈🏻 👀"]
        var pending: [(item: Item, depth: Int)] = branches[0].items.reversed().map { ($0, 1) }
        while let (item, depth) = pending.popLast() {
            let indent: String = String(repeating: SmartSentinel.space, count: depth)
            switch item {
            case .line(let text): lines.append(indent + SmartSentinel.attributeSign + text)
            case .branch(let component, let branch):
                lines.append(indent + SmartSentinel.keyContainerSign + ReportTree.label(component))
                pending += branches[branch].items.reversed().map { ($0, depth + 1) }
            }
        }
        if omitted > 0 { lines.append("\(SmartSentinel.space)… and \(omitted.grouped) more") }
        if lines.count == 2 { lines.append("\(SmartSentinel.space)Nothing to report.") }
        return (lines + [String(repeating: "=", count: 84)]).joined(separator: "\n")
    }
}
