import SmartCodable

/// Mostly enums: ours and plain ones, with string and integer raw values.
struct Ticket: SmartCodableX, Equatable, Sendable {
    enum State: String, SmartCaseDefaultable { case open, assigned, blocked, resolved, closed }
    enum Priority: Int, SmartCaseDefaultable { case low, normal, high, urgent }
    enum Area: String, Codable, CaseIterable { case billing, delivery, account, returns }

    var id: Int = 0
    var state: State = .open
    var priority: Priority = .normal
    var area: Area = .account
    var history: [State] = []
}
