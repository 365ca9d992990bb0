import Foundation

/// Holds the chunks of a stream, and shows them to a framer as one run of bytes.
///
/// Chunks wait in a queue as they came. They are copied into the window a piece at a time, and only when the framer
/// needs more, so the window holds one unfinished record and one piece, however large a chunk is.
struct RecordSplitter: Sendable {
    /// The bytes that are moved at a time.
    static let pieceSize: Int = 64 << 10
    /// The parser reads no more than this, and it leaves room to add the lookahead on any platform.
    static let highestLimit: Int = Limits.bytes - 2 * Cursor.lookahead

    var limit: Int = 64 << 20
    private(set) var isFinished: Bool = false

    private var framer: any Framer
    /// The queue is two stacks: chunks are pushed on one, and popped from the other, which is in reverse order.
    private var arrived: [Data] = []
    private var waiting: [Data] = []
    private var window: [UInt8] = []
    private var position: Cursor.Position = Cursor.Position()
    private var hasCheckedEncoding: Bool = false
    private var hasLateBytes: Bool = false

    init(_ framer: any Framer) { self.framer = framer }

    mutating func append(_ chunk: Data) {
        guard !chunk.isEmpty else { return }
        if isFinished { hasLateBytes = true } else { arrived.append(chunk) }
    }

    mutating func finish() { isFinished = true }

    /// The next frame, or nil if the chunks so far hold no further one.
    mutating func next() throws(SmartStreamError) -> Frame? {
        repeat {
            if let frame = try nextInWindow() { return frame }
        } while refill()
        guard hasLateBytes else { return nil }
        throw SmartStreamError(.appendedAfterFinish, "bytes were appended after finish()", line: position.line)
    }

    /// The bytes of the record that `next()` has just given. If the caller still holds them at the next call,
    /// the whole window is copied.
    func bytes(of record: RawRecord) -> ArraySlice<UInt8> {
        switch record.content {
        case .window(let range): window[range]
        case .copied(let bytes): bytes[...]
        }
    }

    private mutating func nextInWindow() throws(SmartStreamError) -> Frame? {
        let (window, isFinal): ([UInt8], Bool) = (window, isFinished && arrived.isEmpty && waiting.isEmpty)
        return try window[...].lend { bytes throws(SmartStreamError) in
            var cursor: Cursor = Cursor(window: bytes, limit: limit, isFinal: isFinal, position: position)
            defer { position = cursor.position }
            if !hasCheckedEncoding { hasCheckedEncoding = try RecordSplitter.checkEncoding(&cursor) }
            guard hasCheckedEncoding else { return nil }
            var frame: Frame? = try framer.next(&cursor)
            if case .foreignText(let otherwise) = frame {
                framer = ForeignTextFramer(otherwise: otherwise)
                frame = try framer.next(&cursor)
            }
            if let frame { return frame }
            if cursor.isFull { throw SmartStreamError.tooLarge(limit: limit, line: cursor.line) }
            return nil
        }
    }

    /// Moves a piece from the queue to the window. False if the queue is empty.
    private mutating func refill() -> Bool {
        if waiting.isEmpty {
            swap(&waiting, &arrived)
            waiting.reverse()
        }
        guard let chunk = waiting.popLast() else { return false }
        // What is left is the start of one record. It is moved once, since the offset then stays 0 until it is whole.
        if position.offset > 0 { window.removeFirst(position.offset) }
        position.offset = 0
        chunk.withUnsafeBytes { window.append(contentsOf: UnsafeRawBufferPointer(rebasing: $0.prefix(Self.pieceSize))) }
        if chunk.count > Self.pieceSize { waiting.append(chunk.dropFirst(Self.pieceSize)) }
        return true
    }

    /// Names the cause when the stream is not UTF-8, where each record would fail obscurely. False if it is too early.
    private static func checkEncoding(_ cursor: inout Cursor) throws(SmartStreamError) -> Bool {
        let text: Bytes = cursor.text
        guard text.count >= 2 else { return cursor.isLast }
        switch (text[0], text[1]) {
        case (0xFF, 0xFE), (0xFE, 0xFF), (0, _), (_, 0):
            throw SmartStreamError(.encoding, "the stream is UTF-16, UTF-32 or not text; save it as UTF-8", line: 1)
        case (0x1F, 0x8B):
            throw SmartStreamError(.encoding, "the stream is compressed with gzip; unpack it first", line: 1)
        default: return cursor.skipByteOrderMark()
        }
    }
}

extension ArraySlice<UInt8> {
    /// `withUnsafeBufferPointer`, which in Swift 6.0 loses the type of the error.
    @inline(__always)
    func lend<Value, Failure>(_ body: (Bytes) throws(Failure) -> Value) throws(Failure) -> Value {
        try withUnsafeBufferPointer { bytes in Result { () throws(Failure) in try body(bytes) } }.get()
    }
}
