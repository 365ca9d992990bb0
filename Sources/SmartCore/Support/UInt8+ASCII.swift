/// The ASCII characters that JSON text, key paths and numbers are made of.
extension UInt8 {
    @inlinable package static var quote: UInt8 { UInt8(ascii: "\"") }
    @inlinable package static var apostrophe: UInt8 { UInt8(ascii: "'") }
    @inlinable package static var backslash: UInt8 { UInt8(ascii: "\\") }
    @inlinable package static var slash: UInt8 { UInt8(ascii: "/") }
    @inlinable package static var asterisk: UInt8 { UInt8(ascii: "*") }
    @inlinable package static var comma: UInt8 { UInt8(ascii: ",") }
    @inlinable package static var colon: UInt8 { UInt8(ascii: ":") }
    @inlinable package static var underscore: UInt8 { UInt8(ascii: "_") }

    @inlinable package static var openBrace: UInt8 { UInt8(ascii: "{") }
    @inlinable package static var closeBrace: UInt8 { UInt8(ascii: "}") }
    @inlinable package static var openBracket: UInt8 { UInt8(ascii: "[") }
    @inlinable package static var closeBracket: UInt8 { UInt8(ascii: "]") }

    @inlinable package static var dot: UInt8 { UInt8(ascii: ".") }
    @inlinable package static var minus: UInt8 { UInt8(ascii: "-") }
    @inlinable package static var plus: UInt8 { UInt8(ascii: "+") }
    @inlinable package static var zero: UInt8 { UInt8(ascii: "0") }
    @inlinable package static var nine: UInt8 { UInt8(ascii: "9") }

    @inlinable package static var space: UInt8 { UInt8(ascii: " ") }
    @inlinable package static var tab: UInt8 { UInt8(ascii: "\t") }
    @inlinable package static var lineFeed: UInt8 { UInt8(ascii: "\n") }
    @inlinable package static var carriageReturn: UInt8 { UInt8(ascii: "\r") }
    /// Whether the byte is a CR or an LF.
    @inlinable package var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
    @inlinable package var isBlank: Bool { self == .space || self == .tab }
    @inlinable package var isWhiteSpace: Bool { isBlank || isLineEnd }

    /// Whether the byte cannot be part of a number, a literal or a bare key.
    @inlinable package var endsWord: Bool {
        switch self {
        case .comma, .colon, .quote, .slash, .openBrace, .closeBrace, .openBracket, .closeBracket: true
        default: isWhiteSpace
        }
    }
}
