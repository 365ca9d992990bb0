import SmartMacros
import Testing

@SmartModel private struct Nine { let a: Int?, b: Int?, c: Int?, d: Int?, e: Int?, f: Int?, g: Int?, h: Int?, i: Int? }
@SmartModel private struct Thrice { let a: Nine, b: Nine, c: Nine }
@SmartModel private struct Branch { var children: [Branch] = [] }
@SmartModel private struct Rigid { let children: [Rigid] }
@SmartModel private struct Ruled {
    @SmartField(rules: .length(1...5), .pattern("^a")) let name: String
    @SmartField(rules: .range(1..<9)) let count: Int8
    let byName: [Int]
}

private protocol Width { static var characters: Int { get } }
private enum Medium: Width { static let characters = 60 }
private enum Wide: Width { static let characters = 500 }
private enum Choice<Count: Width, Length: Width>: CaseIterable, Codable {
    case number(Int)
    static var allCases: [Self] { (0..<(Count.characters == 60 ? 245 : 260)).map(Self.number) }
    init(from decoder: any Decoder) throws { self = .number(Int(try String(from: decoder)) ?? 0) }
    func encode(to encoder: any Encoder) throws {
        guard case .number(let number) = self else { return }
        try (String(repeating: "0", count: Length.characters) + String(number)).encode(to: encoder)
    }
}

@Suite struct SchemaDialectTests {
    private func reason(_ make: () throws -> SmartSchema) -> String {
        do { return try make().value.description } catch { return "\(error)" }
    }

    @Test func limitsAreNamed() {
        #expect(
            reason { try SmartSchema(Schemas.Holder<Choice<Wide, Medium>>.self, dialect: .openAI) }.contains(
                "15000 characters"))
        #expect(
            reason { try SmartSchema(Schemas.Holder<Choice<Medium, Wide>>.self, dialect: .openAI) }.contains(
                "120000 characters"))
        #expect(reason { try SmartSchema(Thrice.self, dialect: .anthropic) }.contains("24 optional"))
        #expect(
            reason { try SmartSchema(toolInput: [Nine].self, dialect: .anthropic) }.contains("has to be one object"))
        #expect(reason { try SmartSchema(Rigid.self, dialect: .gemini) }.contains("Rigid recurs through required"))
    }

    @Test func theTagOfAFlatUnionComesFirst() throws {
        let schema = try SmartSchema(Schemas.Page<Schemas.Pinned>.self, dialect: .openAI).value
        let branches = try #require(schema["$defs"]?["Pinned"]?["anyOf"]?.array)
        #expect(branches.allSatisfy { $0["properties"]?.object?.keys.first == "kind" })
    }

    @Test(arguments: [
        (
            SmartSchema.Dialect.standard,
            ["minLength", "maxLength", "pattern", "minimum", "maximum", "exclusiveMaximum"]
        ),
        (.openAI, ["description", "pattern", "minimum", "maximum", "exclusiveMaximum"]),
        (.anthropic, ["description", "pattern", "description"]),
        (.gemini, ["description", "minimum", "maximum", "description"]),
    ]) func rulesAreKeywordsOrWords(dialect: SmartSchema.Dialect, keywords: [String]) throws {
        let properties = try SmartSchema(Ruled.self, dialect: dialect).value["properties"]
        #expect(["name", "count"].flatMap { properties?[$0]?.object?.keys.dropFirst() ?? [] } == keywords)
    }

    @Test func geminiGetsOnlyItsKeywords() throws {
        let allowed: Set = [
            "$defs", "$ref", "type", "format", "description", "enum", "items", "prefixItems", "minItems", "maxItems",
            "minimum",
            "maximum", "anyOf", "properties", "additionalProperties", "required", "propertyOrdering",
        ]
        func check(_ schema: SmartValue?) {
            guard let object = schema?.object else { return }
            #expect(allowed.isSuperset(of: object.keys) && (object["$ref"] == nil || object.count == 1), "\(object)")
            for group in ["$defs", "properties"] {
                for member in object[group]?.object ?? SmartObject() { check(member.value) }
            }
            for inner in [object["items"], object["additionalProperties"]] + (object["anyOf"]?.array ?? []) {
                check(inner)
            }
        }
        check(try SmartSchema(Schemas.Plain.self, dialect: .gemini).value)
        check(try SmartSchema(Schemas.Loose.self, dialect: .gemini).value)
        check(try SmartSchema(Schemas.Block.self, dialect: .gemini).value)
        check(try SmartSchema(toolInput: Branch.self, dialect: .gemini).value)
    }
}
