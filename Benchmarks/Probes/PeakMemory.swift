import Foundation

/// How far a piece of work raises the resident memory of the process. It means something only in a fresh process.
enum PeakMemory {
    /// In bytes; nil if the system does not tell. On Linux, pages of code that the work brings in are not counted.
    static func growth(during work: () throws -> Void) rethrows -> Double? {
        // The first reading brings in the code that reads.
        _ = resident("VmRSS")
        let before: Double? = resident("VmRSS")
        try work()
        guard let before, let peak = resident("VmHWM") else { return nil }
        return max(0, peak - before)
    }

    private static func resident(_ field: String) -> Double? {
        #if canImport(Darwin)
        var usage: rusage = rusage()
        return getrusage(RUSAGE_SELF, &usage) == 0 ? Double(usage.ru_maxrss) : nil
        #else
        // Linux's `getrusage` will not do: a child's peak starts at its parent's.
        return status(field).map { $0 - (status("RssFile") ?? 0) }
        #endif
    }

    private static func status(_ field: String) -> Double? {
        SystemFile.value(of: field, in: "/proc/self/status").flatMap { Double($0.prefix { $0 != " " }) }.map {
            $0 * 1024
        }
    }
}
