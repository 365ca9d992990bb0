/// One document of a call, with what has been learnt about it. It owns the document's memory.
final class Source {
    /// A node of a particular source.
    struct Place: Hashable {
        let source: ObjectIdentifier
        let node: Int
    }

    /// Where a document that is not the input belongs: in place of a node, or under a key that the node lacks.
    struct Origin {
        let source: Source
        let node: Int
        var key: (any CodingKey)?
    }

    /// The coding key that led to a node, where it differs from what the document says.
    struct Alias {
        let node: Int
        let object: Int
        let key: any CodingKey
    }

    struct Attempt: Hashable {
        let node: Int
        let type: ObjectIdentifier
    }

    let session: DecodingSession
    let origin: Origin?
    /// There is no origin, which this tells without a copy of one.
    let isInput: Bool
    @exclusivity(unchecked) var document: Document

    /// Exact reads that threw. Each is tried once, so that nested retries do not multiply.
    @exclusivity(unchecked) var failedAttempts: Set<Attempt>?
    /// Aliases of the values that are being read, and of those whose decoders were handed out.
    @exclusivity(unchecked) var openAliases: [Alias] = []
    @exclusivity(unchecked) var lastingAliases: [Int: Alias]?
    /// For each key node, its number in the session's spellings plus 1; 0 until it is looked up.
    @exclusivity(unchecked) var spellingNumbers: RawBuffer<UInt32> = RawBuffer()
    @exclusivity(unchecked) var keyIndexes: KeyIndexes?
    /// Objects that were read as dictionaries, so that their keys are data. Kept only for a report.
    @exclusivity(unchecked) var dictionaries: Set<Int>?
    @exclusivity(unchecked) var usage: KeyUsage?
    /// What the parser repaired in JSON inside a string. It is reported each time that JSON is opened.
    var repairs: [TextRepair]?
    @exclusivity(unchecked) var knownAncestry: Ancestry?
    @exclusivity(unchecked) var longKeys: [Int: SmartPath.Component]?

    /// The document of a call's input.
    init(_ document: Document, session: DecodingSession) {
        (self.document, self.session, origin, isInput) = (document, session, nil, true)
        if session.tracksKeys { usage = KeyUsage() }
    }

    private init(_ document: Document, at origin: Origin) {
        (self.document, session, self.origin, isInput) = (document, origin.source.session, origin, false)
        if session.tracksKeys { usage = KeyUsage() }
    }

    deinit { document.deallocate() }

    /// Notes, for a report, that the keys of an object are data and not names.
    func noteDataKeys(of object: Int) {
        if dictionaries == nil { dictionaries = [] }
        dictionaries?.insert(object)
    }

    /// A small document that stands in for something that the input lacks.
    convenience init(standIn value: SmartValue, at origin: Origin) throws {
        self.init(try DocumentBuilder.document(from: value), at: origin)
    }

    /// The document inside the string at `node`, if it is an object or array as `kind` asks.
    func embedded(at node: Int, kind: Entry.Kind?) throws(ReadFailure) -> Source? {
        let place: Place = Place(source: ObjectIdentifier(self), node: node)
        var found: Source? = session.embedded[place]
        if found == nil { found = try parseEmbedded(at: node) }
        guard let inner = found else { return nil }
        if !session.isDetached { session.embedded[place] = inner }
        return kind == nil || inner.document[0].kind == kind ? inner : nil
    }

    private func parseEmbedded(at node: Int) throws(ReadFailure) -> Source? {
        let text: String = document.string(at: node)
        let first: UInt8? = text.utf8.first { $0 > 0x20 && $0 < 0x80 }
        guard first == 0x7B || first == 0x5B else { return nil }
        session.embeddedBytesLeft -= min(text.utf8.count, session.embeddedBytesLeft)
        guard session.embeddedBytesLeft > 0 else { throw session.passLimit(SmartValueError(.tooMuchEmbedded)) }
        var repairs: [TextRepair]? = session.log == nil ? nil : []
        let syntax: Syntax = session.settings.effectiveSyntax.subtracting(.impliedRootObject)
        do {
            let parsed: Document = try text.withBytes { bytes in
                var parsed: Document = try Document(
                    parsing: bytes, syntax: syntax, depth: depth(of: node), repairs: &repairs)
                parsed.takeOwnership()
                return parsed
            }
            let inner: Source = Source(parsed, at: Origin(source: self, node: node))
            inner.repairs = repairs
            return inner
        } catch {
            if (error as? SmartParseError)?.kind == .limit { throw session.passLimit(error) }
            return nil
        }
    }
}
