import SmartCodable

/// A node of a tree, for deep documents.
struct Branch: SmartCodableX, Equatable, Sendable {
    var weight: Int = 0
    var label: String = ""
    var children: [Branch] = []
}
