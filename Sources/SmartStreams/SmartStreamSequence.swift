import Foundation

extension AsyncSequence where Element: DataProtocol {
    /// The values in these chunks, each as soon as its record is whole.
    public func smartValues<Value: Decodable>(
        of type: Value.Type, framing: SmartFraming, decoder: SmartJSONDecoder = SmartJSONDecoder()
    ) -> SmartStreamSequence<Self, Value> {
        smartValues(of: type, framing: framing, settings: decoder.settings)
    }

    /// The same, with settings in place of a decoder.
    public func smartValues<Value: Decodable>(
        of type: Value.Type, framing: SmartFraming, settings: SmartDecodingSettings
    ) -> SmartStreamSequence<Self, Value> {
        SmartStreamSequence(self, reader: SmartStreamReader(framing, settings: settings)) { source in
            try await source.next().map { $0 as? Data ?? Data($0) }
        }
    }
}

extension AsyncSequence where Element == UInt8 {
    /// The values in these bytes, each as soon as its record is whole. A sequence of chunks is much faster.
    public func smartValues<Value: Decodable>(
        of type: Value.Type, framing: SmartFraming, decoder: SmartJSONDecoder = SmartJSONDecoder()
    ) -> SmartStreamSequence<Self, Value> {
        smartValues(of: type, framing: framing, settings: decoder.settings)
    }

    /// The same, with settings in place of a decoder.
    public func smartValues<Value: Decodable>(
        of type: Value.Type, framing: SmartFraming, settings: SmartDecodingSettings
    ) -> SmartStreamSequence<Self, Value> {
        SmartStreamSequence(self, reader: SmartStreamReader(framing, settings: settings)) { source in
            var bytes: [UInt8] = []
            while bytes.count < RecordSplitter.pieceSize {
                guard let byte = try await source.next() else { return bytes.isEmpty ? nil : Data(bytes) }
                bytes.append(byte)
                if framing.mayEndRecord(byte) { break }
            }
            return Data(bytes)
        }
    }
}

/// The values in an asynchronous sequence of chunks or bytes, which `smartValues(of:framing:decoder:)` gives.
///
/// It asks its source for more only when no whole record is left. It throws what `SmartStreamReader` or the source
/// throws, or `CancellationError`, and then ends.
public struct SmartStreamSequence<Source: AsyncSequence, Value: Decodable>: AsyncSequence {
    fileprivate typealias NextChunk = (inout Source.AsyncIterator) async throws -> Data?

    private let source: Source
    private let nextChunk: NextChunk
    private var reader: SmartStreamReader<Value>
    /// A `for` loop hides its iterator, so the iterator leaves its report here.
    private let latestReport: Locked<SmartStreamReport> = Locked(SmartStreamReport())

    fileprivate init(_ source: Source, reader: SmartStreamReader<Value>, nextChunk: @escaping NextChunk) {
        (self.source, self.reader, self.nextChunk) = (source, reader, nextChunk)
    }

    /// What the latest iteration has read so far, and what went wrong. Any thread may ask, during or after the loop.
    public var report: SmartStreamReport { latestReport.withLock { $0 } }

    /// The same sequence, with each value's line, index and event.
    public var records: Records { Records(values: self) }

    /// The most bytes that one record may have: 64 MiB unless it is set before the loop.
    public var maximumRecordSize: Int {
        get { reader.maximumRecordSize }
        set { reader.maximumRecordSize = newValue }
    }

    /// Whether `report` also lists what was repaired in the records that were delivered. Set it before the loop.
    public var collectsDiagnostics: Bool {
        get { reader.collectsDiagnostics }
        set { reader.collectsDiagnostics = newValue }
    }

    /// Starts to read the source.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(
            source: source.makeAsyncIterator(), reader: reader, nextChunk: nextChunk, latestReport: latestReport)
    }

    /// Gives the values one by one.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate var source: Source.AsyncIterator
        fileprivate var reader: SmartStreamReader<Value>
        fileprivate let nextChunk: NextChunk
        fileprivate let latestReport: Locked<SmartStreamReport>
        fileprivate var hasThrown: Bool = false

        /// The next value, or nil at the end.
        public mutating func next() async throws -> Value? { try await nextRecord()?.value }

        fileprivate mutating func nextRecord() async throws -> SmartRecord<Value>? {
            guard !hasThrown else { return nil }
            do {
                while true {
                    try Task.checkCancellation()
                    if let record = try nextWholeRecord() { return record }
                    if reader.hasEnded { return nil }
                    // A cancelled source may just end. The check above keeps that from passing for the stream's end.
                    if let chunk = try await nextChunk(&source) { reader.append(chunk) } else { reader.finish() }
                }
            } catch {
                hasThrown = true
                throw error
            }
        }

        private mutating func nextWholeRecord() throws -> SmartRecord<Value>? {
            defer { latestReport.withLock { [report = reader.report] in $0 = report } }
            return try reader.nextRecord()
        }
    }

    /// The values of a stream, each with its line, index and event.
    public struct Records: AsyncSequence {
        fileprivate let values: SmartStreamSequence

        /// What the latest iteration has read so far, and what went wrong.
        public var report: SmartStreamReport { values.report }

        /// Starts to read the source.
        public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(values: values.makeAsyncIterator()) }

        /// Gives the records one by one.
        public struct AsyncIterator: AsyncIteratorProtocol {
            fileprivate var values: SmartStreamSequence.AsyncIterator

            /// The next record, or nil at the end.
            public mutating func next() async throws -> SmartRecord<Value>? { try await values.nextRecord() }
        }
    }
}

// The compiler cannot check `nextChunk`, which captures nothing but a framing.
extension SmartStreamSequence: @unchecked Sendable where Source: Sendable {}
extension SmartStreamSequence.Records: Sendable where Source: Sendable {}
