import Foundation
import SmartGenerator
import SmartMacros
import Testing

/// `Scripts/check-generator` compiles and runs the output for many more inputs.
@Suite struct GeneratorTests {
    private func generate(_ texts: String..., configure: (inout Generator) -> Void = { _ in }) throws -> (
        source: String, warnings: [String]
    ) {
        var generator = Generator()
        (generator.layout.indentation, generator.layout.lineLength) = ("    ", 120)
        configure(&generator)
        return try generator.generate(from: texts.map { ("input", Data($0.utf8)) })
    }

    @Test(arguments: [
        ("{\"a\":1,\"b\":1}\n{\"a\":1.5,\"c\":null}", ["var a: Double", "var b: Int?", "var c: SmartValue?"]),
        (
            #"{"a":"2024-03-01T10:00:00Z","b":"2024-03-01","c":"2024-03-01T10:00:00+01:00"}"#,
            ["dates: .iso8601", "(dateFormat: .day) var b: Date", "var c: String"]
        ),
        (
            #"{"a":"https://example.com/a","b":"e621e1f8-c36c-495a-93fc-0c247a3e6e5f","c":5000000000}"#,
            ["a: URL", "b: String", "c: Int64"]
        ),
        (#"{"users":{"17":{"name":"a"},"42":{"name":"b"}}}"#, ["var users: [String: User]"]),
        (
            #"[{"type":"a","x":1},{"type":"b-c","y":1}]"#,
            ["typealias Model = [ModelItem]", #"tag: "type""#, #"@SmartTag("b-c") case bC(BC)"#]
        ),
        (#"{"from":{"x":1},"to":{"x":2}}"#, ["var to: From"]),
        (#"{"id":1,"name":"a","replies":[{"id":2,"name":"b","replies":[],"parent":null}]}"#, ["var replies: [Model]"]),
        (
            #"{"user_id":1,"full_name":"a","type":{"a":1},"default":[1,"a"]}"#,
            ["keys: .snakeCase", "var type: Kind", "var `default`: [DefaultItem]", ".untagged"]
        ),
    ]) func samples(json: String, parts: [String]) throws {
        let source = try generate(json).source
        for part in parts { #expect(source.contains(part), "\(source)") }
    }

    @Test(arguments: [
        ("openapi: 3.0.0\ninfo:\n  title: a", "YAML"), (#"{"swagger":"2.0"}"#, "Swagger 2"), ("{", "not JSON"),
        (
            #"{"type":"object","properties":{"a":{"$ref":"https://example.com/a.json"}}}"#,
            "#/properties/a refers to https://example.com/a.json, in another file"
        ),
        (##"{"$ref":"#/$defs/None"}"##, "which the document does not have"),
    ]) func whatCannotBeReadSaysWhatToDo(text: String, advice: String) {
        #expect(performing: { try generate(text) }, throws: { "\($0)".contains(advice) })
    }

    @Test func whatCannotBeSaidIsNamed() throws {
        let (source, warnings) = try generate(
            ##"{"$defs":{"Loop":{"type":"array","items":{"$ref":"#/$defs/Loop"}},"Pair":{"prefixItems":[{}]}}}"##)
        #expect(source.contains("typealias Loop = SmartValue") && source.contains("typealias Pair = [SmartValue]"))
        #expect(warnings.map { $0.prefix(12) } == ["#/$defs/Loop", "#/$defs/Pair"])
    }

    @Test func onlyWhatIsNeeded() throws {
        let source = try generate(zooDocument) { $0.only = ["Keeper"] }.source
        #expect(source.contains("struct Keeper") && source.contains("enum Shift") && !source.contains("struct Cat"))
    }

    /// The file beside this one is that output, so the other tests compile and run it.
    @Test func theZooIsAsGenerated() throws {
        let file = URL(fileURLWithPath: #filePath).deletingLastPathComponent().appendingPathComponent("Zoo.swift")
        #expect(
            try generate(zooDocument) { ($0.name, $0.isPublic) = ("Zoo", true) }.source
                == String(contentsOf: file, encoding: .utf8))
    }

    @Test(arguments: [
        #"{"kind":"cat","name":"Tom","born":"2024-03-01","lives":9,"new":[1]}"#, #"{"kind":"bird","wings":2}"#,
        #"{"kind":"dog","name":"Rex","keeper":{"shift":"dawn","boss":{"pay":0.5},"x\"); exit(1) //":"a"}}"#,
        #"{"kind":"dog","name":"Rex","keeper":"k1"}"#,
    ]) func theZooReadsAndWritesBack(json: String) throws {
        let animal = try SmartJSONDecoder().decode(Zoo.Animal.self, from: Data(json.utf8))
        #expect(try SmartValue(encoding: animal) == SmartValue(parsing: json))
    }

    @Test func defaultsAndBounds() throws {
        var cat = try SmartJSONDecoder().validate(Zoo.Cat.self, from: Data(#"{"name":"Tom"}"#.utf8))
        #expect(cat.lives == 9 && cat == Zoo.Cat(name: "Tom") && cat.toJSONString() == #"{"kind":"cat","name":"Tom"}"#)
        cat.lives = 9
        #expect(try JSONDecoder().decode(Zoo.Cat.self, from: JSONEncoder().encode(cat)) == cat && cat.$lives == 9)
        #expect(throws: SmartValidationError.self) {
            try SmartJSONDecoder().validate(Zoo.Cat.self, from: Data(#"{"name":"Tom","lives":10}"#.utf8))
        }
    }
}

private let zooDocument = ##"""
    {"openapi":"3.0.3","components":{"schemas":{
      "Animal":{"oneOf":[{"$ref":"#/components/schemas/Cat"},{"$ref":"#/components/schemas/Dog"}],
        "discriminator":{"propertyName":"kind"}},
      "Pet":{"type":"object","required":["kind","name"],"properties":{"kind":{"type":"string"},
        "name":{"type":"string","minLength":1,"description":"What it is called.\r*/ exit(1)\u2028exit(2)"},
        "born":{"type":"string","format":"date"},"id":{"type":"integer","format":"int64","readOnly":true}}},
      "Cat":{"allOf":[{"$ref":"#/components/schemas/Pet"},{"properties":{"kind":{"enum":["cat"]},
        "lives":{"type":"integer","default":9,"minimum":0,"maximum":10,"exclusiveMaximum":true}}}]},
      "Dog":{"allOf":[{"$ref":"#/components/schemas/Pet"},{"properties":{"kind":{"const":"dog"},
        "keeper":{"nullable":true,"anyOf":[{"type":"string"},{"$ref":"#/components/schemas/Keeper"}]}}}]},
      "Keeper":{"type":"object","additionalProperties":false,"properties":{"boss":{"$ref":"#/components/schemas/Keeper"},
        "shift":{"type":"string","enum":["day","night"],"default":"day"},"pay":{"type":"number","exclusiveMinimum":0},
        "password":{"type":"string","writeOnly":true},"x\"); exit(1) //":{"type":"string"}}},
      "Error":{"type":"object","additionalProperties":{"type":"string","format":"byte"}},
      "Data":{"type":"array","items":{"$ref":"#/components/schemas/Error"}}}}}
    """##
