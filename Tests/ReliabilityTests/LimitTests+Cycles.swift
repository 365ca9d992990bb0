import Foundation
import SmartCompat
import Testing

/// Values that are deep or endless before they ever were text.
extension LimitTests {
    /// Whether each entry point for dictionaries refuses this one.
    private static func refusals(of dictionary: [String: Any]) -> [String: Bool] {
        var holder = AnyHolder()
        holder.root = dictionary
        let old = Link()
        var updated = old
        SmartUpdater.update(&updated, from: dictionary)
        return [
            "deserialize": Link.deserialize(from: dictionary) == nil,
            "array": [Link].deserialize(from: [dictionary]) == nil,
            "smartDecode": message { try SmartJSONDecoder().smartDecode(Link.self, from: dictionary) }.contains("512"),
            "update": updated === old,
            "encode": message { try SmartJSONEncoder().encode(holder) }.contains("512"),
            "JSON": JSON(dictionary).error == .elementTooDeep,
            "Convertible": dictionary.kj.model(ConvertibleLink.self).next == nil,
            "JSONString": JSONString(from: dictionary).isEmpty,
        ]
    }

    private static func message(_ body: () throws -> Any) -> String {
        do { _ = try body() } catch { return "\(error)" }
        return ""
    }

    @Test func aDictionaryPastTheLimitIsRefused() async {
        let refusals = await onThread { Self.refusals(of: (0..<513).reduce(["n": 1]) { inner, _ in ["next": inner] }) }
        #expect(refusals.filter { !$0.value } == [:])
    }

    @Test(arguments: [["next"], ["next", "other"]])
    func aDictionaryThatHoldsItselfIsRefused(keys: [String]) async {
        let refusals = await onThread {
            let dictionary = NSMutableDictionary()
            for key in keys { dictionary[key] = dictionary }
            defer { dictionary.removeAllObjects() }
            return Self.refusals(of: ["next": dictionary])
        }
        #expect(refusals.filter { !$0.value } == [:])
    }

    @Test func aTreePastTheLimitIsRefused() async {
        let messages = await onThread {
            let tree: SmartValue = (0..<513).reduce(1) { inner, _ in ["next": inner] }
            return [
                Self.message { try tree.jsonData() }, Self.message { try SmartJSONEncoder().encode(tree) },
                Self.message { try SmartJSONDecoder().decode(Link.self, from: tree) },
            ]
        }
        #expect(messages.filter { !$0.contains("512") } == [])
    }

    /// Its initial value is itself, twice.
    final class Knot: SmartCodableX {
        var n = 0
        var left: Knot?
        var right: [Knot] = []

        init() { (left, right) = (self, [self]) }
    }

    final class ConvertibleKnot: Convertible {
        var n = 0
        var left: ConvertibleKnot?
        var right: [ConvertibleKnot] = []

        init() { (left, right) = (self, [self]) }
    }

    /// No finite JSON can fill it.
    final class Endless: Decodable {
        let left: Endless
        let right: Endless
    }

    @Test(arguments: [512, 32768])
    func aModelThatHoldsItselfIsNotWritten(stackKiB: Int) async {
        let message = await onThread(stackKiB: stackKiB) { Self.message { try SmartJSONEncoder().encode(Knot()) } }
        #expect(message.contains("hold itself"))
        let refusals = await onThread(stackKiB: stackKiB) {
            let plain = PlainLink()
            plain.next = plain
            defer { plain.next = nil }
            return [
                Knot().toJSONString() == nil, Knot().toDictionary() == nil,
                (try? SmartJSONEncoder().encode(plain)) == nil,
                ConvertibleKnot().kj.JSONString().isEmpty, ConvertibleKnot().kj.JSONObject().isEmpty,
            ]
        }
        #expect(!refusals.contains(false))
    }

    @Test func aDefaultThatHoldsItselfEnds() async {
        let numbers: [Int?] = await onThread {
            var updated = Knot()
            SmartUpdater.update(&updated, from: #"{"left":{"n":1}}"#)
            return [
                Knot.deserialize(from: #"{"n":1,"left":7}"#)?.n, updated.left?.n,
                #"{"n":1,"left":7}"#.kj.model(ConvertibleKnot.self)?.n,
            ]
        }
        #expect(numbers == [1, 1, 1])
        let message = await onThread {
            Self.message { try SmartJSONDecoder().decode(Endless.self, from: Data("{}".utf8)) }
        }
        #expect(message.contains("left"))
    }
}
