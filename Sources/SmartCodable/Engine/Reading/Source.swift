/// One document of a call, with what has been learnt about it. It owns the document's memory.
package final class Source {
    /// A node of a particular source.
    struct Place: Hashable {
        let source: ObjectIdentifier
        let node: Int
    }

    /// Where a document that is not the input belongs: in place of a node, or under a key that the node lacks.
    package struct Origin {
        let source: Source
        let node: Int
        let key: (any CodingKey)?

        package init(source: Source, node: Int, key: (any CodingKey)? = nil) {
            (self.source, self.node, self.key) = (source, node, key)
        }
    }

    /// The coding key that led to a node, where it differs from what the document says.
    struct Alias {
        let node: Int
        let object: Int
        let key: any CodingKey
    }

    package let context: DecodingContext
    let origin: Origin?
    /// Set if the document is only a part of the input, and then owns its index.
    let piece: Piece?
    /// There is no origin, which this tells without a copy of one.
    let isInput: Bool
    @exclusivity(unchecked) package var document: Document
    /// By node, the caller's own values, where the document was made from a dictionary or a property list.
    @exclusivity(unchecked) package var originals: [Int: Any]
    package let hasOriginals: Bool
    /// What the parser repaired. It is reported each time that the document is opened.
    @exclusivity(unchecked) var repairs: [TextRepair]?
    /// Aliases of the values that are being read, and of those that have failed or whose decoders were handed out.
    @exclusivity(unchecked) var openAliases: [Alias] = []
    var lastingAliases: [Int: Alias] = [:]
    /// The type whose default is being made from this stand-in, if one is.
    var defaultedType: Any.Type?
    /// For the list of unread keys: by object, the keys under which absent properties were looked for.
    var missingKeys: [Int: [String]] = [:]
    @exclusivity(unchecked) private var madeIndexes: KeyIndexes?
    /// Nil until a path is asked for, and again whenever the document grows.
    var knownPaths: Paths?

    var paths: Paths {
        let paths: Paths = knownPaths ?? Paths(of: document)
        knownPaths = paths
        return paths
    }

    package init(
        _ made: (document: Document, originals: [Int: Any]), in context: DecodingContext, at origin: Origin? = nil
    ) {
        piece = nil
        (document, originals, hasOriginals) = (made.document, made.originals, !made.originals.isEmpty)
        (self.context, self.origin, isInput) = (context, origin, origin == nil)
    }

    init(of document: Document, in context: DecodingContext, piece: Piece) {
        (self.document, originals, hasOriginals) = (document, [:], false)
        (self.context, origin, isInput, self.piece) = (context, nil, true, piece)
    }

    /// Whether nothing has been learnt about the document, so that another may take its place.
    var isUnused: Bool { knownPaths == nil && madeIndexes == nil && lastingAliases.isEmpty && originals.isEmpty }

    /// The source of a call's text, which it borrows.
    convenience init(parsing text: Bytes, in context: DecodingContext) throws {
        var repairs: [TextRepair]? = context.isReporting ? [] : nil
        let document: Document = try Document(
            parsing: text, syntax: context.settings.inputSyntax, repairs: &repairs,
            canRead: context.rootType.flatMap(context.test))
        self.init((document, [:]), in: context)
        self.repairs = repairs
    }

    /// A small document that stands in for something that the input lacks.
    convenience init(standIn value: SmartValue, at origin: Origin) throws {
        self.init((try DocumentBuilder.document(from: value), [:]), in: origin.source.context, at: origin)
    }

    deinit { if piece == nil { document.deallocate() } }

    var keyIndexes: KeyIndexes {
        @inline(__always) get {
            if madeIndexes == nil { madeIndexes = KeyIndexes() }
            return madeIndexes.unsafelyUnwrapped
        }
    }

    // These two are not inlined, since their temporaries would lie on the stack at each level of nesting.

    @inline(never)
    func openAlias(of node: Int, in object: Int, as key: some CodingKey) {
        openAliases.append(Alias(node: node, object: object, key: key))
    }

    /// The path of a failure is made only when it becomes an error, so its aliases have to last until then.
    @inline(never)
    func closeAlias(afterFailure: Bool) {
        let alias: Alias = openAliases.removeLast()
        if afterFailure { lastingAliases[alias.node] = alias }
    }

    func noteRepairs() {
        guard let repairs, context.isReporting else { return }
        for repair in repairs {
            var event: Event = Event(.repairedText, at: Cursor(self, node: repair.node, mode: []), Any.self, .repaired)
            event.remarks = Event.Remarks(expected: "JSON", found: repair.kind.rawValue, count: repair.count)
            context.journal.events.append(event)
        }
    }
}

/// JSON inside strings.
extension Source {
    /// How many bytes of such JSON a call may parse. Each level of it is parsed again, so without a bound the time
    /// would not be linear in the input.
    static func embeddedAllowance(forInputOf byteCount: Int) -> Int {
        let (least, factor): (Int, Int) = (64 << 20, 16)
        return max(least, min(byteCount, Limits.bytes / factor) * factor)
    }

    /// The array or object inside the string at `node`, if there is one.
    func embedded(at node: Int) throws(ReadFailure) -> Source? {
        let place: Place = Place(source: ObjectIdentifier(self), node: node)
        if let known = context.embedded.sources[place] { return known }
        let text: String = document.string(at: node)
        let first: UInt8? = text.utf8.first { $0 > .space && Unicode.ASCII.isASCII($0) }
        guard first == .openBrace || first == .openBracket else { return nil }
        var repairs: [TextRepair]? = context.isReporting ? [] : nil
        let syntax: Syntax = context.settings.syntax
        let inner: Source? = try embedding(Data(text.utf8), at: node) { bytes, depth in
            try Document(parsing: bytes, syntax: syntax, depth: depth, repairs: &repairs)
        }
        inner?.repairs = repairs
        if context.isRunning { context.embedded.sources[place] = inner }
        return inner
    }

    /// The source of text that the value at `node` holds; nil if it is not JSON. `parse` is told the levels around it.
    package func embedding(_ text: Data, at node: Int, parse: (Bytes, Int) throws -> Document) throws(ReadFailure)
        -> Source?
    {
        context.embedded.bytesLeft -= min(text.count, context.embedded.bytesLeft)
        guard context.embedded.bytesLeft > 0 else { throw context.end(with: SmartValueError(.tooMuchEmbedded)) }
        do {
            return try text.withBytes { bytes in
                var document: Document = try parse(bytes, depth(of: node))
                document.takeOwnership()
                return Source((document, [:]), in: context, at: Origin(source: self, node: node))
            }
        } catch {
            if (error as? SmartParseError)?.kind == .limit { throw context.end(with: error) }
            return nil
        }
    }
}

extension Cursor {
    var place: Source.Place { Source.Place(source: ObjectIdentifier(source), node: node) }

    /// Runs `read` while coding paths name the value here by `key`, and not by the keys that lead to it from `object`.
    @inline(__always)
    func known<Value>(as key: (some CodingKey)?, in object: Int, _ read: () throws(ReadFailure) -> Value)
        throws(ReadFailure) -> Value
    {
        guard let key else { return try read() }
        source.openAlias(of: node, in: object, as: key)
        var hasFailed: Bool = false
        defer { source.closeAlias(afterFailure: hasFailed) }
        do { return try read() } catch {
            hasFailed = true
            throw error
        }
    }
}
