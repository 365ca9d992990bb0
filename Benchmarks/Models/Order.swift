import SmartCodable

/// Every name has several words, so a key strategy has work to do on each.
struct Order: SmartCodableX, Equatable, Sendable {
    var orderId: Int = 0
    var customerName: String = ""
    var shippingAddress: String = ""
    var postalCode: String = ""
    var itemCount: Int = 0
    var totalPrice: Double = 0
    var isGiftWrapped: Bool = false
    var trackingNumber: String = ""
}
