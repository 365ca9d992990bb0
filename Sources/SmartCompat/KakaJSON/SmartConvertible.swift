/// Lets a `SmartCodableX` or `Codable` model hold a `Convertible` one, or an optional or collection of them.
///
/// The value is read into a new `init()` by the rules and hooks of `Convertible`. If it is missing or cannot be read, a
/// `SmartCodableX` model keeps the property's initial value.
@propertyWrapper
public struct SmartConvertible<Value>: Codable, ConvertsFirst {
    /// The property's value.
    public var wrappedValue: Value

    /// A wrapper around a value.
    public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

    /// Reads the wrapped value.
    /// - Throws: `DecodingError` if it cannot be converted, or if a strict decoder would have to repair it.
    public init(from decoder: any Decoder) throws {
        let site: (any TolerantDecoder)? = decoder as? any TolerantDecoder
        let document: Document = try site?.document ?? DocumentBuilder.document(from: SmartValue(from: decoder))
        defer { if site == nil { document.deallocate() } }
        let refusesRepairs: Bool = isStrict(decoder)
        let trail: Trail? =
            refusesRepairs || site?.isReporting == true ? Trail(showsValues: SmartSentinel.showsValues) : nil
        let value: Value? = Workspace.run(trail: trail) { workspace in
            workspace.reading(document, at: site?.node ?? 0) {
                workspace.codec(for: Value.self).convert(Input(node: workspace.root), in: workspace)
            }
        }
        let diagnostics: [SmartDiagnostic] = trail?.report(for: Value.self).diagnostics ?? []
        let fault: SmartDiagnostic? = refusesRepairs ? diagnostics.first { !$0.isNote } : nil
        guard let value, fault == nil else {
            let reason: String = fault?.description ?? "The value cannot be converted to \(Value.self)."
            throw DecodingError.typeMismatch(
                Value.self, .init(codingPath: decoder.codingPath, debugDescription: reason))
        }
        for diagnostic in diagnostics { site?.record(diagnostic) }
        wrappedValue = value
    }

    /// Writes the wrapped value as `Convertible` does, or null.
    /// - Throws: `EncodingError` if it holds a cycle.
    public func encode(to encoder: any Encoder) throws {
        let tree: SmartValue? = Workspace.run(trail: nil) { $0.emit(wrappedValue)?.tree ?? .null }
        guard let tree else {
            let reason: String =
                "The value holds a cycle, is nested too deeply, or holds a model that cannot be written."
            throw EncodingError.invalidValue(
                Value.self, .init(codingPath: encoder.codingPath, debugDescription: reason))
        }
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        try container.encode(tree)
    }
}

extension SmartConvertible: Defaultable where Value: Defaultable {
    /// A wrapper around nil, or around an empty collection.
    public static var defaultValue: SmartConvertible { SmartConvertible(wrappedValue: .defaultValue) }
}

extension SmartConvertible: Sendable where Value: Sendable {}
extension SmartConvertible: Equatable where Value: Equatable {}
extension SmartConvertible: Hashable where Value: Hashable {}

extension KeyedDecodingContainer {
    /// Decodes a wrapped property. Where the decoder has nothing for a missing key, it gives nil, an empty collection or
    /// a new model. A strict decoder allows only nil.
    public func decode<Value>(_ type: SmartConvertible<Value>.Type, forKey key: Key) throws -> SmartConvertible<Value> {
        func decodeAsUsual<Wrapper: Decodable>() throws -> Wrapper { try decode(Wrapper.self, forKey: key) }
        do { return try decodeAsUsual() } catch  where !contains(key) {
            if !(Value.self is any AnyOptional.Type), (try? superDecoder()).map(isStrict) == true { throw error }
            let fallback: Any? =
                (Value.self as? any Defaultable.Type).map { $0.defaultValue as Any }
                ?? (Value.self as? any Convertible.Type)?.init()
            guard let fallback, let value = fallback as? Value else { throw error }
            return SmartConvertible(wrappedValue: value)
        }
    }
}

extension KeyedEncodingContainer {
    /// Encodes a wrapped property, unless it is nil.
    public mutating func encode<Value>(_ value: SmartConvertible<Value>, forKey key: Key) throws {
        func encodeAsUsual(_ value: some Encodable) throws { try encode(value, forKey: key) }
        if Boxed.open(value.wrappedValue as Any) != nil { try encodeAsUsual(value) }
    }
}
