/// Decodes one small text after another. Each is a call with a report of its own, but they share what a call sets up.
///
/// It is not generic, since looking up the metadata of generic types costs more than decoding a small record.
package struct RepeatedDecoder {
    /// Runs one call on a text, and keeps the value.
    package typealias Read = (DecodingContext, DecodingInput) throws -> Void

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
    package mutating func decode(_ text: Bytes, by read: Read) throws { try read(context(for: text), .bytes(text)) }

    /// The same for an object, and tells which of its keys the type has read; nil if it has taken the object as a whole.
    package mutating func decodeNotingKeys(_ text: Bytes, by read: Read) -> (keys: [String]?, error: (any Error)?) {
        var (source, failure): (Source?, (any Error)?) = (nil, nil)
        do {
            try read(
                context(for: text),
                .custom { context in
                    let made: Source = try Source(parsing: text, in: context)
                    source = made
                    return made
                })
        } catch { failure = error }
        defer { withExtendedLifetime(source) {} }
        guard let document = source?.document, failure != nil || !document[0].marks.contains(.whole) else {
            return (nil, failure)
        }
        let keys: [Int] = document.keys(of: 0).filter { !document[$0 + 1].marks.isDisjoint(with: [.read, .known]) }
        return (keys.map(document.string(at:)), failure)
    }

    @inline(__always)
    private mutating func context(for text: Bytes) -> DecodingContext {
        // A copy of this decoder, or a `Decoder` that a model has kept, may be using the context on another thread.
        if bytesLeft <= 0 || !isKnownUniquelyReferenced(&context) {
            // The old context goes first, so that the new one can take over its catalog.
            context = nil
            (context, bytesLeft) = (DecodingContext(settings, to: purpose), Self.bytesPerContext)
        }
        bytesLeft -= text.count
        context?.reopen()
        return context.unsafelyUnwrapped
    }
}
