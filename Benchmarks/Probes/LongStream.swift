import Foundation

/// The time and peak memory of reading a gigabyte of records, which is made as it is read.
enum LongStream {
    static let seconds: String = "seconds"
    static let megabytes: String = "megabytes"
    static let records: String = "records"

    private static let size: Int = 1_000_000_000

    /// How many copies of `body` make a gigabyte.
    static func repetitions(of body: Data) -> Int { (size + body.count - 1) / body.count }

    static func read(_ layout: StreamLayout, repeating body: Data) throws -> Readings {
        var (time, count): (Double, Int) = (0, 0)
        let bytes: Double? = try PeakMemory.growth {
            time = try Stopwatch.threadTime {
                try layout.read(body, times: repetitions(of: body)) { (_: Person) in count += 1 }
            }
        }
        return [seconds: time, records: Double(count), megabytes: bytes.map { $0 / 1e6 }].compactMapValues { $0 }
    }
}
