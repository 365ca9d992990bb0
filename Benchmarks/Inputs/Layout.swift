import Foundation
import SmartCodable

/// A way in which a server may lay out the same values, other than the one that the model expects.
enum Layout: String, CaseIterable {
    case shuffled = "keys in another order"
    case indented
    case unknownKeys = "unknown keys"

    func applied(to data: Data) throws -> Data {
        let encoder: SmartJSONEncoder = SmartJSONEncoder()
        encoder.outputFormatting =
            self == .indented ? [.withoutEscapingSlashes, .prettyPrinted] : .withoutEscapingSlashes
        return try encoder.encode(changed(SmartValue(parsing: data), by: Generator()))
    }

    /// A list of objects, each with its members from last to first.
    static func reversed(_ data: Data) throws -> Data {
        let objects: [SmartValue] = try (SmartValue(parsing: data).array ?? []).map {
            .object(SmartObject(($0.object ?? SmartObject()).reversed().map { ($0, $1) }))
        }
        return Data(try SmartValue.array(objects).jsonString().utf8)
    }

    /// Each object is shuffled anew, and about one member in four is unknown.
    private func changed(_ value: SmartValue, by random: Generator) -> SmartValue {
        if let elements = value.array { return .array(elements.map { changed($0, by: random) }) }
        guard let object = value.object else { return value }
        var members: [(key: String, value: SmartValue)] = []
        for (key, member) in object {
            if self == .unknownKeys, random.chance(33) { members.append(("extra_" + key, .string(random.word()))) }
            let place: Int = self == .shuffled ? random.int(0...members.count) : members.count
            members.insert((key, changed(member, by: random)), at: place)
        }
        var result: SmartObject = SmartObject()
        for (key, member) in members { result[key] = member }
        return .object(result)
    }
}
