/// A key of a union's object, for the code that the macros write. Not for direct use.
public struct _SmartUnionKey: CodingKey {
    /// The key's text.
    public let stringValue: String
    /// Always nil.
    public var intValue: Int? { nil }

    /// Makes the key with this text.
    public init(_ text: String) {
        stringValue = text
    }

    /// Makes the key with this text.
    public init(stringValue: String) {
        self.init(stringValue)
    }

    /// Always fails: an object has no numbered keys.
    public init?(intValue: Int) {
        nil
    }
}
