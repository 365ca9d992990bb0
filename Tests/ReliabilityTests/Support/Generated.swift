import Foundation

/// A type that is only `Codable`, and whose values can be drawn at random.
protocol Generated: Codable, Equatable {
    static func draw(_ dice: inout Dice) -> Self
}

/// Composes a type at run time from the scalars and generic shapes below.
func drawType(depth: Int, _ dice: inout Dice) -> any Generated.Type {
    func combine<A: Generated, B: Generated>(_ a: A.Type, _ b: B.Type) -> any Generated.Type {
        let shapes: [any Generated.Type] = [
            [A].self, A?.self, [String: A].self, [Int: A].self, Fields<A, B>.self, Fields<A, B>.self, Either<A, B>.self,
            Row<A, B>.self, Derived<A, B>.self,
        ]
        return dice.pick(shapes)
    }
    let scalars: [any Generated.Type] = [
        Bool.self, String.self, Int.self, Int8.self, UInt16.self, Int32.self, UInt64.self, Double.self, Float.self,
        Decimal.self, Date.self, Data.self, URL.self, Suit.self, Probed.self,
    ]
    guard depth > 0 else { return dice.pick(scalars) }
    let first = drawType(depth: depth - 1, &dice)
    let second = drawType(depth: dice.below(depth), &dice)
    return combine(first, second)
}

extension Generated where Self: FixedWidthInteger {
    static func draw(_ dice: inout Dice) -> Self {
        let any = Self(truncatingIfNeeded: dice.next()) >> dice.below(bitWidth)
        return dice.pick([.min, .max, any, any, any])
    }
}

extension Int: Generated {}
extension Int8: Generated {}
extension UInt16: Generated {}
extension Int32: Generated {}
extension UInt64: Generated {}

extension Bool: Generated {
    static func draw(_ dice: inout Dice) -> Bool { dice.below(2) == 0 }
}

extension String: Generated {
    static func draw(_ dice: inout Dice) -> String {
        let pieces = ["a", "Key", "_", "12", "true", " ", "\"", "\\", "/", "\n", "\u{1}", "é", "名前", "😀", "a.b", "{}"]
        return (0..<dice.below(6)).map { _ in dice.pick(pieces) }.joined()
    }
}

extension Double: Generated {
    static func draw(_ dice: inout Dice) -> Double {
        let any = dice.pick([Double(bitPattern: dice.next()), Double(dice.below(9999)) / 8, 0.1])
        return any.isFinite ? any : -0.0
    }
}

extension Float: Generated {
    static func draw(_ dice: inout Dice) -> Float {
        let any = Float(bitPattern: UInt32(truncatingIfNeeded: dice.next()))
        return any.isFinite ? any : 0.1
    }
}

extension Decimal: Generated {
    static func draw(_ dice: inout Dice) -> Decimal {
        Decimal(sign: .plus, exponent: dice.below(40) - 30, significand: Decimal(Int.draw(&dice) / 2))
    }
}

extension Date: Generated {
    static func draw(_ dice: inout Dice) -> Date {
        Date(timeIntervalSince1970: Double(dice.next() % 4_000_000_000_000_000) / 1e6 - 1e9)
    }
}

extension Data: Generated {
    static func draw(_ dice: inout Dice) -> Data { Data((0..<dice.below(5)).map { _ in UInt8(dice.below(256)) }) }
}

extension URL: Generated {
    static func draw(_ dice: inout Dice) -> URL { URL(string: "https://example.com/a%20b?c=\(dice.below(99))")! }
}

extension Optional: Generated where Wrapped: Generated {
    static func draw(_ dice: inout Dice) -> Wrapped? { dice.below(4) == 0 ? nil : .some(Wrapped.draw(&dice)) }
}

extension Array: Generated where Element: Generated {
    static func draw(_ dice: inout Dice) -> [Element] { (0..<dice.below(4)).map { _ in Element.draw(&dice) } }
}

extension Dictionary: Generated where Key: Generated, Value: Generated {
    static func draw(_ dice: inout Dice) -> [Key: Value] {
        Dictionary((0..<dice.below(4)).map { _ in (Key.draw(&dice), Value.draw(&dice)) }) { first, _ in first }
    }
}

enum Suit: String, Generated {
    case hearts, spades

    static func draw(_ dice: inout Dice) -> Suit { dice.pick([.hearts, .spades]) }
}

struct Fields<A: Generated, B: Generated>: Generated {
    var firstValue: A
    var second: B?

    static func draw(_ dice: inout Dice) -> Self { Self(firstValue: .draw(&dice), second: B?.draw(&dice)) }
}

enum Either<A: Generated, B: Generated>: Generated {
    case left(value: A)
    case right(value: B)

    static func draw(_ dice: inout Dice) -> Self {
        Bool.draw(&dice) ? .left(value: .draw(&dice)) : .right(value: .draw(&dice))
    }
}

/// Coded by hand, as `[a, {"inner": b}]`.
struct Row<A: Generated, B: Generated>: Generated {
    enum Keys: CodingKey { case inner }

    var a: A
    var b: B

    static func draw(_ dice: inout Dice) -> Self { Self(a: .draw(&dice), b: .draw(&dice)) }

    func encode(to encoder: any Encoder) throws {
        var array = encoder.unkeyedContainer()
        try array.encode(a)
        var object = array.nestedContainer(keyedBy: Keys.self)
        try object.encode(b, forKey: .inner)
    }
}

extension Row {
    init(from decoder: any Decoder) throws {
        var array = try decoder.unkeyedContainer()
        a = try array.decode(A.self)
        b = try array.nestedContainer(keyedBy: Keys.self).decode(B.self, forKey: .inner)
    }
}

/// Coded as a subclass is, with one part under `super`.
struct Derived<A: Generated, B: Generated>: Generated {
    enum Keys: CodingKey { case own }

    var own: A
    var base: Fields<B, Int>

    static func draw(_ dice: inout Dice) -> Self { Self(own: .draw(&dice), base: .draw(&dice)) }

    func encode(to encoder: any Encoder) throws {
        var object = encoder.container(keyedBy: Keys.self)
        try base.encode(to: object.superEncoder())
        try object.encode(own, forKey: .own)
    }
}

extension Derived {
    init(from decoder: any Decoder) throws {
        let object = try decoder.container(keyedBy: Keys.self)
        own = try object.decode(A.self, forKey: .own)
        base = try Fields(from: object.superDecoder())
    }
}

/// A union that finds its case by trying each.
enum Probed: Generated {
    case flag(Bool)
    case number(Int)
    case text(String)

    static func draw(_ dice: inout Dice) -> Probed {
        dice.pick([.flag(true), .number(1), .number(0), .text("12"), .text("true")])
    }

    init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        if let flag = try? value.decode(Bool.self) {
            self = .flag(flag)
        } else {
            self = try (try? value.decode(Int.self)).map { .number($0) } ?? .text(value.decode(String.self))
        }
    }

    func encode(to encoder: any Encoder) throws {
        switch self {
        case .flag(let value): try value.encode(to: encoder)
        case .number(let value): try value.encode(to: encoder)
        case .text(let value): try value.encode(to: encoder)
        }
    }
}
