import Foundation
import SmartCodable

enum DecodeSuite {
    static let dirtyNote: String =
        "Dirty input is set against Foundation on the clean document, since it cannot read it."

    static func run(_ runner: Runner) throws {
        let inputs: Inputs = runner.inputs
        let note: String = """
            The same model types for all. Rows named *.json are real files; the others are generated.
            \(dirtyNote)
            For a native dictionary, Foundation goes through JSONSerialization's text.
            """
        try runner.section("Decoding", note: note, isCharted: true) {
            for input in inputs.main { try runner.race(input.name) { try race(input) } }
            for input in inputs.dirty { try runner.race(input.name) { try race(input) } }
            for input in inputs.special { try runner.race(input.name) { try race(input) } }
            try runner.race("native dictionary") { try nativeRace(Shape.people.generate()) }
        }
        try runner.section("Mapped keys", note: "SmartCodable with every key in mappingForKey(), and with none.") {
            for input in inputs.main(.people) {
                try runner.race("mapped " + input.name) { try mappedRace(input.data.value) }
            }
        }
        let firstNote: String = "The first call in a fresh process, and how far it raises peak memory; least of 3."
        try runner.section("First use and peak memory", note: firstNote) {
            for input in inputs.main + inputs.special {
                try runner.figures(input.name) { try FirstCall.figures(.firstDecode, of: input) }
            }
        }
    }

    static func race(_ input: Input, among libraries: [Library] = Library.all) throws -> Race {
        func open<Value: Model>(_ type: Value.Type) throws -> Race {
            let data: Data = try input.data.value
            let style: CodingStyle = input.shape.style
            let expected: Lazy<Value> = Lazy { try Library.foundation.decoder(style).decode(type, from: data) }
            return Race(entrants: libraries.map { entrant($0, reading: data, style: style, expecting: expected) })
        }
        return try open(input.shape.model)
    }

    /// Foundation's decoder on a document, and what it makes of it.
    static func baseline<Value: Model>(_ type: Value.Type, _ data: Data, style: CodingStyle = .standard) -> (
        entrant: Entrant, value: Lazy<Value>
    ) {
        let value: Lazy<Value> = Lazy { try Library.foundation.decoder(style).decode(type, from: data) }
        return (entrant(.foundation, reading: data, style: style, expecting: value), value)
    }

    static func entrant<Value: Model>(
        _ library: Library, reading data: Data, style: CodingStyle = .standard, expecting expected: Lazy<Value>
    ) -> Entrant {
        let decoder: any DataDecoder = library.decoder(style)
        return Entrant(library.name, isOurs: library.isOurs, bytes: data.count) {
            try decoder.decode(Value.self, from: data)
        } isRight: {
            if library.isBaseline { expected.offer($0) }
            return try $0 == expected.value
        }
    }

    private static func race(_ input: DirtyInput) throws -> Race {
        Race(entrants: [
            baseline(People.self, try input.clean.value).entrant,
            entrant(.ours, reading: try input.dirty.value, expecting: Lazy(input.repaired)),
        ])
    }

    private static func nativeRace(_ data: Data) throws -> Race {
        let dictionary: [String: Any] = try JSONSerialization.jsonObject(with: data) as? [String: Any] ?? [:]
        let expected: Lazy<People> = baseline(People.self, data).value
        let decoder: JSONDecoder = JSONDecoder()
        return Race(entrants: [
            Entrant(Library.foundation.name, bytes: data.count) {
                try decoder.decode(People.self, from: JSONSerialization.data(withJSONObject: dictionary))
            } isRight: {
                try $0 == expected.value
            },
            Entrant(Library.ours.name, isOurs: true, bytes: data.count) {
                People.deserialize(from: dictionary)
            } isRight: {
                try $0 == expected.value
            },
        ])
    }

    private static func mappedRace(_ data: Data) -> Race {
        let expected: Lazy<People> = baseline(People.self, data).value
        let decoder: SmartJSONDecoder = SmartJSONDecoder()
        return Race(entrants: [
            Entrant("unmapped", bytes: data.count) {
                try decoder.decode(People.self, from: data)
            } isRight: {
                try $0 == expected.value
            },
            Entrant("mapped", isOurs: true, bytes: data.count) {
                try decoder.decode(MappedPeople.self, from: data)
            } isRight: {
                try People($0) == expected.value
            },
        ])
    }
}
