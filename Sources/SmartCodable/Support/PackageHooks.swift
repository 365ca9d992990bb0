// What the modules above this one may ask of our coders.

/// Our decoder, at one value of its document.
package protocol TolerantDecoder: Decoder {
    /// Valid as long as the decoder.
    var document: Document { get }
    var node: Int { get }
    var isReporting: Bool { get }
    /// Adds a diagnostic whose path starts at this decoder's value.
    func record(_ diagnostic: SmartDiagnostic)
}

/// Our encoder.
package protocol TolerantEncoder: Encoder {}

/// A type that is read with tolerance at once, not exactly first.
package protocol ConvertsFirst {}

/// A wrapper that our coders look through, and that has a value of its own to fall back on.
package protocol DefaultingWrapper: Codable {
    associatedtype WrappedValue: Codable
    static var fallback: WrappedValue { get }
    init(wrappedValue: WrappedValue)
    var wrappedValue: WrappedValue { get }
}

package func isTolerant(_ decoder: any Decoder) -> Bool { type(of: decoder) == ValueDecoder.self }
package func isTolerant(_ encoder: any Encoder) -> Bool { type(of: encoder) == ValueEncoder.self }
/// Whether a missing key gives the property's initial value.
package func suppliesInitialValues(_ decoder: any Decoder) -> Bool {
    guard let site = ValueDecoder(decoder) else { return false }
    return site.mode.contains(.updating) || site.owner?.takeUnretainedValue().hasInitialValues == true
}

package func isStrict(_ decoder: any Decoder) -> Bool { ValueDecoder(decoder)?.session.settings.isStrict ?? false }

/// Reads a single value, with conversions if the decoder is ours and not strict.
package func decodeTolerantly<Value: Decodable>(_ type: Value.Type, from decoder: any Decoder) throws -> Value {
    try ValueDecoder(decoder)?.converting.decode(type) ?? decoder.singleValueContainer().decode(type)
}

/// Reads a value that is present, with `initial` as its initial value, for a type that has no `init()` to ask.
/// Nil unless the decoder is ours and reads with tolerance.
package func decodeTolerantly<Value: Decodable>(forKey key: some CodingKey, from decoder: any Decoder, initial: Value)
    throws -> Value?
{
    guard let site = ValueDecoder(decoder), site.tolerates, site.kind == .object else { return nil }
    let (slot, reader): (PropertySlot, Reader<Value>) = (Members(of: site).slot(for: key), .shared)
    do { return .some(try reader.read(slot) { $0 == .initial ? .some(initial) : nil }) } catch {
        throw slot.error(for: error, expected: reader.expectedType)
    }
}

/// In an update, the value of this enum that the decoder's object is applied to.
package func currentCase(of type: Any.Type, in decoder: any Decoder) -> Any? {
    guard let site = ValueDecoder(decoder), let updated = site.session.updatedCase, updated.place == site.place,
        Swift.type(of: updated.value) == type
    else { return nil }
    return updated.value
}

/// `current` with the value of our decoder applied to it, as `SmartUpdater` does.
package func decodeUpdate<Value: Decodable>(of current: Value, from decoder: any Decoder) throws -> Value {
    guard let site = ValueDecoder(decoder) else { return current }
    do { return try Reader<Value>.shared.update(current, at: site.at(site.node).converting) } catch {
        throw site.error(for: error, expected: Value.self)
    }
}

/// Records that an enum took its fallback case. It does nothing under other decoders.
package func reportUnknownCase(in decoder: any Decoder, of type: Any.Type, found: String) {
    guard let site = ValueDecoder(decoder), site.isReporting else { return }
    var diagnostic: SmartDiagnostic = site.diagnostic(.unknownCase, expected: type, action: .usedDefault)
    if diagnostic.value == nil { diagnostic.value = SmartValue.string(found).excerpt }
    site.record(diagnostic)
}

package func encodedTree(of value: some Encodable, useMappedKeys: Bool) throws -> SmartValue {
    try EncodingSession(EncodingSettings(useMappedKeys: useMappedKeys, options: nil)).tree(of: value)
}

/// Decodes a part of another conversion, which publishes the diagnostics as its own.
package func decodeQuietly<Value: Decodable>(
    _ type: Value.Type, from tree: SmartValue, isReporting: Bool
) throws -> (value: Value, diagnostics: [SmartDiagnostic]) {
    var settings: DecodingSettings = DecodingSettings()
    settings.logLevel = .none
    let session: DecodingSession = DecodingSession(settings, isReporting: isReporting)
    return (try session.decode(type, from: .tree(tree)), isReporting ? session.report(for: type).diagnostics : [])
}
