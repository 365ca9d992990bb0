extension KeyedEncodingContainer {
    /// Writes a property for the code that the macros write. Not for direct use.
    @inlinable
    public mutating func _write<Value: Encodable>(_ value: Value, forKey key: Key) throws {
        try encode(value, forKey: key)
    }

    /// Writes an optional property as synthesized code does, leaving nil to the encoder. Not for direct use.
    @inlinable
    public mutating func _write<Value: Encodable>(_ value: Value?, forKey key: Key) throws {
        try encodeIfPresent(value, forKey: key)
    }
}
