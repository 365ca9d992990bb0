/// `head {`, the indented `body`, and `}`.
func block(_ head: String, _ body: [String]) -> [String] {
    ["\(head) {"] + body.map { "    \($0)" } + ["}"]
}

/// A string literal whose value is `name`. Backticks let a name hold quotes.
func stringLiteral(_ name: String) -> String {
    let escaped: [String] = name.unicodeScalars.map { $0 == "\"" || $0 == "\\" ? "\\\($0)" : String($0) }
    return "\"\(escaped.joined())\""
}

/// The pieces of the expansions that models and unions have in common.
enum Common {
    /// The first implies the second, but another file sees only the conformances that a macro names.
    static let protocols: [String] = ["SmartDeclaredModel", "_SmartModelKind", "_SmartDirect"]
    static let hooks: String = "fields.hooks({ $0.didFinishMapping() }, { try $0.validate() }).check()"
    static let writer: String = "public func _smartWrite(to writer: _SmartWriter) throws"

    /// The initializer that reads a struct or an enum, which a type that is only written has to have too.
    static func reader(_ directions: CodingDirections, _ body: [String]) -> [String] {
        block(
            "public init(_smart reader: borrowing _SmartReader) throws",
            directions.decodes && !directions.isReadByHand ? body : ["throw reader.refusal(of: Self.self)"])
    }
}
