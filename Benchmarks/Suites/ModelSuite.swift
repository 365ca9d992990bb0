import Foundation
import SmartCodable

/// `@SmartModel` types against Foundation on the synthesized models of the other suites.
enum ModelSuite {
    static func run(_ runner: Runner) throws {
        let inputs: [Input] = (runner.inputs.main + runner.inputs.special + runner.inputs.kinds).filter {
            Declared.model(of: $0.shape) != nil
        }
        let note: String = """
            Foundation reads structs with synthesized Codable; @SmartModel reads the same structs with let properties.
            \(DecodeSuite.dirtyNote)
            """
        try runner.section("Decoding", note: note, isCharted: true) {
            for input in inputs { try runner.race(input.name) { try races(input).decoding } }
            for input in runner.inputs.dirty { try runner.race(input.name) { try race(input) } }
        }
        try runner.section(
            "Encoding", note: "Foundation must read each output back as the same value.", isCharted: true
        ) {
            for input in inputs { try runner.race(input.name) { try races(input).encoding } }
        }
        try runner.section("Other layouts", note: "The same values, laid out otherwise. Compare the MB/s.") {
            for input in runner.inputs.main(.people, .twitter) {
                try runner.race("layouts of " + input.name) { try layoutRace(input) }
            }
        }
        try RequestRows.run(runner)
        let firstNote: String = "The first call in a fresh process, and how far it raises peak memory; least of 3."
        try runner.section("First use and peak memory", note: firstNote) {
            for input in inputs {
                try runner.figures(input.name) {
                    try FirstCall.figures(.firstDecode, of: input, among: Library.pair + [.declared])
                }
            }
        }
    }

    private static func races(_ input: Input) throws -> (decoding: Race, encoding: Race) {
        func open<Plain: Model, Twin: Model>(_: Plain.Type, _: Twin.Type) throws -> (decoding: Race, encoding: Race) {
            let (data, style): (Data, CodingStyle) = (try input.data.value, input.shape.style)
            let (baseline, expected): (Entrant, Lazy<Plain>) = DecodeSuite.baseline(Plain.self, data, style: style)
            let encoder: any DataEncoder = Library.declared.encoder(style)
            let twin: Twin = try SmartJSONDecoder().decode(Twin.self, from: data)
            let writing: [Entrant] = try ([.foundation] + Library.others).map {
                try EncodeSuite.entrant($0, writing: expected.value, style: style)
            }
            let ours: Entrant = Entrant(Library.declared.name, isOurs: true, bytes: writing[0].bytes) {
                try encoder.encode(twin)
            } isRight: {
                try Library.foundation.decoder(style).decode(Plain.self, from: $0) == expected.value
            }
            let others: [Entrant] = Library.others.map {
                DecodeSuite.entrant($0, reading: data, style: style, expecting: expected)
            }
            return (
                Race(
                    entrants: [baseline] + others + [
                        entrant(Twin.self, reading: data, style: style, expecting: expected)
                    ]),
                Race(entrants: writing + [ours])
            )
        }
        let (plain, twin): (any Model.Type, any Model.Type) = (
            input.shape.model, Library.declared.model(of: input.shape)
        )
        return try open(plain, twin)
    }

    private static func race(_ input: DirtyInput) throws -> Race {
        Race(entrants: [
            DecodeSuite.baseline(People.self, try input.clean.value).entrant,
            entrant(Declared.LenientPeople.self, reading: try input.dirty.value, expecting: Lazy(input.repaired)),
        ])
    }

    private static func layoutRace(_ input: Input) throws -> Race {
        func open<Plain: Model, Twin: Model>(_: Plain.Type, _: Twin.Type) throws -> Race {
            let encoder: SmartJSONEncoder = SmartJSONEncoder()
            encoder.outputFormatting = .withoutEscapingSlashes
            let data: Data = try encoder.encode(SmartValue(parsing: input.data.value))
            let expected: Lazy<Plain> = DecodeSuite.baseline(Plain.self, data).value
            let others: [Entrant] = try Layout.allCases.map {
                entrant(Twin.self, named: $0.rawValue, reading: try $0.applied(to: data), expecting: expected)
            }
            return Race(entrants: [entrant(Twin.self, named: "compact", reading: data, expecting: expected)] + others)
        }
        let (plain, twin): (any Model.Type, any Model.Type) = (
            input.shape.model, Library.declared.model(of: input.shape)
        )
        return try open(plain, twin)
    }

    /// Its result is right if Foundation's coders turn it into the expected plain value.
    private static func entrant<Twin: Model, Plain: Model>(
        _ type: Twin.Type, named name: String = Library.declared.name, reading data: Data,
        style: CodingStyle = .standard, expecting expected: Lazy<Plain>
    ) -> Entrant {
        let decoder: SmartJSONDecoder = SmartJSONDecoder()
        return Entrant(name, isOurs: true, bytes: data.count) {
            try decoder.decode(type, from: data)
        } isRight: {
            try Library.foundation.decoder(style).decode(Plain.self, from: JSONEncoder().encode($0)) == expected.value
        }
    }
}
