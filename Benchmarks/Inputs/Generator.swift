import Foundation

/// Seeded values, the same on every run and platform. The numbers are SplitMix64's.
final class Generator {
    enum Script {
        case latin, cyrillic, kana, emoji

        fileprivate var scalars: ClosedRange<Int> {
            switch self {
            case .latin: 0x61...0x7A
            case .cyrillic: 0x430...0x44F
            case .kana: 0x3041...0x3093
            case .emoji: 0x1F600...0x1F637
            }
        }
    }

    private var state: UInt64 = 2024

    private func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed: UInt64 = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
        return mixed ^ (mixed >> 31)
    }

    func int(_ range: ClosedRange<Int>) -> Int { range.lowerBound + Int(next() % UInt64(range.count)) }

    func double(_ range: ClosedRange<Double>) -> Double {
        range.lowerBound + Double(next() >> 11) * 0x1p-53 * (range.upperBound - range.lowerBound)
    }

    func chance(_ percent: Int) -> Bool { int(0...99) < percent }

    func pick<Element>(_ choices: [Element]) -> Element { choices[int(0...choices.count - 1)] }

    func several<Element>(_ count: ClosedRange<Int>, _ make: () -> Element) -> [Element] {
        (0..<int(count)).map { _ in make() }
    }

    func word(_ length: ClosedRange<Int> = 3...9, in script: Script = .latin) -> String {
        String(String.UnicodeScalarView(several(length) { Unicode.Scalar(int(script.scalars)) ?? "?" }))
    }

    func words(_ count: ClosedRange<Int>, in script: Script = .latin) -> String {
        several(count) { word(in: script) }.joined(separator: " ")
    }

    func digits(_ count: Int) -> String { several(count...count) { String(int(0...9)) }.joined() }

    func url(parts: Int) -> String {
        "https://\(word()).example/" + several(parts...parts) { word(6...14) }.joined(separator: "/")
    }
}
