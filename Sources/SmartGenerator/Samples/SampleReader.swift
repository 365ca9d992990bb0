import SmartCore

/// Finds the types that fit all samples. It looks at all the values of one place together.
struct SampleReader {
    /// The keys under which an object holds its own kind, with the type of each such property.
    private typealias Recursions = [String: TypeName]

    private struct Signature: Hashable {
        var properties: [Definition.Property] = []
        var cases: [Definition.Case] = []
        var tagKey: String?
    }

    private(set) var warnings: [String] = []
    private var known: [Signature: Definition] = [:]
    /// The outermost type with a body, in which the others are nested.
    private var owner: Definition?
    /// The words of the object that is being read.
    private var context: String = ""

    /// The definition of the samples' own type.
    mutating func read(_ samples: [SmartValue], as name: String) -> Definition {
        let type: TypeName = type(of: samples, words: name, at: "$", isRoot: true)
        if let definition = type.definition { return definition }
        let root: Definition = Definition(name, isNamed: true)
        // An alias has no place to declare the format of a date.
        root.body = .alias(
            type.dateForm == nil ? type : self.type(of: samples, words: name, at: "$", guessesText: false))
        return root
    }

    private mutating func type(
        of all: [SmartValue], words: String, at path: String, isRoot: Bool = false, guessesText: Bool = true
    ) -> TypeName {
        let values: [SmartValue] = all.filter { !$0.isNull }
        let kinds: [(words: String, values: [SmartValue])] = [
            ("bool", values.filter { $0.bool != nil }), ("number", values.filter { $0.number != nil }),
            ("text", values.filter { $0.string != nil }), ("list", values.filter { $0.array != nil }),
            ("object", values.filter { $0.object != nil }),
        ].filter { !$0.values.isEmpty }
        let isNamed: Bool = isRoot && values.count == all.count
        var type: TypeName = .any
        if kinds.isEmpty {
            warnings.append("\(path): no sample has a value here, so it is a SmartValue")
        } else if kinds.count > 1 {
            let union: Definition = define(words, isNamed: isNamed)
            let cases: [Definition.Case] = kinds.map { kind in
                Definition.Case(
                    words: kind.words,
                    type: self.type(of: kind.values, words: "\(words) \(kind.words)", at: path, guessesText: false))
            }
            type = finish(union, Signature(cases: cases))
        } else if values[0].array != nil {
            type = .list(
                self.type(
                    of: values.flatMap { $0.array ?? [] }, words: words.singular, at: path + "[*]",
                    guessesText: guessesText))
        } else if values[0].object != nil {
            type = self.type(
                ofObjects: values.compactMap(\.object), words: words, at: path, isNamed: isNamed,
                guessesText: guessesText)
        } else {
            type =
                values[0].bool != nil
                ? .bool
                : values[0].number != nil
                    ? TypeName(fitting: values.compactMap(\.number))
                    : guessesText ? TypeName(fitting: values.compactMap(\.string)) : .string
            if type == .any { warnings.append("\(path): no Swift number holds these exactly, so it is a SmartValue") }
        }
        return values.count < all.count ? type.asOptional : type
    }

    private mutating func type(
        ofObjects given: [SmartObject], words: String, at path: String, isNamed: Bool, guessesText: Bool
    ) -> TypeName {
        guard !given.areKeyedByData else {
            return .dictionary(
                type(
                    of: given.flatMap { $0.map(\.value) }, words: words.singular, at: path + ".*",
                    guessesText: guessesText))
        }
        let definition: Definition = define(words, isNamed: isNamed)
        let (objects, recursions): ([SmartObject], Recursions) = given.withDescendants(as: .defined(definition))
        context = words
        defer { context = definition.context }
        guard let tagKey = objects.tagKey else {
            return finish(definition, Signature(properties: properties(of: objects, at: path, recursions)))
        }
        let cases: [Definition.Case] = objects.grouped(by: tagKey).map { tag, group in
            let model: Definition = define(tag, isNamed: false)
            let properties: [Definition.Property] = properties(of: group, at: path, recursions).filter {
                $0.key != tagKey
            }
            return Definition.Case(words: tag, tag: tag, type: finish(model, Signature(properties: properties)))
        }
        return finish(definition, Signature(cases: cases, tagKey: tagKey))
    }

    private mutating func properties(of objects: [SmartObject], at path: String, _ recursions: Recursions)
        -> [Definition.Property]
    {
        objects.columns.map { key, values in
            let type: TypeName = recursions[key] ?? type(of: values, words: key, at: "\(path).\(key)")
            return Definition.Property(key: key, type: values.count < objects.count ? type.asOptional : type)
        }
    }

    private mutating func define(_ words: String, isNamed: Bool) -> Definition {
        let definition: Definition = Definition(words, isNamed: isNamed, owner: owner)
        (owner, definition.context) = (owner ?? definition, context)
        return definition
    }

    /// Gives a definition its body, unless an earlier one has the same.
    private mutating func finish(_ definition: Definition, _ signature: Signature) -> TypeName {
        definition.body =
            signature.cases.isEmpty
            ? .model(signature.properties, keepsUnknownKeys: false) : .union(tagKey: signature.tagKey, signature.cases)
        var sorted: Signature = signature
        sorted.properties.sort { $0.key < $1.key }
        if let same = known[sorted], definition !== owner { return .defined(same) }
        known[sorted] = definition
        return .defined(definition)
    }
}
