extension Document {
    /// Parses as `JSONSerialization` does: beyond `syntax`, it takes only trailing commas.
    /// - Throws: `SmartParseError`.
    init(parsingLikeSerialization text: Bytes, syntax: Syntax = Syntax(rawValue: 0), depth: Int = 0) throws {
        var repairs: [TextRepair]?
        try self.init(
            parsing: text, syntax: Syntax(rawValue: syntax.rawValue | Syntax.trailingCommas.rawValue), depth: depth,
            repairs: &repairs)
    }
}
