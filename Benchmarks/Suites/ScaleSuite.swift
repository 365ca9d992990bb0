import Foundation
import SmartCodable

enum ScaleSuite {
    private static let scales: [Int] = [1, 10, 100]

    static func run(_ runner: Runner) throws {
        try sizes(runner)
        let threadNote: String = """
            What two threads decode in a time, over what one does: 2 is perfect. Each has its own decoder and input.
            Least wall-clock time of \(ThreadRace.rounds) rounds, so it needs two idle cores.
            """
        try runner.section("Two threads against one", note: threadNote) {
            for input in runner.inputs.main(.people, .person) {
                try runner.figures("two threads, " + input.name) {
                    try ThreadRace.speedUps(of: Library.pair + [.declared], input.shape, from: input.data.value)
                }
            }
            for input in runner.inputs.dirty {
                try runner.figures("two threads, " + input.name) {
                    try ThreadRace.speedUps(of: [.ours], .people, from: input.dirty.value)
                }
            }
        }
        let typeNote: String = "Time per type, each decoded once in a fresh process; least of 5."
        try runner.section("The first decode of \(ManyTypes.count) distinct types", note: typeNote) {
            try runner.figures("distinct types, clean") { try manyTypes(Library.pair + [.declared], ManyTypes.clean) }
            try runner.figures("distinct types, a key missing") {
                try manyTypes([.ours, .declared], ManyTypes.incomplete)
            }
        }
    }

    private static func sizes(_ runner: Runner) throws {
        let series: [[Input]] = Shape.scalable.map { shape in
            scales.map { scale in
                Input(
                    name: "\(shape.rawValue) x\(scale)", shape: shape, data: Lazy { try shape.generate(scale: scale) })
            }
        }
        var seconds: [String: Double] = [:]
        let note: String = """
            About 0.1, 1 and 10 MB. Long has more records; wide is one object of 4,000 to 400,000 keys; deep has the
            same number of chains, 4 to 400 levels deep. To keep the run short, the larger sizes get 5 rounds,
            and on the largest Foundation gives the expected result and its peak memory but is not timed.
            """
        try runner.section("Speed by size", note: note) {
            for inputs in series {
                for (scale, input) in zip(scales, inputs) {
                    let timings: [Timing] = try runner.race(input.name) {
                        var race: Race = try DecodeSuite.race(
                            input, among: scale == scales.last ? [.ours] : Library.pair)
                        if scale > 1 { race.rounds = 5 }
                        return race
                    }
                    seconds[input.name] = timings.last?.seconds
                }
            }
        }
        let growthNote: String = """
            SmartCodable's time from the table above, and how far one call raises the peak memory of a fresh process.
            Growth is against the row before: 10 is linear.
            """
        try runner.section("Growth of time and peak memory", note: growthNote) {
            for inputs in series { try growth(runner, inputs, seconds: seconds) }
        }
    }

    private static func growth(_ runner: Runner, _ inputs: [Input], seconds: [String: Double]) throws {
        var previous: (time: Double, memory: Double)?
        for input in inputs {
            try runner.figures(input.name) {
                let data: Data = try input.data.value
                let peaks: [Figure] = try Library.pair.map { library in
                    let probe: Probe = Probe(kind: .firstDecode, subject: input.shape.rawValue, entrant: library.name)
                    return Figure(
                        library.name, try ChildProcess.run(probe, input: data)[FirstCall.megabytes], .megabytes)
                }
                let (time, memory): (Double, Double) = (seconds[input.name] ?? .nan, peaks.last?.value ?? .nan)
                var figures: [Figure] = [
                    Figure("input", Double(data.count) / 1e6, .megabytes), Figure("time", time * 1e3, .milliseconds),
                ]
                figures += peaks
                if let previous {
                    figures.append(Figure("time growth", time / previous.time, .ratio))
                    figures.append(Figure("memory growth", memory / previous.memory, .ratio))
                }
                previous = (time, memory)
                return figures
            }
        }
    }

    private static func manyTypes(_ libraries: [Library], _ data: Data) throws -> [Figure] {
        let probes: [Probe] = libraries.map { Probe(kind: .manyTypes, entrant: $0.name) }
        return zip(probes, try ChildProcess.least(of: probes, input: data, rounds: 5)).map {
            Figure($0.entrant, $1[ManyTypes.microseconds], .microseconds)
        }
    }
}
