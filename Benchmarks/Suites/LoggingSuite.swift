import Foundation
import SmartCodable

enum LoggingSuite {
    enum Mode: String, CaseIterable {
        case off, report, drift, verbose

        private static let collector: SmartDriftCollector = SmartDriftCollector()

        /// The value, and how many diagnostics a report counted.
        fileprivate func decode<Value: Decodable>(_ type: Value.Type, from data: Data, with decoder: SmartJSONDecoder)
            throws -> (value: Value, diagnostics: Int)
        {
            switch self {
            case .off:
                return (try decoder.decode(type, from: data), 0)
            case .report:
                let (value, report): (Value, SmartReport) = try decoder.decodeWithReport(type, from: data)
                return (value, report.summary.totalCount)
            case .drift:
                let collector: SmartDriftCollector = Mode.collector
                decoder.onReport = { collector.add($0) }
                defer { decoder.onReport = nil }
                return (try decoder.decode(type, from: data), 0)
            case .verbose:
                SmartSentinel.debugMode = .verbose
                defer { SmartSentinel.debugMode = .none }
                return (try decoder.decode(type, from: data), 0)
            }
        }
    }

    static func run(_ runner: Runner) throws {
        let clean: [Input] = runner.inputs.main(.people)
        let note: String = """
            The Sentinel off; decodeWithReport; onReport with a drift collector; and debugMode = .verbose, printing to
            the null device.
            """
        try runner.section("Speed", note: note) {
            try Terminal.discardingOutput {
                for input in clean {
                    try runner.race(input.name) {
                        let data: Data = try input.data.value
                        return race(data, expecting: DecodeSuite.baseline(People.self, data).value)
                    }
                }
                for input in runner.inputs.dirty {
                    try runner.race(input.name) { race(try input.dirty.value, expecting: Lazy(input.repaired)) }
                    try runner.race("declared " + input.name) {
                        let repaired: Data = try JSONEncoder().encode(input.repaired())
                        let expected: Lazy<Declared.LenientPeople> = DecodeSuite.baseline(
                            Declared.LenientPeople.self, repaired
                        ).value
                        return race(try input.dirty.value, expecting: expected)
                    }
                }
            }
        }
        let countNote: String = """
            Swift heap objects made by one call, after a first one. The two rows of integers give the same model, and
            the second converts every element: with the Sentinel off, their difference is all that repairs allocate.
            """
        try runner.section("Allocations", note: countNote) {
            for input in clean { try runner.figures(input.name) { try figures(.people, input.data.value) } }
            for input in runner.inputs.dirty {
                try runner.figures(input.name) { try figures(.people, input.dirty.value) }
            }
            try runner.figures("integers") { try figures(.integers, Shape.integers.generate()) }
            try runner.figures("integers sent as strings") {
                let numbers: [Int] = try JSONDecoder().decode([Int].self, from: Shape.integers.generate())
                return try figures(.integers, JSONEncoder().encode(numbers.map { String($0) }))
            }
        }
    }

    /// Runs in a process of its own.
    static func allocations(_ shape: Shape, mode: Mode, from data: Data) throws -> Readings {
        func open<Value: Model>(_ type: Value.Type) throws -> Readings {
            let decoder: SmartJSONDecoder = SmartJSONDecoder()
            let diagnostics: Int = try mode.decode(type, from: data, with: decoder).diagnostics
            let objects: Int? = try AllocationCounter.count { keep(try mode.decode(type, from: data, with: decoder)) }
            return ["diagnostics": diagnostics, "objects": objects].compactMapValues { $0.map { Double($0) } }
        }
        return try Terminal.discardingOutput { try open(shape.model) }
    }

    private static func figures(_ shape: Shape, _ data: Data) throws -> [Figure] {
        let probes: [Probe] = Mode.allCases.map {
            Probe(kind: .allocations, subject: shape.rawValue, entrant: $0.rawValue)
        }
        let results: [Readings] = try probes.map { try ChildProcess.run($0, input: data) }
        let diagnostics: Figure = Figure("diagnostics", results.compactMap { $0["diagnostics"] }.max(), .count)
        return [diagnostics] + zip(probes, results).map { Figure($0.entrant, $1["objects"], .count) }
    }

    private static func race<Value: Model>(_ data: Data, expecting expected: Lazy<Value>) -> Race {
        let decoder: SmartJSONDecoder = SmartJSONDecoder()
        let entrants: [Entrant] = Mode.allCases.map { mode in
            Entrant(mode.rawValue, isOurs: true, bytes: data.count) {
                try mode.decode(Value.self, from: data, with: decoder).value
            } isRight: {
                try $0 == expected.value
            }
        }
        return Race(entrants: entrants)
    }
}
