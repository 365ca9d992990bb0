import Foundation

extension TimeZone {
    /// The zone with a name such as `Europe/Paris` or `UTC`, or with an offset such as `+05:30`.
    package init?(named name: String) {
        if let zone = TimeZone(identifier: name) {
            self = zone
            return
        }
        guard name.first == "+" || name.first == "-" || name == "Z",
            let offset = "2001-01-01T00:00:00\(name)".withBytes(DateText.init)?.offset,
            let zone = TimeZone(secondsFromGMT: offset)
        else { return nil }
        self = zone
    }
}

extension Locale {
    /// The locale with a name such as `en-GB` or `zh_Hant_TW`. Foundation would take any text at all for one.
    package init?(named name: String) {
        let language: Substring = name.prefix { $0.isASCII && $0.isLetter }
        guard (2...3).contains(language.count), name.count <= 100,
            name.dropFirst(language.count).first.map("-_@".contains) != false,
            name.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "-_@=;".contains($0)) })
        else { return nil }
        self.init(identifier: name)
    }
}

extension SmartValue {
    /// The length of time that this spells: a number of seconds, units as in `1.5s` and `1h30m`, or ISO 8601 as in `PT1.5S`.
    /// Years and months have no fixed length, and are refused.
    package var seconds: Decimal? {
        guard let text = string, converted(to: Decimal.self) == nil else { return converted(to: Decimal.self) }
        var rest: Substring = text.dropFirst(text.first == "-" || text.first == "+" ? 1 : 0)
        var units: [(name: String, seconds: Decimal)] = [
            ("h", 3600), ("m", 60), ("s", 1), ("ms", 1 / 1000), ("us", 1 / 1_000_000), ("µs", 1 / 1_000_000),
            ("ns", 1 / 1_000_000_000),
        ]
        let isISO: Bool = rest.first == "P"
        if isISO { (rest, units) = (rest.dropFirst(), [("W", 604_800), ("D", 86400)]) }
        var (sum, hasTime): (Decimal?, Bool) = (nil, false)
        repeat {
            if isISO, !hasTime, rest.first == "T" {
                (rest, units, hasTime) = (rest.dropFirst(), [("H", 3600), ("M", 60), ("S", 1)], true)
            }
            let digits: Substring = rest.prefix { $0.isASCII && ($0.isNumber || $0 == ".") }
            let name: Substring =
                isISO ? rest.dropFirst(digits.count).prefix(1) : rest.dropFirst(digits.count).prefix(while: \.isLetter)
            guard let count = SmartValue.string(String(digits)).converted(to: Decimal.self),
                let unit = units.firstIndex(where: { $0.name == name })
            else { return nil }
            sum = (sum ?? 0) + count * units[unit].seconds
            // Each unit comes at most once, from the largest to the smallest.
            (rest, units) = (rest.dropFirst(digits.count + name.count), Array(units[(unit + 1)...]))
        } while !rest.isEmpty
        return text.first == "-" ? sum.map { -$0 } : sum
    }
}

@available(macOS 13, iOS 16, tvOS 16, watchOS 9, *)
extension Duration {
    private static var attosecondsPerSecond: Decimal { Decimal(sign: .plus, exponent: 18, significand: 1) }

    /// Nil if the whole seconds do not fit 64 bits.
    package init?(seconds: Decimal) {
        func whole(_ value: Decimal) -> Decimal {
            var (value, result): (Decimal, Decimal) = (value, 0)
            NSDecimalRound(&result, &value, 0, value < 0 ? .up : .down)
            return result
        }
        guard let count = Int64("\(whole(seconds))"),
            let rest = Int64("\(whole((seconds - whole(seconds)) * Self.attosecondsPerSecond))")
        else { return nil }
        self.init(secondsComponent: count, attosecondsComponent: rest)
    }

    package var decimalSeconds: Decimal {
        Decimal(components.seconds) + Decimal(components.attoseconds) / Self.attosecondsPerSecond
    }
}
