/// Spells a shape in one dialect of JSON Schema, and refuses what that dialect cannot say.
///
/// The root is written in place, and is `#` to whatever holds it again. Every other model and union is written once,
/// under `$defs`.
final class SchemaWriter {
    /// A generic type can hold ever larger versions of itself, so the walk has to end somewhere.
    private static let longestPath: Int = 128

    private struct Definition {
        let reference: String
        /// How many levels of objects it has; nil while it is being written.
        var levels: Int?
        var counts: [SmartSchema.Dialect.Counted: Int] = [:]
    }

    let dialect: SmartSchema.Dialect
    private let context: CallContext
    /// The root's name and the properties that lead to the present place.
    private var path: [String]
    private var definitions: [Shape.Name: Definition] = [:]
    private var written: SmartObject = SmartObject()
    private var counts: [SmartSchema.Dialect.Counted: Int] = [:]
    /// The objects around the present place, and the most that there have been in the present definition.
    private var levels: (open: Int, deepest: Int) = (0, 0)

    init(_ dialect: SmartSchema.Dialect, root: String, in context: CallContext) {
        (self.dialect, path, self.context) = (dialect, [root], context)
    }

    func document(of shape: Shape, isToolInput: Bool) throws -> SmartValue {
        var shape: Shape = shape
        if case .named(let name, let make) = shape {
            definitions[name] = Definition(reference: "#")
            shape = make()
        }
        let root: SmartObject = try schema(of: shape)
        guard root["type"] == "object" || !dialect.needsObjectAtRoot else {
            throw failure("\(dialect) needs one object at the root; make this a property of a model")
        }
        guard root["type"] == "object" || !isToolInput else {
            throw failure("the input of a tool has to be one object; make this a property of a model")
        }
        if !dialect.hasRequiredCycles { try checkCycles(root: root) }
        var document: SmartObject = SmartObject()
        document["$schema"] = dialect.metaschema.map(SmartValue.string)
        for (keyword, value) in root { document[keyword] = value }
        if !written.isEmpty { document["$defs"] = .object(written) }
        return .object(document)
    }

    func schema(of shape: Shape) throws -> SmartObject {
        switch shape {
        case .anything where dialect.isClosed: throw failure("\(dialect) cannot say that a value may be any JSON")
        case .anything: return SmartObject()
        case .null: return SmartObject(type: "null")
        case .boolean: return SmartObject(type: "boolean")
        case .integer(let minimum, let maximum): return integer(minimum, maximum)
        case .number: return SmartObject(type: "number")
        case .text(let format): return text(format)
        case .choice(let values): return try choice(of: values)
        case .noneOf(let values): return SmartObject("not", ["enum": .array(values)])
        case .nullable(.nullable(let inner)): return try schema(of: .nullable(inner))
        case .nullable(let inner): return try union(of: [schema(of: inner), SmartObject(type: "null")])
        case .list(let element): return try SmartObject(type: "array", ["items": .object(schema(of: element))])
        case .dictionary(let keys, let values): return try dictionary(keys: keys, values: values)
        case .object(let members): return try union(of: layouts(of: members).map(object))
        case .either(let shapes): return try union(of: shapes.map(schema))
        case .cases(let known, let other): return try union(of: cases(known, other).map(schema))
        case .explained(let inner, let sentence): return try described(schema(of: inner), as: sentence)
        case .ruled(let inner, let rule): return try adding(rule, to: schema(of: inner))
        case .closed(let inner): return try closed(schema(of: inner))
        case .named(let name, let make): return try SmartObject("$ref", .string(reference(to: name, make)))
        case .unknown(let reason): throw failure(reason)
        }
    }

    // MARK: Values

    private func integer(_ minimum: Int64?, _ maximum: Int64?) -> SmartObject {
        var schema: SmartObject = SmartObject(type: "integer")
        if dialect.knows("minimum") {
            schema["minimum"] = minimum.map { .number(SmartNumber($0)) }
            schema["maximum"] = maximum.map { .number(SmartNumber($0)) }
            return schema
        }
        let bounds: [String] = [minimum.map { "At least \($0)." }, maximum.map { "At most \($0)." }].compactMap { $0 }
        return described(schema, as: bounds.isEmpty ? nil : bounds.joined(separator: " "))
    }

