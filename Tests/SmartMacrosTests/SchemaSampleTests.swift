import Foundation
import SmartMacros
import Testing

/// Pairs each schema with what our encoder writes. `Scripts/check-schemas` has another validator judge the pairs.
@Suite struct SchemaSampleTests {
    private static let all: [SmartSchema.Dialect] = [.standard, .openAI, .anthropic, .gemini]

    /// Reads a sample, and writes it back under each dialect. It must come out unchanged, or it would test less.
    private func check<Value: Codable>(
        _ name: String, _ type: Value.Type, _ json: String, in dialects: [SmartSchema.Dialect] = all
    ) throws {
        let value = try SmartJSONDecoder().decode(type, from: Data(json.utf8))
        func written(_ value: Value, nulls: Bool = false) throws -> SmartValue {
            let encoder = SmartJSONEncoder()
            (encoder.useMappedKeys, encoder.smartOptions) = (true, nulls ? [.explicitNulls] : [])
            return try SmartValue(parsing: encoder.encode(value))
        }
        #expect(try written(value) == SmartValue(parsing: json), "\(name)")
        for (position, dialect) in dialects.enumerated() {
            let schema = try SmartSchema(type, dialect: dialect).value
            let sample = try written(value, nulls: dialect == .openAI)
            let readBack = try SmartJSONDecoder().decode(type, from: sample.jsonData())
            #expect(try written(readBack) == written(value), "\(name), \(dialect)")
            guard let folder = ProcessInfo.processInfo.environment["SCHEMA_SAMPLES_DIR"] else { continue }
            let pair: SmartValue = ["dialect": .string(dialect.description), "schema": schema, "sample": sample]
            try pair.jsonData().write(to: URL(fileURLWithPath: "\(folder)/\(name)-\(position).json"))
        }
    }

    private static let plain = """
        "is_on":true,"small_count":255,"ratio":0.5,"price":1.25,"id":"E621E1F8-C36C-495A-93FC-0C247A3E6E5F",
        "home_page":"https://example.com/a","bytes":"AQI=","made":1700000000,"seen":["2024-01-02T03:04:05Z"],
        "tags":["a"],"gaps":[1,null],"level":"HIGH","open":"middle","x":1,"y":2,"end":{"x":3,"y":4},"version":2
        """

    @Test func standardTypes() throws {
        try check("plain", Schemas.Plain.self, #"{\#(Self.plain),"links":{"web":"w"}}"#)
        try check(
            "full", Schemas.Plain.self,
            #"{\#(Self.plain),"links":{"web":"w","mail":"m"},"due":1700000000123,"rank":2}"#)
        let loose = #""any":[{"a":null}],"byName":{"p":{"x":1,"y":0}},"byNumber":{"-1":true},"bySide":{"left":1}"#
        try check("loose", Schemas.Loose.self, "{\(loose)}", in: [.standard])
        try check("looser", Schemas.Loose.self, #"{\#(loose),"note":null,"x":1,"y":2,"new":[]}"#, in: [.standard])
        try check("absent", Schemas.Holder<SmartNullable<Int>>.self, "{}", in: [.standard, .anthropic])
    }

    @Test func wrappers() throws {
        let start = #""head":{"line":"a"},"id":1,"scores":[1],"x":1,"y":2"#
        try check("empty", Schemas.Wrapped.self, #"{\#(start),"born":null,"seen":null,"tint":null}"#)
        try check(
            "wrapped", Schemas.Wrapped.self,
            #"{\#(start),"nick_name":"n","born":"2024-01-02T03:04:05Z","seen":1700000000,"tint":"FF8800"}"#)
    }

    @Test func models() throws {
        try check("subclass", Schemas.Boat.self, #"{"name":"Tern","hulls":2}"#)
        try check("pair", Schemas.Pair.self, #"{"first":{"items":[{"x":1,"y":2}]},"second":{"items":[{"name":"a"}]}}"#)
        let tree = #"{"name":"a","children":[{"name":"b","children":[]}]}"#
        try check("tree", Schemas.Tree.self, tree, in: [.standard, .openAI])
        try check("forest", Schemas.Page<Schemas.Tree>.self, #"{"items":[\#(tree)]}"#, in: [.standard, .openAI])
    }

    @Test func unionsWithoutATagMember() throws {
        try check("chat", Chat.Request.self, Chat.requests[1])
        try check(
            "discounts", Schemas.Page<Shop.Discount>.self,
            #"{"items":[{"percent":2},{"amount":{"cents":5,"currency":"eur"}},"free"]}"#)
        try check(
            "invoice", Shop.Invoice.self, #"{"due":"2024-03-01","id":"1","line-names":[],"reminders":{}}"#,
            in: [.standard])
    }

    @Test func unions() throws {
        try check(
            "blocks", Schemas.Page<Schemas.Block>.self,
            #"{"items":[{"kind":"point","x":1,"y":2},{"kind":"move","to":1,"speed":2},{"kind":7}]}"#)
        try check("unknown", Schemas.Block.self, #"{"kind":"poll"}"#, in: [.standard])
        try check(
            "commands", Schemas.Page<Schemas.Command>.self,
            #"{"items":[{"op":"say","data":"a"},{"op":"wait"},{"op":"stamp","data":{"at":1700000000}}]}"#)
        try check("pinned", Schemas.Page<Schemas.Pinned>.self, #"{"items":[{"id":1,"kind":"point","x":1,"y":2}]}"#)
    }
}
