/// One piece of Swift source. Comments and white space are not tokens.
struct Token {
    enum Kind {
        /// A keyword or a name, with its backticks if it has any.
        case word
        case number
        /// A whole string literal, interpolations included.
        case string
        case regex
        /// `#` and a word: `#if`, `#warning`, `#selector`.
        case pound
        /// One character of an operator, or `->`. Single characters let `>>` and `>=` close generic arguments.
        case `operator`
        case punctuation
        /// What lies past the last token, so that looking ahead needs no bounds check.
        case end
    }

    let kind: Kind
    let text: String
    /// The token's UTF-8 bytes in the source.
    let range: Range<Int>
    let startsLine: Bool
    /// Whether white space or a comment stands directly before the token.
    let followsSpace: Bool
    /// For an opening bracket, the index of the token that closes it.
    var closer: Int?

    var offset: Int { range.lowerBound }

    /// The name that a word stands for: its text without backticks.
    var name: String { text.utf8.first == UInt8(ascii: "`") ? text.droppingBytes(first: 1, last: 1) : text }
}

extension String {
    /// Drops ASCII delimiters by byte, because a combining mark would share a `Character` with the one before it.
    func droppingBytes(first: Int, last: Int) -> String {
        String(decoding: utf8.dropFirst(first).dropLast(last), as: UTF8.self)
    }
}
