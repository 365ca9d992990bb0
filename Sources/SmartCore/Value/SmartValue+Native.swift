import Foundation

extension SmartValue {
    /// A boolean, if the number was made from one; otherwise its value.
    package init(_ number: NSNumber) {
        // Foundation keeps one object for each boolean, on every platform.
        if number === SmartValue.trueObject || number === SmartValue.falseObject {
            self = .bool(number.boolValue)
        } else if let decimal = number as? NSDecimalNumber {
            self = .number(SmartNumber(decimal.decimalValue))
        } else {
            switch UInt8(truncatingIfNeeded: number.objCType.pointee) {
            case UInt8(ascii: "f"): self = .number(SmartNumber(number.floatValue))
            case UInt8(ascii: "d"): self = .number(SmartNumber(number.doubleValue))
            case UInt8(ascii: "Q"), UInt8(ascii: "L"): self = .number(SmartNumber(number.uint64Value))
            default: self = .number(SmartNumber(number.int64Value))
            }
        }
    }

    private static let trueObject: NSNumber = NSNumber(value: true)
    private static let falseObject: NSNumber = NSNumber(value: false)

    /// The tree as `JSONSerialization` would give it: NSNumber, NSNull, String, `[Any]` and `[String: Any]`.
    ///
    /// - Parameter number: What a number becomes.
    /// - Throws: `SmartValueError` if the thread's stack is too small for its depth.
    package func native(number: (SmartNumber) -> Any = { $0.object }) throws -> Any {
        var stack: StackGuard = StackGuard()
        return try native(number: number, stack: &stack)
    }

    private func native(number makeNumber: (SmartNumber) -> Any, stack: inout StackGuard) throws -> Any {
        guard stack.hasRoom() else { throw SmartValueError(.stackExhausted) }
        switch self {
        case .null: return NSNull()
        case .bool(let flag): return flag ? SmartValue.trueObject : SmartValue.falseObject
        case .number(let number): return makeNumber(number)
        case .string(let text): return text
        case .array(let elements): return try elements.map { try $0.native(number: makeNumber, stack: &stack) }
        case .object(let members):
            var result: [String: Any] = Dictionary(minimumCapacity: members.count)
            for (key, value) in members { result[key] = try value.native(number: makeNumber, stack: &stack) }
            return result
        }
    }
}

extension SmartNumber {
    /// The number as an integer or a `Double` where that loses nothing, and otherwise as an `NSDecimalNumber`.
    package var object: NSNumber {
        if let small = smallInteger { return NSNumber(value: small) }
        if case .binary(let value) = storage { return NSNumber(value: value) }
        let text: String = description
        if let large = UInt64(text) { return NSNumber(value: large) }
        if Int64(text) == .min { return NSNumber(value: Int64.min) }
        // 17 digits are what a program prints for a `Double`; more were meant as a decimal.
        if text.utf8.count > 18, let digits = decimalDigits, digits.digits.count > 17, let exact = digits.decimal {
            return NSDecimalNumber(decimal: exact)
        }
        return NSNumber(value: double ?? Double(text) ?? .nan)
    }
}
