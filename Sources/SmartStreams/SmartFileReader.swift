import Foundation

/// Decodes records from a file, a pipe or standard input, and holds only a small part of it in memory.
///
/// `next()` blocks until a record has come, so keep it off the main thread.
public final class SmartFileReader<Value: Decodable> {
    /// The bytes that were left in the file when reading began; nil for a pipe or a terminal.
    ///
    /// With `report.bytesRead` it makes a progress bar.
    public let totalBytes: Int64?

    private let handle: FileHandle
    private var reader: SmartStreamReader<Value>
    private var buffer: [UInt8] = Array(repeating: 0, count: RecordSplitter.pieceSize)

    /// Reads from the handle's present position. It does not close the handle.
    public convenience init(
        _ handle: FileHandle, framing: SmartFraming, decoder: SmartJSONDecoder = SmartJSONDecoder()
    ) {
        self.init(handle, framing: framing, settings: decoder.settings)
    }

    /// Reads from the handle's present position, with settings in place of a decoder.
    public init(_ handle: FileHandle, framing: SmartFraming, settings: SmartDecodingSettings) {
        self.handle = handle
        reader = SmartStreamReader(framing, settings: settings)
        var status: stat = stat()
        let isFile: Bool = fstat(handle.fileDescriptor, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
        totalBytes = isFile ? max(0, Int64(status.st_size) - Int64(lseek(handle.fileDescriptor, 0, SEEK_CUR))) : nil
    }

    /// Opens a file, which is closed when the reader is released.
    /// - Throws: Foundation's error if the file cannot be opened.
    public convenience init(
        contentsOf url: URL, framing: SmartFraming, decoder: SmartJSONDecoder = SmartJSONDecoder()
    ) throws {
        try self.init(contentsOf: url, framing: framing, settings: decoder.settings)
    }

    /// Opens a file, with settings in place of a decoder.
    /// - Throws: Foundation's error if the file cannot be opened.
    public convenience init(contentsOf url: URL, framing: SmartFraming, settings: SmartDecodingSettings) throws {
        guard url.isFileURL else { throw CocoaError(.fileReadUnsupportedScheme, userInfo: [NSURLErrorKey: url]) }
        self.init(try FileHandle(forReadingFrom: url), framing: framing, settings: settings)
    }

    /// What has been read so far, and what went wrong.
    public var report: SmartStreamReport { reader.report }

    /// The most bytes that one record may have: 64 MiB unless it is set.
    public var maximumRecordSize: Int {
        get { reader.maximumRecordSize }
        set { reader.maximumRecordSize = newValue }
    }

    /// Whether `report` also lists what was repaired in the records that were delivered.
    public var collectsDiagnostics: Bool {
        get { reader.collectsDiagnostics }
        set { reader.collectsDiagnostics = newValue }
    }

    /// The next value, or nil at the end of the file.
    /// - Throws: `SmartStreamError` as `SmartStreamReader.next()` does, or `POSIXError` if the file cannot be read.
    public func next() throws -> Value? { try nextRecord()?.value }

    /// The same as `next()`, with the value's line, index and event.
    public func nextRecord() throws -> SmartRecord<Value>? {
        while true {
            if let record = try reader.nextRecord() { return record }
            if reader.hasEnded { return nil }
            if let chunk = try readChunk() { reader.append(chunk) } else { reader.finish() }
        }
    }

    /// `FileHandle.read(upToCount:)` waits for the whole count, which would hold back the records in a slow pipe.
    private func readChunk() throws -> Data? {
        while true {
            let (count, code): (Int, Int32) = buffer.withUnsafeMutableBytes {
                (read(handle.fileDescriptor, $0.baseAddress, $0.count), errno)
            }
            if count >= 0 { return count == 0 ? nil : Data(bytes: buffer, count: count) }
            if code == EINTR { continue }
            let reason: String = String(cString: strerror(code))
            throw POSIXError(POSIXErrorCode(rawValue: code) ?? .EIO, userInfo: [NSLocalizedDescriptionKey: reason])
        }
    }
}
