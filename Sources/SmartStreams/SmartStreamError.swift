import Foundation

/// Why a record, or the rest of a stream, could not be read.
///
/// It prints as, for example, `line 7, record 5: expected ':' after the key, found '='`.
public struct SmartStreamError: Error, Sendable, CustomStringConvertible, LocalizedError {
    /// The broad cause. Every kind but `badRecord` ends the stream. Later releases may add kinds.
    public struct Kind: Hashable, Sendable, CustomStringConvertible {
        /// The name of the kind.
        public let description: String

        /// One record is not JSON, or not of the wanted type. The records after it can still be read.
        public static let badRecord: Kind = Kind(description: "badRecord")
        /// The server has sent an error in place of a record. `serverMessage` and `body` have what it said.
        public static let server: Kind = Kind(description: "server")
        /// The stream ends inside a record, or before the document around the records is closed.
        public static let cutOff: Kind = Kind(description: "cutOff")
        /// The stream had text, but not one readable record.
        public static let noRecords: Kind = Kind(description: "noRecords")
        /// There is no array where the framing expects one.
        public static let noArray: Kind = Kind(description: "noArray")
        /// The text around the records is broken, or it cannot be told where a broken record ends.
        public static let malformed: Kind = Kind(description: "malformed")
        /// A record is larger than `maximumRecordSize`.
        public static let recordTooLarge: Kind = Kind(description: "recordTooLarge")
        /// The stream is UTF-16, UTF-32 or compressed.
        public static let encoding: Kind = Kind(description: "encoding")
        /// Bytes were appended after `finish()`.
        public static let appendedAfterFinish: Kind = Kind(description: "appendedAfterFinish")
    }

    /// The broad cause.
    public let kind: Kind
    /// The cause in words, without the position.
    public let reason: String
    /// The line of the stream, counted from 1. For a fault in a record, the line on which the record starts.
    public let line: Int
    /// The record's place in the stream, counted from 0; nil if the fault is not in a record.
    public let index: Int?
    /// What the decoder threw, if it did: usually a `DecodingError`.
    public let underlyingError: (any Error)?

    /// For the kind `server`, the message that it sent.
    public internal(set) var serverMessage: String?
    /// For the kind `server`, all that it sent: its JSON, or else its text as a string. Of a page, the first MiB is kept.
    public internal(set) var body: SmartValue?
    /// For a record that was dropped or cut off, its first 64 KiB. A report keeps 4 MiB of these in all, and then none.
    public internal(set) var bytes: Data?
    /// How many bytes that record had.
    public internal(set) var byteCount: Int?

    init(_ kind: Kind, _ reason: String, line: Int, index: Int? = nil, underlyingError: (any Error)? = nil) {
        (self.kind, self.reason, self.line) = (kind, reason.printable, line)
        (self.index, self.underlyingError) = (index, underlyingError)
    }

    /// The position and the cause.
    public var description: String { "line \(line)\(index.map { ", record \($0)" } ?? ""): \(reason)" }
    /// The same as `description`.
    public var errorDescription: String? { description }
}

extension SmartStreamError {
    func keeping(_ text: Bytes) -> SmartStreamError {
        var error: SmartStreamError = self
        (error.bytes, error.byteCount) = (Data(text.prefix(64 << 10)), text.count)
        return error
    }

    static func cutOff(inside place: String, line: Int) -> SmartStreamError {
        SmartStreamError(.cutOff, "the stream is cut off: it ends inside \(place)", line: line)
    }

    static func tooLarge(limit: Int, line: Int) -> SmartStreamError {
        let reason: String = "a record is larger than \(limit) bytes; check the framing, or raise maximumRecordSize"
        return SmartStreamError(.recordTooLarge, reason, line: line)
    }
}
