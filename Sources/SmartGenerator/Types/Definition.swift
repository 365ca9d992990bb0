import SmartCore

/// A Swift type, as a property or a case names it.
indirect enum TypeName: Hashable {
    enum DateForm: String { case iso8601, day, timestamp }

    case any, bool, int, int64, double, decimal, string, url, uuid, data
    case date(DateForm)
    case list(TypeName)
    case dictionary(TypeName)
    case optional(TypeName)
    case defined(Definition)

    var asOptional: TypeName { if case .optional = self { self } else { .optional(self) } }
    var withoutOptional: TypeName { if case .optional(let inner) = self { inner } else { self } }

    /// The type itself, and not an alias of it.
    var resolved: TypeName {
        if case .defined(let definition) = self, case .alias(let type) = definition.body { type.resolved } else { self }
    }

    /// What is inside any optionals and collections.
    var core: TypeName {
        switch self {
        case .list(let inner), .dictionary(let inner), .optional(let inner): inner.core
        default: self
        }
    }

    var definition: Definition? { if case .defined(let definition) = self { definition } else { nil } }

    var dateForm: DateForm? {
        if case .date(let form) = core { return form }
        return core.resolved == core ? nil : core.resolved.dateForm
    }
}

/// A type that the generated code declares.
final class Definition: Hashable {
    enum Body {
        case model([Property], keepsUnknownKeys: Bool)
        case enumeration([String])
        /// Without a tag's key, the cases have no tags either.
        case union(tagKey: String?, [Case])
        case alias(TypeName)
    }

    struct Property: Hashable {
        let key: String
        var type: TypeName
        var summary: String?
        /// A scalar or an empty collection that fits the type.
        var initial: SmartValue?
        /// The initial value is only what the API assumes for an absent key, and so is not written.
        var isAssumed: Bool = false
        /// Each as it is written after `rules:`.
        var rules: [String] = []
        var access: String?
        var writesNull: Bool = false
        var isIndirect: Bool = false
    }

    struct Case: Hashable {
        /// What its name is made of.
        let words: String
        var tag: String?
        let type: TypeName
    }

    /// What its name is made of.
    let words: String
    /// The input has given it this name, which is kept if Swift allows it.
    let isNamed: Bool
    /// The named type in whose schema it stands.
    var owner: Definition?
    /// The words of the type that holds it, which tell it from another with the same name.
    var context: String = ""
    var summary: String?
    var body: Body = .alias(.any)

    init(_ words: String, isNamed: Bool = false, owner: Definition? = nil) {
        (self.words, self.isNamed, self.owner) = (words, isNamed, owner)
    }

    /// The types that its declaration names.
    var parts: [TypeName] {
        switch body {
        case .model(let properties, _): properties.map(\.type)
        case .enumeration: []
        case .union(_, let cases): cases.map(\.type)
        case .alias(let type): [type]
        }
    }

    static func == (left: Definition, right: Definition) -> Bool { left === right }
    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
