import Foundation
import SmartCodable

/// Mostly dates.
struct Booking: SmartCodableX, Equatable, Sendable {
    var id: Int = 0
    var created: Date = .distantPast
    var starts: Date = .distantPast
    var ends: Date = .distantFuture
}
