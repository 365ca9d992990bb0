import Foundation
import SmartCodable
import Testing

struct ModelEncodingTests {
    struct Leg: SmartCodableX, Equatable {
        var km = 0
        var min = 0
        static func mappingForKey() -> [SmartKeyTransformer]? {
            [CodingKeys.km <--- ["dist.km", "km"], CodingKeys.min <--- "dist.min"]
        }
    }

    struct Trip: SmartCodableX, Equatable {
        var legs: [Leg] = []
        var paid = false
        static func mappingForKey() -> [SmartKeyTransformer]? {
            [CodingKeys.legs <--- "all_legs", CodingKeys.paid <--- "is_paid"]
        }
    }

    @Test func whatIsWrittenCanBeReadBack() throws {
        let json = #"{"all_legs":[{"dist":{"km":9,"min":20}}],"is_paid":true}"#
        let trip = try #require(Trip.deserialize(from: json))
        #expect(trip.toJSONString(useMappedKeys: true) == json)
        #expect(trip.toJSONString() == #"{"legs":[{"km":9,"min":20}],"paid":true}"#)
        #expect(Trip.deserialize(from: trip.toDictionary(useMappedKeys: true)) == trip)
    }

    @Test func dottedKeysMeetAcrossOtherProperties() {
        struct Spread: SmartCodableX, Equatable {
            @SmartKey("a.b.x") var x = 1
            var legs = (0..<20).map { Leg(km: $0) }
            @SmartKey("a.y") var y = 2
            @SmartKey("a.b.z") var z = 3
            @SmartKey("none.v") var v: Int?
        }
        let text = [Spread(), Spread()].toJSONString(useMappedKeys: true)
        #expect(text?.hasPrefix(#"[{"a":{"b":{"x":1,"z":3},"y":2},"legs":[{"dist":{"km":0,"min":0}},"#) == true)
        #expect(text?.contains("none") == false)
        #expect([Spread].deserialize(from: text) == [Spread(), Spread()])
    }

    @Test func dottedKeyJoinsAPropertyOfItsName() {
        struct User: SmartCodableX { var id = 1 }
        struct Post: SmartCodableX {
            @SmartKey("user.name") var name = "n"
            var user = User()
            @SmartKey("user.age") var age = 2
        }
        #expect(Post().toJSONString(useMappedKeys: true) == #"{"user":{"name":"n","id":1,"age":2}}"#)
    }

    @Test func values() {
        enum Gear: Int, SmartCaseDefaultable { case low = 1 }
        struct Sample: SmartCodableX {
            var whole = 3.0
            var exact = Decimal(string: "1234567890.123456789")
            var link = URL(string: "https://a.example/b")
            var bytes = Data("hi".utf8)
            var gear = Gear.low
            var absent: Int?
        }
        #expect(
            Sample().toJSONString()
                == #"{"whole":3,"exact":1234567890.123456789,"link":"https:\/\/a.example\/b","bytes":"aGk=","gear":1}"#)
    }

    @Test func prettyText() {
        #expect(Leg().toJSONString(prettyPrint: true) == "{\n  \"km\" : 0,\n  \"min\" : 0\n}")
        #expect([Leg()].toJSONString(prettyPrint: true) == "[\n  {\n    \"km\" : 0,\n    \"min\" : 0\n  }\n]")
    }

    @Test func dictionariesHoldNumberObjects() throws {
        let tree = try #require(Trip(legs: [Leg(km: 9)], paid: true).toDictionary())
        #expect(tree["paid"] as? Bool == true)
        let km = (tree["legs"] as? [[String: Any]])?.first?["km"]
        #expect(km is NSNumber)
        #expect(km as? Int == 9 && km as? Double == 9)
        let array = [Leg(km: 9)].toArray(useMappedKeys: true) as? [[String: [String: Int]]]
        #expect(array == [["dist": ["km": 9, "min": 0]]])
        #expect([Leg()].toDictionary() == nil)
    }

    @Test func nilIsWrittenOnlyWhenAskedFor() throws {
        struct Slot: SmartCodableX { var owner: String? }
        struct Rota: SmartCodableX { var slots: [Slot] = [] }
        let rota = try #require(Rota.deserialize(from: #"{"slots":[{"owner":null}]}"#))
        #expect(rota.toJSONString() == #"{"slots":[{}]}"#)
        #expect(rota.toJSONString(options: [.explicitNulls]) == #"{"slots":[{"owner":null}]}"#)
    }

