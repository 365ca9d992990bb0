import Foundation
import SmartPatcher

/// Numbers: reading and writing agree with the standard library, bit for bit.
package enum NumbersTarget: FuzzTarget {
    package static func check(_ input: UnsafeBufferPointer<UInt8>) throws {
        let text: String = String(decoding: input, as: UTF8.self)
        if let number = SmartNumber(text) {
            try require(number.description == text, "the spelling was lost")
            try checkFractions(number, text: text)
            try checkIntegers(number, text: text)
            try checkIndexed(input, number: number)
        }
        try checkConversions(of: text)
        try checkWriting(Double(bitPattern: input.prefix(8).reduce(0) { $0 << 8 | UInt64($1) }))
    }

    private static func checkFractions(_ number: SmartNumber, text: String) throws {
        let isZero: Bool = !text.utf8.prefix { $0 | 0x20 != 0x65 }.contains { (0x31...0x39).contains($0) }
        let double: Double? = Double(text).flatMap { $0.isFinite && ($0 != 0 || isZero) ? $0 : nil }
        let float: Float? = Float(text).flatMap { $0.isFinite && ($0 != 0 || isZero) ? $0 : nil }
        try require(number.double?.bitPattern == double?.bitPattern, "another Double")
        try require(number.float?.bitPattern == float?.bitPattern, "another Float")
        guard let double, isZero || (1e-100...1e100).contains(abs(double)) else {
            try require(number.decimal?.isZero != true, "a number became the Decimal zero")
            return
        }
        let decimal: Double? = number.decimal.flatMap { Double($0.description) }
        try require(abs((decimal ?? .infinity) - double) <= double.ulp, "another Decimal")
    }

    private static func checkIntegers(_ number: SmartNumber, text: String) throws {
        if let exact = number.integer(as: Int64.self) {
            try require(Double(exact) == Double(text), "another integer")
            try require(SmartNumber(exact) == number, "equal numbers differ")
            try require(SmartNumber(exact).hashValue == number.hashValue, "equal numbers hash differently")
        }
        guard text.utf8.allSatisfy({ $0.isDigit || $0 == 0x2D }) else { return }
        try require(number.integer() == Int64(text), "another Int64")
        try require(number.integer() == UInt64(text), "another UInt64")
        try require(number.integer() == Int8(text), "another Int8")
    }

    /// The short cuts that the decoders take, on bytes that end where the number does.
    private static func checkIndexed(_ input: Bytes, number: SmartNumber) throws {
        var repairs: [TextRepair]?
        let document: Document = try Document(parsing: input, syntax: [], repairs: &repairs)
        defer { document.deallocate() }
        try require(document.plainDouble(at: 0)?.bitPattern == number.double?.bitPattern, "another plain Double")
        try require(document.plainFloat(at: 0)?.bitPattern == number.float?.bitPattern, "another plain Float")
        let signed: Int64? = document.plainInteger(at: 0)
        let unsigned: UInt64? = document.plainInteger(at: 0)
        try require(signed == nil || signed == number.integer(), "another plain Int64")
        try require(unsigned == nil || unsigned == number.integer(), "another plain UInt64")
    }

    /// A string converts as a whole or not at all.
    private static func checkConversions(of text: String) throws {
        let value: SmartValue = .string(text)
        let whole: Double? = Double(text.trimmingCharacters(in: CharacterSet(charactersIn: " \t\n\u{B}\u{C}\r")))
        if let double = value.converted(to: Double.self), !double.isNaN {
            try require(double == whole, "a string gave another Double")
        }
        let strategies: [(SmartPatchPolicy.NumberStrategy, Double)] = [(.strict, 0), (.truncate, 1), (.rounded, 0.5)]
        for (strategy, distance) in strategies {
            guard let integer = value.converted(to: Int32.self, policy: .init(numberStrategy: strategy)) else {
                continue
            }
            try require(abs(Double(integer) - (whole ?? .infinity)) <= distance, "a string gave another integer")
        }
    }

    private static func checkWriting(_ value: Double) throws {
        guard value.isFinite else { return }
        let text: String = try SmartValue.number(SmartNumber(value)).jsonString()
        try require(Double(text)?.bitPattern == value.bitPattern, "\(text) is not \(value)")
        try require(SmartNumber(text) == SmartNumber(value.description), "\(text) is not as short as \(value)")
    }

    package static var seeds: [String] {
        [
            "0", "-0", "12", "-128", "6.10", "1e23", "9007199254740993", "-9223372036854775808", "18446744073709551615",
            "1.7976931348623157e308", "2.2250738585072011e-308", "4.9E-324", "3.4028235e+38", "1.00000005960464477539",
            "0.000000000000000000000123456789012345678", "123456789012345678901234567890123456789.5", "1e999999999",
            " +008 ", ".5", "5.", "0x1F", "0x1.8p3", "1,234", "nan", "-Infinity", "1200e-2",
        ]
    }
}
