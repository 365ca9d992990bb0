/// One step into a ``JSON`` value.
public enum JSONKey: Sendable {
    /// An element of an array.
    case index(Int)
    /// A member of a dictionary.
    case key(String)
}

/// A type that can subscript a ``JSON`` value, such as an enum of a program's keys.
public protocol JSONSubscriptType {
    /// The step that this value stands for.
    var jsonKey: JSONKey { get }
}

extension Int: JSONSubscriptType {
    /// An index into an array.
    public var jsonKey: JSONKey { .index(self) }
}

extension String: JSONSubscriptType {
    /// A key of a dictionary.
    public var jsonKey: JSONKey { .key(self) }
}
