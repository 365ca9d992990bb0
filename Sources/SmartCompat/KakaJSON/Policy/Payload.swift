import Foundation

/// What a caller hands in: JSON text, or dictionaries and arrays.
enum Payload {
    case text(Bytes)
    case native(Any)

    /// `type` may be a subclass of `Model`.
    func model<Model: Convertible>(_ type: Model.Type) -> Model? { attempt { try requiredModel(type) } }

    /// The same for `Data`. Lending the bytes to a closure that returns an optional would look that type up in each call.
    static func model<Model: Convertible>(_ type: Model.Type, in data: Data) -> Model? {
        attempt { try data.withBytes { try Payload.text($0).requiredModel(type) } }
    }

    private func requiredModel<Model: Convertible>(_ type: Model.Type) throws -> Model {
        try run(type, scansText: startsWithObject) { root throws(ReadFailure) in
            guard root.kind == .object else { throw root.mismatch }
            return try root.read(type)
        }
    }

    private var startsWithObject: Bool {
        if case .text(let text) = self { text.first { !$0.isWhiteSpace } == .openBrace } else { false }
    }

    /// The models or enum cases in an array. `type` may be a subclass of `Element`.
    func elements<Element>(_ type: Element.Type) -> [Element] {
        func exact<Exact>(_: Exact.Type) -> [Element] { elements(Exact.self).compactMap { $0 as? Element } }
        guard type == Element.self else { return _openExistential(Runtime.opaque(type), do: exact) }
        return value([Element].self) ?? []
    }

    /// Any type that a property could have.
    func value<Value>(_ type: Value.Type, settings: SmartDecodingSettings? = nil) -> Value? {
        try? run(type, settings: settings, scansText: true) { root throws(ReadFailure) in
            if let original: Value = root.original() { return original }
            return try root.read(type)
        }
    }

    func applied<Model: Convertible>(to model: Model) -> Model? {
        try? run(Model.self, scansText: false) { root throws(ReadFailure) in
            guard root.kind == .object else { throw root.mismatch }
            return try root.context.catalog.looseCodec().read(at: root, over: model)
        }
    }

    /// `scansText` tells whether `read` would just leave a text to the type's codec, which can then take it in one pass.
    @inline(__always)
    private func run<Value>(
        _ type: Value.Type, settings: SmartDecodingSettings? = nil, scansText: Bool,
        _ read: (Cursor) throws(ReadFailure) -> Value
    ) throws -> Value {
        // Untouched settings have the revision 0, so calls that bring none can share a context.
        try DecodingContext.lend(
            for: settings == nil ? 0 : nil, of: nil, settings: settings ?? SmartDecodingSettings()
        ) { context in
            if case .text(let text) = self, type == Value.self, scansText {
                let codec: AnyCodec = context.catalog.unmanaged(for: type, by: LooseCodecs.self).takeUnretainedValue()
                let request: OnePass.Request = OnePass.Request(
                    syntax: .trailingCommas, mode: .kakaJSON, runsHooks: false)
                if context.scans(by: codec), let slot = try context.scan(text, by: codec, as: request) {
                    return slot.assumingMemoryBound(to: Value.self).move()
                }
            }
            return try context.run(type, on: .custom(source)) { root throws(ReadFailure) -> Value in
                try read(root.with(.kakaJSON))
            }
        }
    }

    private func source(in context: DecodingContext) throws -> Source {
        switch self {
        case .text(let text): Source((try Payload.parse(text, depth: 0), [:]), in: context)
        case .native(let value): try .loose(value, in: context)
        }
    }

    static func parse(_ text: Bytes, depth: Int) throws -> Document {
        try Document(parsingLikeSerialization: text, depth: depth)
    }

    static func isJSON(_ text: Bytes) -> Bool { (try? parse(text, depth: 0))?.deallocate() != nil }
}

/// `try?`, which in generic code would look the optional's type up.
@inline(__always)
private func attempt<Value>(_ body: () throws -> Value) -> Value? {
    do { return .some(try body()) } catch { return nil }
}

extension Cursor {
    /// `type` may be a subclass of `Value`.
    fileprivate func read<Value>(_ type: Value.Type) throws(ReadFailure) -> Value {
        type == Value.self ? try context.catalog.looseCodec().read(at: self) : try read(looseSubclass: type)
    }

    @inline(never)
    private func read<Value>(looseSubclass type: Value.Type) throws(ReadFailure) -> Value {
        guard let value = try context.catalog.anyLooseCodec(for: type).readAny(at: self, over: nil) as? Value else {
            throw mismatch
        }
        return value
    }
}
