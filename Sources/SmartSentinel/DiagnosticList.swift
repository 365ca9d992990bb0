/// The listed diagnostics of a call, in a form that needs no allocation for each. A drift collector never asks for them.
struct DiagnosticList: Sendable {
    /// What a diagnostic says, apart from its path.
    enum Words {
        /// No more than this entry of the tally does.
        case entry(Int)
        /// What this one in `whole` does.
        case whole(Int)
    }

    /// Each diagnostic, with the last step of its path; -1 for the root.
    var items: [(step: Int, words: Words)] = []
    /// The steps of all paths, each with the one before it.
    var steps: [(parent: Int, component: SmartPath.Component)] = []
    var whole: [SmartDiagnostic] = []

    func diagnostics(countedIn entries: [SmartSummary.Entry]) -> [SmartDiagnostic] {
        items.map { item in
            switch item.words {
            case .entry(let position):
                let entry: SmartSummary.Entry = entries[position]
                return SmartDiagnostic(
                    path: path(endingIn: item.step), kind: entry.kind, expected: entry.expected, found: entry.found,
                    action: entry.action, isNote: entry.isNote)
            case .whole(let position):
                var diagnostic: SmartDiagnostic = whole[position]
                diagnostic.path = path(endingIn: item.step)
                return diagnostic
            }
        }
    }

    private func path(endingIn last: Int) -> SmartPath {
        var (components, step): ([SmartPath.Component], Int) = ([], last)
        while step >= 0 {
            components.append(steps[step].component)
            step = steps[step].parent
        }
        components.reverse()
        return SmartPath(components)
    }
}
