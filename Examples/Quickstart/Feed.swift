import Foundation
import SmartMacros

@SmartModel struct Item {
    var name: String = "unnamed"
    var count: Int = 1
    /// An item without a usable price is dropped: it must not be sold for nothing.
    let price: Decimal
}

enum Status: String, Codable {
    case open, shipped, cancelled
}

@SmartModel struct Order {
    /// Without an id the order is dropped: it must not become order 0.
    let id: Int
    var paid: Bool = false
    var status: Status = .open
    var placed: Date?
    var items: [Item] = []
}

extension Order: CustomStringConvertible {
    var description: String {
        let head: String = "Order \(id): \(paid ? "paid" : "unpaid"), \(status)"
        let lines: [String] = items.map { "  \($0.count) × \($0.name.debugDescription) at \($0.price)" }
        return ([head + (placed.map { ", placed \($0.ISO8601Format())" } ?? "")] + lines).joined(separator: "\n")
    }
}

/// Orders as a server on a bad day might send them.
let sampleFeed: String = """
    [
      {"id": "42", "paid": 1, "status": "shipped", "placed": "2026-03-01T09:30:00Z",
       "items": [{"name": null, "count": "many", "price": "4.35"}, {"name": "Tea", "count": 2, "price": "3.10"}]},
      {"id": 43, "status": "teleported", "placed": 1772357400000, "items": [{"name": "Jam", "count": 1, "price": 5}, 7]},
      {"paid": true, "status": "open", "items": []}
    ]
    """
