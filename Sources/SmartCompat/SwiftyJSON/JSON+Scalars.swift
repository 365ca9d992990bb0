import Foundation
import SmartCodable

extension JSON {
    /// A boolean; nil for anything else. Setting nil stores null.
    public var bool: Bool? {
        get { tree.bool }
        set { self = JSON(tree: newValue.map { .bool($0) } ?? .null) }
    }

    /// True for `true`, a number other than zero, and the strings `true`, `t`, `yes`, `y` and `1` in any case.
    public var boolValue: Bool {
        get {
            switch tree {
            case .bool(let flag): flag
            case .number(let number): number.nearestDouble != 0
            case .string(let text): text.utf8.count <= 4 && JSON.trueWords.contains(text.lowercased())
            default: false
            }
        }
        set { bool = newValue }
    }

    /// A string; nil for anything else. Setting nil stores null.
    public var string: String? {
        get { tree.string }
        set { self = JSON(tree: newValue.map { .string($0) } ?? .null) }
    }

    /// A string, or the text of a boolean or number; empty for anything else.
    ///
    /// Integers and long decimals keep every digit. A `Double` has 16 significant digits, so `3.0` gives `3`.
    public var stringValue: String {
        get {
            switch tree {
            case .string(let text): text
            case .bool(let flag): flag ? "true" : "false"
            case .number(let number): text(of: number)
            default: ""
            }
        }
        set { string = newValue }
    }

    /// A string as a URL, percent-encoded first unless it holds an escape already. Setting nil stores null.
    public var url: URL? {
        get {
            guard let text = string else { return nil }
            return URL(string: JSON.holdsPercentEscape(text) ? text : text.escapedForURL)
        }
        set { string = newValue?.absoluteString }
    }

    /// `NSNull` if the value is null or missing. Any assignment stores null.
    public var null: NSNull? {
        get { type == .null ? NSNull() : nil }
        set { self = .null }
    }

    private static let trueWords: [String] = ["true", "t", "yes", "y", "1"]

    private func text(of number: SmartNumber) -> String {
        if let small = number.smallInteger { return String(small) }
        guard number.isFinite else {
            return number.nearestDouble.isNaN ? "nan" : number.nearestDouble < 0 ? "-inf" : "inf"
        }
        guard note == .plain, number.isDouble, let value = number.double else { return number.description }
        // A 16th digit could only add noise to a shorter decimal: 9.3 would end in 0001.
        return String(format: number.isShortDecimal ? "%.15g" : "%.16g", value)
    }

    private static func holdsPercentEscape(_ text: String) -> Bool {
        text.withBytes { bytes in
            bytes.indices.dropLast(2).contains {
                bytes[$0] == UInt8(ascii: "%") && bytes[$0 + 1].hexValue != nil && bytes[$0 + 2].hexValue != nil
            }
        }
    }
}
