/// Decodes one small text after another. Each is a call with a report of its own, but they share what a call sets up.
///
/// It is not generic, since looking up the metadata of generic types costs more than decoding a small record.
package struct RepeatedDecoder {
    /// Runs one call on a text, and keeps the value.
    package typealias Read = (DecodingContext, Bytes) throws -> Void

    /// What a call learns of keys would grow without bound, so it starts afresh after this many bytes.
    private static let bytesPerContext: Int = 256 << 10

    package private(set) var settings: SmartDecodingSettings
    package var purpose: DecodingContext.Purpose = [] { didSet { bytesLeft = 0 } }

    private var context: DecodingContext?
    private var bytesLeft: Int = 0

    package init(_ settings: SmartDecodingSettings) { self.settings = settings.fixed }

    /// The report of the last call, if the purpose asks for one.
    package var report: SmartReport? { context?.report }

    /// Lets `read` run a call.
    /// - Throws: `DecodingError`, or what the type's own code throws.
    package mutating func decode(_ text: Bytes, by read: Read) throws {
        // A copy of this decoder, or a `Decoder` that a model has kept, may be using the context on another thread.
        if bytesLeft <= 0 || !isKnownUniquelyReferenced(&context) {
            // The old context goes first, so that the new one can take over its catalog.
            context = nil
            (context, bytesLeft) = (DecodingContext(settings, to: purpose), Self.bytesPerContext)
        }
        bytesLeft -= text.count
        context?.reopen()
        try context.map { try read($0, text) }
    }
}
