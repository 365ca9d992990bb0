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

extension Workspace {
    /// What any value is written as, by its dynamic type.
    func emit(_ value: Any?) -> Emitted? {
        guard let opened = Boxed.open(value) else { return nil }
        let codec: Codec = anyCodec(for: type(of: opened))
        return codec.emitsItself ? codec.emit(boxed: opened, in: self) : emit(native: Boxed(opened: opened))
    }

    func emit<Elements: Sequence>(_ elements: Elements, by emit: (Elements.Element) -> Emitted?) -> Emitted? {
        guard enter() else { return nil }
        defer { leave() }
        var result: [Emitted] = []
        for (position, element) in elements.enumerated() {
            trail?.push(.index(position))
            if let emitted = emit(element) { result.append(emitted) }
            trail?.pop()
        }
        return .array(result)
    }

    private func emit(native boxed: Boxed) -> Emitted? {
        switch boxed.content {
        case .null, .other: nil
        case .scalar(.number(let number)): emit(number, of: boxed.value)
        case .scalar(let value): value.string.map(Emitted.string) ?? value.bool.map(Emitted.bool)
        case .date(let date): emit(SmartNumber(date.timeIntervalSince1970), of: date)
        case .url(let url): .string(url.absoluteString)
        case .data(let data): String(data: data, encoding: .utf8).map(Emitted.string) ?? omit("The data is not UTF-8")
        case .list(let elements): emit(elements) { emit($0) }
        case .object(let members): emit(members: members)
        }
    }

    private func emit(members: [String: Any]) -> Emitted? {
        guard enter() else { return nil }
        defer { leave() }
        var result: [(key: String, value: Emitted)] = []
        for key in members.keys.sorted() {
            trail?.push(.key(key), isData: true)
            if let emitted = emit(members[key]) { result.append((key, emitted)) }
            trail?.pop()
        }
        return .object(result, native: nil)
    }

    private func emit(_ number: SmartNumber, of value: Any) -> Emitted? {
        guard number.isFinite else { return omit("JSON has no NaN or infinity") }
        let type: Any.Type = Swift.type(of: value)
        if type == Decimal.self || type is NSDecimalNumber.Type { return .string(number.description) }
        if type == Date.self { return .number(number, native: number.double) }
        let isInteger: Bool = type is NSNumber.Type ? number.isWhole : type is any BinaryInteger.Type
        return .number(number, native: isInteger ? value : nil)
    }

    private func omit(_ reason: String) -> Emitted? {
        trail?.addProblem(expected: "JSON", detail: reason, action: .dropped)
        return nil
    }
}
