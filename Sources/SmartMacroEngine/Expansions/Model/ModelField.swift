/// A stored property of a `@SmartModel` type: one entry of the table, one read and one write.
///
/// The engine takes it on trust that all three have the same static type, so each names the same storage.
struct ModelField {
    /// How the property comes by a value that the JSON does not give.
    enum Start {
        /// It has none, unless it is optional.
        case none
        /// It holds its initial value before the initializer runs.
        case initialValue
        /// It is assigned this expression, from `default:`.
        case fallback(String, TypeText)
        /// It is a `let` with a value, so it is only written.
        case constant
    }

    let name: Token
    let start: Start
    let options: FieldOptions
    /// The case that synthesis would give it in `CodingKeys`.
    let keyCase: String
    /// Why a constant may be a mistake.
    private(set) var warning: MacroError?
    /// A string literal of the coding key.
    var key: String
    var isIgnored: Bool
    var condition: CompilationCondition
    let isWrapped: Bool
    /// Its initial value is nil, so that leaving its key out says nil as well as null does.
    private let startsAsNil: Bool
    private let isObserved: Bool
    private let storage: String
    /// Whether the text shows the property to be an optional. That of an alias does not.
    private let isOptional: Bool
    private let isPlainlyNoOptional: Bool

    init(_ property: Declaration.Property, of member: Declaration, in type: Declaration, for macro: Macro)
        throws(MacroError)
    {
        let wrappers: [Declaration.Attribute] = try member.wrappers(of: property, for: macro)
        let isVariable: Bool = member.keyword.text == "var"
        isWrapped = !wrappers.isEmpty
        isObserved =
            type.attribute(named: "Observable") != nil && isVariable
            && member.attribute(named: "ObservationIgnored") == nil
        (name, key, condition) = (property.name, stringLiteral(property.name.name), member.condition)
        options = try FieldOptions(of: member)
        // `@SmartSubclass` stands in for synthesis, which codes weak properties too.
        isIgnored = options.isIgnored || (macro == .model && !member.modifiers.isDisjoint(with: ["weak", "unowned"]))
        storage = isObserved || !wrappers.isEmpty ? name.underscored : name.text
        keyCase = isObserved && macro == .model ? name.underscored : name.text
        isOptional = property.type.map { $0.hasOptionalMark || $0.text.hasPrefix("Optional<") } ?? false

        isPlainlyNoOptional = property.type.map { $0.isStandardScalar || $0.lastWord == nil } ?? true
        try options.check(against: property.type, of: name)
        startsAsNil =
            options.defaultValue?.isNil
            ?? (isVariable && (property.hasInitialValue ? property.isInitiallyNil : isOptional))
        if let value: Declaration.Argument = options.defaultValue {
            guard !property.hasInitialValue, wrappers.isEmpty, let type: TypeText = property.type else {
                let advice: String =
                    wrappers.isEmpty
                    ? "has both an initial value and 'default:'; remove one of them"
                    : "is wrapped, so it takes an initial value in place of 'default:'"
                throw MacroError("'\(name.name)' \(advice)", at: value.offset)
            }
            if value.text.hasPrefix("."), !isOptional || !(value.text == ".none" || value.text.hasPrefix(".some(")) {
                let base: String = type.hasOptionalMark ? String(type.text.dropLast()) : type.text
                throw MacroError(
                    "Swift checks an attribute without the property's type; write '\(base)\(value.text)'",
                    at: value.offset,
                    fixIts: value.value.first.map {
                        [MacroError.FixIt(message: "name the type", range: $0.range, newText: base + $0.text)]
                    } ?? [])
            }
            start = .fallback(value.text, type)
        } else if property.hasInitialValue && !isVariable {
            start = .constant
            if !options.isBare { warning = Self.warning(aboutConstant: name, in: member) }
        } else {
            let startsItself: Bool = isVariable && property.type?.hasOptionalMark == true
            start = property.hasInitialValue || startsItself || wrappers.first?.arguments != nil ? .initialValue : .none
        }
    }

    private static func warning(aboutConstant name: Token, in member: Declaration) -> MacroError {
        let fixIt: MacroError.FixIt = MacroError.FixIt(
            message: "make it a 'var'", range: member.keyword.range, newText: "var")
        return MacroError(
            "'\(name.name)' is never decoded, since it is a 'let' with a value; move the value to "
                + "'@SmartField(default:)', or mark it with a bare '@SmartField' if it is only to be written",
            at: name.offset, fixIts: [fixIt])
    }

    /// Whether the property has its value before any initializer runs.
    var startsItself: Bool {
        switch start {
        case .initialValue, .constant: true
        case .none, .fallback: false
        }
    }

    /// Nothing gives the property a value unless its type is an optional, which an alias may hide.
    private var needsNil: Bool { if case .none = start { !isOptional } else { false } }

    private var isUnread: Bool { isIgnored || options.access == "writeOnly" }

    /// Fails if nothing could ever give the property a value.
    func checkIsDecodable() throws(MacroError) {
        guard isUnread, needsNil, isPlainlyNoOptional else { return }
        throw MacroError(
            "'\(name.name)' is not decoded, so it needs an initial value or '@SmartField(default:)'", at: name.offset)
    }

    /// Its type need not be Codable, and so may be one to which other types convert.
    private var takesAnyType: Bool { isIgnored || options.hasTransformer }

