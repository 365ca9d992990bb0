import SmartCodable

/// A link of a chain, for deep documents. Each is one allocation, so that the result grows as the document does.
final class Branch: SmartCodableX, Equatable, @unchecked Sendable {
    var weight: Int = 0
    var label: String = ""
    var next: Branch?

    static func == (left: Branch, right: Branch) -> Bool {
        left.weight == right.weight && left.label == right.label && left.next == right.next
    }
}
