import Foundation
import SmartCodable
import Testing

/// Reading and writing against the standard library. At a scale of 500, each test has a million cases.
@Suite struct FloatingPointTests {
    private let count = 2000 * scale

    private func misread<Value: BinaryFloatingPoint & LosslessStringConvertible & Decodable>(
        _ text: String, as type: Value.Type, by decoder: SmartJSONDecoder
    ) -> Bool {
        let isZero = !text.utf8.prefix { $0 != 0x65 }.contains { (0x31...0x39).contains($0) }
        let expected = Value(text).flatMap { $0.isFinite && ($0 != 0 || isZero) ? $0 : nil }
        let found = try? decoder.decode(type, from: Data(text.utf8))
        return found != expected || found?.sign != expected?.sign
    }

    private func check(seed: Int, _ draw: (inout Dice) -> String) {
        var dice = Dice(seed: seed)
        let decoder = SmartJSONDecoder()
        var wrong: [String] = []
        for _ in 0..<count {
            let text = draw(&dice)
            if misread(text, as: Double.self, by: decoder) || misread(text, as: Float.self, by: decoder) {
                wrong.append(text)
            }
        }
        #expect(wrong.prefix(5) == [])
    }

    @Test func readsRandomNumbers() {
        check(seed: 1) { dice in
            let digits =
                String(dice.next() >> dice.below(64)) + dice.pick(["", "", ".\(dice.next() >> dice.below(64))"])
            let exponents = ["", "e\(dice.below(100) - 60)", "e\(dice.below(680) - 350)"]
            let shortest = [Double.draw(&dice).description, Float.draw(&dice).description]
            return dice.pick(shortest + [dice.pick(["", "-"]) + digits + dice.pick(exponents), "0.000\(dice.next())"])
        }
    }

    @Test func readsNumbersHalfwayBetweenTwoValues() {
        check(seed: 2) { dice in
            // An odd number of one bit more than the type holds, times a power of two, lies halfway between two values.
            let (bits, range) = dice.pick([
                (54, -1075..<971), (54, -30..<30), (54, -4..<10), (25, -150..<104), (25, -20..<20),
            ])
            let power = range.lowerBound + dice.below(range.count)
            let digits = Self.digits(of: dice.next() >> (64 - bits) | 1 << (bits - 1) | 1, timesTwoTo: power)
            let exponent = min(power, 0)
            let cut = min(digits.count, 16 + dice.below(6))
            return dice.pick([
                "\(digits)e\(exponent)", "\(digits)e\(exponent)", "\(digits).000000001e\(exponent)",
                "\(digits.prefix(cut))e\(exponent + digits.count - cut)",
            ])
        }
    }

    /// The exact decimal digits of `value` × 2^`power`; for a negative power, without the point.
    private static func digits(of value: UInt64, timesTwoTo power: Int) -> String {
        let base: UInt64 = 1_000_000_000
        var limbs = [value % base, value / base]
        var left = abs(power)
        while left > 0 {
            let step = min(left, 12)
            let factor = power > 0 ? 1 << step : UInt64(pow(5, Double(step)))
            var (carry, position): (UInt64, Int) = (0, 0)
            while position < limbs.count {
                (carry, limbs[position]) = (limbs[position] * factor + carry).quotientAndRemainder(dividingBy: base)
                position += 1
            }
            if carry > 0 { limbs.append(carry) }
            left -= step
        }
        return limbs.reversed().drop { $0 == 0 }.reduce(into: "") { (text: inout String, limb: UInt64) in
            text += text.isEmpty ? "\(limb)"[...] : "\(limb + base)".dropFirst()
        }
    }

    @Test func writesTheShortestText() throws {
        var dice = Dice(seed: 3)
        let encoder = SmartJSONEncoder()
        var wrong: [Double] = []
        for _ in 0..<count {
            let powerOfTwo = Double(sign: .plus, exponent: dice.below(2098) - 1074, significand: 1)
            let short = Double("\(dice.below(1000))e\(dice.below(60) - 30)")!
            let any = Double(bitPattern: dice.next())
            let value = dice.pick([any, any, any, powerOfTwo, powerOfTwo.nextDown, short])
            guard value.isFinite else { continue }
            let expected = value.description.hasSuffix(".0") ? String(value.description.dropLast(2)) : value.description
            if try encoder.encode(value) != Data(expected.utf8) { wrong.append(value) }
        }
        #expect(wrong.prefix(5) == [])
    }
}
