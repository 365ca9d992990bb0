/// The words by which the scanner knows that a declaration starts.
enum Keywords {
    /// Words that can be a name only after a dot or in backticks.
    static let reserved: Set<String> = [
        "var", "let", "case", "func", "init", "deinit", "subscript", "class", "struct", "enum", "protocol",
        "extension", "typealias", "associatedtype", "static", "public", "internal", "fileprivate", "private",
    ]

    static let introducers: Set<String> = reserved.subtracting(modifiers).union(["actor"])

    static let modifiers: Set<String> = [
        "static", "public", "internal", "fileprivate", "private", "open", "package", "final", "override", "required",
        "convenience", "lazy", "weak", "unowned", "dynamic", "optional", "indirect", "mutating", "nonmutating",
        "nonisolated", "isolated", "distributed", "prefix", "postfix", "infix", "consuming", "borrowing",
        "__consuming", "_const",
    ]

    static let directives: Set<String> = ["#if", "#elseif", "#else", "#endif"]
}
