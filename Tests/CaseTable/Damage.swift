import SmartMacros

/// The same fields under the same random damage have to give the same in every kind of one policy.
package enum Damage {
    private static let junk: [SmartValue] = [
        .null, .null, true, 0, -1, 1.5, "", "12", "true", "many", "HIGH", [], [1, "x"], [:], ["size": "2"], ["a": 1],
        #"{"size":"6"}"#, "[3]",
    ]

    struct Random: RandomNumberGenerator {
        var state: UInt64

        mutating func next() -> UInt64 {
            state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
            return state ^ (state >> 29)
        }
    }

    /// `value` with members lost, renamed and moved, and values replaced, at any depth below the root.
    private static func damaged(_ value: SmartValue, isRoot: Bool = false, _ random: inout Random) -> SmartValue {
        if !isRoot, Int.random(in: 0..<6, using: &random) == 0 {
            return junk[Int.random(in: junk.indices, using: &random)]
        }
        if let elements = value.array { return .array(elements.map { damaged($0, &random) }) }
        guard let object = value.object else { return value }
        var members: [(String, SmartValue)] = []
        for (key, member) in object {
            switch Int.random(in: 0..<16, using: &random) {
            case 0: continue
            case 1: members.insert((key, member), at: 0)
            case 2: members.append((key + "2", member))
            default: members.append((key, damaged(member, &random)))
            }
        }
        return .object(SmartObject(members))
    }

    /// How the kinds of a policy differ from the first of them, and how many diagnostics that one has given.
    package static func compare(_ policy: Policy, rounds: Int) throws -> (faults: [String], diagnostics: Int) {
        let kinds = Kind.all.filter { $0.policy == policy }
        var (random, faults, diagnostics) = (Random(state: 20), [String](), 0)
        for round in 0..<rounds {
            let members = damaged(Values.clean, isRoot: true, &random)
            let outcomes = try kinds.map { round % 3 == 0 ? try $0.update(members) : try $0.read(members) }
            diagnostics += outcomes[0].diagnostics.count
            for (kind, outcome) in zip(kinds, outcomes) where outcome != outcomes[0] {
                faults.append("\(kind) gave \(outcome) for \(members), and \(kinds[0]) \(outcomes[0])")
            }
        }
        return (faults, diagnostics)
    }

    // A plain type has no initial values, so it is compared with models that have none either.

    struct Plain: Codable { let count: Int, note: String?, tags: [String], tone: Tone?, parts: [Careful.Part]? }
    @SmartModel struct Declared { let count: Int, note: String?, tags: [String], tone: Tone?, parts: [Careful.Part]? }

    /// How a plain type differs from a model. It does not note a missing optional, which Foundation reads as well.
    package static func comparePlainType(rounds: Int) throws -> [String] {
        func outcome(_ type: (some Codable).Type, _ data: Data) throws -> [String] {
            guard let (value, report) = try? SmartJSONDecoder().decodeWithReport(type, from: data) else { return [] }
            return [String(decoding: try SmartJSONEncoder().encode(value), as: UTF8.self)]
                + report.faults.map { "\($0)" }
        }
        var random = Random(state: 21)
        return try (0..<rounds).compactMap { _ in
            let data = try damaged(Values.clean, isRoot: true, &random).jsonData()
            let (plain, declared) = (try outcome(Plain.self, data), try outcome(Declared.self, data))
            return plain == declared ? nil : "a plain type gave \(plain), and a model \(declared)"
        }
    }
}
