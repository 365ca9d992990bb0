import Foundation
import SmartCodable
import Testing

struct FallbackOrderTests: DecodingSuite {
    struct Quota: SmartCodableX, Equatable { var retries = -7, label = "basic", open = true, used = 0 }

    @Test func missingNullAndUnusableValuesKeepTheDeclaredValue() throws {
        let json = #"{"retries":null,"label":{"x":1},"used":12}"#
        #expect(try decode(Quota.self, json) == Quota(used: 12))
        let diagnostics = try report(Quota.self, json).diagnostics
        #expect(diagnostics.map(\.kind) == [.null, .wrongType, .missing])
        #expect(diagnostics.map(\.expected) == ["Int", "String", "Bool"])
        #expect(diagnostics.map(\.found) == ["null", "Dictionary", "nothing"])
        #expect(diagnostics.allSatisfy { $0.action == .keptInitialValue && !$0.isNote })
    }

    @Test func cleanInputYieldsNoDiagnostic() throws {
        #expect(try events(Quota.self, #"{"used":1,"open":false,"label":"","retries":2,"more":1}"#) == [])
    }

    @Test func longIdsAndDecimalsKeepEveryDigit() throws {
        struct Order: SmartCodableX, Equatable {
            var ref = "", serial: Int64 = 0, wide = "", shown = "", padded = "", exact: Decimal = 0
        }
        let json = """
            {"ref":731904558812340117,"serial":"9007199254740993","wide":98765432109876543210123,
             "shown":4.35,"padded":6.10,"exact":1234567890.123456789}
            """
        let order = try decode(Order.self, json)
        #expect(order.ref == "731904558812340117" && order.wide == "98765432109876543210123")
        #expect(order.serial == 9_007_199_254_740_993)
        #expect(order.shown == "4.35" && order.padded == "6.10")
        #expect(order.exact.description == "1234567890.123456789")
    }

    @Test func aNumberThatDoesNotFitNeitherTrapsNorWraps() throws {
        struct Bounds: SmartCodableX, Equatable { var a: Int8 = 5, b: UInt = 5, c = 5, d = 5 }
        let json = #"{"a":300,"b":-1,"c":1e999,"d":"NaN"}"#
        #expect(try decode(Bounds.self, json) == Bounds())
        let faults = try report(Bounds.self, json).faults
        #expect(faults.count == 4 && faults.prefix(3).allSatisfy { $0.kind == .outOfRange })
    }

    @Test func fractionsGoByTheNumberStrategy() throws {
        struct Stock: SmartCodableX, Equatable { var a = -1, b = -1, c = -1 }
        let json = #"{"a":12.0,"b":"2e3","c":7.6}"#
        #expect(try decode(Stock.self, json) == Stock(a: 12, b: 2000, c: -1))
        #expect(try events(Stock.self, json) == ["b wrongType: converted", "c wrongType: kept the initial value"])
        #expect(try decode(Stock.self, json, [.numberStrategy(.truncate)]).c == 7)
        #expect(Stock.deserialize(from: json, options: [.numberStrategy(.rounded)])?.c == 8)
        #expect(try events(Stock.self, json, [.numberStrategy(.rounded)]).last == "c wrongType: converted")
    }

    enum Gear: Int, Codable {
        case low = 1
        case mid, high
    }
    enum SmartGear: Int, SmartCaseDefaultable {
        case low = 1
        case mid, high
    }
    enum Tide: String, Codable { case ebb, flood }
    enum SmartTide: String, SmartCaseDefaultable { case ebb, flood }

    @Test func rawValuesAreConverted() throws {
        struct Bike: SmartCodableX, Equatable { var gear = Gear.mid, spare = SmartGear.mid }
        let json = #"{"gear":"3","spare":"3"}"#
        #expect(try decode(Bike.self, json) == Bike(gear: .high, spare: .high))
        #expect(try events(Bike.self, json) == ["gear wrongType: converted", "spare wrongType: converted"])
        #expect(try report(Bike.self, #"{"gear":"9","spare":[]}"#).faults.map(\.kind) == [.unknownCase, .wrongType])
    }

    @Test func anUnknownCaseTakesThePropertysValue() throws {
        struct Bay: SmartCodableX, Equatable { var now = Tide.flood, next: Tide?, past: [Tide] = [] }
        struct SmartBay: SmartCodableX, Equatable {
            var now = SmartTide.flood, next: SmartTide?, past: [SmartTide] = []
        }
        let json = #"{"now":"slack","next":"slack","past":["ebb","slack"]}"#
        #expect(try decode(Bay.self, json) == Bay(past: [.ebb]))
        #expect(try decode(SmartBay.self, json) == SmartBay(past: [.ebb]))
        let expected = [
            "now unknownCase: kept the initial value", "next unknownCase: kept the initial value",
            "past[1] unknownCase: dropped",
        ]
        #expect(try events(Bay.self, json) == expected)
        #expect(try events(SmartBay.self, json) == expected)
    }

    @Test func nullAndAbsenceCanBeToldApart() throws {
        struct Prefs: SmartCodableX, Equatable { var theme: String? = "dusk", font: String? = "serif", note: String? }
        let json = #"{"theme":null}"#
        #expect(try decode(Prefs.self, json) == Prefs())
        #expect(try decode(Prefs.self, json, [.ignoreNull(false)]) == Prefs(theme: nil))
        #expect(try decode([Prefs].self, "[\(json),{},\(json)]") == [Prefs(), Prefs(), Prefs()])
        #expect(try report(Prefs.self, json).diagnostics.map(\.kind) == [.null, .missing, .missing])
        #expect(try report(Prefs.self, json).faults.isEmpty)
        #expect(try report(Prefs.self, #"{"note":[]}"#).faults.map(\.path) == [["note"]])
        #expect(try decode(Quota.self, #"{"retries":null}"#, [.ignoreNull(false)]) == Quota())
    }

