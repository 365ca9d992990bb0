import Foundation
import SmartCore

/// Two decoding threads against one.
enum ThreadRace {
    static func speedUp<Value: Model>(of library: Library, _ type: Value.Type, from data: Data) throws -> Figure {
        let decoder: any DataDecoder = library.decoder(.standard)
        let expected: Value = try decoder.decode(type, from: data)
        let once: Double = try Stopwatch.threadTime { keep(try decoder.decode(type, from: data)) }
        // Long enough for the start of a thread not to count.
        let calls: Int = max(1, Int(0.04 / max(once, 1e-6)))

        func time(threads: Int) throws -> Double {
            let results: Locked<[Value?]> = Locked([])
            let group: DispatchGroup = DispatchGroup()
            let seconds: Double = Stopwatch.wallTime {
                for _ in 0..<threads {
                    group.enter()
                    Thread.detachNewThread {
                        let decoder: any DataDecoder = library.decoder(.standard)
                        var last: Value?
                        for _ in 0..<calls { last = try? decoder.decode(Value.self, from: data) }
                        results.withLock { $0.append(last) }
                        group.leave()
                    }
                }
                group.wait()
            }
            try require(results.withLock { $0 } == Array(repeating: expected, count: threads), from: library.name)
            return seconds
        }

        let rounds: [(one: Double, two: Double)] = try (0..<7).map { _ in (try time(threads: 1), try time(threads: 2)) }
        let speedUp: Double = 2 * (rounds.map(\.one).min() ?? .nan) / (rounds.map(\.two).min() ?? .nan)
        return Figure(library.name, speedUp, .ratio, spread: Timing.spread(of: rounds.map { $0.one / $0.two }))
    }
}
