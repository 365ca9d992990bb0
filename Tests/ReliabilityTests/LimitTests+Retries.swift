import Foundation
import SmartCompat
import Testing

/// Small inputs on which a second try at each level, or a call inside each call, would never end.
extension LimitTests {
    @Test func twoKeysThatLeadToOneValueReadItOnce() {
        final class Node: SmartDecodable {
            var nextNode: Node?
            @SmartRequired var id = 0
            static func mappingForKey() -> [SmartKeyTransformer]? {
                [CodingKeys.nextNode <--- ["next_node", "nextNode"]]
            }
        }
        let text = String(repeating: #"{"next_node":"#, count: 40) + "{}" + String(repeating: "}", count: 40)
        #expect(Node.deserialize(from: text, options: [.key(.fromSnakeCase)]) == nil)
    }

    final class Boxed: SmartDecodable {
        struct Box: Decodable {
            let content: Boxed
            init(from decoder: any Decoder) throws { content = try decoder.singleValueContainer().decode(Boxed.self) }
        }
        var next: Box?
        @SmartRequired var id = 0
    }

    /// `{"next":"…"}` around itself, in escapes that do not double at each level.
    private static func stringsInStrings(_ levels: Int) -> String {
        (0..<levels).reduce("{}") { inner, _ in
            let escaped = inner.replacingOccurrences(of: "\\", with: "\\u005c").replacingOccurrences(
                of: "\"", with: "\\u0022")
            return #"{"next":"\#(escaped)"}"#
        }
    }

    @Test func aFailedExactReadOfAStringIsNotRepeated() {
        #expect(Boxed.deserialize(from: Self.stringsInStrings(32)) == nil)
    }

    final class Relay: SmartCodableX {
        var next: Relay?
        var length: Int { sequence(first: self, next: \.next).reduce(0) { count, _ in count + 1 } }

        static func mappingForValue() -> [SmartValueTransformer]? {
            let inner = FastTransformer<Relay, [String: Any]>(
                fromJSON: { _ in Relay.deserialize(from: #"{"next":{}}"#) }, toJSON: { $0?.toDictionary() })
            return [CodingKeys.next <--- inner]
        }
    }

    @Test func callsInsideCallsStopBeforeTheStackEnds() async {
        let (length, written, afterwards) = await onThread {
            let cycle = Relay()
            cycle.next = cycle
            defer { cycle.next = nil }
            return (Relay.deserialize(from: #"{"next":{}}"#)?.length, cycle.toJSONString(), Relay().toJSONString())
        }
        #expect(length.map { $0 > 1 } == true)
        #expect(written == nil)
        #expect(afterwards == "{}")
    }

    @Test func aSetKeepsOneOfManyNaNs() throws {
        let data = Data(("[1" + String(repeating: #","nan""#, count: 1000) + "]").utf8)
        #expect(try SmartJSONDecoder().decode(Set<Double>.self, from: data).count == 2)
    }
}
