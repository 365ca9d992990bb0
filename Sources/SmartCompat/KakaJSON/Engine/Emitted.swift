import Foundation

/// What a value is written as, before it becomes text or dictionaries.
enum Emitted {
    case bool(Bool)
    case string(String)
    /// `native` is what a dictionary gets. Without it, that is an `NSDecimalNumber` of the same digits.
    case number(SmartNumber, native: Any?)
    case array([Emitted])
    /// The keys are distinct. `native` is the dictionary, if a hook has had it built already.
    case object([(key: String, value: Emitted)], native: [String: Any]?)
    case tree(SmartValue)

    /// Nil for a value that is left out, and for a cycle.
    init?(_ value: Any) {
        guard let emitted = Workspace.run(for: type(of: value), { $0.emit(value) }) else { return nil }
        self = emitted
    }

    // These two recurse, but with smaller frames than building the value took under the stack guard.

    var native: Any {
        switch self {
        case .bool(let flag): return flag
        case .string(let text): return text
        case .number(let number, let native): return native ?? Emitted.decimalObject(number)
        case .array(let elements):
            var result: [Any] = []
            for element in elements { result.append(element.native) }
            return result
        case .object(let members, let native): return native ?? Emitted.dictionary(members)
        case .tree(let tree): return (try? tree.native()) ?? NSNull()
        }
    }

    var tree: SmartValue {
        switch self {
        case .bool(let flag): return .bool(flag)
        case .string(let text): return .string(text)
        case .number(let number, _): return .number(number)
        case .array(let elements):
            var result: [SmartValue] = []
            for element in elements { result.append(element.tree) }
            return .array(result)
        case .object(let members, _):
            var result: [SmartObject.Element] = []
            result.reserveCapacity(members.count)
            for member in members { result.append((member.key, member.value.tree)) }
            return .object(SmartObject(distinct: result))
        case .tree(let tree): return tree
        }
    }

    static func dictionary(_ members: [(key: String, value: Emitted)]) -> [String: Any] {
        var result: [String: Any] = Dictionary(minimumCapacity: members.count)
        for member in members { result[member.key] = member.value.native }
        return result
    }

    private static func decimalObject(_ number: SmartNumber) -> NSNumber {
        // Near the ends of its range a `Decimal` drops digits.
        guard let decimal = number.decimal, SmartNumber(decimal) == number else { return number.object }
        return NSDecimalNumber(decimal: decimal)
    }

    /// JSON text; for a string, the string itself.
    func text(prettyPrinted: Bool) -> String? {
        if case .string(let text) = self { return text }
        return try? tree.jsonString(options: prettyPrinted ? [.prettyPrinted, .escapingSlashes] : .escapingSlashes)
    }
}