    private func text(_ format: Shape.Format?) -> SmartObject {
        if let format, let keywords = dialect.formats[format] { return SmartObject(type: "string", keywords) }
        return described(SmartObject(type: "string"), as: format?.sentence)
    }

    private func choice(of values: [SmartValue]) throws -> SmartObject {
        try count(values.count, .enumValues)
        let (characters, large): (Int, Int) = (values.reduce(0) { $0 + ($1.string?.unicodeScalars.count ?? 0) }, 250)
        try count(characters, .characters)
        guard values.count <= large || characters <= dialect.mostCharactersOfLargeEnum else {
            throw failure(
                "\(dialect) allows \(dialect.mostCharactersOfLargeEnum) characters in an enum of over \(large) values")
        }
        if dialect.listsOnlyTextAndNumbers, values.allSatisfy({ $0.bool != nil }) {
            return described(SmartObject(type: "boolean"), as: values.count == 1 ? "Always \(values[0])." : nil)
        }
        let types: [(name: String, has: (SmartValue) -> Bool)] = [
            ("string", { $0.string != nil }), ("integer", { $0.number?.integer(as: Int64.self) != nil }),
            ("number", { $0.number != nil }), ("boolean", { $0.bool != nil }),
        ]
        if let type = types.first(where: { values.allSatisfy($0.has) }) {
            return SmartObject(type: type.name, ["enum": .array(values)])
        }
        if dialect.isForModels { throw failure("\(dialect) lists only strings or numbers; give the enum raw values") }
        return SmartObject("enum", .array(values))
    }

    private func dictionary(keys: Shape, values: Shape) throws -> SmartObject {
        if dialect.isClosed { throw failure("\(dialect) needs every key in advance; use a list of models") }
        var schema: SmartObject = SmartObject(type: "object")
        let names: SmartObject = try self.schema(of: keys)
        if names != text(nil), dialect.knows("propertyNames") { schema["propertyNames"] = .object(names) }
        if let known = names["enum"], !dialect.knows("propertyNames") {
            schema = described(schema, as: "The keys are among \(known).")
        }
        schema["additionalProperties"] = .object(try self.schema(of: values))
        return schema
    }

    /// The cases of a union. A language model is not asked for the one that only keeps what is unknown.
    func cases(_ known: [Shape], _ other: Shape?) throws -> [Shape] {
        let all: [Shape] = known + (dialect.isForModels ? [] : other.map { [$0] } ?? [])
        if all.isEmpty { throw failure("it has no case with a tag") }
        return all
    }

    private func union(of schemas: [SmartObject]) throws -> SmartObject {
        guard schemas.count > 1 else { return schemas[0] }
        if schemas.contains(where: \.isEmpty) { return SmartObject() }
        try count(1, .unions)
        return SmartObject("anyOf", .array(schemas.map(SmartValue.object)))
    }

    /// A schema with a sentence ahead of whatever it says already.
    func described(_ schema: SmartObject, as sentence: String?) -> SmartObject {
        guard let sentence else { return schema }
        var schema: SmartObject = schema
        if schema["$ref"] != nil, !dialect.describesReferences {
            schema = SmartObject("anyOf", .array([.object(schema)]))
        }
        schema["description"] = .string(schema["description"]?.string.map { "\(sentence)\n\($0)" } ?? sentence)
        return schema
    }

    // MARK: Definitions

