import Foundation
import SmartCodable
import Testing

/// Wrappers as an app writes them.
struct OwnWrapperTests {
    /// Hands its decoder straight to its value.
    @propertyWrapper struct Direct<T: Codable>: Codable {
        var wrappedValue: T
        init(wrappedValue: T) { self.wrappedValue = wrappedValue }
        init(from decoder: any Decoder) throws { wrappedValue = try T(from: decoder) }
        func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
    }

    /// Goes through a single-value container.
    @propertyWrapper struct Single<T: Codable>: Codable {
        var wrappedValue: T
        init(wrappedValue: T) { self.wrappedValue = wrappedValue }
        init(from decoder: any Decoder) throws { wrappedValue = try decoder.singleValueContainer().decode(T.self) }
        func encode(to encoder: any Encoder) throws {
            var container = encoder.singleValueContainer()
            try container.encode(wrappedValue)
        }
    }

    /// A `Direct` that lets itself be looked through.
    @propertyWrapper struct OpenDirect<T: Codable>: Codable, PropertyWrapperable {
        var wrappedValue: T
        init(wrappedValue: T) { self.wrappedValue = wrappedValue }
        init(from decoder: any Decoder) throws { wrappedValue = try T(from: decoder) }
        func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
        static func createInstance(with value: Any) -> Self? { (value as? T).map { Self(wrappedValue: $0) } }
        func wrappedValueDidFinishMapping() -> Self? {
            guard var model = wrappedValue as? any SmartDecodable else { return nil }
            model.didFinishMapping()
            return Self.createInstance(with: model)
        }
    }

    /// A `Single` that lets itself be looked through, and is a class.
    @propertyWrapper final class OpenSingle<T: Codable>: Codable, PropertyWrapperable {
        var wrappedValue: T
        init(wrappedValue: T) { self.wrappedValue = wrappedValue }
        init(from decoder: any Decoder) throws { wrappedValue = try decoder.singleValueContainer().decode(T.self) }
        func encode(to encoder: any Encoder) throws {
            var container = encoder.singleValueContainer()
            try container.encode(wrappedValue)
        }
        static func createInstance(with value: Any) -> Self? { (value as? T).map { Self(wrappedValue: $0) } }
        func wrappedValueDidFinishMapping() -> Self? {
            guard var model = wrappedValue as? any SmartDecodable else { return nil }
            model.didFinishMapping()
            return Self.createInstance(with: model)
        }
    }

