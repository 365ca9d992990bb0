import SmartCodable

class BaseLevel: SmartDecodable {
    var field1: Int = 1
    var field2: String = "initial 2"
    var field3: Double = 3.5
    var field4: Bool = false

    required init() { InitCalls.count += 1 }
}

class MiddleLevel: BaseLevel {
    private enum Keys: CodingKey { case field5, field6, field7, field8 }

    var field5: String = "none"
    var field6: Int = 6
    var field7: String = "initial 7"
    var field8: Double = 8.5

    required init() { super.init() }

    required init(from decoder: any Decoder) throws {
        let container: KeyedDecodingContainer<Keys> = try decoder.container(keyedBy: Keys.self)
        field5 = try container.decode(String.self, forKey: .field5)
        field6 = try container.decode(Int.self, forKey: .field6)
        field7 = try container.decode(String.self, forKey: .field7)
        field8 = try container.decode(Double.self, forKey: .field8)
        try super.init(from: decoder)
    }
}

final class LeafLevel: MiddleLevel {
    private enum Keys: CodingKey { case field9, field10, field11, field12 }

    var field9: Bool = false
    var field10: String = "none"
    var field11: Int = 11
    var field12: String = "initial 12"

    required init() { super.init() }

    required init(from decoder: any Decoder) throws {
        let container: KeyedDecodingContainer<Keys> = try decoder.container(keyedBy: Keys.self)
        field9 = try container.decode(Bool.self, forKey: .field9)
        field10 = try container.decode(String.self, forKey: .field10)
        field11 = try container.decode(Int.self, forKey: .field11)
        field12 = try container.decode(String.self, forKey: .field12)
        try super.init(from: decoder)
    }
}
