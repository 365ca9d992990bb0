/// A position in a ``JSON`` collection. Different cases are neither equal nor ordered.
public enum Index<T>: Comparable, Sendable {
    /// A position in an array.
    case array(Int)
    /// A position among the members of a dictionary, which keep their order.
    case dictionary(Int)
    /// The only index of a value that is no container.
    case null

    /// Whether two indices have the same case, and the first comes earlier.
    public static func < (left: Index, right: Index) -> Bool {
        switch (left, right) {
        case (.array(let a), .array(let b)), (.dictionary(let a), .dictionary(let b)): a < b
        default: false
        }
    }

    /// Whether the first index comes earlier or is the same.
    public static func <= (left: Index, right: Index) -> Bool { left < right || left == right }

    /// Whether the first index comes later or is the same.
    public static func >= (left: Index, right: Index) -> Bool { right <= left }

    var position: Int {
        switch self {
        case .array(let position), .dictionary(let position): position
        case .null: 0
        }
    }
}

/// An index whose parameter is ``JSON``.
public typealias JSONIndex = Index<JSON>

/// The index type of ``JSON``.
public typealias JSONRawIndex = Index<Any>