    struct Lamp: SmartCodableX, Equatable {
        var level = 1
        var name = "lamp"
        @SmartIgnored var calls = 0
        mutating func didFinishMapping() { calls += 1 }
        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.level <--- "lv"] }
    }

    final class Numbers: SmartCodableX {
        @Direct var a = 1
        @Single var b = 2
        @OpenDirect var c = 3
        @OpenSingle var d: Int? = 4
        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.a <--- ["x.a", "a"]] }
    }

    @Test(arguments: [
        ("{}", #"{"a":1,"b":2,"c":3,"d":4}"#),
        (#"{"a":null,"b":null,"c":null,"d":null}"#, #"{"a":1,"b":2,"c":3,"d":4}"#),
        (#"{"a":"x","b":[],"c":{},"d":"x"}"#, #"{"a":1,"b":2,"c":3,"d":4}"#),
        (#"{"x":{"a":"5"},"b":"6","c":"7","d":8.0}"#, #"{"a":5,"b":6,"c":7,"d":8}"#),
    ])
    func scalarsConvertOrKeepTheirInitialValues(json: String, expected: String) {
        #expect(Numbers.deserialize(from: json)?.toJSONString() == expected)
    }

    struct Lamps: SmartCodableX {
        @Single var a = Lamp()
        @OpenDirect var b = Lamp()
        @OpenSingle var c = Lamp()
        @OpenDirect var d: Lamp?
    }

    @Test func modelsKeepMappingsInitialValuesAndOneHook() throws {
        let lamps = try #require(Lamps.deserialize(from: #"{"a":{"lv":"9"},"b":{"lv":9},"c":{"lv":9},"d":{"lv":9}}"#))
        #expect([lamps.a, lamps.b, lamps.c, lamps.d] == Array(repeating: Lamp(level: 9, calls: 1), count: 4))
        #expect(Lamps.deserialize(from: lamps.toJSONString(useMappedKeys: true))?.b.level == 9)
        let absent = try #require(Lamps.deserialize(from: "{}"))
        #expect([absent.b.calls, absent.c.calls, absent.d?.calls] == [1, 1, nil])
    }

    @Test func bareInitializerReadsAModelAsAPlainType() {
        struct Room: SmartCodableX { @Direct var lamp = Lamp() }
        #expect(Room.deserialize(from: #"{"lamp":{"level":"3","lv":9}}"#)?.lamp == Lamp(level: 3, name: ""))
    }

    struct Node: SmartCodableX {
        var kids: [Node] = []
        var calls = 0
        mutating func didFinishMapping() { calls += 1 }
    }

    @Test func recursiveModelRunsEachHook() throws {
        struct Root: SmartCodableX {
            @OpenDirect var a = Node()
            @OpenSingle var b = Node()
        }
        let root = try #require(Root.deserialize(from: #"{"a":{"kids":[{}]},"b":{"kids":[{}]}}"#))
        #expect([root.a, root.a.kids[0], root.b, root.b.kids[0]].map(\.calls) == [1, 1, 1, 1])
    }

    @Test func wrappedModelIsValidated() {
        struct Age: SmartCodableX, SmartValidatable {
            var years = 0
            func validate() throws { if years < 0 { throw CancellationError() } }
        }
        struct Person: SmartCodableX { @OpenDirect var age = Age() }
        #expect([Person].deserialize(from: #"[{"age":{"years":-1}},{"age":{"years":3}}]"#)?.map(\.age.years) == [3])
    }

    @Test func transformersReachThroughOpenWrappers() throws {
        struct Times: SmartCodableX {
            @OpenDirect var a = Date.distantPast
            @OpenSingle var b: Date?
            @OpenDirect @OpenSingle var c: Date? = nil
            static func mappingForValue() -> [SmartValueTransformer]? {
                [CodingKeys.a, .b, .c].map { $0 <--- SmartDateTransformer(strategy: .timestampMilliseconds) }
            }
        }
        let json = #"{"a":1000,"b":2000,"c":3000}"#
        let times = try #require(Times.deserialize(from: json))
        #expect([times.a, times.b, times.c].map { $0?.timeIntervalSince1970 } == [1, 2, 3])
        #expect(times.toJSONString() == json)
    }

    @propertyWrapper struct Clamped: Codable {
        private var value: Int
        private var range = Int.min...Int.max
        var wrappedValue: Int {
            get { value }
            set { value = min(max(newValue, range.lowerBound), range.upperBound) }
        }
        init(wrappedValue: Int, _ range: ClosedRange<Int>) { (value, self.range) = (wrappedValue, range) }
        init(from decoder: any Decoder) throws { value = try Int(from: decoder) }
        func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
    }

    @Test func argumentsSurviveWhereTheInitialValueDoes() throws {
        struct Dial: SmartCodableX { @SmartKey("v") @Clamped(0...10) var volume = 5 }
        var dial = try #require(Dial.deserialize(from: #"{"v":"loud"}"#))
        #expect(dial.volume == 5)
        dial.volume = 99
        #expect(dial.toJSONString(useMappedKeys: true) == #"{"v":10}"#)
        #expect(Dial.deserialize(from: #"{"v":"7"}"#)?.volume == 7)
    }

    @Test func oursOutsideTheirs() throws {
        struct Room: SmartCodableX {
            @SmartFlat @Single var lamp = Lamp()
            @SmartIgnored @Direct var secret = "kept"
        }
        let room = try #require(Room.deserialize(from: #"{"lv":"9","secret":"sent"}"#))
        #expect(room.secret == "kept")
        #expect(room.toJSONString(useMappedKeys: true) == #"{"lv":9,"name":"lamp"}"#)
    }

    @Test func oursInsideAnOpenWrapper() throws {
        struct Room: SmartCodableX {
            @OpenDirect @SmartFlat var lamp = Lamp()
            @OpenSingle @SmartIgnored var secret = "kept"
            @OpenDirect @SmartKey("n") var number = 0
            @OpenSingle @SmartAny var extra: [Any] = []
        }
        let room = try #require(Room.deserialize(from: #"{"lv":"9","secret":"sent","n":"2","extra":[1]}"#))
        #expect(room.lamp == Lamp(level: 9, calls: 1))
        #expect(room.secret == "kept" && room.number == 2)
        #expect(room.toJSONString(useMappedKeys: true) == #"{"lv":9,"name":"lamp","n":2,"extra":[1]}"#)
    }

    @Test func ignoredValueNeverLeaksThroughAClosedWrapper() throws {
        struct Login: SmartCodableX { @Direct @SmartIgnored var password = "secret" }
        #expect(Login.deserialize(from: #"{"password":"sent"}"#)?.password == "secret")
        #expect(Login().toJSONString() == #"{"password":null}"#)
        #expect(try JSONEncoder().encode(Login()) == Data(#"{"password":null}"#.utf8))
    }

    @Test func updatesReachThroughEveryKind() {
        struct Room: SmartCodableX {
            @Direct var a = Lamp(level: 9)
            @Single var b = Lamp(level: 9)
            @OpenDirect var c = Lamp(level: 9)
            @OpenSingle var d: Lamp? = Lamp(level: 9)
            @Direct var e: Lamp? = Lamp(level: 9)
        }
        var room = Room()
        let patch = ["name": "new"]
        SmartUpdater.update(&room, from: ["a": patch, "b": patch, "c": patch, "d": patch, "e": patch])
        let lamps = [room.a, room.b, room.c, room.d, room.e]
        #expect(lamps.map { $0?.name } == Array(repeating: "new", count: 5))
        #expect(lamps.map { $0?.level } == [9, 9, 9, 9, 9])
    }

    @Test func protocolLooksThroughOneOptional() {
        #expect(OpenDirect<Lamp?>.wrappedSmartDecodableType == Lamp.self)
        #expect(OpenDirect<Int>.wrappedSmartDecodableType == nil)
        #expect(SmartFlat<Lamp>.createInstance(with: 3) == nil)
        #expect(SmartFlat<Lamp>.createInstance(with: Lamp())?.wrappedValueDidFinishMapping()?.wrappedValue.calls == 1)
    }
}
