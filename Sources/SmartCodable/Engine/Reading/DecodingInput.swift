/// What a call decodes from. Each form becomes a `Document`.
package enum DecodingInput {
    case data(Data)
    case text(String)
    case tree(SmartValue)
    case native(Any)
    case propertyList(Data)
    /// JSON text that stays valid for the length of the call.
    case bytes(Bytes)
    /// A source that the function makes, by rules of its own. What it borrows stays valid for the length of the call.
    case custom((DecodingContext) throws -> Source)

    /// Gives `body` the input as a source.
    @inline(__always)
    func withSource<Value>(in context: DecodingContext, _ body: (Source) throws -> Value) throws -> Value {
        switch self {
        case .data(let data):
            try data.withBytes { text in try Self.use(body) { try Source(parsing: text, in: context) } }
        case .text(let text):
            try text.withBytes { text in try Self.use(body) { try Source(parsing: text, in: context) } }
        case .bytes(let text): try Self.use(body) { try Source(parsing: text, in: context) }
        case .tree(let value):
            try Self.use(body) { Source((try DocumentBuilder.document(from: value), [:]), in: context) }
        case .native(let value):
            try Self.use(body) { Source(try DocumentBuilder.document(fromNative: value), in: context) }
        case .propertyList(let data):
            try Self.use(body) {
                try data.withBytes(PropertyListLimits.check)
                let value: Any = try PropertyListSerialization.propertyList(from: data, format: nil)
                return Source(try DocumentBuilder.document(fromNative: value), in: context)
            }
        case .custom(let make): try Self.use(body) { try make(context) }
        }
    }

    private static func use<Value>(_ body: (Source) throws -> Value, on make: () throws -> Source) throws -> Value {
        var source: Source
        do { source = try make() } catch { throw DecodingError(unreadable: error) }
        defer {
            source.context.catalog.endCall()
            // A decoder that a model has kept must go on working after the input is gone.
            if !isKnownUniquelyReferenced(&source) { source.document.takeOwnership() }
        }
        return try body(source)
    }
}

extension DecodingContext {
    /// Tells whether a type finds anything of its own in a document; nil if the call never has several to choose from.
    func test(for type: Any.Type) -> ((Document) -> Bool)? {
        guard settings.skipsSurroundingText else { return nil }
        return { [settings = settings.unreported, catalog] document in
            let trial: DecodingContext = DecodingContext(settings, to: [], makeCatalog: catalog.makeAnother)
            let isRead: Bool? = try? trial.run(type, on: .custom { Source((document.copy(), [:]), in: $0) }) {
                root throws(ReadFailure) in
                _ = try trial.catalog.anyCodec(for: type).readAny(at: root, over: nil)
                return root.kind != .object || trial.journal.membersFound > 0
            }
            return isRead == true
        }
    }
}
