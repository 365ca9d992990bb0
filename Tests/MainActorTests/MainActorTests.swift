// This file is built with the main actor as the default isolation, in Swift 6 mode and, through a link, in Swift 5 mode.

import Foundation
import SmartCompat
import SmartMacros
import Testing

/// What `work` gives off the main thread, which has to be what it gives on it.
///
/// The compiler sees only the model that a call names, and not what lies behind `Any` or is found at run time. The cast
/// hides the named model from it too, so that each kind of conformance can be tried by itself.
private func everywhere(_ work: @escaping @MainActor () throws -> String?, at place: SourceLocation = #_sourceLocation)
    async throws -> String?
{
    let unchecked = unsafeBitCast(work, to: (@Sendable () throws -> String?).self)
    let result = try await Task.detached { try unchecked() }.value
    #expect(try work() == result, sourceLocation: place)
    return result
}

private struct Refusal: Error {}

struct Point: Codable {
    var x = 1
    var day = Date(timeIntervalSince1970: 0)
}

struct Account: SmartCodableX, SmartValidatable {
    var name = "guest"
    var age = 1
    var isFinished = false

    static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.name <--- "login"] }
    mutating func didFinishMapping() { isFinished = true }
    func validate() throws { if age < 0 { throw Refusal() } }
}

enum Tone: String, SmartCaseDefaultable { case plain, loud }

enum Shape: SmartAssociatedEnumerable {
    case none
    case circle(Int)

    static var defaultCase: Shape { .circle(1) }
    func encodeValue() -> (any Encodable)? { if case .circle(let radius) = self { radius } else { nil } }
}

struct Code: Codable, Defaultable {
    let text: String
    static var defaultValue: Code { Code(text: "none") }
}

struct Style: Codable {
    let tone: Tone
    let shape: Shape
    let code: Code
}

/// Hands its coders straight to its value.
@propertyWrapper struct Direct<Value: Codable>: Codable, PropertyWrapperable {
    var wrappedValue: Value
    init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
    init(from decoder: any Decoder) throws { wrappedValue = try Value(from: decoder) }
    func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
    static func createInstance(with value: Any) -> Self? {
        if let value = value as? Value { Self(wrappedValue: value) } else { nil }
    }
    func wrappedValueDidFinishMapping() -> Self? { nil }
}

struct Wrapped: SmartCodableX { @Direct var account = Account() }

struct HandWritten: SmartDecodable {
    @Direct var count = 7

    enum CodingKeys: CodingKey { case count }
    init() {}
    init(from decoder: any Decoder) throws {
        count = try decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .count)
    }
}

struct Bag: SmartCodableX {
    @SmartAny var any: Any? = nil
    @SmartCompact.Dictionary var points: [Int: Point] = [:]
    @SmartKey("p") var point: Point? = nil
}

class Animal: SmartCodableX {
    var name = ""
    required init() {}
}

/// It forgets to decode what it adds.
final class Dog: Animal { var breed = "" }

enum Size: Int, ConvertibleEnum { case small, large }

struct Kennel: Convertible {
    var size = Size.small
    var owner = Account()
    var inner = Inner()

    struct Inner: Convertible { var count = 0 }
}

@SmartModel struct Order {
    @SmartField("order_id") let id: Int
    var point = Point()
    var isFinished = false

    mutating func didFinishMapping() { isFinished = true }
    func validate() throws { if id < 0 { throw Refusal() } }
}

@SmartModel class Vehicle {
    var wheels = 4
    func validate() throws { if wheels < 0 { throw Refusal() } }
}

@SmartModel final class Truck: Vehicle { var load = 1 }
@SmartModel struct Mapped: SmartCodableX { var account = Account() }
@SmartSubclass final class Cat: Animal { var lives: Int = 9 }
@RawCodable enum Level: Int { case low, high }

@SmartUnion(tag: "kind") enum Event {
    case order(Order)
    case ping(count: Int)
}

// What a project writes for models that it uses off the main actor.

nonisolated struct FreeAccount: SmartCodableX { var age = 1 }

nonisolated extension FreeAccount: SmartValidatable {
    func validate() throws { if age < 0 { throw Refusal() } }
}

@SmartModel nonisolated struct FreeOrder {
    @SmartField("order_id", default: 3) let id: Int
    var accounts: [FreeAccount] = []
}

@SmartModel nonisolated class FreeVehicle { var wheels = 4 }
@SmartModel nonisolated final class FreeTruck: FreeVehicle { var load = 1 }

nonisolated class FreeAnimal: SmartCodableX { required init() {} }
@SmartSubclass nonisolated final class FreeCat: FreeAnimal { var lives: Int = 9 }
@RawCodable nonisolated enum FreeLevel: Int { case low, high }

@SmartUnion(tag: "kind") nonisolated enum FreeEvent {
    case order(FreeOrder)
    case level(value: FreeLevel)
}

private func text(_ value: some Encodable) throws -> String {
    String(decoding: try SmartJSONEncoder().encode(value), as: UTF8.self)
}

private func read<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> Value {
    try SmartJSONDecoder().decode(type, from: Data(json.utf8))
}