    private func reference(to name: Shape.Name, _ make: () -> Shape) throws -> String {
        if let known = definitions[name] {
            guard known.levels != nil || dialect.hasRecursion else {
                throw failure("\(name.text) holds itself, and \(dialect) has no recursion")
            }
            try reach(level: levels.open + (known.levels ?? 0))
            for (things, number) in known.counts.sorted(by: { $0.key.rawValue < $1.key.rawValue })
            where dialect.countsEachUse { try count(number, things) }
            return known.reference
        }
        let key: String = unusedKey(for: name)
        let (reference, deepest): (String, Int) = ("#/$defs/\(key)", levels.deepest)
        // The key is taken now, since a type inside this one may have the same name.
        (definitions[name], written[key], levels.deepest) = (Definition(reference: reference), .null, levels.open)
        try count(key.count, .characters)
        let before: [SmartSchema.Dialect.Counted: Int] = counts
        let schema: SmartObject = try schema(of: make())
        written[key] = .object(schema)
        definitions[name]?.counts = counts.merging(before, uniquingKeysWith: -)
        definitions[name]?.levels = levels.deepest - levels.open
        levels.deepest = max(deepest, levels.deepest)
        return reference
    }

    /// Fails if a type can reach itself through required properties alone.
    private func checkCycles(root: SmartObject) throws {
        func references(in schema: SmartValue) -> [String] {
            let required: [SmartValue] = (schema["required"]?.array ?? []).compactMap {
                schema["properties"]?[$0.string ?? ""]
            }
            let inner: [SmartValue] =
                required + [schema["items"], schema["additionalProperties"]].compactMap { $0 }
                + (schema["anyOf"]?.array ?? [])
            return schema["$ref"]?.string.map { [$0] } ?? inner.flatMap(references)
        }
        var needs: [String: [String]] = ["#": references(in: .object(root))]
        for (key, schema) in written { needs["#/$defs/\(key)"] = references(in: schema) }
        // What is left once all that needs nothing has been taken away lies on a cycle, or leads to one.
        while let free = needs.first(where: { $0.value.allSatisfy { needs[$0] == nil } })?.key { needs[free] = nil }
        guard let last = needs.keys.max() else { return }
        let name: String = last == "#" ? path[0] : String(last.dropFirst("#/$defs/".count))
        throw failure(
            "\(name) recurs through required properties, which \(dialect) does not allow; make one optional or give it an initial value"
        )
    }

    /// A key that needs no escape in a reference: `Page_Item` for `Page<Item>`, and `Item2` for a second `Item`.
    private func unusedKey(for name: Shape.Name) -> String {
        let words: [Substring] = name.text.split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
        let stem: String = words.isEmpty ? "Model" : words.joined(separator: "_")
        var (key, number): (String, Int) = (stem, 1)
        while written[key] != nil {
            number += 1
            key = "\(stem)\(number)"
        }
        return key
    }

    // MARK: Places and limits

    /// Does some work in a property, which any error then names.
    func inside<Result>(_ property: String, _ work: () throws -> Result) throws -> Result {
        if !property.isEmpty { path.append(property) }
        defer { if !property.isEmpty { path.removeLast() } }
        guard path.count <= Self.longestPath, context.hasRoom() else { throw failure("its types nest too deeply") }
        return try work()
    }

    /// Does some work one level of objects further down.
    func insideObject(_ work: () throws -> SmartObject) throws -> SmartObject {
        levels.open += 1
        defer { levels.open -= 1 }
        try reach(level: levels.open)
        return try work()
    }

    private func reach(level: Int) throws {
        levels.deepest = max(levels.deepest, level)
        if level > dialect.mostLevels { throw failure("\(dialect) allows \(dialect.mostLevels) levels of objects") }
    }

    func count(_ number: Int, _ things: SmartSchema.Dialect.Counted) throws {
        counts[things, default: 0] += number
        guard let limit = dialect.limits[things], counts[things, default: 0] > limit else { return }
        throw failure("\(dialect) allows \(limit) \(things.rawValue)")
    }

    func failure(_ reason: String) -> SmartSchemaError {
        SmartSchemaError(property: path.joined(separator: "."), reason: reason)
    }
}

extension SmartObject {
    /// A schema of one keyword.
    fileprivate init(_ keyword: String, _ value: SmartValue) { self.init(distinct: [(keyword, value)]) }

    /// The schema of a JSON type, with the members of `keywords` after it.
    init(type: String, _ keywords: SmartValue = [:]) {
        self.init("type", .string(type))
        for (keyword, value) in keywords.object ?? SmartObject() { self[keyword] = value }
    }
}
