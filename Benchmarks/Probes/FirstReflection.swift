import Foundation
import SmartCodable

/// What reflection does in a process that has reflected nothing yet.
enum FirstReflection {
    enum Reader: String, CaseIterable {
        case mirror = "Mirror"
        case layout = "cached layout"
    }

    static let perType: String = "per type"
    static let setUp: String = "set-up"
    static let countNames: [String] = ["instances", "reflections", "init() calls"]

    static func counts<Subject: SmartDecodable>(decoding type: Subject.Type, from data: Data) throws -> Readings {
        let models: [Subject] = try SmartJSONDecoder().decode([Subject].self, from: data)
        let counts: [Int] = [models.count, TypeLayout.reflectionCount, InitCalls.count]
        return Dictionary(uniqueKeysWithValues: zip(countNames, counts.map { Double($0) }))
    }

    static func cost<Subject: SmartDecodable>(of type: Subject.Type, by reader: Reader) -> Readings {
        // Another type goes first and takes what is paid once per process.
        let first: Double = surcharge(on: Friend(), by: reader)
        return [setUp: first, perType: surcharge(on: Subject(), by: reader)]
    }

    /// In microseconds.
    private static func surcharge<Subject>(on instance: Subject, by reader: Reader) -> Double {
        func reflect() { reader == .mirror ? keep(mirroredValues(of: instance)) : keep(SmartInitialValues(instance)) }
        let first: Double = Stopwatch.threadTime(reflect)
        let later: Double = (0..<5).map { _ in Stopwatch.threadTime(reflect) }.min() ?? 0
        return max(0, first - later) * 1e6
    }
}
