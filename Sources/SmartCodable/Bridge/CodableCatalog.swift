/// The codecs of Codable types, with the containers that serve them.
final class CodableCatalog: Catalog, CodecSupplier {
    @exclusivity(unchecked) var decodingContainers: ContainerPool = ContainerPool()
    @exclusivity(unchecked) var encodingContainers: ContainerPool = ContainerPool()

    init() { super.init(supplier: CodableCatalog.self) }

    /// Every call is made with a catalog of this class.
    @inline(__always)
    static func of(_ context: CallContext) -> CodableCatalog {
        unsafeDowncast(context.catalog, to: CodableCatalog.self)
    }

    /// Sorts a type into its family.
    ///
    /// A type's first cast to a protocol is slow, so the likeliest is tried first. Models are the commonest, and of
    /// them only an array, which is one word long, also has a codec of its own.
    static func makeCodec<Value>(for type: Value.Type, in catalog: Catalog) -> Codec<Value> {
        let isLikelyModel: Bool = MemoryLayout<Value>.size > MemoryLayout<String>.size || type is AnyClass
        func model() -> AnyCodec? { modelCodec(for: type).map { catalog.adopt($0) } }
        let made: AnyCodec? =
            scalarCodec(for: type, otherwise: nil) ?? (isLikelyModel ? model() : nil)
            ?? (type as? any CodecSource.Type)?.makeCodec(in: catalog) ?? (isLikelyModel ? nil : model())
            ?? plainCodec(for: type, in: catalog).map { catalog.adopt($0) }
        let codec: Codec<Value> = made as? Codec<Value> ?? UntypedCodec()
        return catalog.formats.writesNumbersAsStrings && codec.traits.contains(.positional) ? QuotedCodec(codec) : codec
    }

    private static func modelCodec(for type: Any.Type) -> AnyCodec? {
        let kind: TypeKind = Runtime.kind(of: type)
        func direct<Model: _SmartDirect>(_ type: Model.Type) -> AnyCodec {
            kind == .enum ? UnionCodec<Model>() : StructCodec<Model>()
        }
        func model<Model: SmartDecodable>(_ type: Model.Type) -> AnyCodec {
            let table: ModelTable = ModelTable(ofCodable: type)
            table.adopt(type)
            // A macro has seen the hook of the very class, even one that the protocol would not find.
            return table.didFinishMapping == nil ? SmartDecodableCodec<Model>(table) : CodableModelCodec<Model>(table)
        }
        func declaredClass<Model: Codable & AnyObject>(_ type: Model.Type) -> AnyCodec {
            DeclaredClassCodec<Model>(ModelTable(ofCodable: type))
        }
        func decodable<Model: Decodable>(_ type: Model.Type) -> AnyCodec {
            CodableModelCodec<Model>(ModelTable(ofCodable: type))
        }
        let declared: (any _SmartDirect.Type)? = kind == .struct || kind == .enum ? type as? any _SmartDirect.Type : nil
        if let declared, !declared._smartIsCodedByHand { return direct(declared) }
        if kind != .optional, let type = type as? any SmartDecodable.Type { return model(type) }
        guard declared != nil || (kind == .class && type is any SmartDeclaredModel.Type) else { return nil }
        if kind == .class, let type = type as? any (Codable & AnyObject).Type { return declaredClass(type) }
        return (type as? any Decodable.Type).map { decodable($0) }
    }

    private static func plainCodec<Value>(for type: Value.Type, in catalog: Catalog) -> AnyCodec? {
        func wrapper<Wrapper: PropertyWrapperable>(_ type: Wrapper.Type) -> AnyCodec {
            ForeignWrapperCodec<Wrapper>(in: catalog)
        }
        guard type is any Decodable.Type || type is any Encodable.Type else { return nil }
        if Runtime.kind(of: type) == .enum, !(type is any SmartDeclaredModel.Type) { return EnumCodec<Value>() }
        if let named = namedCodec(for: type) { return named }
        // Another coder would know nothing of the formats. But only that has its strategies for a date or data inside.
        let hasOwnForm: Bool = catalog.formats.dates != nil || (catalog.formats.style != nil && !holdsDateOrData(type))
        return (type as? any PropertyWrapperable.Type).map { wrapper($0) }
            ?? PlainCodec<Value>(traits: hasOwnForm ? .ownForm : [])
    }

    private static func holdsDateOrData(_ type: Any.Type, within open: [Any.Type] = []) -> Bool {
        if let holder = type as? any Holder.Type { return holdsDateOrData(holder.heldType, within: open) }
        if type == Date.self || type == Data.self { return true }
        guard open.count < 16, !open.contains(where: { $0 == type }), scalarCodec(for: type, otherwise: nil) == nil
        else { return false }
        return TypeLayout.of(type)?.fields.contains { holdsDateOrData($0.type, within: open + [type]) } ?? false
    }