nonisolated struct MainActorTests {
    /// Without this, the other tests would pass for no reason.
    @Test func conformancesHereAreIsolated() async {
        @concurrent func isFound() async -> Bool { (Point.self as Any.Type?) as Any is any Encodable.Type }
        #expect(await !isFound())
    }

    @Test func hooksAndMappingsRun() async throws {
        let json = #"[{"login":"a"},{"age":-1}]"#
        let result = try await everywhere { [Account].deserialize(from: json)?.toJSONString(useMappedKeys: true) }
        #expect(result == #"[{"login":"a","age":1,"isFinished":true}]"#)
    }

    @Test func typesGiveTheirDefaults() async throws {
        let result = try await everywhere {
            try text(SmartJSONDecoder().smartDecode(Style.self, from: #"{"tone":"?"}"#))
        }
        #expect(result == #"{"tone":"plain","shape":1,"code":{"text":"none"}}"#)
    }

    @Test func casesAreFoundInAnyLetterCase() async throws {
        #expect(try await everywhere { try read(Tone.self, #""LOUD""#).rawValue } == "loud")
    }

    @Test func ownWrappersAreLookedThrough() async throws {
        let written = try await everywhere { Wrapped().toJSONString(useMappedKeys: true) }
        #expect(written == #"{"account":{"login":"guest","age":1,"isFinished":false}}"#)
        #expect(try await everywhere { "\(try read(HandWritten.self, "{}").count)" } == "7")
    }

    @Test func anyWritesModels() async throws {
        let result = try await everywhere {
            var bag = Bag()
            bag.any = [Tone.loud, Code(text: "a")] as [Any]
            return bag.toJSONString()
        }
        #expect(result == #"{"any":["loud",{"text":"a"}],"points":{}}"#)
    }

    @Test @MainActor func anotherEncoderKeepsItsStrategies() async throws {
        let encoder = JSONEncoder()
        (encoder.dateEncodingStrategy, encoder.outputFormatting) = (.iso8601, .sortedKeys)
        var bag = Bag()
        (bag.any, bag.points, bag.point) = (Point(), [1: Point()], Point())
        let (point, order) = (#"{"day":"1970-01-01T00:00:00Z","x":1}"#, Order(id: 1))
        let wrapped = try await everywhere { [bag] in String(decoding: try encoder.encode(bag), as: UTF8.self) }
        #expect(wrapped == #"{"any":\#(point),"point":\#(point),"points":{"1":\#(point)}}"#)
        let declared = try await everywhere { String(decoding: try encoder.encode(order), as: UTF8.self) }
        #expect(declared == #"{"isFinished":false,"order_id":1,"point":\#(point)}"#)
    }

    @Test func aSubclassThatIsNotDecodedFails() async throws {
        let json = #"{"name":"a","breed":"b"}"#
        #expect(try await everywhere { Dog.deserialize(from: json)?.name } == nil)
    }

    @Test func convertibleModelsAreReadAndWritten() async throws {
        let json = #"{"size":1,"owner":{"login":"a","age":2,"isFinished":true},"inner":{"count":3}}"#
        #expect(try await everywhere { json.kj.model(Kennel.self)?.kj.JSONString() } == json)
    }

    @Test func declaredModelsRunTheirHooks() async throws {
        let orders = try await everywhere {
            let all = try read([Order].self, #"[{"order_id":"2"},{"order_id":-1}]"#)
            return "\(all.count) \(all[0].id) \(all[0].isFinished)"
        }
        #expect(orders == "1 2 true")
        let trucks = try await everywhere { try text(read([Truck].self, #"[{"load":"2"},{"wheels":-1}]"#)) }
        #expect(trucks == #"[{"wheels":4,"load":2}]"#)
        #expect(try await everywhere { try read(Mapped.self, #"{"account":{"login":"a"}}"#).account.name } == "a")
    }

    @Test func theOtherMacrosWork() async throws {
        #expect(try await everywhere { try text(read(Cat.self, #"{"name":"a"}"#)) } == #"{"name":"a","lives":9}"#)
        #expect(try await everywhere { try text(read(Level.self, "1")) } == "1")
        let events = try await everywhere {
            try text(read([Event].self, #"[{"kind":"order","order_id":-1},{"kind":"ping","count":"2"}]"#))
        }
        #expect(events == #"[{"kind":"ping","count":2}]"#)
    }

    @Test @concurrent func nonisolatedModelsNeedNoActor() async throws {
        func again<Value: Codable>(_ type: Value.Type, _ json: String) throws -> String {
            let value = try SmartJSONDecoder().decode(type, from: Data(json.utf8))
            return String(decoding: try SmartJSONEncoder().encode(value), as: UTF8.self)
        }
        #expect(
            try again(FreeEvent.self, #"{"kind":"order","accounts":[{"age":-1},{"age":"2"}]}"#)
                == #"{"order_id":3,"accounts":[{"age":2}],"kind":"order"}"#)
        #expect(try again(FreeEvent.self, #"{"kind":"level","value":1}"#) == #"{"kind":"level","value":1}"#)
        #expect(try again(FreeTruck.self, #"{"load":2}"#) == #"{"wheels":4,"load":2}"#)
        #expect(try again(FreeCat.self, "{}") == #"{"lives":9}"#)
    }
}
