import SmartMacros

/// A declared struct with every argument of `@SmartField`, which holds declared classes and unions.
@SmartModel(keys: .snakeCase) struct Shipment {
    @SmartModel struct Place {
        let street: String
        var floor: Int? = 1
    }

    @SmartModel class Parcel {
        var weight: Double = 0
        var inside: [Parcel] = []
    }

    @SmartModel final class Pallet: Parcel {
        var slots: [String: UInt8] = [:]
    }

    @SmartUnion(tag: "kind", fallback: "other") indirect enum Step {
        case waiting
        case moved(Place)
        @SmartTag(2) case split(count: Int = 2, into: [Step], note: String?)
        case other(SmartValue)
    }

    @SmartUnion(tag: "op", payload: "data", fallback: "unknown") indirect enum Command {
        case again(Command?)
        case move(to: Place, speed: Float = 1)
        case unknown(String)
    }

    @SmartField("order_id", "meta.id") let id: Int64
    @SmartField(default: "none") let carrierName: String
    @SmartField(dateFormat: .timestampMilliseconds) var sent: Date?
    @SmartField(flat: true) var place: Place?
    @SmartField(ignored: true) var secret: Int = 9
    var pallet: Pallet?
    var steps: [Step] = []
    var command: Command?
}
