import Foundation
import SmartCodable
import Testing

struct RequiredFieldTests: DecodingSuite {
    struct Order: SmartCodableX, Equatable {
        @SmartRequired var id = 0
        var note = "none"
    }
    struct Invoice: SmartCodableX, Equatable { var order = Order(id: 9) }
    struct Ledger: SmartCodableX, Equatable { var invoice = Invoice() }

    @Test(arguments: [
        ("{}", "keyNotFound", "missing"), (#"{"id":null}"#, "valueNotFound", "null"),
        (#"{"id":"x"}"#, "typeMismatch", "wrongType"), (#"{"id":1e99}"#, "dataCorrupted", "outOfRange"),
    ])
    func aFailureRisesUntilSomethingCanBearIt(bad: String, error: String, kind: String) throws {
        #expect(Order.deserialize(from: bad) == nil)
        #expect(failure(Order.self, bad) == "\(error) /id")
        #expect(failure(Order.self, bad, by: decoder(isStrict: true)) == "\(error) /id")
        #expect(failure(Ledger.self, #"{"invoice":{"order":\#(bad)}}"#) == "\(error) /invoice/order/id")

        let list = #"[\#(bad),{"id":"2"}]"#
        #expect(try decode([Order].self, list) == [Order(id: 2)])
        #expect(try decode([Order].self, list, [.badElements(.useDefault)]) == [Order(id: 2)])
        #expect(try decode([Order?].self, list) == [nil, Order(id: 2)])
        #expect(try decode([String: Invoice].self, #"{"k":{"order":\#(bad)}}"#, [.badElements(.drop)]) == [:])
        let expected = ["[0].order.id \(kind): failed the model", "[0] invalid: dropped"]
        #expect(try events([Invoice].self, #"[{"order":\#(bad)}]"#, [.badElements(.drop)]) == expected)

        struct Cart: SmartCodableX, Equatable { var order: Order? = Order(id: 9) }
        #expect(try decode(Cart.self, #"{"order":\#(bad)}"#).order == nil)
        #expect(try report(Cart.self, #"{"order":\#(bad)}"#).faults.first?.path == ["order", "id"])
    }

    @Test(arguments: ["{}", #"{"order":null}"#, #"{"order":5}"#, #"{"order":"{}"}"#])
    func nothingStandsInForAModelWithARequiredField(json: String) throws {
        struct Plain: Decodable, Equatable { var order: Order }
        struct Cart: SmartCodableX, Equatable { var order: Order? = Order() }
        #expect(failure(Invoice.self, json) == "keyNotFound /order/id")
        #expect(failure(Plain.self, json, by: inventing()) == "keyNotFound /order/id")
        #expect(try decode(Cart.self, json).order == nil)
        #expect(failure(Ledger.self, "{}") == "keyNotFound /invoice/order/id")
        #expect(try decode([Order].self, "[5,null]", [.badElements(.useDefault)]) == [])
    }

    @Test func withMappingsAndWrappers() throws {
        struct Item: SmartCodableX, Equatable {
            @SmartRequired var id = 0
            @SmartRequired @SmartKey("label", "meta.name") var name = ""
            @SmartKey("n") @SmartRequired var count = 0
            static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.id <--- ["item_id", "uid"]] }
        }
        let item = try decode(Item.self, #"{"item_id":"x","uid":"3","meta":{"name":4},"n":5}"#)
        #expect(item.id == 3 && item.name == "4" && item.count == 5)
        #expect(failure(Item.self, #"{"id":1,"label":"a","n":1}"#) == "keyNotFound /id")
        #expect(failure(Item.self, #"{"uid":1,"name":"a","n":1}"#) == "keyNotFound /name")
        #expect(
            try report([Item].self, #"[{"uid":1,"label":"a"}]"#, [.badElements(.drop)]).faults.first?.path == [0, "n"])

        struct Flat: SmartCodableX, Equatable { @SmartFlat var order = Order() }
        struct MaybeFlat: SmartCodableX, Equatable { @SmartFlat var order: Order? }
        #expect(try decode([Flat].self, #"[{"id":1},{}]"#).map(\.order.id) == [1])
        #expect(try decode([MaybeFlat].self, #"[{"id":1},{}]"#).map(\.order?.id) == [1, nil])
    }

    @Test func withATransformer() throws {
        struct Link: SmartCodableX, Equatable {
            @SmartRequired var ids: [String] = []
            static func mappingForValue() -> [SmartValueTransformer]? {
                [CodingKeys.ids <--- FastTransformer<[String], String> { $0?.components(separatedBy: ",") }]
            }
        }
        #expect(try decode([Link].self, #"[{"ids":"a,b"},{"ids":[]},{}]"#).map(\.ids) == [["a", "b"]])
    }

    @Test func inABaseClass() {
        class Entity: SmartCodableX {
            @SmartRequired var id = 0
            required init() {}
        }
        final class User: Entity {}
        #expect([User].deserialize(from: #"[{"id":"1"},{}]"#)?.map(\.id) == [1])
    }

    @Test func inATypeThatIsOnlyCodable() throws {
        struct Plain: Codable, Equatable { @SmartRequired var id = 0 }
        struct Holder: SmartCodableX, Equatable { var plain = Plain() }
        #expect(try decode([Plain].self, #"[{"id":"1"},{}]"#) == [Plain(id: 1)])
        #expect(failure(Holder.self, "{}") == "keyNotFound /plain/id")
        #expect(failure(Plain.self, "{}", by: JSONDecoder()) == "keyNotFound /id")
        #expect(Order(id: 1).toJSONString() == #"{"id":1,"note":"none"}"#)
    }

    struct Backwards: Error, Equatable { var by: Int }

    struct Span: SmartCodableX, SmartValidatable, Equatable {
        var from = 1, to = 0
        mutating func didFinishMapping() { to = abs(to) }
        func validate() throws { if to < from { throw Backwards(by: from - to) } }
    }

    @Test func validationFollowsTheHookAndFailsTheModel() throws {
        let json = #"[{"from":"1","to":-2},{"from":"5","to":2}]"#
        #expect(try decode([Span].self, json) == [Span(from: 1, to: 2)])
        #expect(try decode([Span?].self, json) == [Span(from: 1, to: 2), nil])
        let expected = ["[0].from wrongType: converted", "[1] invalid: failed the model", "[1] invalid: dropped"]
        #expect(try events([Span].self, json) == expected)
        #expect(try report([Span].self, json).faults.compactMap { $0.error as? Backwards } == [Backwards(by: 3)])
        #expect(cause(Span.self, Data(#"{"from":5}"#.utf8)) as? Backwards == Backwards(by: 5))
        #expect(throws: DecodingError.self) { try SmartJSONDecoder().smartDecode(Span.self, from: "{}") }
    }

    @Test func nothingInvalidStandsIn() throws {
        struct Booking: SmartCodableX, Equatable { var span = Span() }
        struct Trip: SmartCodableX, Equatable { var booking = Booking() }
        struct Sound: SmartCodableX, Equatable { var span = Span(from: 1, to: 2) }
        #expect(failure(Booking.self, "{}") == "dataCorrupted /span")
        #expect(failure(Sound.self, #"{"span":{"from":9}}"#) == "dataCorrupted /span")
        #expect(try decode(Sound.self, "{}") == Sound())
        #expect(try decode([Span].self, "[1]", [.badElements(.useDefault)]) == [])
        #expect(Trip.deserialize(from: #"{"booking":{}}"#) == nil)
        // What a valid stand-in holds is the app's own value, which no hook has touched.
        #expect(Trip.deserialize(from: "{}") == Trip())
    }

    @Test func validationOfSubclassesAndPlainTypes() throws {
        class Account: SmartCodableX, SmartValidatable {
            var balance = 0
            required init() {}
            func validate() throws {}
        }
        final class Savings: Account {
            override func validate() throws { if balance < 0 { throw Backwards(by: -balance) } }
        }
        struct Even: Decodable, Equatable, SmartValidatable {
            var n: Int
            func validate() throws { if n % 2 == 1 { throw Backwards(by: 1) } }
        }
        let json = #"[{"balance":-1},{"balance":1}]"#
        #expect([Account].deserialize(from: json)?.count == 2)
        #expect([Savings].deserialize(from: json)?.map(\.balance) == [1])
        #expect(try decode([Even].self, #"[{"n":1},{"n":"2"},{"n":"3"}]"#) == [Even(n: 2)])
    }

    @Test func anUpdateThatWouldBeInvalidChangesNothing() {
        var span = Span(from: 1, to: 2)
        SmartUpdater.update(&span, from: #"{"from":7}"#)
        #expect(span == Span(from: 1, to: 2))
        var order = Order(id: 4)
        SmartUpdater.update(&order, from: #"{"note":"new"}"#)
        #expect(order == Order(id: 4, note: "new"))
        SmartUpdater.update(&order, from: #"{"id":null}"#)
        #expect(order.id == 4)
    }

    @Test func wrappersCountWhenHandWrittenCodeAsksForThePlainValue() {
        struct Post: SmartCodableX {
            @SmartRequired var id = 0
            @SmartKey("heading") var title = "none"

            init() {}
            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: CodingKeys.self)
                id = try container.decode(Int.self, forKey: .id)
                title = try container.decode(String.self, forKey: .title)
            }
        }
        #expect(failure(Post.self, #"{"heading":"H"}"#) == "keyNotFound /id")
        #expect(failure(Post.self, #"{"id":"x"}"#) == "typeMismatch /id")
        #expect(Post.deserialize(from: #"{"id":"1","heading":"H"}"#)?.title == "H")
        #expect(Post.deserialize(from: #"{"id":1}"#)?.title == "none")
    }

    @Test(arguments: [
        (#"{"at":"junk","id":1}"#, "dataCorrupted /at"), (#"{"at":null,"id":1}"#, "dataCorrupted /at"),
        (#"{"at":60,"id":null}"#, "dataCorrupted /id"), (#"{"at":60}"#, "keyNotFound /id"),
    ])
    func anOptionalIsRequiredUnderFoundationToo(json: String, error: String) {
        struct Visit: Codable {
            @SmartRequired @SmartDate var at: Date? = nil
            @SmartRequired var id: Int?
        }
        #expect(failure(Visit.self, #"{"at":60,"id":1}"#, by: JSONDecoder()) == nil)
        #expect(failure(Visit.self, json, by: JSONDecoder()) == error)
    }
}
