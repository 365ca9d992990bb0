import Foundation

/// Decodes records from bytes that arrive in pieces. The result never depends on where the pieces are cut.
///
/// ```swift
/// var reader = SmartStreamReader<Row>(.lines)
/// reader.append(chunk)
/// while let row = try reader.next() { print(row) }
/// reader.finish()
/// while let row = try reader.next() { print(row) }
/// ```
///
/// A record that cannot be read is dropped and listed in `report`. If the decoder is strict, or has
/// `.badElements(.failCollection)`, `next()` also throws for it. An error that the server sends ends the stream.
public struct SmartStreamReader<Value: Decodable>: Sendable {
    /// What has been read so far, and what went wrong.
    public var report: SmartStreamReport { records.report }

    private var records: RecordReader

    /// A reader that decodes each record with `decoder`. Its settings, and the process-wide ones, are read now.
    public init(_ framing: SmartFraming, decoder: SmartJSONDecoder = SmartJSONDecoder()) {
        self.init(framing, settings: decoder.settings)
    }

    /// A reader that decodes each record with `settings`. The process-wide ones are read now.
    public init(_ framing: SmartFraming, settings: SmartDecodingSettings) {
        records = RecordReader(framing, decoder: RecordDecoder(Value.self, settings: settings))
    }

    /// The most bytes that one record may have: 64 MiB unless it is set. A larger record ends the stream with an error.
    public var maximumRecordSize: Int {
        get { records.splitter.limit }
        set { records.splitter.limit = min(max(0, newValue), RecordSplitter.highestLimit) }
    }

    /// Whether `report` also lists what was repaired in the records that were delivered. It is off, since it takes time.
    public var collectsDiagnostics: Bool {
        get { records.decoder.collectsDiagnostics }
        set { records.decoder.collectsDiagnostics = newValue }
    }

    /// Adds the next bytes of the stream. They are kept until `next()` has read them.
    ///
    /// Bytes are ignored after `[DONE]`, and after an error that ended the stream.
    public mutating func append(_ chunk: Data) { records.append(chunk) }

    /// Says that no more bytes will come. Call `next()` again afterwards: it gives the rest, or throws.
    public mutating func finish() { records.splitter.finish() }

    /// The next value, or nil if the bytes so far hold no further whole record.
    ///
    /// - Throws: `SmartStreamError`. After a `badRecord`, the next call goes on with the following record. Any other
    ///   kind ends the stream, and is thrown again by every later call.
    public mutating func next() throws -> Value? {
        var value: Value?
        _ = try records.next { value = .some(try $0.decode(Value.self, from: $1)) }
        return consume value
    }

    /// The same as `next()`, with the value's line, index and event.
    public mutating func nextRecord() throws -> SmartRecord<Value>? {
        var value: Value?
        let place: RecordReader.Place? = try records.next { value = .some(try $0.decode(Value.self, from: $1)) }
        guard let place, let value else { return nil }
        return SmartRecord(value: value, index: place.index, line: place.line, event: place.event)
    }

    /// Whether nil from `next()` is the end, and not a wait for more bytes.
    var hasEnded: Bool { records.hasEnded }
}
