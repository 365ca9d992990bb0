import Foundation
import SmartMacros
import Testing

@SmartModel private struct Transformed {
    @SmartField(transformer: FastTransformer<Int, String>(fromJSON: { $0?.count })) let size: Int
}

@SmartModel private struct Twice {
    let id: Int
    @SmartField("id", access: .readOnly) let text: String
}

@SmartModel private struct Keyed {
    @SmartKey("other") var name = ""
}

@SmartUnion(tag: "t", payload: "p") private indirect enum Endless<Value> { case next(Endless<[Value]>) }
@SmartModel private final class Chain { @SmartField(flat: true) let rest: Chain? }
@SmartModel private struct Four<Value: Codable> {
    let a: Value
    let b: Value
    let c: Value
    let d: Value
}

@SmartModel private struct Crowd {
    let a: Four<Int?>
    let b: Four<Int8?>
    let c: Four<Int16?>
    let d: Four<Int32?>
    let e: Four<Bool?>
    let f: Four<String?>
    let g: Int?
}

@Suite struct SchemaTests {
    typealias Holder = Schemas.Holder
    typealias Three<Value: Codable> = Holder<Holder<Holder<Value>>>

    struct ByHand: Codable { var size = 0 }
    struct Released: SmartCodableX { var size = 0 }
    enum Unlisted: String, Codable { case one }
    enum Bare: Codable, CaseIterable { case one }
    enum Many: Codable, CaseIterable {
        case number(Int)
        static var allCases: [Many] { (0...1000).map(number) }
    }
    enum OneWay: String, Codable, CaseIterable {
        case one
        init(from decoder: any Decoder) throws { throw CancellationError() }
    }

    // Neither can be extended, and both still have to compile.
    @SmartUnion(tag: "t") private enum Hidden: Codable { case one }
    private enum Closed { @SmartUnion(tag: "t") enum Inner: Codable { case one } }

    private func text<Value>(_ type: Value.Type, _ dialect: SmartSchema.Dialect = .standard, at path: String)
        throws -> String?
    {
        try SmartSchema(type, dialect: dialect).value[path: SmartPath(dotted: path)]?.description
    }

    @SmartModel struct Dish {
        let title: String
        @SmartField(description: "In minutes.") let time: Int?
    }

    func dishSchema() throws -> String {
        try SmartSchema(Dish.self, dialect: .openAI).value.jsonString()
        // {"type":"object","properties":{"title":{"type":"string"},"time":{"anyOf":…
    }

    @Test func manual() throws {
        let (schema, text) = (try SmartSchema(Dish.self, dialect: .openAI), try dishSchema())
        #expect(
            text == #"{"type":"object","properties":{"title":{"type":"string"},"#
                + #""time":{"anyOf":[{"type":"integer"},{"type":"null"}],"description":"In minutes."}},"#
                + #""required":["title","time"],"additionalProperties":false}"#)
        #expect(try SmartJSONEncoder().encode(schema) == Data(text.utf8))
    }

