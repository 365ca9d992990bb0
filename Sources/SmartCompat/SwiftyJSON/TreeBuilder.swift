import Foundation
import SmartCore

/// Turns Swift and Foundation values into a `JSON`, keeping count of their nesting.
struct TreeBuilder {
    private var stack: StackGuard = StackGuard()
    private var levels: Int = 0
    private var foundUnknown: Bool = false

    static func json(from value: Any, parsesData: Bool) -> JSON {
        if let json = existing(value) {
            return JSON(tree: json.tree, levelBound: json.levelBound, note: json.note == .unknown ? .plain : json.note)
        }
        switch NativeValue(value) {
        case .json(.number(let number)): return JSON(tree: .number(number), note: note(forNumber: value))
        case .json(let tree): return JSON(measuring: tree)
        case .array(let elements): return build { try $0.array(elements, depth: 0) }
        case .object(let members): return build { try $0.object(members, depth: 0) }
        case .other(let other): return (parsesData ? parse(other) : nil) ?? .unknown(.unsupportedType)
        }
    }

    /// An object in the order given. Of repeated keys the last counts.
    static func json(members: [(String, Any)]) -> JSON {
        build { builder in
            builder.levels = 1
            var object: SmartObject = SmartObject()
            for (key, value) in members { object[key] = try builder.tree(from: value, depth: 1) }
            return .object(object)
        }
    }

    private static func build(_ body: (inout TreeBuilder) throws -> SmartValue) -> JSON {
        var builder: TreeBuilder = TreeBuilder()
        guard let tree = try? body(&builder) else { return .unknown(.elementTooDeep) }
        return JSON(tree: tree, levelBound: Int16(builder.levels), note: builder.foundUnknown ? .holdsUnknown : .plain)
    }

    /// Throws at the first place that is too deep, so a collection that holds itself twice ends as soon as any other.
    private mutating func tree(from value: Any, depth: Int) throws -> SmartValue {
        if let json = TreeBuilder.existing(value) { return try adopt(json, depth: depth) }
        switch NativeValue(value) {
        case .json(let tree): return try adopt(tree, depth: depth)
        case .array(let elements): return try array(elements, depth: depth)
        case .object(let members): return try object(members, depth: depth)
        case .other(let other):
            if let parsed = TreeBuilder.parse(other) { return try adopt(parsed, depth: depth) }
            foundUnknown = true
            return .unknown
        }
    }

    private mutating func array(_ elements: [Any], depth: Int) throws -> SmartValue {
        try reach(depth + 1)
        var result: [SmartValue] = []
        result.reserveCapacity(elements.count)
        for element in elements { result.append(try tree(from: element, depth: depth + 1)) }
        return .array(result)
    }

    private mutating func object(_ members: [(key: String, value: Any)], depth: Int) throws -> SmartValue {
        try reach(depth + 1)
        var result: [SmartObject.Element] = []
        result.reserveCapacity(members.count)
        // An NSDictionary tells apart keys that Swift takes for the same; sorted, they are neighbours.
        for (key, value) in members where key != result.last?.key {
            result.append((key, try tree(from: value, depth: depth + 1)))
        }
        return .object(SmartObject(distinct: result))
    }

    private mutating func adopt(_ json: JSON, depth: Int) throws -> SmartValue {
        if json.note == .holdsUnknown { foundUnknown = true }
        guard depth + Int(json.levelBound) <= Limits.depth else { return try adopt(json.tree, depth: depth) }
        try reach(depth + Int(json.levelBound))
        return json.tree
    }

    private mutating func adopt(_ tree: SmartValue, depth: Int) throws -> SmartValue {
        guard let inner = tree.levels else { throw SwiftyJSONError.elementTooDeep }
        try reach(depth + inner)
        return tree
    }

    private mutating func reach(_ level: Int) throws {
        guard level <= Limits.depth, stack.hasRoom() else { throw SwiftyJSONError.elementTooDeep }
        levels = max(levels, level)
    }

    private static func existing(_ value: Any) -> JSON? { type(of: value) == JSON.self ? value as? JSON : nil }

    private static func note(forNumber value: Any) -> JSON.Note {
        let type: Any.Type = Swift.type(of: value)
        if type == Float.self || type == Float?.self { return .float }
        if type == Decimal.self || type == Decimal?.self || type is NSDecimalNumber.Type { return .decimal }
        guard type is AnyClass, let number = value as? NSNumber else { return .plain }
        return number.objCType.pointee == CChar(UInt8(ascii: "f")) ? .float : .plain
    }

    private static func parse(_ value: Any) -> JSON? { (value as? Data)?.withBytes(JSON.containerOrNull) }
}
