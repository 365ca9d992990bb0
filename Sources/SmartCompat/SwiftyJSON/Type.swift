/// The kind of a ``JSON`` value.
public enum Type: Int, Sendable {
    /// A number.
    case number
    /// A string.
    case string
    /// `true` or `false`.
    case bool
    /// An array.
    case array
    /// An object.
    case dictionary
    /// `null`, or a value that is missing.
    case null
    /// A value that JSON cannot hold.
    case unknown
}
