/// How far a stream has been read, and what went wrong on the way. Its lists are capped, and its counts are exact.
public struct SmartStreamReport: Sendable, CustomStringConvertible {
    /// Something that was converted, kept or repaired in or next to a record.
    public struct Entry: Sendable, CustomStringConvertible {
        /// The line on which the record starts, counted from 1.
        public let line: Int
        /// The record's place in the stream, counted from 0; nil for a repair of the text between records.
        public let index: Int?
        /// What happened. Its path starts at the record.
        public let diagnostic: SmartDiagnostic

        /// The position and the diagnostic.
        public var description: String { "line \(line)\(index.map { ", record \($0)" } ?? ""): \(diagnostic)" }
    }

    private static let listLimit: Int = 1000

    /// The bytes that the reader has been given.
    public internal(set) var bytesRead: Int64 = 0
    /// How many records were delivered.
    public internal(set) var deliveredCount: Int = 0
    /// How many records could not be read.
    public private(set) var droppedCount: Int = 0
    /// The first 1,000 records that could not be read, each with its line, index and cause.
    public private(set) var dropped: [SmartStreamError] = []
    /// How many faults were repaired. They are counted only while `collectsDiagnostics` is on.
    public private(set) var diagnosticCount: Int = 0
    /// The first 1,000 of those faults. Mere notes, such as an absent optional, are left out.
    public private(set) var diagnostics: [Entry] = []
    /// Whether the event `[DONE]` has come. If a server sends it and this is false at the end, the connection was cut.
    public internal(set) var sawDone: Bool = false

    /// The id of the last server-sent event that has been read to its end. Send it as `Last-Event-ID` to reconnect.
    public internal(set) var lastEventID: String?
    /// How many seconds the server has asked its clients to wait before they reconnect.
    public internal(set) var retryInterval: Double?
    private var roomForBytes: Int = 4 << 20

    /// The counts, and then one line for each listed fault.
    public var description: String {
        let omitted: Int = droppedCount - dropped.count + diagnosticCount - diagnostics.count
        var lines: [String] = ["\(deliveredCount) delivered, \(droppedCount) dropped"]
        lines += dropped.map { "Dropped \($0)" }
        lines += diagnostics.map { "Repaired \($0)" }
        if omitted > 0 { lines.append("\(omitted) more not listed") }
        return lines.joined(separator: "\n")
    }

    mutating func drop(_ error: SmartStreamError) {
        droppedCount += 1
        guard dropped.count < Self.listLimit else { return }
        dropped.append(error)
        roomForBytes -= error.bytes?.count ?? 0
        if roomForBytes < 0 { dropped[dropped.count - 1].bytes = nil }
    }

    mutating func add(_ report: SmartReport, line: Int, index: Int?) {
        for entry in report.summary.entries where !entry.isNote { diagnosticCount += entry.count }
        for diagnostic in report.faults.prefix(Self.listLimit - diagnostics.count) {
            diagnostics.append(Entry(line: line, index: index, diagnostic: diagnostic))
        }
    }
}
