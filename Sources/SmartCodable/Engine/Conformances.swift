// The cast of a value to a protocol fails off the main thread if its conformance is isolated to the main actor, as
// every conformance is by default in a new Xcode project. The cast of a type does not, unless the type is inside an
// optional. So a client's conformance is always looked for on the type, and the value is then cast to that type.

/// The value, if it is `Encodable`, on any thread.
func asEncodable(_ value: Any) -> (any Encodable)? {
    func open<Exact: Encodable>(_ type: Exact.Type) -> (any Encodable)? { value as? Exact }
    if let type = type(of: value) as? any Encodable.Type { return open(type) }
    if let optional = type(of: value) as? any AnyOptional.Type { return optional.open(value).flatMap(asEncodable) }
    // Objective-C's collections put an object round a Swift value, which only the cast of the value opens.
    return value as? any Encodable
}

/// The coder, if it is of exactly this type. A cast takes ten times as long.
@inline(__always)
func exactly<Coder: Encoder, Wanted>(_ coder: Coder, as type: Wanted.Type) -> Wanted? {
    Coder.self == type
        ? withUnsafePointer(to: coder) { UnsafeRawPointer($0).assumingMemoryBound(to: type).pointee } : nil
}

@inline(__always)
func exactly<Coder: Decoder, Wanted>(_ coder: Coder, as type: Wanted.Type) -> Wanted? {
    Coder.self == type
        ? withUnsafePointer(to: coder) { UnsafeRawPointer($0).assumingMemoryBound(to: type).pointee } : nil
}