    override func makeAnother() -> Catalog { CodableCatalog() }

    override func releaseSources() { decodingContainers.endCall() }

    override func endCall() {
        super.endCall()
        releaseSources()
        encodingContainers.endCall()
    }

    override func read<Value>(at cursor: Cursor, by read: (any Decoder) throws -> Value) throws(ReadFailure) -> Value {
        try cursor.inPasses(of: Value.self) { cursor throws(ReadFailure) in try ValueDecoder(cursor).run(read) }
    }

    override func write(to output: Output, by write: (any Encoder) throws -> Void) throws {
        try output.checkRoom()
        try write(ValueEncoder(output))
        // As in Foundation, a strategy that writes nothing gives an empty object, at the root too.
        if output.context.stream.kind(of: output.node) == .empty { output.open(as: .object) }
    }
}

extension DecodingContext {
    package convenience init(_ settings: consuming SmartDecodingSettings, to purpose: Purpose = []) {
        self.init(settings, to: purpose, makeCatalog: CodableCatalog.init)
    }

    /// Runs the call. `type` may be a subclass of `Value`.
    package func decode<Value>(_ type: Value.Type, from input: DecodingInput, at path: String? = nil) throws -> Value {
        let slot: UnsafeMutableRawPointer? =
            switch input {
            case .data(let data): try scan(type, at: path) { scan in try data.withBytes(scan) }
            case .text(let text): try scan(type, at: path) { scan in try text.withBytes(scan) }
            case .bytes(let text): try scan(type, at: path) { scan in try scan(text) }
            default: nil
            }
        guard let slot else { return try decodeIndexed(type, from: input, at: path) }
        return slot.assumingMemoryBound(to: Value.self).move()
    }

    /// The same for the commonest call, in which making and copying a `DecodingInput` would show.
    @inline(__always)
    func decode<Value>(_ type: Value.Type, from data: Data) throws -> Value {
        guard let slot = try scan(type, at: nil, lending: { scan in try data.withBytes(scan) }) else {
            return try decodeIndexed(type, from: .data(data), at: nil)
        }
        return slot.assumingMemoryBound(to: Value.self).move()
    }

    /// Runs the call in one pass if it can be, on the text that `lend` gives to its argument.
    @inline(__always)
    private func scan<Value>(
        _ type: Value.Type, at path: String?,
        lending lend: ((Bytes) throws -> UnsafeMutableRawPointer?) throws -> UnsafeMutableRawPointer?
    ) throws -> UnsafeMutableRawPointer? {
        try catalog.unmanaged(for: Value.self)._withUnsafeGuaranteedRef { codec in
            guard type == Value.self, scans(by: codec) else { return nil }
            return try lend {
                try scan($0, by: codec, as: OnePass.Request(syntax: settings.inputSyntax, mode: tolerance, path: path))
            }
        }
    }

    @inline(never)
    private func decodeIndexed<Value>(_ type: Value.Type, from input: DecodingInput, at path: String?) throws -> Value {
        let codec: Codec<Value> = catalog.codec()
        rootType = path == nil ? type : nil
        return try run(type, on: input, at: path) { root throws(ReadFailure) in
            type == Value.self ? try codec.read(at: root) : try root.read(subclass: type)
        }
    }

    /// Runs the call, which applies the input to `value`. If it fails, the value stays as it is.
    package func update<Value>(_ value: inout Value, from input: DecodingInput) throws {
        // The copy lies in an array, which keeps a large struct off the stack.
        var copy: [Value] = withUnsafePointer(to: &value) { [$0.pointee] }
        try run(Value.self, on: input) { root throws(ReadFailure) in try catalog.codec().update(&copy[0], at: root) }
        swap(&value, &copy[0])
    }
}

extension EncodingContext {
    package convenience init(_ settings: consuming SmartEncodingSettings) {
        self.init(settings, makeCatalog: CodableCatalog.init)
    }

    /// Runs the call.
    package func encode<Value>(_ value: Value) throws -> EncodingContext {
        try run(Value.self) { output in
            try catalog.unmanaged(for: Value.self)._withUnsafeGuaranteedRef { try $0.write(value, to: output) }
        }
        return self
    }
}

extension Cursor {
    /// Reads a class that the caller named through a variable, whose static type is a superclass.
    func read<Value>(subclass: Value.Type) throws(ReadFailure) -> Value {
        guard let value = try context.catalog.anyCodec(for: subclass).readAny(at: self, over: nil) as? Value else {
            throw mismatch
        }
        return value
    }
}
