import Foundation

/// A JSON number, kept exactly as it was written: `6.10` prints as `6.10`, and a 30-digit id keeps every digit.
///
/// Numbers are equal when their values are, so `1`, `1.0` and `10e-1` are. NaN equals itself.
public struct SmartNumber: Sendable, Hashable, LosslessStringConvertible {
    enum Storage {
        /// Text of up to 19 digits with no exponent, which needs no allocation: `scale` digits follow the point.
        case plain(digits: UInt64, scale: UInt8, isNegative: Bool)
        /// Any other RFC 8259 text.
        case text(String)
        case binary(Double)
    }

    let storage: Storage

    /// An integer of any width.
    public init(_ value: some BinaryInteger) {
        storage =
            UInt64(exactly: value.magnitude).map { .plain(digits: $0, scale: 0, isNegative: value < 0) }
            ?? .text(String(value))
    }

    /// The shortest decimal that reads back as `value`. NaN and infinity can be held, but not written as JSON.
    public init(_ value: Double) { storage = .binary(value) }

    /// The shortest decimal that reads back as `value`, so `0.1` stays `0.1`.
    public init(_ value: Float) {
        let text: String = value.description
        self = SmartNumber(text.hasSuffix(".0") ? String(text.dropLast(2)) : text) ?? SmartNumber(Double(value))
    }

    /// Every digit of a decimal.
    public init(_ value: Decimal) {
        self = SmartNumber(short: value) ?? SmartNumber(value.description) ?? SmartNumber(Double.nan)
    }

    /// Reads a number in JSON's grammar; nil for any other text.
    public init?(_ description: String) {
        guard let number = description.withBytes({ SmartNumber(checking: $0) }) else { return nil }
        self = number
    }

    init?(checking text: Bytes) {
        guard let base = text.baseAddress, let first = text.first, first.isDigit || first == .minus,
            NumberText.scan(base, from: 0, end: text.count)?.next == text.count
        else { return nil }
        self.init(wellFormed: text)
    }

    init(wellFormed text: Bytes) {
        let isNegative: Bool = text[0] == .minus
        var digits: UInt64 = 0
        var scale: Int = 0
        var position: Int = isNegative ? 1 : 0
        let limit: Int = min(text.count, position + 19)
        while position < limit {
            let byte: UInt8 = text[position]
            if byte.isDigit {
                digits = digits &* 10 &+ UInt64(byte &- .zero)
            } else if byte == .dot {
                scale = text.count &- position &- 1
            } else {
                break
            }
            position &+= 1
        }
        storage =
            position == text.count
            ? .plain(digits: digits, scale: UInt8(truncatingIfNeeded: scale), isNegative: isNegative)
            : .text(String(decoding: text, as: UTF8.self))
    }

    /// The number as it was written; `NaN`, `Infinity` or `-Infinity` if it is not finite.
    public var description: String {
        if case .text(let text) = storage { return text }
        if let integer = smallInteger, integer != 0 { return JSONWriter.text(of: Int64(integer)) }
        var writer: JSONWriter = JSONWriter(capacity: 64)
        writer.write(self)
        return writer.string
    }

    /// False for NaN and the infinities.
    public var isFinite: Bool {
        if case .binary(let value) = storage { return value.isFinite }
        return true
    }

    /// Nil if the number is not finite.
    var decimalDigits: DecimalDigits? { isFinite ? description.withBytes { DecimalDigits($0) } : nil }

    /// Whether two numbers have the same value.
    public static func == (left: SmartNumber, right: SmartNumber) -> Bool {
        if case .plain(let a, let aScale, let aSign) = left.storage,
            case .plain(let b, let bScale, let bSign) = right.storage, aScale == bScale
        {
            return a == b && (aSign == bSign || a == 0)
        }
        guard left.isFinite, right.isFinite else { return left.description == right.description }
        return left.decimalDigits == right.decimalDigits
    }

    /// Hashes the value, not the spelling.
    public func hash(into hasher: inout Hasher) { hasher.combine(decimalDigits) }
}

extension SmartNumber: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
    /// A number from an integer literal.
    public init(integerLiteral value: Int64) { self.init(value) }
    /// A number from a floating-point literal.
    public init(floatLiteral value: Double) { self.init(value) }
}
