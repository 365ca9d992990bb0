import Foundation
import SmartCore

/// Two decoding threads against one.
enum ThreadRace {
    static let rounds: Int = 15

    /// The libraries take turns, so that a spell in which the machine has no two cores to give spoils none of them.
    static func speedUps(of libraries: [Library], _ shape: Shape, from data: Data) throws -> [Figure] {
        let timers: [(Int) throws -> Double] = try libraries.map { try timer(for: $0, $0.model(of: shape), from: data) }
        var times: [[(one: Double, two: Double)]] = libraries.map { _ in [] }
        for _ in 0..<rounds {
            for index in timers.indices { times[index].append((try timers[index](1), try timers[index](2))) }
        }
        return zip(libraries, times).map { library, times in
            let speedUp: Double = 2 * (times.map(\.one).min() ?? .nan) / (times.map(\.two).min() ?? .nan)
            return Figure(library.name, speedUp, .ratio, spread: Timing.spread(of: times.map { $0.one / $0.two }))
        }
    }

    /// Gives the seconds that a number of threads take, each for the same work.
    private static func timer<Value: Model>(for library: Library, _ type: Value.Type, from data: Data) throws
        -> (Int) throws -> Double
    {
        let decoder: any DataDecoder = library.decoder(.standard)
        let expected: Value = try decoder.decode(type, from: data)
        // Long enough for the start of a thread not to count.
        let calls: Int = try Race.calls(lasting: 0.03) { keep(try decoder.decode(type, from: data)) }
        return { threads in
            let results: Locked<[Value?]> = Locked([])
            let group: DispatchGroup = DispatchGroup()
            let seconds: Double = Stopwatch.wallTime {
                for _ in 0..<threads {
                    group.enter()
                    Thread.detachNewThread {
                        let decoder: any DataDecoder = library.decoder(.standard)
                        // Threads that counted references to one input would wait for each other's cache.
                        let data: Data = Data(Array(data))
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
    }
}
