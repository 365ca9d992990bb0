import Foundation
import SmartCodable

enum EncodeSuite {
    static func run(_ runner: Runner) throws {
        let inputs: [Input] = runner.inputs.main + runner.inputs.special
        let note: String = """
            The models of the decode suite. Foundation must read each output back as the same value.
            MB/s counts the bytes of Foundation's output. For a native dictionary, Foundation goes through its text.
            """
        try runner.section("Encoding", note: note, isCharted: true) {
            for input in inputs { try runner.race(input.name) { try race(input.shape.model, input) } }
            try runner.race("native dictionary") { try nativeRace(Generator().people(1000)) }
        }
        try runner.section("Mapped keys", note: "SmartCodable with every key in mappingForKey(), and with none.") {
            for input in runner.inputs.main(.people) {
                try runner.race("mapped " + input.name) { try mappedRace(input.data.value) }
            }
        }
        try runner.section("First use", note: "The first call in a fresh process, after one decode; least of 3.") {
            for input in inputs { try runner.figures(input.name) { try FirstCall.figures(.firstEncode, of: input) } }
        }
    }

    /// A library's encoder on a value, whose output Foundation has to read back.
    static func entrant<Value: Model>(_ library: Library, writing value: Value, style: CodingStyle = .standard) throws
        -> Entrant
    {
        let encoder: any DataEncoder = library.encoder(style)
        let bytes: Int = try Library.foundation.encoder(style).encode(value).count
        return Entrant(library.name, isOurs: library.isOurs, bytes: bytes) {
            try encoder.encode(value)
        } isRight: {
            try Library.foundation.decoder(style).decode(Value.self, from: $0) == value
        }
    }

    private static func race<Value: Model>(_ type: Value.Type, _ input: Input) throws -> Race {
        let style: CodingStyle = input.shape.style
        let value: Value = try Library.foundation.decoder(style).decode(type, from: input.data.value)
        return Race(entrants: try Library.all.map { try entrant($0, writing: value, style: style) })
    }

    private static func nativeRace(_ people: People) throws -> Race {
        func isRight(_ dictionary: [String: Any]?) throws -> Bool {
            let text: Data = try JSONSerialization.data(withJSONObject: dictionary ?? [:])
            return try JSONDecoder().decode(People.self, from: text) == people
        }
        let encoder: JSONEncoder = JSONEncoder()
        let bytes: Int = try encoder.encode(people).count
        return Race(entrants: [
            Entrant(
                Library.foundation.name, bytes: bytes,
                work: { try JSONSerialization.jsonObject(with: encoder.encode(people)) as? [String: Any] },
                isRight: isRight),
            Entrant(Library.ours.name, isOurs: true, bytes: bytes, work: { people.toDictionary() }, isRight: isRight),
        ])
    }

    private static func mappedRace(_ data: Data) throws -> Race {
        let people: People = try JSONDecoder().decode(People.self, from: data)
        let mapped: MappedPeople = try SmartJSONDecoder().decode(MappedPeople.self, from: data)
        func isRight(_ text: Data) throws -> Bool { try JSONDecoder().decode(People.self, from: text) == people }
        let encoder: SmartJSONEncoder = SmartJSONEncoder()
        encoder.useMappedKeys = true
        let bytes: Int = try JSONEncoder().encode(people).count
        return Race(entrants: [
            Entrant("unmapped", bytes: bytes, work: { try encoder.encode(people) }, isRight: isRight),
            Entrant("mapped", isOurs: true, bytes: bytes, work: { try encoder.encode(mapped) }, isRight: isRight),
        ])
    }
}
