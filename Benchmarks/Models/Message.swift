import SmartCodable

/// A chat message of about 200 bytes, where the fixed cost of a call shows.
struct Message: SmartCodableX, Equatable, Sendable {
    var id: Int = 0
    var channel: String = ""
    var sender: String = ""
    var text: String = ""
    var sentAt: Double = 0
    var isRead: Bool = false
    var tags: [String] = []
}
