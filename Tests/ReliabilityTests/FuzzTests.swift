import FuzzTargets
import Testing

/// A short, seeded run of the targets that Scripts/fuzz gives to libFuzzer.
@Suite struct FuzzTests {
    private func run(_ target: (some FuzzTarget).Type, rounds: Int) {
        let seeds = target.seeds.map { Array($0.utf8) }
        var dice = Dice(seed: 1)
        let inputs = seeds + (0..<rounds * scale).map { _ in Self.mutated(dice.pick(seeds), dice.pick(seeds), &dice) }
        for input in inputs {
            #expect(throws: Never.self, "\(String(decoding: input, as: UTF8.self).debugDescription)") {
                try input.withUnsafeBufferPointer(target.check)
            }
        }
    }

    /// Replaces a few short runs with nothing, a random byte, or a run of another seed.
    private static func mutated(_ seed: [UInt8], _ other: [UInt8], _ dice: inout Dice) -> [UInt8] {
        var bytes = seed
        for _ in 0...dice.below(2) {
            let start = dice.below(bytes.count + 1)
            let borrowed = Array(other.dropFirst(dice.below(other.count)).prefix(1 + dice.below(6)))
            let new = dice.pick([[], [UInt8(dice.below(256))], [UInt8(0x30 + dice.below(10))], borrowed])
            bytes.replaceSubrange(start..<min(bytes.count, start + dice.below(3)), with: new)
        }
        return bytes
    }

    @Test func text() { run(TextTarget.self, rounds: 200) }
    @Test func numbers() { run(NumbersTarget.self, rounds: 1000) }
    @Test func dates() { run(DatesTarget.self, rounds: 1000) }
    @Test func paths() { run(PathsTarget.self, rounds: 300) }
    @Test func scanner() { run(ScannerTarget.self, rounds: 80) }
    @Test func decoders() { run(DecodersTarget.self, rounds: 400) }
    @Test func streams() { run(StreamsTarget.self, rounds: 300) }
    @Test func forms() { run(FormsTarget.self, rounds: 1500) }
    @Test func partial() { run(PartialTarget.self, rounds: 300) }
}
