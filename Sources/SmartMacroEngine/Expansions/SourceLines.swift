/// `head {`, the indented `body`, and `}`.
func block(_ head: String, _ body: [String]) -> [String] {
    ["\(head) {"] + body.map { "    \($0)" } + ["}"]
}

/// A string literal whose value is `name`. Backticks let a name hold quotes.
func stringLiteral(_ name: String) -> String {
    let escaped: [String] = name.unicodeScalars.map { $0 == "\"" || $0 == "\\" ? "\\\($0)" : String($0) }
    return "\"\(escaped.joined())\""
}