    @Test func keysAreThoseOnTheWireInDeclaredOrder() throws {
        let plain = try SmartSchema(Schemas.Plain.self).value
        #expect(plain["$schema"] == "https://json-schema.org/draft/2020-12/schema")
        #expect(
            plain["properties"]?.object?.keys.joined(separator: " ")
                == "is_on small_count ratio price id home_page bytes made seen due tags gaps level rank open links x y end version"
        )
        #expect(
            try SmartSchema(Schemas.Wrapped.self).value["properties"]?.object?.keys.joined(separator: " ")
                == "head id nick_name born seen tint scores x y")
        #expect(try SmartSchema(Schemas.Boat.self).value["properties"]?.object?.keys == ["name", "hulls"])
    }

    static let propertyRows: [(SmartSchema.Dialect, String, String)] = [
        (.standard, "small_count", #"{"type":"integer","minimum":0,"maximum":255}"#),
        (.anthropic, "small_count", #"{"type":"integer","description":"At least 0. At most 255."}"#),
        (.standard, "home_page", #"{"type":"string","format":"uri-reference"}"#),
        (.anthropic, "home_page", #"{"type":"string","format":"uri"}"#),
        (.openAI, "home_page", #"{"type":"string","description":"A URL."}"#),
        (.standard, "bytes", #"{"type":"string","contentEncoding":"base64"}"#),
        (.standard, "made", #"{"type":"number","description":"Seconds since 1970-01-01 UTC."}"#),
        (.standard, "seen", #"{"type":"array","items":{"type":"string","format":"date-time"}}"#),
        (.standard, "level", #"{"type":"string","enum":["low","HIGH"]}"#),
        (.standard, "rank", #"{"anyOf":[{"type":"integer","enum":[1,2]},{"type":"null"}]}"#),
        (.anthropic, "rank", #"{"type":"integer","enum":[1,2]}"#),
        (.standard, "open", #"{"type":"string","description":"Known values: low, HIGH."}"#),
        (.standard, "links.required", #"["web"]"#),
        (.openAI, "links.required", #"["web","mail"]"#),
        (.standard, "end", ##"{"$ref":"#/$defs/Point","description":"Where it ends."}"##),
        (.openAI, "end", ##"{"anyOf":[{"$ref":"#/$defs/Point"}],"description":"Where it ends."}"##),
    ]

    @Test(arguments: propertyRows)
    func property(dialect: SmartSchema.Dialect, path: String, schema: String) throws {
        #expect(try text(Schemas.Plain.self, dialect, at: "properties." + path) == schema)
    }

    @Test func requiredKeys() throws {
        #expect(try text(Schemas.Point.self, at: "required") == #"["x"]"#)
        #expect(try text(Schemas.Point.self, .anthropic, at: "required") == #"["x","y"]"#)
        #expect(try text(Dish.self, .anthropic, at: "required") == #"["title"]"#)
        #expect(try text(Schemas.Wrapped.self, at: "required") == #"["id","x"]"#)
        #expect(try text(Schemas.Wrapped.self, at: "properties.id") == #"{"type":"integer"}"#)
        #expect(try text(Schemas.Block.self, at: "anyOf.1.required") == #"["kind","to"]"#)
    }

    @Test func definitions() throws {
        #expect(try text(Schemas.Tree.self, at: "properties.children.items") == ##"{"$ref":"#"}"##)
        #expect(
            try text([Schemas.Tree].self, at: "$defs.Tree.properties.children.items") == ##"{"$ref":"#/$defs/Tree"}"##)
        #expect(
            try SmartSchema(Schemas.Pair.self).value["$defs"]?.object?.keys
                == ["Page_Point", "Point", "Page_Point2", "Point2"])
    }

    @Test func onlyTheStandardHasTheCaseThatKeepsUnknownTags() throws {
        #expect(
            try text(Schemas.Block.self, at: "anyOf.3.properties.kind") == #"{"not":{"enum":["point","move",7,"7"]}}"#)
        #expect(try SmartSchema(Schemas.Block.self, dialect: .anthropic).value["anyOf"]?.array?.count == 3)
    }

    @Test func datesCountFrom1970InAUnionAndFrom2001OutsideAnyModel() throws {
        #expect(
            try text(Schemas.Command.self, at: "anyOf.2.properties.data.properties.at.description")?.contains("1970")
                == true)
        #expect(try text([Date].self, at: "items.description")?.contains("2001") == true)
    }

    @Test func tenLevelsAreAllowed() throws {
        #expect(try text(Holder<Three<Three<Three<Int>>>>.self, .openAI, at: "type") == #""object""#)
    }

    @Test func whatCannotBeSaidNamesItsProperty() {
        func check<Value>(
            _ type: Value.Type, _ dialect: SmartSchema.Dialect, _ property: String, _ reason: String,
            sourceLocation: SourceLocation = #_sourceLocation
        ) {
            do {
                Issue.record("\(try SmartSchema(type, dialect: dialect).value)", sourceLocation: sourceLocation)
            } catch {
                let error = error as? SmartSchemaError
                #expect(error?.property.hasSuffix(property) == true, "\(error as Any)", sourceLocation: sourceLocation)
                #expect(error?.reason.contains(reason) == true, "\(error as Any)", sourceLocation: sourceLocation)
            }
        }
        check(Holder<[ByHand]>.self, .standard, ".value", "what ByHand holds")
        check(Released.self, .standard, "Released", "@SmartModel")
        check(Schemas.Raft.self, .standard, "Raft", "what Raft holds")
        check(Holder<Unlisted>.self, .standard, ".value", "CaseIterable")
        check(Hidden.self, .standard, "Hidden", "private")
        check(Closed.Inner.self, .standard, "Inner", "private")
        check(Holder<Transformed>.self, .standard, ".value.size", "transformer")
        check(Holder<[[Int]: Int]>.self, .standard, ".value", "not written as an object")
        check(Twice.self, .standard, "Twice.text", #"shares the key "id""#)
        check(Keyed.self, .standard, "Keyed.name", "@SmartField")
        check(Chain.self, .standard, ".rest", "inside itself")
        check(Endless<Int>.self, .standard, ".next", "too deeply")
        check(Holder<[String: Int]>.self, .openAI, ".value", "every key in advance")
        check(Holder<SmartValue>.self, .anthropic, ".value", "any JSON")
        check(Holder<Bare>.self, .openAI, ".value", "raw values")
        check(Holder<SmartNullable<Int>>.self, .openAI, ".value", "may be absent")
        check(Schemas.Block.self, .openAI, "Block", "at the root")
        check([Int].self, .openAI, "Array<Int>", "at the root")
        check(Holder<Holder<Three<Three<Three<Int>>>>>.self, .openAI, ".value", "10 levels")
        check(Schemas.Tree.self, .anthropic, "Tree.children", "no recursion")
        check(Holder<OneWay>.self, .standard, ".value", "does not read what is written")
        check(Holder<Many>.self, .openAI, ".value", "1000 enum values")
        check(Four<[[[[[Int?]?]?]?]?]>.self, .anthropic, ".d", "16 unions")
        check(Crowd.self, .anthropic, "Crowd.g", "24 optional")
    }
}
