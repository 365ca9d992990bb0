/// One case of a union, as a row of its table and a branch of each of its functions.
struct UnionCase {
    enum Content {
        case nothing
        /// One value without a label, which is the whole payload.
        case payload(TypeText)
        /// Values with labels, each under its label's key.
        case fields([(label: Token, value: Declaration.Parameter)])
    }

    /// What the expansion calls the case. It is no position in the table, from which `#if` may leave cases out.
    let number: Int
    let name: Token
    let tag: UnionTag
    let content: Content
    let condition: CompilationCondition

    init(_ element: Declaration.Case, of member: Declaration, number: Int) throws(MacroError) {
        (self.number, name) = (number, element.name)
        condition = member.condition
        let tags: [Declaration.Attribute] = member.attributes.filter { $0.name == Macro.tag.rawValue }
        if let last: Declaration.Attribute = tags.last, tags.count > 1 || member.cases.count > 1 {
            throw MacroError("one @SmartTag names one case; give each case its own line and tag", at: last.offset)
        }
        tag = tags.isEmpty ? UnionTag(caseName: name.name) : try UnionTag(tags[0])

        let fields: [(label: Token, value: Declaration.Parameter)] = element.values.compactMap { value in
            value.label.map { ($0, value) }
        }
        if fields.count == element.values.count {
            content = fields.isEmpty ? .nothing : .fields(fields)
        } else if element.values.count == 1 {
            content = .payload(element.values[0].type)
        } else {
            throw MacroError(
                "'\(name.name)' has several values; give each a label to use as its key, or put them in one type",
                at: name.offset)
        }
    }

    /// Fails if the content cannot lie in the same object as the tag.
    func checkCanShareObject(withTagKey tagKey: String, of union: String) throws(MacroError) {
        switch content {
        case .payload(let type) where type.text == union || type.text == "Self":
            throw MacroError(
                "'\(type.text)' has a tag of its own, so it cannot stand beside this one; "
                    + "give the value a label to use as its key, or add 'payload:' to @SmartUnion", at: type.offset)
        case .payload(let type) where type.isArrayLiteral || (type.isStandardScalar && !type.hasOptionalMark):
            throw MacroError(
                "'\(type.text)' is not an object, so it cannot stand beside the tag; "
                    + "give the value a label to use as its key, or add 'payload:' to @SmartUnion", at: type.offset)
        case .fields(let fields):
            guard let label: Token = fields.map(\.label).first(where: { $0.name == tagKey }) else { return }
            throw MacroError("'\(tagKey)' is the key of the tag; give this value another label", at: label.offset)
        default:
            return
        }
    }

    /// The case's values, each with its label if it has one.
    private var values: [(label: Token?, type: TypeText, defaultValue: String?)] {
        switch content {
        case .nothing: []
        case .payload(let type): [(nil, type, nil)]
        case .fields(let fields): fields.map { ($0, $1.type, $1.defaultValue) }
        }
    }

    /// What the case holds, as it was written.
    var signature: String { values.map { "\($0.label?.name ?? ""): \($0.type.text)" }.sorted().joined(separator: ", ") }

    private var variables: [String] { values.indices.map { "value\($0)" } }

    private var pattern: String {
        "case .\(name.text)\(values.isEmpty ? "" : "(\(variables.map { "let \($0)" }.joined(separator: ", ")))"):"
    }

    /// The statement that adds the case to the union's table. The cast makes the compiler check each type.
    func entry(_ directions: CodingDirections, tagArguments: String? = nil) -> [String] {
        let coding: String = directions.protocolNames.map { "Swift.\($0)" }.joined(separator: " & ")
        let rows: [String] = values.map { label, type, defaultValue in
            let start: String = defaultValue == nil || defaultValue == "nil" ? ".none" : ".initialValue"
            return
                "(\(label.map { stringLiteral($0.name) } ?? "nil"), \(type.metatype) as any (\(coding)).Type, \(start))"
        }
        let head: String = "\(number), \(stringLiteral(name.name)), \(tagArguments ?? "tags: \(tag.literal)")"
        return condition.enclosing(["fields.addCase(\(head), [\(rows.joined(separator: ", "))])"])
    }

    /// The branch that tells the table what a value of this case holds.
    var opening: [String] {
        branch(pattern, ["return (\(number), [\(variables.map { "\($0) as Any" }.joined(separator: ", "))])"])
    }

    var reading: [String] {
        // The engine takes the table's word for each type, so the compiler must not pick another that converts to it.
        let arguments: [String] = values.map { label, type, defaultValue in
            let read: String =
                defaultValue.map { "reader.readAny(default: (\($0)) as \(type.text))" }
                ?? "reader.read\(type.hasOptionalMark ? "Optional" : "")()"
            guard let label else { return read }
            // Backticks around a keyword draw a warning in a call, where only `inout` needs them.
            let isPlain: Bool = label.name != "inout" && label.name.allSatisfy(\.isLetter)
            return "\(isPlain ? label.name : label.text): \(read)"
        }
        let value: String = values.isEmpty ? ".\(name.text)" : "try .\(name.text)(\(arguments.joined(separator: ", ")))"
        return branch("case \(number):", ["self = \(value)"])
    }

    var writing: [String] {
        branch(pattern, ["try writer.begin(case: \(number))"] + variables.map { "try writer.write(\($0))" })
    }

    func branch(_ label: String, _ body: [String]) -> [String] {
        condition.enclosing([label] + body.map { "    \($0)" })
    }
}
