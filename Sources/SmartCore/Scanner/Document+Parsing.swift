import Foundation

extension Document {
    /// Parses `input`, which the document borrows.
    ///
    /// - Parameters:
    ///   - input: The text, in UTF-8, UTF-16 or UTF-32.
    ///   - syntax: What is accepted beyond RFC 8259.
    ///   - depth: The levels of nesting that already surround the text.
    ///   - repairs: Receives what was repaired, unless it is nil.
    ///   - canRead: Helps to choose among several values in prose.
    /// - Throws: `SmartParseError`.
    package init(
        parsing input: Bytes, syntax: Syntax, depth: Int = 0, repairs: inout [TextRepair]?,
        canRead: ((Document) -> Bool)? = nil
    ) throws {
        var copy: RawBuffer<UInt8> = RawBuffer()
        var text: Bytes = input
        do {
            guard input.count < Limits.bytes - 16 else { throw JSONScanner.Fault(cause: .tooLarge, offset: 0) }
            if let encoding = WideEncoding(of: input) {
                defer { text = copy.contents }
                try encoding.transcode(input, into: &copy)
                guard copy.count < Limits.bytes - 16 else { throw JSONScanner.Fault(cause: .tooLarge, offset: 0) }
            }
            let start: Int = text.hasByteOrderMark ? 3 : 0
            if syntax.contains(.impliedRootObject), Document.lacksBraces(text, from: start, syntax: syntax) {
                var braced: [UInt8] = Array(text)
                braced.insert(.openBrace, at: start)
                braced += [UInt8.lineFeed, .closeBrace]
                copy.count = 0
                braced.withUnsafeBufferPointer { copy.append(contentsOf: $0) }
                text = copy.contents
            }
            guard let base = text.baseAddress else { throw JSONScanner.Fault(cause: .empty, offset: 0) }
            var scanner: JSONScanner = JSONScanner(
                base: base, end: text.count, syntax: syntax, depthLimit: Limits.depth - depth,
                recordsRepairs: repairs != nil)
            do { try scanner.parse(from: start) } catch _ where syntax.contains(.surroundingText) {
                try JSONFinder.parse(text, into: &scanner, canRead: canRead)
            }
            repairs? = scanner.repairs
            let ownsBytes: Bool = copy.capacity > 0
            self.init(
                bytes: ownsBytes ? UnsafePointer(copy.surrender()) : base, byteCount: text.count, ownsBytes: ownsBytes,
                entries: &scanner.entries)
        } catch let fault as JSONScanner.Fault {
            // `text` may point into `copy`, which has to live until the error is made.
            defer { copy.count = 0 }
            throw SmartParseError(fault.cause, at: fault.offset, in: text)
        }
    }

    static func lacksBraces(_ text: Bytes, from start: Int, syntax: Syntax) -> Bool {
        guard let base = text.baseAddress else { return true }
        var scanner: JSONScanner = JSONScanner(
            base: base, end: text.count, syntax: syntax, depthLimit: 0, recordsRepairs: false)
        var position: Int = start
        return (try? scanner.token(&position, in: 0)) != .openBrace
    }
}

extension Data {
    /// Lends the bytes for the length of `body`.
    @inlinable
    package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        try withUnsafeBytes { (raw: UnsafeRawBufferPointer) in try body(raw.assumingMemoryBound(to: UInt8.self)) }
    }
}
