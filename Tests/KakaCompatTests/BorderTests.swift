import Foundation
import SmartCompat
import Testing

private struct Car: Convertible, Equatable {
    var name = ""
    var seats = 4
}

private struct Fleet: Convertible {
    var byMail: [String: Car] = [:]
    var photo = Data()
    var meta = JSON.null
    var owner: Owner?
}

private struct Owner: SmartCodableX { var age = 0 }

private struct Garage: SmartCodableX {
    @SmartConvertible var car = Car()
    @SmartConvertible var fleet: Fleet? = nil
}

private struct Odd: SmartCodableX { @SmartConvertible var next: Even? = nil }
private final class Even: Convertible { var next: Odd? }

struct BorderTests {
    @Test func anUpdateKeepsWhatItDoesNotName() throws {
        var first = Garage(car: Car(name: "old", seats: 2))
        var second = first
        SmartUpdater.update(&first, from: #"{"car":{"name":"new"}}"#)
        let report = try SmartJSONDecoder().update(&second, from: Data(#"{"car":{"name":"new"}}"#.utf8))
        #expect(first.car == Car(name: "new", seats: 2) && second.car == first.car && report.diagnostics.isEmpty)
    }

    @Test func valuesCrossAsTheyAre() throws {
        #expect(#"{"meta":{"a":1}}"#.kj.model(Fleet.self)?.meta["a"].int == 1)
        #expect((["meta": ["a": 1]] as [String: Any]).kj.model(Fleet.self).meta["a"].int == 1)
        let list = try PropertyListSerialization.data(
            fromPropertyList: ["fleet": ["photo": Data([0xFB, 0xFF])]], format: .binary, options: 0)
        #expect(Garage.deserializePlist(from: list)?.fleet?.photo == Data([0xFB, 0xFF]))
    }

    @Test func oneReportCoversBothKinds() throws {
        let json = """
            {"car":{"name":1,"seats":2},"fleet":{"byMail":{"a@example.com":{"name":"","seats":"x"}},"meta":1,
            "owner":{"age":"3"}}}
            """
        let report = try SmartJSONDecoder().decodeWithReport(Garage.self, from: Data(json.utf8)).report
        #expect(
            Set(report.summary.entries.map(\.place))
                == ["car.name", "fleet.byMail[*].seats", "fleet.photo", "fleet.owner.age"])
    }

    @Test func aFlatModelsKeysAreRead() throws {
        struct Listing: SmartCodableX {
            var price = 0
            @SmartFlat @SmartConvertible var car = Car()
        }
        let decoder = SmartJSONDecoder()
        decoder.smartOptions = [.reportsUnreadKeys]
        let data = Data(#"{"price":1,"name":"a","seats":2,"colour":3}"#.utf8)
        let (listing, report) = try decoder.decodeWithReport(Listing.self, from: data)
        #expect(listing.car == Car(name: "a", seats: 2) && report.diagnostics.map(\.path.description) == ["colour"])
    }

    @Test func aHookRunsOnceInAPlainTypeThatIsReadAgain() throws {
        struct Counted: Convertible {
            nonisolated(unsafe) static var calls = 0
            var n = 0
            // swift-format-ignore: AlwaysUseLowerCamelCase
            mutating func kj_didConvertToModel(from json: [String: Any]) { Self.calls += 1 }
        }
        struct Plain: Decodable {
            @SmartConvertible var counted: Counted
            let id: Int?
        }
        let plain = try SmartJSONDecoder().decode(Plain.self, from: Data(#"{"counted":{"n":1},"id":"x"}"#.utf8))
        #expect(plain.counted.n == 1 && Counted.calls == 1)
    }

    @Test func aChainIsReadWholeOrNotAtAll() async {
        @Sendable func read(levels: Int) -> String {
            let json = String(repeating: #"{"next":"#, count: levels) + "{}" + String(repeating: "}", count: levels)
            do {
                let first = try SmartJSONDecoder().decode(Odd.self, from: Data(json.utf8))
                return "\(Array(sequence(first: first) { $0.next?.next }).count) pairs"
            } catch {
                return "\(error)".contains("stack") ? "stack" : "\(error)".contains("512") ? "depth" : "\(error)"
            }
        }
        let outcomes: [String] = await withCheckedContinuation { continuation in
            let thread = Thread { continuation.resume(returning: [6, 510, 600].map(read)) }
            thread.stackSize = 192 * 1024
            thread.start()
        }
        #expect(outcomes == ["4 pairs", "stack", "depth"])
    }

    @Test(arguments: [
        ("98765432109876543210123", true), ("-0.12345678901234567890123", true), ("1e30", false), ("7", false),
    ])
    func noNumberTrapsInASet(number: String, isDecimal: Bool) throws {
        struct Sets: Convertible {
            var s: NSSet?
            var mutable: NSMutableSet?
            var hashables: Set<AnyHashable>?
            var numbers: Set<NSNumber>?
            var nested: Set<[AnyHashable]>?
            var id = 0
        }
        let list = "[\(number)]"
        let json =
            #"{"s":\#(list),"mutable":\#(list),"hashables":\#(list),"numbers":\#(list),"nested":[\#(list)],"id":1}"#
        let sets = try #require(json.kj.model(Sets.self))
        #if canImport(Darwin)
        let count: Int? = 1
        #else
        let count: Int? = isDecimal ? nil : 1
        #endif
        let counts = [
            sets.s?.count, sets.mutable?.count, sets.hashables?.count, sets.numbers?.count, sets.nested?.count,
        ]
        #expect(counts == Array(repeating: count, count: 5) && sets.id == 1)
    }

    @Test func aSwiftyValueIsMergedInAnUpdate() throws {
        struct Page: SmartCodableX {
            var meta = JSON(parseJSON: #"{"a":1}"#)
            @SmartConvertible var fleet = Fleet(byMail: ["a": Car(seats: 2)], meta: ["a": 1], owner: Owner(age: 3))
        }
        var page = Page()
        let json = #"{"meta":{"b":2},"fleet":{"byMail":{"a":{"name":"x"},"b":{}},"meta":{"b":2},"owner":{}}}"#
        try SmartJSONDecoder().update(&page, from: Data(json.utf8))
        #expect(page.meta == ["a": 1, "b": 2] && page.fleet.meta == page.meta && page.fleet.owner?.age == 3)
        #expect(page.fleet.byMail == ["a": Car(name: "x", seats: 2), "b": Car()])
    }

    @Test func swiftyJSONTakesATrailingComma() { #expect(JSON(parseJSON: #"{"a":1,}"#)["a"].int == 1) }
}
