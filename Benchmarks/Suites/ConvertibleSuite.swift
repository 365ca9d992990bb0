import Foundation
import SmartCompat

enum ConvertibleSuite {
    private static let name: String = "Convertible"

    static func run(_ runner: Runner) throws {
        let inputs: Inputs = runner.inputs
        let note: String = """
            data.kj.model against JSONDecoder, on the same types. In a row with a hook, each person has that hook.
            \(DecodeSuite.dirtyNote)
            """
        try runner.section("Reading Convertible models", note: note, isCharted: true) {
            for input in inputs.main(.people) { try runner.race(input.name) { try read(People.self, input) { $0 } } }
            for input in inputs.main(.twitter) { try runner.race(input.name) { try read(Timeline.self, input) { $0 } } }
            for input in inputs.main(.person) { try runner.race(input.name) { try read(Person.self, input) { $0 } } }
            for input in inputs.dirty { try runner.race(input.name) { try read(input) } }
            for input in inputs.main(.people) {
                try runner.race(input.name + ", key hook") {
                    try read(HookedPeople<KeyHookPerson>.self, input, as: \.people)
                }
                try runner.race(input.name + ", value hook") {
                    try read(HookedPeople<ValueHookPerson>.self, input, as: \.people)
                }
                try runner.race(input.name + ", finish hook") {
                    try read(HookedPeople<FinishHookPerson>.self, input, as: \.people)
                }
            }
        }
        try runner.section("Writing Convertible models", note: "model.kj.JSONString against JSONEncoder.") {
            for input in inputs.main(.people) { try runner.race(input.name) { try write(People.self, input) } }
            for input in inputs.main(.twitter) { try runner.race(input.name) { try write(Timeline.self, input) } }
            for input in inputs.main(.person) { try runner.race(input.name) { try write(Person.self, input) } }
        }
    }

    private static func read<Ours: Convertible, Value: Model>(
        _ type: Ours.Type, _ input: Input, as comparable: @escaping (Ours) -> Value
    ) throws -> Race {
        let data: Data = try input.data.value
        let (baseline, expected): (Entrant, Lazy<Value>) = DecodeSuite.baseline(Value.self, data)
        let ours: Entrant = Entrant(name, isOurs: true, bytes: data.count) {
            data.kj.model(type)
        } isRight: {
            try $0.map(comparable) == expected.value
        }
        return Race(entrants: [baseline, ours])
    }

    private static func read(_ input: DirtyInput) throws -> Race {
        let data: Data = try input.dirty.value
        let ours: Entrant = Entrant(name, isOurs: true, bytes: data.count) {
            data.kj.model(People.self)
        } isRight: {
            try $0 == input.repaired()
        }
        return Race(entrants: [DecodeSuite.baseline(People.self, try input.clean.value).entrant, ours])
    }

    private static func write<Value: Convertible & Model>(_ type: Value.Type, _ input: Input) throws -> Race {
        let value: Value = try JSONDecoder().decode(type, from: input.data.value)
        let baseline: Entrant = try EncodeSuite.entrant(.foundation, writing: value)
        let ours: Entrant = Entrant(name, isOurs: true, bytes: baseline.bytes) {
            value.kj.JSONString()
        } isRight: {
            try JSONDecoder().decode(type, from: Data($0.utf8)) == value
        }
        return Race(entrants: [baseline, ours])
    }
}
