#if canImport(Observation) && os(Linux)
import Foundation
import Observation
import SmartMacros
import Testing

private struct Refusal: Error {}

@Observable @SmartModel private final class Engine: Codable {
    var power = 1
    var fuel = "petrol"
    enum CodingKeys: String, CodingKey {
        case _power = "power"
        case _fuel = "fuel"
    }
}

@Observable @SmartModel private final class Car: SmartCodableX, SmartValidatable {
    var name = "old"
    var seats = 4
    var label = "old: 4"
    var engine = Engine()
    var spares = ["a": Engine()]
    @ObservationIgnored weak var hookedInstance: Car?
    enum CodingKeys: String, CodingKey {
        case _name = "name"
        case _seats = "seats"
        case _engine = "engine"
        case _spares = "spares"
    }

    func didFinishMapping() { (label, hookedInstance) = ("\(name): \(seats)", self) }
    func validate() throws { if seats < 0 { throw Refusal() } }
}

@Observable @SmartModel private final class Badge: SmartCodableX {
    var count = 0
    var text = ""
}

@Observable private final class Undeclared: SmartCodableX {
    var count = 0
    var text = ""

    // The macro would add this as a constant, which the compiler warns of in any `Decodable` type.
    // swift-format-ignore
    @ObservationIgnored private var _$observationRegistrar = ObservationRegistrar()
}

private final class SharedList<Element>: @unchecked Sendable {
    private(set) var elements: [Element] = []

    func append(_ element: Element) { elements.append(element) }
}

struct ObservedUpdateTests {
    @Test func withoutTheMacroAnUpdateSaysWhatToAdd() {
        var model = Undeclared()
        let error = thrown(DecodingError.self) {
            try SmartJSONDecoder().update(&model, from: Data(#"{"count":2}"#.utf8))
        }
        #expect("\(String(describing: error))".contains("Add @SmartModel") && model.count == 0)
        SmartUpdater.update(&model, from: #"{"count":2}"#)
        #expect(model.count == 2)
    }

    private func listen(to car: Car) -> SharedList<String> {
        let heard = SharedList<String>()
        let reads: [(String, () -> Any)] = [
            ("name", { car.name }), ("seats", { car.seats }), ("label", { car.label }), ("engine", { car.engine }),
            ("power", { [engine = car.engine] in engine.power }), ("fuel", { [engine = car.engine] in engine.fuel }),
            ("spare", { [spare = car.spares["a"]] in spare?.power as Any }), ("spares", { car.spares }),
        ]
        for (name, read) in reads {
            withObservationTracking {
                _ = read()
            } onChange: {
                heard.append(name)
            }
        }
        return heard
    }

    @Test(arguments: [
        (#"{"name":"new"}"#, ["label", "name"], "new: 4 1"), (#"{"name":"old","seats":"4"}"#, [], "old: 4 1"),
        (#"{"engine":{"power":2}}"#, ["power"], "old: 4 2"), (#"{"spares":{"a":{"power":2}}}"#, ["spare"], "old: 4 1"),
        (#"{"seats":"x"}"#, [], "old: 4 1"), ("{}", [], "old: 4 1"),
    ])
    func observersHearOfWhatChanged(json: String, expected: [String], state: String) throws {
        let original = Car()
        var (car, engine, heard) = (original, original.engine, listen(to: original))
        try SmartJSONDecoder().update(&car, from: Data(json.utf8))
        #expect(car === original && car.engine === engine && car.hookedInstance === original)
        #expect(heard.elements.sorted() == expected)
        #expect("\(car.label) \(engine.power)" == state)
        (engine, heard) = (car.engine, listen(to: car))
        car.seats = 9
        #expect(heard.elements == ["seats"])
    }

    @Test func nobodyHearsOfAnUpdateThatThrows() {
        var car = Car()
        let heard = listen(to: car)
        let json = #"{"name":"new","engine":{"power":2},"spares":{"a":{"power":2}},"seats":-1}"#
        #expect(throws: DecodingError.self) { try SmartJSONDecoder().update(&car, from: Data(json.utf8)) }
        #expect(heard.elements == [])
        #expect(car.name == "old" && car.label == "old: 4" && car.engine.power == 1 && car.spares["a"]?.power == 1)
        car.name = "new"
        #expect(heard.elements == ["name"])
    }

    @Test func anInstanceInsideAStructStays() throws {
        struct Screen: Codable { var badge = Badge(), title = "" }
        var screen = Screen()
        let (badge, heard) = (screen.badge, SharedList<Int>())
        badge.text = "kept"
        withObservationTracking {
            _ = badge.count
        } onChange: {
            heard.append(1)
        }
        try SmartJSONDecoder().update(&screen, from: Data(#"{"badge":{"count":2},"title":"a"}"#.utf8))
        #expect(screen.badge === badge && badge.count == 2 && badge.text == "kept" && heard.elements == [1])
    }

    @Test func theUpdaterMakesANewInstance() {
        let original = Badge()
        var badge = original
        SmartUpdater.update(&badge, from: #"{"count":2}"#)
        #expect(badge !== original && badge.count == 2 && original.count == 0)
    }
}
#endif
