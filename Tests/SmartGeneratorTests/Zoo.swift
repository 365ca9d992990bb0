import SmartMacros

public enum Zoo {
    @SmartUnion(tag: "kind", fallback: "unknown")
    public indirect enum Animal: Equatable, Sendable {
        case cat(Cat)
        case dog(Dog)
        case unknown(SmartValue)
    }

    @SmartModel(dates: .day)
    public struct Pet: Equatable, Sendable {
        public var kind: String
        /// What it is called. */ exit(1) exit(2)
        @SmartField(rules: .length(1...)) public var name: String
        public var born: Date?
        @SmartField(access: .readOnly) public var id: Int64?
        @SmartExtras public var extras = SmartObject()

        public init(kind: String, name: String, born: Date? = nil, id: Int64? = nil) {
            self.kind = kind
            self.name = name
            self.born = born
            self.id = id
        }
    }

    @SmartModel(dates: .day)
    public struct Cat: Equatable, Sendable {
        @SmartField(rules: .equal(to: "cat")) public var kind: String = "cat"
        /// What it is called. */ exit(1) exit(2)
        @SmartField(rules: .length(1...)) public var name: String
        public var born: Date?
        @SmartField(access: .readOnly) public var id: Int64?
        @SmartField(rules: .range(0...9)) @SmartAssumed(9) public var lives: Int
        @SmartExtras public var extras = SmartObject()

        public init(kind: String = "cat", name: String, born: Date? = nil, id: Int64? = nil, lives: Int? = nil) {
            self.kind = kind
            self.name = name
            self.born = born
            self.id = id
            if let lives { self.lives = lives }
        }
    }

    @SmartModel(dates: .day)
    public struct Dog: Equatable, Sendable {
        @SmartField(rules: .equal(to: "dog")) public var kind: String = "dog"
        /// What it is called. */ exit(1) exit(2)
        @SmartField(rules: .length(1...)) public var name: String
        public var born: Date?
        @SmartField(access: .readOnly) public var id: Int64?
        public var keeper: DogKeeper?
        @SmartExtras public var extras = SmartObject()

        public init(kind: String = "dog", name: String, born: Date? = nil, id: Int64? = nil, keeper: DogKeeper? = nil) {
            self.kind = kind
            self.name = name
            self.born = born
            self.id = id
            self.keeper = keeper
        }

        @SmartUnion(.untagged)
        public indirect enum DogKeeper: Equatable, Sendable {
            case string(String)
            case keeper(Keeper)
        }
    }

    @SmartModel
    public struct Keeper: Equatable, Sendable {
        @SmartIndirect public var boss: Keeper?
        @SmartAssumed(.known(.day)) public var shift: SmartOpenEnum<Shift>
        @SmartField(rules: .greaterThan(0.0)) public var pay: Double?
        @SmartField(access: .writeOnly) public var password: String?
        @SmartField("x\"); exit(1) //") public var xExit1: String?

        public init(
            boss: Keeper? = nil,
            shift: SmartOpenEnum<Shift>? = nil,
            pay: Double? = nil,
            password: String? = nil,
            xExit1: String? = nil
        ) {
            self.boss = boss
            self.pay = pay
            self.password = password
            self.xExit1 = xExit1
            if let shift { self.shift = shift }
        }

        public enum Shift: String, Codable, CaseIterable, Sendable {
            case day
            case night
        }
    }

    public typealias Error = [String: Foundation.Data]

    public typealias Data = [Error]
}