    func entry(_ directions: CodingDirections) -> [String] {
        let (decodes, encodes): (Bool, Bool) = (
            directions.decodes && !directions.isReadByHand, directions.encodes && !directions.isWrittenByHand
        )
        let check: String =
            isUnread && decodes && needsNil
            ? ".canBeIgnored()"
            : takesAnyType || !(decodes || encodes)
                ? "" : !encodes ? ".isDecodable()" : !decodes ? ".isEncodable()" : ".isCodable()"
        let kind: String =
            switch start {
            case _ where isIgnored: "ignored"
            case .none: "none"
            case _ where startsAsNil: "none"
            case .initialValue, .fallback: "initialValue"
            case .constant: "constant"
            }
        let add: String = "fields.add(\(key), .\(kind), { $0.\(storage) })\(check)"
        let checks: [String] = options.typeChecks.map { "fields.type(of: { $0.\(name.text) }).\($0)()" }
        let rules: [String] =
            options.rules.isEmpty
            ? [] : ["fields.rules(of: fields.type(of: { $0.\(name.text) }), \(options.rules.joined(separator: ", ")))"]
        return condition.enclosing(
            [add] + checks + options.statement + rules + (callsContainer ? ["fields.wrapped()"] : []))
    }

    /// The statement by which an update can tell the property's observers.
    var observation: [String] { isObserved ? condition.enclosing(["fields.observe(\\.\(name.text))"]) : [] }

    /// A wrapper is handed to a container right in the expansion, where the compiler knows its type. Inside a generic
    /// function, the overloads by which wrappers handle a missing key or leave one out would not be chosen.
    private var callsContainer: Bool { isWrapped && !takesAnyType }

    /// The function that gives the `default:`. It fixes the value's type, and it stands in the model's body, since an
    /// extension does not see the types that are nested beside the model.
    var defaultFunction: [String] {
        guard case .fallback(let value, let type) = start else { return [] }
        return condition.enclosing([
            "private static func _smartDefault(\(name.underscored) _: Swift.Void) -> \(type.text) { \(value) }"
        ])
    }

    private var read: String { takesAnyType ? "readAny" : "read" }
    private var decode: String { callsContainer ? " { try $0.decode($1, forKey: $2) }" : "" }

    /// The storage, and the call that gives its value; nil if it has one from the start.
    fileprivate func assignment(in model: String) -> (target: String, call: String)? {
        let kind: String = isOptional && !isWrapped && !takesAnyType ? "Optional" : ""
        return switch start {
        case .none: ("self.\(storage)", "reader.\(read)\(kind)()\(decode)")
        case .fallback: ("self.\(storage)", "reader.readAny(default: \(model)._smartDefault(\(name.underscored): ()))")
        case .initialValue, .constant: nil
        }
    }

    func reading(in model: String) -> [String] {
        if let (target, call) = assignment(in: model) { return condition.enclosing(["\(target) = try \(call)"]) }
        if case .constant = start { return condition.enclosing(["reader.skip()"]) }
        return condition.enclosing(["try reader.\(read)(into: &self.\(storage))\(decode)"])
    }

    func writing(_ directions: CodingDirections) -> [String] {
        let encode: String = callsContainer && directions.encodes ? " { try $0.encode($1, forKey: $2) }" : ""
        return condition.enclosing(["try writer.write\(takesAnyType ? "Any" : "")(self.\(storage))\(encode)"])
    }
}

extension [ModelField] {
    /// The body of a struct's initializer. If that may throw between two assignments, Swift copies the finished struct
    /// and destroys the original, so all values are read before the first is assigned, where the fields allow it.
    func readingStruct(in model: String) -> [String] {
        let parts: [(target: String, call: String)] = compactMap { $0.assignment(in: model) }
        // The code that cleans up after an error grows with the square of the number of fields. With 400 of them, an
        // optimised build would take three times as long.
        let mostFields: Int = 100
        guard (2...mostFields).contains(count), parts.count == count,
            allSatisfy({ $0.condition.isAlwaysTrue && !$0.isWrapped })
        else {
            return flatMap { $0.reading(in: model) }
        }
        return ["(\(parts.map(\.target).joined(separator: ", "))) = try ("]
            + parts.indices.map { "    \(parts[$0].call)\($0 < count - 1 ? "," : "")" } + [")"]
    }

    /// The fields under a model's own `CodingKeys`, which give each its key and leave the others out.
    func keyed(by keyTypes: [Declaration], scanner: DeclarationScanner, macro: Macro) throws(MacroError) -> [ModelField]
    {
        // Synthesis goes by the order of the keys, so the fields do too.
        var fields: [ModelField] = []
        var unlisted: Set<Int> = Set(indices)
        for keyType: Declaration in keyTypes {
            _ = try keyType.name(
                ofKind: "enum", orFail: "@\(macro.rawValue) needs 'CodingKeys' to be an enum, or absent")
            for member: Declaration in try scanner.members(of: keyType) {
                try member.checkHidesNoMembers(from: macro)
                for key: Declaration.Case in member.cases {
                    let matches: [Int] = indices.filter {
                        self[$0].name.name == key.name.name || self[$0].keyCase == key.name.text
                    }
                    guard !matches.isEmpty else {
                        throw MacroError(
                            "'\(key.name.name)' names no stored property of this type; remove it from CodingKeys",
                            at: key.name.offset)
                    }
                    for index: Int in matches {
                        var field: ModelField = self[index]
                        field.key =
                            key.rawValue.flatMap { $0.kind == .string ? $0.text : nil } ?? stringLiteral(key.name.name)
                        field.condition = field.condition.and(keyType.condition).and(member.condition)
                        fields.append(field)
                        unlisted.remove(index)
                    }
                }
            }
        }
        for index: Int in unlisted.sorted() {
            fields.append(self[index])
            fields[fields.count - 1].isIgnored = true
        }
        return fields
    }
}
