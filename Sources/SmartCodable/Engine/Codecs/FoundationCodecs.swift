extension Decimal: CodecSource { package static func makeCodec(in catalog: Catalog) -> AnyCodec { DecimalCodec() } }
extension URL: CodecSource { package static func makeCodec(in catalog: Catalog) -> AnyCodec { URLCodec() } }
extension UUID: CodecSource { package static func makeCodec(in catalog: Catalog) -> AnyCodec { UUIDCodec() } }
extension Data: CodecSource { package static func makeCodec(in catalog: Catalog) -> AnyCodec { DataCodec() } }

private final class DecimalCodec: Codec<Decimal> {
    init() { super.init(traits: [.scalar, .positional]) }
    override func shape(at output: Output) -> Shape { .number }
    override func read(at cursor: Cursor) throws(ReadFailure) -> Decimal { try cursor.convert() }
    override func write(_ value: Decimal, to output: Output) throws { try output.write(scalar: value) }
}

private final class URLCodec: Codec<URL> {
    init() { super.init(traits: .scalar) }
    override func shape(at output: Output) -> Shape { .text(.url) }

    override func read(at cursor: Cursor) throws(ReadFailure) -> URL {
        // An exact read is Foundation's, which takes some text that a conversion would mend or refuse.
        if !cursor.converts, let text = String.exact(in: cursor.document, at: cursor.node),
            let url = URL.foundationReading(of: text)
        {
            return url
        }
        return try cursor.convertText()
    }

    override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        let start: Int = pass.scanner.position
        if let text = pass.scanner.takeString(), let url = URL.exactReading(of: text) {
            return slot.assumingMemoryBound(to: URL.self).initialize(to: url)
        }
        pass.scanner.position = start
        try readPiece(into: slot, from: pass, mode: mode)
    }

    override func write(_ url: URL, to output: Output) throws { try output.write(scalar: url.absoluteString) }
}

extension UUID: Token {}

private final class UUIDCodec: Codec<UUID> {
    init() { super.init(traits: [.scalar, .scanned]) }
    override func shape(at output: Output) -> Shape { .text(.uuid) }
    override func read(at cursor: Cursor) throws(ReadFailure) -> UUID { try cursor.convertText() }
    override func write(_ id: UUID, to output: Output) throws { try output.write(scalar: id) }

    override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        let start: Int = pass.scanner.position
        if let (_, text) = pass.scanner.plainToken(), let id = UUID(usual: text) {
            return slot.assumingMemoryBound(to: UUID.self).initialize(to: id)
        }
        pass.scanner.position = start
        try readPiece(into: slot, from: pass, mode: mode)
    }
}

private final class DataCodec: Codec<Data> {
    init() { super.init(traits: .scalar) }
    override func shape(at output: Output) -> Shape { .text(.base64) }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Data {
        switch cursor.isNative ? nil : cursor.context.settings.dataDecodingStrategy {
        case .custom(let read): try cursor.context.catalog.read(at: cursor, by: read)
        case .deferredToData: try cursor.context.catalog.read(at: cursor, by: Data.init(from:))
        default: try cursor.convertText()
        }
    }

    override func write(_ data: Data, to output: Output) throws {
        switch output.context.settings.dataEncodingStrategy {
        case .custom(let write): try output.context.catalog.write(to: output) { try write(data, $0) }
        case .deferredToData: try output.context.catalog.write(to: output, by: data.encode(to:))
        default: try output.write(scalar: data.base64EncodedString())
        }
    }
}

extension Cursor {
    /// Converts to a type that is sent as a string: one that it cannot read is invalid, not of the wrong type.
    fileprivate func convertText<Value: SmartPatchable>() throws(ReadFailure) -> Value {
        if isNative, let value: Value = original() { return value }
        do { return try convert() } catch { throw kind == .string ? ReadFailure(.invalid) : error }
    }
}
