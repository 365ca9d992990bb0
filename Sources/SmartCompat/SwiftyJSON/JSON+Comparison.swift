import Foundation
import SmartCore

// The order is partial, so each operator is written out: Comparable would derive `a <= b` from `!(b < a)`.
extension JSON: Comparable {
    /// Whether two values have the same type and content, whatever their errors and the order of their keys.
    ///
    /// 2 equals 2.0, but neither `"2"` nor `true` equals a number. An unknown value equals nothing.
    public static func == (left: JSON, right: JSON) -> Bool {
        left.note != .unknown && right.note != .unknown
            && left.tree.matches(right.tree) { $0.order(to: $1) == .orderedSame && !$0.isUnknown && !$1.isUnknown }
    }

    /// Whether both are numbers or both are strings, and the first is less.
    public static func < (left: JSON, right: JSON) -> Bool {
        switch (left.tree, right.tree) {
        case (.number(let a), .number(let b)): a.order(to: b) == .orderedAscending
        case (.string(let a), .string(let b)): a < b
        default: false
        }
    }

    /// Whether both are numbers or both are strings, and the first is greater.
    public static func > (left: JSON, right: JSON) -> Bool { right < left }

    /// Whether the first is less, or the two are equal.
    public static func <= (left: JSON, right: JSON) -> Bool { left < right || left == right }

    /// Whether the first is greater, or the two are equal.
    public static func >= (left: JSON, right: JSON) -> Bool { right <= left }
}
