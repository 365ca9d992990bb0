/// The state of one encoding call. An `Output` is a place in its stream, and a `Codec` for each type writes there.
package final class EncodingContext: CallContext {
    @exclusivity(unchecked) package var settings: SmartEncodingSettings {
        didSet { keyForm = KeyForm(settings, escapesSlashes: escapesSlashes) }
    }
    @exclusivity(unchecked) package var stream: JSONStream
    let escapesSlashes: Bool
    @exclusivity(unchecked) private(set) var keyForm: KeyForm
    @exclusivity(unchecked) var hasDottedKeys: Bool = false
    @exclusivity(unchecked) var aliases: KeyAliases = KeyAliases()
    /// By their offsets in the text, the objects that numbers are to become; nil while only text is wanted.
    @exclusivity(unchecked) package var nativeNumbers: [Int: Any]?
    /// The class instances that are being written, outermost first.
    @exclusivity(unchecked) var openInstances: RawBuffer<UnsafeRawPointer> = RawBuffer()
    /// The values that were left out because JSON cannot hold them.
    @exclusivity(unchecked) package var omissions: [(path: SmartPath, reason: String)] = []

    init(_ settings: consuming SmartEncodingSettings, makeCatalog: () -> Catalog) {
        escapesSlashes = settings.escapesSlashes
        keyForm = KeyForm(settings, escapesSlashes: escapesSlashes)
        stream = JSONStream(escapesSlashes: escapesSlashes)
        self.settings = settings
        super.init(userInfo: self.settings.givenUserInfo, makeCatalog: makeCatalog)
    }

    override func reopen() {
        super.reopen()
        stream.restart()
        aliases.removeAll()
        hasDottedKeys = false
        if !omissions.isEmpty { omissions = [] }
    }

    /// Runs the call: `work` writes a value of `type` to the root. One of the three forms of the result may follow.
    package func run(_ type: Any.Type, _ work: (Output) throws -> Void) throws {
        defer { catalog.endCall() }
        do {
            try open {
                guard mayStart else { throw tooDeep(at: 0) }
                try work(Output(self, node: 0))
            }
        } catch {
            throw finalError ?? error
        }
        if stream.isMisused { end("A value was written twice to one place, or a container after its error.", at: 0) }
        if stream.kind(of: 0) == .empty { end("Top-level \(type) did not encode any values.", at: 0) }
        if let finalError { throw finalError }
        stream.finish()
    }

    /// Lets `take` have the finished text.
    package func text<Result>(_ take: (inout JSONWriter) throws -> Result) throws -> Result {
        guard stream.mayRepeatKeys || settings.layout.contains(.sortedKeys) else {
            if settings.layout.contains(.prettyPrinted) { stream.writer.indent() }
            return try take(&stream.writer)
        }
        var writer: JSONWriter = JSONWriter(capacity: stream.writer.output.count, escapesSlashes: escapesSlashes)
        try writer.write(try tree(), options: settings.layout)
        return try take(&writer)
    }

    package func tree() throws -> SmartValue { try stream.tree(mergingObjects: hasDottedKeys) }

    /// The finished text as Foundation's objects.
    func native(number: (SmartNumber) -> Any?) throws -> Any {
        try text { writer in
            try Self.native(of: writer.output.contents) { document, node in
                document[node].kind == .number ? number(document.number(at: node)) : nil
            }
        }
    }

    /// What has been written, with Swift's own booleans, and numbers as `nativeNumbers` has them. Nothing may have been
    /// written out of order.
    ///
    /// - Parameter members: If given, only the members of this open object are taken, from this offset in the text on.
    package func native(members: (of: Output, from: Int)? = nil) throws -> Any {
        var text: [UInt8] = members == nil ? Array(stream.writer.output.contents) : []
        var start: Int = 0
        if let (object, offset) = members {
            stream.enter(object.node)
            // The members of a flattened model follow others, and so begin with a comma.
            let written: Slice<Bytes> = stream.writer.output.contents[offset...].drop { $0 == .comma }
            (text, start) = ([.openBrace] + written + [.closeBrace], written.startIndex - 1)
        }
        return try text.withUnsafeBufferPointer { text in
            try Self.native(of: text) { document, node in
                guard document[node].kind == .number, let first = text.baseAddress else {
                    return document.bool(at: node)
                }
                return document.text(of: document[node]).baseAddress.flatMap { nativeNumbers?[start + ($0 - first)] }
            }
        }
    }

    private static func native(of text: Bytes, custom: (Document, Int) -> Any?) throws -> Any {
        var repairs: [TextRepair]?
        let document: Document = try Document(parsing: text, syntax: [], repairs: &repairs)
        defer { document.deallocate() }
        return document.native(at: 0) { custom(document, $0) }
    }

    /// Ends the call for good.
    @discardableResult
    package func end(_ reason: String, at node: Int) -> any Error {
        let place: EncodingError.Context = EncodingError.Context(
            codingPath: codingPath(to: node), debugDescription: reason)
        let error: any Error = finalError ?? EncodingError.invalidValue((), place)
        finalError = error
        return error
    }

    @discardableResult @inline(never)
    func tooDeep(at node: Int) -> any Error {
        let cause: SmartValueError = SmartValueError(
            stream.depth(of: node) >= Limits.depth ? .tooDeep : .stackExhausted)
        return end("Could not encode: \(cause). Does a model hold itself? JSON has no cycles.", at: node)
    }

    /// Takes back a value that threw. If that cannot be done, the call fails even if the error is caught.
    @inline(never)
    func withdraw(to mark: JSONStream.Mark, after error: any Error) {
        if finalError == nil, !stream.withdraw(to: mark) { finalError = error }
    }

    func codingPath(to node: Int) -> [any CodingKey] {
        var keys: [any CodingKey] = []
        var current: Int = node
        while current != 0 {
            let alias: (object: Int, key: any CodingKey)? = aliases[current]
            let written: PathKey = PathKey(stream.label(of: current))
            let keyType: (any CodingKey.Type)? = stream.nodes[unchecked: current].keyType
            keys.append(alias?.key ?? keyType?.init(stringValue: written.stringValue) ?? written)
            current = alias?.object ?? stream.parent(of: current)
        }
        return keys.reversed()
    }
}

extension Catalog {
    /// What `work` writes, in a call of its own that has no setting but `useMappedKeys`.
    package func tree(useMappedKeys: Bool, _ work: (Output) throws -> Void) throws -> SmartValue {
        let context: EncodingContext = EncodingContext(
            SmartEncodingSettings(useMappedKeys: useMappedKeys), makeCatalog: makeAnother)
        try context.run(Any.self, work)
        return try context.tree()
    }
}
