/// A type that has a reader of its own.
protocol ReaderSource {
    static func makeReader() -> AnyReader
}

/// The types that nearly every program codes, which are known without a protocol cast.
func commonScalar(_ type: Any.Type) -> (any (ReaderSource & WriterSource).Type)? {
    if type == String.self { return String.self }
    if type == Int.self { return Int.self }
    if type == Double.self { return Double.self }
    return type == Bool.self ? Bool.self : nil
}

/// Whether to ask first if the type is a model, since a type's first cast to a protocol is slow. Models are the
/// commonest, and only an array of them, which is one word, also has a reader and a writer of its own.
func isLikelyModel<Value>(_ type: Value.Type) -> Bool {
    MemoryLayout<Value>.size > MemoryLayout<String>.size || type is AnyClass
}

/// Every protocol cast on a type happens here or in a reader's `init`, once.
func makeReader<Value>(for type: Value.Type) -> AnyReader? {
    func model<Model: SmartDecodable>(_ type: Model.Type) -> AnyReader { ModelReader<Model>() }
    func plain<Plain: Decodable>(_ type: Plain.Type) -> AnyReader { PlainReader<Plain>() }
    func defaulting<Wrapper: DefaultingWrapper>(_ type: Wrapper.Type) -> AnyReader { DefaultingReader<Wrapper>() }
    if let scalar = commonScalar(type) { return scalar.makeReader() }
    if isLikelyModel(type), let type = type as? any SmartDecodable.Type { return model(type) }
    if let source = type as? any ReaderSource.Type { return source.makeReader() }
    if let type = type as? any SmartDecodable.Type { return model(type) }
    if let type = type as? any DefaultingWrapper.Type { return defaulting(type) }
    if let type = type as? any Decodable.Type { return plain(type) }
    return nil
}
