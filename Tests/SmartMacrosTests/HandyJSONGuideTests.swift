import SmartMacros
import Testing

/// The examples and claims of docs/migrating-from-handyjson.md.
struct HandyJSONGuideTests {
    enum Fuel: String, Codable { case petrol, electric }
    @SmartModel struct Engine {
        var fuel: Fuel?
        var power = 0.0
    }

    @SmartModel class Vehicle {
        var plate: String!
        var engines: [Engine] = []
        @SmartAny var details: [String: Any] = [:]
        required init() {}
    }
    @SmartModel class Van: Vehicle {
        var seats = 2
        required init() { super.init() }
    }

    @Test func typesAndInheritance() throws {
        let text = """
            {"plate":12,"engines":[{"fuel":"electric","power":"1.5"},{"fuel":"steam"}],"details":{"a":"b"},"seats":"9"}
            """
        let van = try #require(Van.deserialize(from: text))
        #expect(van.plate == "12" && van.seats == 9 && van.details["a"] as? String == "b")
        #expect(van.engines.map(\.fuel) == [.electric, nil] && van.engines.map(\.power) == [1.5, 0])

        let empty = try #require(Van.deserialize(from: "{}"))
        #expect(empty.plate == nil && empty.engines.isEmpty && empty.details.isEmpty && empty.seats == 2)
        #expect(Van().toJSONString() == #"{"engines":[],"details":{},"seats":2}"#)
    }

    @SmartModel struct Trip {
        @SmartField("trip.id") var id = 0
        @SmartField(transformer: slashes) var stops: [String] = []
        @SmartField(ignored: true) var isSelected = false

        static var slashes: FastTransformer<[String], String> {
            FastTransformer(fromJSON: { $0?.components(separatedBy: "/") }, toJSON: { $0?.joined(separator: "/") })
        }
        mutating func didFinishMapping() { stops.removeAll { $0.isEmpty } }
    }

    @Test func mappingsTransformsAndHooks() throws {
        let trip = try #require(Trip.deserialize(from: #"{"trip":{"id":7},"stops":"Bath//York","isSelected":true}"#))
        #expect(trip.id == 7 && trip.stops == ["Bath", "York"] && !trip.isSelected)
        #expect(trip.toJSONString() == #"{"trip":{"id":7},"stops":"Bath\/York"}"#)
        #expect(Trip.deserialize(from: #"{"trip.id":8}"#)?.id == 8)
    }

    @SmartModel struct Ticket {
        var page: URL?
        var price: Decimal?
        var code: Data?
        @SmartField(dateFormat: .timestampMilliseconds) var sold: Date?
        @SmartHexColor var tint: ColorObject? = nil
    }

    @Test func readyMadeTransforms() throws {
        let text = ##"{"page":"https://a.example","price":"4.35","code":"AQI=","sold":5000,"tint":"#00F"}"##
        let ticket = try #require(Ticket.deserialize(from: text))
        #expect(ticket.page?.host == "a.example" && ticket.price == Decimal(string: "4.35"))
        #expect(ticket.code == Data([1, 2]) && ticket.sold == Date(timeIntervalSince1970: 5))
        #expect(ticket.toDictionary()?["tint"] as? String == "0000FF")
    }

    @Test func calls() throws {
        var trip = Trip.deserialize(from: #"{"data":{"trip":{"id":"7"}}}"#, designatedPath: "data") ?? Trip()
        try SmartJSONDecoder().update(&trip, from: Data(#"{"stops":"Bath"}"#.utf8))
        let dictionary = trip.toDictionary()  // ["trip": ["id": 7], "stops": "Bath"]
        let written = try JSONSerialization.data(withJSONObject: #require(dictionary))
        #expect(try SmartValue(parsing: written) == ["trip": ["id": 7], "stops": "Bath"])
    }

    @Test func whatToCheck() throws {
        #expect([Trip].deserialize(from: #"[{"trip":{"id":1}},5,{"trip":{"id":7.6}}]"#)?.map(\.id) == [1, 0])

        let old = Van()
        var van = old
        try SmartJSONDecoder().update(&van, from: Data(#"{"seats":3}"#.utf8))
        #expect(van === old && old.seats == 3)
    }
}
