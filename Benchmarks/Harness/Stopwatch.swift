import Foundation

/// Seconds that a piece of work takes.
enum Stopwatch {
    /// CPU time of the calling thread, which other programs disturb less than they do the wall clock.
    static func threadTime(_ work: () throws -> Void) rethrows -> Double { try time(CLOCK_THREAD_CPUTIME_ID, work) }

    static func wallTime(_ work: () throws -> Void) rethrows -> Double { try time(CLOCK_MONOTONIC, work) }

    private static func time(_ clock: clockid_t, _ work: () throws -> Void) rethrows -> Double {
        var start: timespec = timespec()
        var end: timespec = timespec()
        clock_gettime(clock, &start)
        #if canImport(ObjectiveC)
        try autoreleasepool(invoking: work)
        #else
        try work()
        #endif
        clock_gettime(clock, &end)
        return Double(end.tv_sec - start.tv_sec) + Double(end.tv_nsec - start.tv_nsec) / 1e9
    }
}
