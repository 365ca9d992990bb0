import Foundation
import SmartCodable
import Testing

/// Hand-written `encode(to:)` may call its containers in any order that Foundation's encoder takes.
struct ContainerOrderTests {
    struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }
        init(_ name: String) { stringValue = name }
        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    struct Script: Encodable {
        let body: (any Encoder) throws -> Void
        func encode(to encoder: any Encoder) throws { try body(encoder) }
    }

    static let failsLate = CodingUserInfoKey(rawValue: "failsLate")!

    /// Writes a value and then throws. Foundation can trap once that is caught, so there it throws at once.
    struct Failing: Encodable {
        let value: any Encodable
        func encode(to encoder: any Encoder) throws {
            if encoder.userInfo[failsLate] != nil { try value.encode(to: encoder) }
            throw CancellationError()
        }
    }

    /// Makes seeded calls on all the containers that it has opened so far.
    struct Wanderer: Encodable {
        let seed: UInt64
        var depth = 0

        func encode(to encoder: any Encoder) throws {
            var state = seed
            func next(_ bound: Int) -> Int {
                state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
                return Int(state >> 33) % bound
            }
            var objects = [encoder.container(keyedBy: Key.self)]
            var arrays: [any UnkeyedEncodingContainer] = []
            var waiting: [any Encoder] = []
            for step in 0..<next(depth == 0 ? 60 : 8) {
                let (object, name) = (next(objects.count), next(3))
                let inner = Wanderer(seed: state, depth: depth + 1)
                switch next(arrays.isEmpty ? 10 : 16) {
                case 0: try objects[object].encode(step, forKey: Key("v\(name)"))
                case 1: try objects[object].encodeNil(forKey: Key("v\(name)"))
                case 2: try objects[object].encode([[step], []], forKey: Key("v\(name)"))
                case 3 where depth < 2: try objects[object].encode(inner, forKey: Key("v\(name)"))
                case 4: objects.append(objects[object].nestedContainer(keyedBy: Key.self, forKey: Key("o\"\(name)")))
                case 5: arrays.append(objects[object].nestedUnkeyedContainer(forKey: Key("a\(name)")))
                case 6: waiting.append(objects[object].superEncoder(forKey: Key("s\(step)")))
                case 7: objects.append(encoder.container(keyedBy: Key.self))
                case 8 where !waiting.isEmpty:
                    let late = waiting.remove(at: next(waiting.count))
                    try name == 0 || depth > 1 ? step.encode(to: late) : inner.encode(to: late)
                case 9 where depth < 2:
                    try? objects[object].encode(Failing(value: inner), forKey: Key("v\(name)"))
                case 10: objects.append(arrays[next(arrays.count)].nestedContainer(keyedBy: Key.self))
                case 11: arrays.append(arrays[next(arrays.count)].nestedUnkeyedContainer())
                case 12: try step.encode(to: arrays[next(arrays.count)].superEncoder())
                case 13...15:
                    let position = next(arrays.count)
                    let count = arrays[position].count
                    try name == 0 && depth < 2 ? arrays[position].encode(inner) : arrays[position].encode(count)
                default: try objects[object].encode("s\(step)", forKey: Key("u\(step)"))
                }
            }
        }
    }

    /// Compares without regard to the order of keys, and checks that no key is written twice.
    private func compare(_ value: some Encodable, _ note: Comment? = nil, at place: SourceLocation = #_sourceLocation)
        throws
    {
        let encoder = SmartJSONEncoder()
        encoder.userInfo[Self.failsLate] = true
        let text = String(decoding: try encoder.encode(value), as: UTF8.self)
        let ours = try SmartValue(parsing: text)
        let expected = try SmartValue(parsing: JSONEncoder().encode(value))
        #expect(ours == expected, note, sourceLocation: place)
        #expect(try ours.jsonString() == text, note, sourceLocation: place)
    }

    @Test func seededOrders() throws {
        for seed: UInt64 in 0..<600 { try compare([Wanderer(seed: seed)], "seed \(seed)") }
    }

    @Test func keysKeepThePlaceOfTheirFirstUse() throws {
        let script = Script {
            var root = $0.container(keyedBy: Key.self)
            var late = root.nestedUnkeyedContainer(forKey: Key("z"))
            try root.encode(1, forKey: Key("m"))
            try root.encode(2, forKey: Key("a"))
            try late.encode(3)
            try root.encode(4, forKey: Key("m"))
        }
        #expect(try SmartJSONEncoder().encode(script) == Data(#"{"z":[3],"m":4,"a":2}"#.utf8))
    }

    @Test func superEncoders() throws {
        try compare(
            Script {
                var root = $0.container(keyedBy: Key.self)
                try ["id": 1].encode(to: root.superEncoder())
                var list = root.nestedUnkeyedContainer(forKey: Key("list"))
                let late = list.superEncoder()
                try list.encode(2)
                try 1.encode(to: late)
            })
    }

    @Test func severalValuesShareOneEncoder() throws {
        try compare(
            Script {
                try ["a": 1, "b": 1].encode(to: $0)
                try ["b": 2].encode(to: $0)
            })
        try compare(
            Script {
                try [1].encode(to: $0)
                try [2].encode(to: $0)
            })
    }

    @Test func wideObjectWithARepeatedKey() throws {
        try compare(
            Script {
                var root = $0.container(keyedBy: Key.self)
                for number in 0..<1000 { try root.encode(number, forKey: Key("k\(number % 999)")) }
            })
    }

    @Test func valueThatThrowsLeavesNoTrace() throws {
        let disordered = Script {
            var root = $0.container(keyedBy: Key.self)
            var late = root.nestedUnkeyedContainer(forKey: Key("late"))
            try root.encode(1, forKey: Key("n"))
            try late.encode(1)
        }
        try compare(
            Script {
                var root = $0.container(keyedBy: Key.self)
                var list = root.nestedUnkeyedContainer(forKey: Key("list"))
                try? root.encode(Failing(value: disordered), forKey: Key("bad"))
                try? list.encode(Failing(value: disordered))
                try list.encode(1)
                try root.encode(2, forKey: Key("good"))
            })
    }
}
