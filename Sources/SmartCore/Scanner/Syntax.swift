/// What the parser accepts beyond RFC 8259.
@frozen @usableFromInline
package struct Syntax: OptionSet, Sendable {
    @usableFromInline package var rawValue: UInt8
    @inlinable package init(rawValue: UInt8) { self.rawValue = rawValue }

    /// Each `TextRepair.Kind`.
    @inlinable package static var repairs: Syntax { Syntax(rawValue: 1) }
    /// JSON5. What it allows is then no repair.
    @inlinable package static var json5: Syntax { Syntax(rawValue: 2) }
    /// The braces of the root object may be left out.
    @inlinable package static var impliedRootObject: Syntax { Syntax(rawValue: 4) }
    /// The JSON may stand in prose or in a Markdown fence.
    @inlinable package static var surroundingText: Syntax { Syntax(rawValue: 8) }
    /// The one repair that `JSONSerialization` makes.
    @inlinable package static var trailingCommas: Syntax { Syntax(rawValue: 16) }
}

/// A departure from RFC 8259 that the parser read past.
package struct TextRepair: Sendable {
    package enum Kind: String, Sendable {
        case trailingComma = "a trailing comma"
        case comment = "a comment"
        case controlCharacter = "a raw control character in a string"
        case strayBackslash = "a backslash that starts no escape"
        case loneSurrogate = "half a surrogate pair"
        case nonFiniteNumber = "a bare NaN or Infinity"
    }

    package let kind: Kind
    /// The node that holds the text, or the container that it stands in.
    package let node: Int
    /// How often it occurs there in a row.
    package var count: Int = 1
}
