/// A type as it was written. A macro sees no more than that: an alias is just a name.
struct TypeText {
    let text: String
    let offset: Int
    /// Whether it is written `T?` or `T!`, the spellings with which a `var` starts as nil.
    let hasOptionalMark: Bool
    /// The last word before any optional mark: `Decoder` for `any Swift.Decoder`. Nil if it ends in a bracket.
    let lastWord: String?
    let isArrayLiteral: Bool

    init(_ range: Range<Int>, in tokens: TokenList) {
        let last: Int = range.upperBound - 1
        let written: String = tokens.text(of: range)
        // `T!` is legal only in a declaration, and the expansions use the type in expressions.
        text = tokens[last].text == "!" ? written.droppingBytes(first: 0, last: 1) + "?" : written
        offset = tokens[range.lowerBound].offset
        hasOptionalMark = tokens[last].text == "?" || tokens[last].text == "!"
        let core: Token = tokens[hasOptionalMark ? last - 1 : last]
        lastWord = core.kind == .word ? core.name : nil
        let element: Range<Int>? = tokens.contents(of: "[", at: range.lowerBound)
        isArrayLiteral = element.map { tokens.firstIndex(of: ":", in: $0) == nil } ?? false
    }

    /// Whether it names a standard type that is written as one token, or an optional one.
    var isStandardScalar: Bool { Self.scalars.contains(hasOptionalMark ? text.droppingBytes(first: 0, last: 1) : text) }

    private static let scalars: Set<String> = [
        "String", "Bool", "Double", "Float", "Decimal", "Date", "Data", "URL", "UUID", "Int", "Int8", "Int16", "Int32",
        "Int64", "UInt", "UInt8", "UInt16", "UInt32", "UInt64",
    ]

    /// The expression for the type itself.
    var metatype: String { "(\(text)).self" }
}
