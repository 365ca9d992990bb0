import Foundation

/// Text that is not JSON: where reading stopped, and why.
///
/// It prints as, for example, `line 3, column 9: expected ':' after the key, found '='`.
public struct SmartParseError: Error, Sendable, Equatable, CustomStringConvertible, LocalizedError {
    /// The broad cause of a parse error. Later releases may add kinds.
    public struct Kind: Hashable, Sendable, CustomStringConvertible {
        /// The name of the kind.
        public let description: String

        /// There is no value in the text.
        public static let empty: Kind = Kind(description: "empty")
        /// The text ends in the middle of a value.
        public static let cutOff: Kind = Kind(description: "cutOff")
        /// The text is HTML or XML.
        public static let markup: Kind = Kind(description: "markup")
        /// The bytes are not valid UTF-8, UTF-16 or UTF-32.
        public static let encoding: Kind = Kind(description: "encoding")
        /// Another value follows the first.
        public static let severalDocuments: Kind = Kind(description: "severalDocuments")
        /// The text breaks JSON's grammar in another way.
        public static let syntax: Kind = Kind(description: "syntax")
        /// The text is too deeply nested or too large.
        public static let limit: Kind = Kind(description: "limit")
    }

    enum Expectation: String {
        case value = "a value"
        case key = "a key in double quotes"
        case colon = "':' after the key"
        case commaOrBrace = "',' or '}'"
        case commaOrBracket = "',' or ']'"
        case end = "the end of the text"
    }

    enum Cause: Equatable {
        case empty, onlyProse, cutOff, markup, compressed, severalDocuments, badEscape, badNumber, tooDeep, tooLarge
        case notUnicode(String)
        case notStandard(TextRepair.Kind)
        case unexpected(Unicode.Scalar, Expectation)
    }

    private let cause: Cause
    /// The line, counted from 1.
    public let line: Int
    /// The column in Unicode scalars, counted from 1.
    public let column: Int
    /// The offset in the text as UTF-8, counted from 0.
    public let offset: Int

    init(_ cause: Cause, at offset: Int, in text: Bytes) {
        var line: Int = 1
        var column: Int = text.hasByteOrderMark && offset >= 3 ? 0 : 1
        for position in 0..<offset {
            let byte: UInt8 = text[position]
            if byte == .lineFeed
                || (byte == .carriageReturn && (position + 1 == text.count || text[position + 1] != .lineFeed))
            {
                (line, column) = (line + 1, 1)
            } else if !UTF8.isContinuation(byte) {
                column += 1
            }
        }
        (self.cause, self.line, self.column, self.offset) = (cause, line, column, offset)
    }

    /// The broad cause.
    public var kind: Kind {
        switch cause {
        case .empty, .onlyProse: .empty
        case .cutOff: .cutOff
        case .markup: .markup
        case .notUnicode, .compressed: .encoding
        case .severalDocuments: .severalDocuments
        case .tooDeep, .tooLarge: .limit
        case .badEscape, .badNumber, .notStandard, .unexpected: .syntax
        }
    }

    /// The cause in words, without the position.
    public var reason: String {
        switch cause {
        case .empty: "the text is empty"
        case .onlyProse: "the text has no JSON in it"
        case .cutOff: "the text is cut off: it ends in the middle of a value"
        case .markup: "the text is HTML or XML, perhaps an error page, not JSON"
        case .compressed: "the bytes are compressed with gzip; unpack them first"
        case .notUnicode(let encoding): "the bytes are not valid \(encoding); save the text as UTF-8"
        case .severalDocuments: "a second document follows the first; put them in an array, or read them one by one"
        case .badEscape: "invalid escape in a string; a backslash itself is written as two"
        case .badNumber: "invalid number"
        case .tooDeep: SmartValueError(.tooDeep).description
        case .tooLarge: SmartValueError(.tooLarge).description
        case .notStandard(let kind): "\(kind.rawValue) is not allowed in strict JSON"
        case .unexpected(let found, let expected): "expected \(expected.rawValue), found \(Self.name(of: found))"
        }
    }

    /// The position and the cause.
    public var description: String { "line \(line), column \(column): \(reason)" }
    /// The same as `description`.
    public var errorDescription: String? { description }

    private static func name(of scalar: Unicode.Scalar) -> String {
        if scalar == "`" { return "a backtick, as of a Markdown code fence" }
        if ("!"..."~").contains(scalar) { return scalar == "'" ? "a single quote" : "'\(scalar)'" }
        let code: String = String(format: "U+%04X", scalar.value)
        return scalar.properties.name.map { "\(code) (\($0.lowercased()))" } ?? code
    }
}
