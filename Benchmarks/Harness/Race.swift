import Foundation

/// One way to do a row's work.
struct Entrant {
    let name: String
    /// Whether `--profile` runs it.
    let isOurs: Bool
    /// The size of the JSON that one call reads or writes.
    let bytes: Int
    let run: () throws -> Void
    /// Does the work once and tells how many seconds it took. Throws if the result is wrong.
    let check: () throws -> Double

    /// Releasing the result is part of the work, as it is for a user.
    init<Output>(
        _ name: String, isOurs: Bool = false, bytes: Int, work: @escaping () throws -> Output,
        isRight: @escaping (Output) throws -> Bool
    ) {
        (self.name, self.isOurs, self.bytes) = (name, isOurs, bytes)
        run = { keep(try work()) }
        check = {
            var output: Output?
            let seconds: Double = try Stopwatch.threadTime { output = .some(try work()) }
            try require(try output.map(isRight) == true, from: name)
            return seconds
        }
    }
}

/// Entrants that do the same work. The first is the baseline.
struct Race {
    let entrants: [Entrant]
    var rounds: Int = 9
    /// If set, times are shown per item, in place of MB/s and a ratio.
    var itemCount: Int?

    /// Calls are timed in batches of about this many seconds, so that reading the clock costs nothing.
    private static let batchTime: Double = 0.006

    /// Checks every entrant, then times them in turn, round after round.
    func measure() throws -> [Timing] {
        let firstTimes: [Double] = try entrants.map { try $0.check() }
        let batches: [Int] = try zip(entrants, firstTimes).map {
            $1 > 4 * Race.batchTime ? 1 : try Race.calls(lasting: Race.batchTime, $0.run)
        }
        var samples: [[Double]] = entrants.map { _ in [] }
        for round in 0..<rounds {
            // The order rotates, so that no entrant always inherits the same neighbour's heap and caches.
            for turn in entrants.indices {
                let index: Int = (turn + round) % entrants.count
                samples[index].append(try Race.time(entrants[index], calls: batches[index]) / Double(batches[index]))
            }
        }
        return entrants.indices.map {
            Timing(entrants[$0], samples: samples[$0], baseline: $0 == 0 ? nil : samples[0], itemCount: itemCount)
        }
    }

    /// How many calls take about this many seconds.
    static func calls(lasting duration: Double, _ work: () throws -> Void) throws -> Int {
        var calls: Int = 1
        while true {
            let seconds: Double = try Stopwatch.threadTime { for _ in 0..<calls { try work() } }
            if seconds >= duration / 4 { return max(1, Int((Double(calls) * duration / seconds).rounded())) }
            calls *= 4
        }
    }

    private static func time(_ entrant: Entrant, calls: Int) throws -> Double {
        try Stopwatch.threadTime { for _ in 0..<calls { try entrant.run() } }
    }
}

/// Hides from the optimiser that a result is not used.
@inline(never) @_optimize(none)
func keep<Value>(_ value: Value) {}
