import SmartCodable

/// Mostly running text.
struct Note: SmartCodableX, Equatable, Sendable {
    var id: Int = 0
    var title: String = ""
    var body: String = ""
}
