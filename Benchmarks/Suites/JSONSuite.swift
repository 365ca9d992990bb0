import Foundation
import SmartCompat

enum JSONSuite {
    static func run(_ runner: Runner) throws {
        let note: String = """
            JSON(data:) against JSONSerialization. A walk then visits every key and value through JSON's accessors,
            while JSONSerialization still only parses.
            """
        try runner.section("Parsing into JSON", note: note, isCharted: true) {
            for input in runner.inputs.main { try runner.race(input.name) { race(try input.data.value, walks: false) } }
            for input in runner.inputs.main {
                try runner.race(input.name + ", walked") { race(try input.data.value, walks: true) }
            }
        }
    }

    private static func race(_ data: Data, walks: Bool) -> Race {
        let expected: Lazy<Digest> = Lazy { Digest(native: try JSONSerialization.jsonObject(with: data)) }
        let baseline: Entrant = Entrant("JSONSerialization", bytes: data.count) {
            try JSONSerialization.jsonObject(with: data)
        } isRight: {
            expected.offer(Digest(native: $0))
            return try expected.value.values > 0
        }
        let ours: Entrant = Entrant("JSON", isOurs: true, bytes: data.count) { () -> JSON in
            let json: JSON = try JSON(data: data)
            if walks { keep(Digest(json)) }
            return json
        } isRight: {
            try Digest($0).matches(expected.value)
        }
        return Race(entrants: [baseline, ours])
    }
}

/// Totals over a whole tree, which do not depend on the order of keys and cost little beside the walk.
private struct Digest {
    private(set) var values: Int = 0
    private var nulls: Int = 0
    private var keyBytes: Int = 0
    private var stringBytes: Int = 0
    /// Of significands, so that large numbers do not drown small ones. True counts as 1.
    private var sum: Double = 0

    init(_ json: JSON) { add(json) }
    init(native: Any) { add(native: native) }

    func matches(_ other: Digest) -> Bool {
        (values, nulls, keyBytes, stringBytes) == (other.values, other.nulls, other.keyBytes, other.stringBytes)
            && abs(sum - other.sum) <= 1e-9 * other.sum
    }

    private mutating func add(_ json: JSON) {
        values += 1
        switch json.type {
        case .dictionary:
            for (key, value) in json {
                keyBytes += key.utf8.count
                add(value)
            }
        case .array: for element in json.arrayValue { add(element) }
        case .string: stringBytes += json.stringValue.utf8.count
        case .number: sum += json.doubleValue.significand
        case .bool: sum += json.boolValue ? 1 : 0
        case .null, .unknown: nulls += 1
        }
    }

    private mutating func add(native: Any) {
        values += 1
        switch native {
        case let object as [String: Any]:
            for (key, value) in object {
                keyBytes += key.utf8.count
                add(native: value)
            }
        case let array as [Any]: for element in array { add(native: element) }
        case let text as String: stringBytes += text.utf8.count
        case let number as NSNumber: sum += number.doubleValue.significand
        default: nulls += 1
        }
    }
}
