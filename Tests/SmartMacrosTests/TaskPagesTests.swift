import SmartMacros
import Testing

/// The examples of docs/tutorial.md, docs/servers.md and the unions with no tag of docs/enums.md.
struct TaskPagesTests {
    enum State: String { case open, paid }

    @SmartModel(keys: .snakeCase, dates: .iso8601)
    struct Order: Equatable, Sendable {
        var id: Int
        var state: SmartOpenEnum<State>  // keeps a state from the future
        var total: Decimal
        var placedAt: Date
        var note: String?
    }

    @Test func theTutorialDecodes() throws {
        var printed: [String] = []
        func print(_ value: Any) { printed.append("\(value)") }

        let drifted = #"[{"id":"9","state":"held","total":4.5,"placed_at":1709280000,"note":null},{"id":10}]"#
        let (orders, report) = try SmartJSONDecoder().decodeWithReport([Order].self, from: Data(drifted.utf8))
        print(orders.map(\.id))  // [9]
        print(report.summary)
        #expect(printed[0] == "[9]" && printed[1].contains("converted") && printed[1].contains("dropped"))
    }

    func faults(in response: Data) throws -> [String] {
        let decoder = SmartJSONDecoder()
        decoder.smartOptions = [.reportsUnreadKeys]
        return try decoder.decodeWithReport([Order].self, from: response).report.faults.map(\.description)
    }

    @Test func theResponseStillFits() throws {
        #expect(try faults(in: savedResponse()) == [])
    }

    @Test func aRenamedKeyFailsTheTutorialsTest() throws {
        let saved = String(decoding: try savedResponse(), as: UTF8.self)
        #expect(try faults(in: Data(saved.replacingOccurrences(of: "\"note\"", with: "\"notes\"").utf8)) != [])
    }

    /// The block of JSON on the tutorial's page.
    private func savedResponse() throws -> Data {
        let page = URL(fileURLWithPath: "../../docs/tutorial.md", relativeTo: URL(fileURLWithPath: #filePath))
        let blocks = try String(contentsOf: page, encoding: .utf8).components(separatedBy: "```")
        return Data(try #require(blocks.first { $0.hasPrefix("json") }).dropFirst("json".count).utf8)
    }

    @SmartModel(unknownKeys: .refuse) struct SignUp {
        @SmartField(rules: .length(1...40), .pattern("^[a-z]+$")) let name: String
        @SmartField(rules: .range(13...120)) let age: Int
        var tags: [String] = []
    }

    func respond(to body: Data) throws -> (status: Int, body: Data) {
        do {
            let form = try SmartJSONDecoder().validate(SignUp.self, from: body)
            return (201, try SmartJSONEncoder().encode(form))
        } catch let error as SmartValidationError {
            return (422, try SmartJSONEncoder().encode(error))
        }
    }

    @Test func aServerAnswersWithEveryProblem() throws {
        #expect(try respond(to: Data(#"{"name":"ada","age":36}"#.utf8)).status == 201)
        let (status, body) = try respond(to: Data(#"{"name":"Ada","age":"9","admin":true}"#.utf8))
        let problems = try JSONDecoder().decode(SmartValidationError.self, from: body).problems
        #expect(status == 422 && problems.map(\.path.description) == ["name", "age", "admin"])
    }

    @SmartModel struct Profile {
        @SmartField(access: .readOnly) let id: Int?  // read, never written
        @SmartField(access: .writeOnly) var password: String?  // written, never read
        @SmartField(writesNull: true) var referrer: String?
        var name: String
        var phone: String?
    }

    @Test func aClientSendsOnlyWhatIsWanted() throws {
        let saved = Profile(id: 7, name: "Ada", phone: "555")
        let body = saved.toJSONString()  // {"referrer":null,"name":"Ada","phone":"555"}
        let edited = Profile(id: 7, name: "Grace")
        let patch = try SmartJSONEncoder().mergePatch(from: saved, to: edited)  // {"name":"Grace","phone":null}
        #expect(body == #"{"referrer":null,"name":"Ada","phone":"555"}"#)
        #expect(String(decoding: patch, as: UTF8.self) == #"{"name":"Grace","phone":null}"#)
    }

    @SmartModel struct Charge {
        let amount: Int
        var tags: [String] = []
    }

    @Test func forms() throws {
        let form = try SmartFormEncoder().encode(Charge(amount: 5, tags: ["a b"]))  // amount=5&tags[0]=a%20b
        let charge = try SmartFormDecoder().decode(Charge.self, from: "amount=7&tags=x&tags=y")
        #expect(form == "amount=5&tags[0]=a%20b" && charge.amount == 7 && charge.tags == ["x", "y"])
    }

    @SmartModel struct Account { let id: String }
    @SmartUnion(.untagged) enum Customer {
        case id(String)  // "cus_1"
        case object(Account)  // {"id": "cus_1"}
    }
    @SmartUnion(.external) enum Shape {
        case circle(radius: Double)  // {"circle": {"radius": 2}}
        case empty  // "empty"
    }

    @Test func unionsWithNoTag() {
        let (customers, shapes) = (#"["cus_1",{"id":"cus_1"}]"#, #"[{"circle":{"radius":2}},"empty"]"#)
        #expect([Customer].deserialize(from: customers)?.toJSONString() == customers)
        #expect([Shape].deserialize(from: shapes)?.toJSONString() == shapes)
    }
}