    @Test func anyGetsNSNullOnlyWhenNullIsNotIgnored() {
        struct Bag: SmartCodableX { @SmartAny var item: Any = 1 }
        #expect(Bag.deserialize(from: #"{"item":null}"#)?.item as? Int == 1)
        #expect(Bag.deserialize(from: #"{"item":null}"#, options: [.ignoreNull(false)])?.item is NSNull)
    }

    struct Level: Decodable, Equatable, Defaultable {
        static let defaultValue = Level(value: 50)
        var value: Int
    }

    @Test func withoutAnInitialValueTheTypesDefaultStandsIn() throws {
        struct Inner: Decodable, Equatable { var count: Int }
        struct Plain: Decodable, Equatable {
            var number: Int, text: String, flag: Bool, list: [Int], map: [String: Int], price: Decimal, data: Data
            var maybe: Int?, level: Level, model: Quota, inner: Inner, tide: SmartTide
        }
        let expected = Plain(
            number: 0, text: "", flag: false, list: [], map: [:], price: 0, data: Data(), maybe: nil,
            level: Level(value: 50),
            model: Quota(), inner: Inner(count: 0), tide: .ebb)
        #expect(failure(Plain.self, #"{"maybe":"x","level":3}"#) == "keyNotFound /number")
        #expect(try inventing().decode(Plain.self, from: Data(#"{"maybe":"x","level":3}"#.utf8)) == expected)
        let diagnostics = try inventing().decodeWithReport(Plain.self, from: Data("{}".utf8)).report.diagnostics
        #expect(diagnostics.count == 12)
        #expect(diagnostics.allSatisfy { $0.action == ($0.path == ["maybe"] ? .usedNil : .usedDefault) })
    }

    @Test func aValueWithNoDefaultFailsWhatEnclosesIt() throws {
        struct Link: Codable, Equatable { var rank: Int, url: URL }
        struct Page: SmartCodableX, Equatable { var title = "", link: Link? }
        let json = #"{"title":"t","link":{"rank":"1"}}"#
        #expect(try decode(Page.self, json) == Page(title: "t"))
        #expect(try report(Page.self, json).diagnostics.map(\.path) == [["link", "url"], ["link"]])
        #expect(failure(Link.self, #"{"rank":1}"#) == "keyNotFound /url")
        #expect(try decode([Link].self, #"[{},{"rank":1,"url":"a:b"}]"#).map(\.url.absoluteString) == ["a:b"])
    }

    @Test func initialValuesAreFoundByProperty() throws {
        @propertyWrapper struct Boxed: Codable, Equatable {
            var wrappedValue: Int
            init(wrappedValue: Int) { self.wrappedValue = wrappedValue }
            init(from decoder: any Decoder) throws { wrappedValue = try Int(from: decoder) }
        }
        struct Place: SmartCodableX, Equatable {
            var city = "Oslo", town = "Moss"
            @Boxed var size = 3
            enum CodingKeys: String, CodingKey {
                case city = "town"
                case town = "city"
                case size = "sz"
            }
        }
        #expect(try decode(Place.self, "{}") == Place())
        #expect(try decode(Place.self, #"{"town":"Bergen","sz":[]}"#) == Place(city: "Bergen"))
        #expect(try decode(Place.self, #"{"sz":"4"}"#).size == 4)
    }

    @Test func eachModelKeepsItsOwnInitialValues() throws {
        struct Inner: SmartCodableX, Equatable { var name = "inner", rank = 2 }
        struct Outer: SmartCodableX, Equatable { var name = "outer", inner = Inner(rank: 9), rank = 1 }
        #expect(try decode(Outer.self, "{}") == Outer())
        #expect(try decode(Outer.self, #"{"inner":7}"#) == Outer())
        #expect(try decode(Outer.self, #"{"inner":{}}"#) == Outer(inner: Inner()))
    }

    @Test func theFirstOfTwoEqualKeysWinsInAnyOrder() throws {
        let json = #"{"used":1,"label":"a","retries":2,"label":"b","used":3,"retr\u0069es":4}"#
        #expect(try decode(Quota.self, json) == Quota(retries: 2, label: "a", used: 1))
        #expect(try decode(Quota.self, #"{"used":null,"used":3}"#).used == 0)
        #expect(try decode([String: Int].self, #"{"a":1,"b":"x","a":2,"b":2}"#) == ["a": 1])
    }

    @Test func jsonInsideAStringFillsAModelOrAnArray() throws {
        struct Outer: SmartCodableX, Equatable { var quota = Quota(), ids = [0], map = ["k": 0] }
        let json = #"{"quota":"{\"used\":\"3\"}","ids":"[1,\"2\"]","map":"{\"a\":1}"}"#
        #expect(try decode(Outer.self, json) == Outer(quota: Quota(used: 3), ids: [1, 2], map: ["a": 1]))
        #expect(try events(Outer.self, json).contains("quota.used wrongType: converted"))
        #expect(try decode(Outer.self, #"{"quota":"{\"used\":3","ids":"5"}"#) == Outer())
    }
}
