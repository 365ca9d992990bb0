// A user's binary framework, whose public interface shows each kind of model and a type from each of our modules.
import SmartCompat
import SmartMacros
import SmartStreams

@SmartModel(keys: .snakeCase, dates: .iso8601) public struct Order: Sendable {
    @SmartField(rules: .range(1...9)) public let count: Int
    public var note: SmartNullable<String> = .absent
    @SmartExtras public var extras: SmartObject = SmartObject()
}

@SmartModel open class Craft { public var name: String = "" }
@SmartModel public final class Boat: Craft { public var hulls: Int = 1 }

@SmartUnion(tag: "kind") public enum Block {
    case order(Order)
    case divider
}

public struct Post: SmartCodable {
    @SmartAny public var extra: [String: Any] = [:]
    public init() {}
}

public struct Tool: Convertible {
    public var details: JSON?
    public init() {}
}

public struct Member: Codable { @Default<Int> public var age: Int }

public func faults(of reader: SmartStreamReader<Order>, in report: SmartReport) -> [SmartDiagnostic] { report.faults }