    struct Probe: SmartCodableX {
        var ratio = Double.nan
        var site = ""
        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.ratio <--- "r.v"] }
    }

    @Test(arguments: [false, true])
    func notANumberNamesItsProperty(useMappedKeys: Bool) throws {
        let probe = try #require(Probe.deserialize(from: #"{"site":"dock"}"#))
        #expect(probe.toJSONString(useMappedKeys: useMappedKeys) == nil)
        #expect(probe.toDictionary() == nil && [probe].toArray() == nil)
        let encoder = SmartJSONEncoder()
        encoder.useMappedKeys = useMappedKeys
        do {
            Issue.record("Wrote \(try encoder.encode([probe]))")
        } catch EncodingError.invalidValue(_, let context) {
            #expect(context.codingPath.map(\.stringValue) == ["Index 0", "ratio"])
            #expect(context.debugDescription.contains("ratio"))
        }
    }

    @Test func notANumberNeverGetsOut() {
        struct Loose: SmartCodableX { @SmartAny var value: Any? }
        let values: [Any] = [Double.infinity, [Float.nan], ["k": NSNumber(value: Double.nan)], Decimal.nan]
        for value in values { #expect(Loose(value: value).toJSONString() == nil, "\(value)") }
        let words = SmartEncodingOption.float(.convertToString(positiveInfinity: "+", negativeInfinity: "-", nan: "?"))
        #expect(Probe().toJSONString(options: [words]) == #"{"ratio":"?","site":""}"#)
        #expect(Loose(value: [-Double.infinity]).toJSONString(options: [words]) == #"{"value":["-"]}"#)
    }

    struct Plain: Codable, Equatable { var date: Date }

    struct Dated: SmartCodableX {
        var date = Date(timeIntervalSince1970: 0)
        var plain: Plain?
        @SmartDate var loose: Date?
        @SmartDate(encodeFormat: .iso8601) var text: Date?
    }

    @Test(arguments: [0, 1.000_001, -86400.5, 1_700_000_000.123_456, 1_700_000_000.999_999_8, 4_102_444_800.25])
    func datesSurviveToTheMicrosecond(seconds: Double) throws {
        let date = Date(timeIntervalSince1970: seconds)
        var model = Dated(date: date, plain: Plain(date: date))
        (model.loose, model.text) = (date, date)
        let copy = try #require(Dated.deserialize(from: model.toJSONString(useMappedKeys: true)))
        for read in [copy.date, copy.plain?.date, copy.loose, copy.text] {
            #expect(abs(try #require(read).timeIntervalSince(date)) < 1e-6)
        }
    }

    @Test func datesCountFrom1970OnlyInsideModelsAndUntilAStrategyIsSet() throws {
        let plain = Plain(date: Date(timeIntervalSinceReferenceDate: 0))
        let model = Dated(date: plain.date, plain: plain)
        let encoder = SmartJSONEncoder()
        func text(_ value: some Encodable) throws -> String {
            String(decoding: try encoder.encode(value), as: UTF8.self)
        }
        #expect(try text(plain) == #"{"date":0}"#)
        #expect(try text(model).hasPrefix(#"{"date":978307200,"plain":{"date":978307200}"#))
        encoder.dateEncodingStrategy = .deferredToDate
        #expect(try text(model).hasPrefix(#"{"date":0,"plain":{"date":0}"#))
    }

    @Test func modelThatHoldsItselfIsAnError() {
        final class Ring: SmartCodableX { var next: Ring? }
        let ring = Ring()
        ring.next = ring
        defer { ring.next = nil }
        #expect(throws: EncodingError.self) { try SmartJSONEncoder().encode(ring) }
    }

    @Test func aKeyThatStartsADottedOneIsNotLost() {
        struct Event: SmartCodableX, Equatable {
            @SmartKey("os.kind") var kind = ""
            var os = "", host = ""
            @SmartKey("host.ip") var ip = ""
        }
        let event = Event(kind: "k", os: "o", host: "h", ip: "i")
        #expect(Event.deserialize(from: event.toJSONString(useMappedKeys: true)) == event)
    }
}
