import Foundation
import SmartCodable

enum ReflectionSuite {
    static func run(_ runner: Runner) throws {
        let note: String = """
            Time per instance to find the initial values of its missing fields, init() included: by Mirror for every
            instance, by Mirror from an instance's first miss, and by our cached layout. Those three parse nothing;
            the last column is SmartJSONDecoder's whole work on such an instance, with the cached layout.
            """
        try runner.section("The cost per decoded instance", note: note) {
            try forEachCase { name, model, percent in try runner.race(name) { try race(model.type, percent) } }
        }
        let countNote: String = """
            One decode in a fresh process. On clean input both counts are 0, unless a wrapper keeps arguments in the
            initial instance.
            """
        try runner.section("Reflections and init() calls", note: countNote) {
            try forEachCase { name, model, percent in
                try runner.figures(name) { try counts(model, model.type, percent) }
            }
        }
        let onceNote: String = """
            How much longer a type's first reflection takes than later ones, in a fresh process; least of 5. The first
            type of a process also pays for setting up, which for the layout includes checking the runtime.
            """
        try runner.section("The one-time cost per type", note: onceNote) {
            for model in ReflectedModel.allCases { try runner.figures(model.rawValue) { try oneTimeCost(model) } }
        }
    }

    private static func forEachCase(_ body: (String, ReflectedModel, Int) throws -> Void) rethrows {
        for model in ReflectedModel.allCases {
            for percent in [0, 1, 20, 100] { try body("\(model.rawValue), \(percent)% missing", model, percent) }
        }
    }

    private static func race<Subject: SmartDecodable>(_ type: Subject.Type, _ percent: Int) throws -> Race {
        try GappyDocument<Subject>(missingPercent: percent).race
    }

    private static func counts<Subject: SmartDecodable>(_ model: ReflectedModel, _ type: Subject.Type, _ percent: Int)
        throws -> [Figure]
    {
        let probe: Probe = Probe(kind: .reflectionCounts, subject: model.rawValue)
        let readings: Readings = try ChildProcess.run(
            probe, input: GappyDocument<Subject>(missingPercent: percent).data)
        return FirstReflection.countNames.map { Figure($0, readings[$0], .count) }
    }

    private static func oneTimeCost(_ model: ReflectedModel) throws -> [Figure] {
        let probes: [Probe] = FirstReflection.Reader.allCases.map {
            Probe(kind: .firstReflection, subject: model.rawValue, entrant: $0.rawValue)
        }
        return zip(probes, try ChildProcess.least(of: probes, rounds: 5)).flatMap { probe, readings in
            [
                Figure(probe.entrant, readings[FirstReflection.perType], .microseconds),
                Figure(probe.entrant + " set-up", readings[FirstReflection.setUp], .microseconds),
            ]
        }
    }
}
