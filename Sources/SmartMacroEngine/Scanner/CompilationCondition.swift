/// The `#if` branches that enclose a member.
///
/// The plugin is sent every branch and cannot evaluate them. It repeats the lines around whatever it writes for the
/// member, and leaves the choice to the compiler.
struct CompilationCondition {
    /// Each member keeps a copy of the lines, so this keeps an expansion linear in its declaration.
    private static let lineLimit: Int = 256

    /// For each open `#if`, its lines up to the branch that we are in.
    private var blocks: [[String]] = []

    var isAlwaysTrue: Bool { blocks.isEmpty }

    /// Takes in one directive; `line` is all of it, condition included.
    mutating func advance(over directive: Token, line: String) throws(MacroError) {
        if directive.text == "#if" { blocks.append([]) }
        guard let block: [String] = blocks.popLast() else {
            throw .unreadable("this '\(directive.text)' has no '#if'", at: directive.offset)
        }
        if directive.text != "#endif" { blocks.append(block + [line]) }
        guard blocks.joined().count <= Self.lineLimit else {
            throw .unreadable("more than \(Self.lineLimit) '#if' branches lead here", at: directive.offset)
        }
    }

    /// The condition under which both this one and `other` hold.
    func and(_ other: CompilationCondition) -> CompilationCondition {
        var both: CompilationCondition = self
        both.blocks += other.blocks
        return both
    }

    /// Whether the two can never hold together, being different branches of one `#if`.
    func excludes(_ other: CompilationCondition) -> Bool {
        guard let (mine, theirs) = zip(blocks, other.blocks).first(where: { $0 != $1 }) else { return false }
        return mine.starts(with: theirs) || theirs.starts(with: mine)
    }

    /// `lines`, compiled only under this condition.
    func enclosing(_ lines: [String]) -> [String] {
        blocks.flatMap { $0 } + lines + blocks.map { _ in "#endif" }
    }
}
