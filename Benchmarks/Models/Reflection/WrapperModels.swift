import SmartCodable

struct WrappedProperties: SmartDecodable {
    @SmartAny var code: Int = 1
    @SmartAny var label: String = "none"
    @SmartCompact.Array var sizes: [Int] = [1]
    @SmartCompact.Array var names: [String] = ["none"]
    var isActive: Bool = false

    init() { InitCalls.count += 1 }
}

/// A wrapper's arguments live in the initial instance, so this model needs one even on clean input.
struct WrapperArguments: SmartDecodable {
    @SmartKey("code", "id") var code: Int = 1
    @SmartKey("label", "title") var label: String = "none"
    var price: Double = 0.5
    var note: String = "none"
    var isActive: Bool = false

    init() { InitCalls.count += 1 }
}
