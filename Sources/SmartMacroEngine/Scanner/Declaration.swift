/// What the scanner found out about a declaration: the one that carries the macro, or one of its members.
struct Declaration {
    var attributes: [Attribute] = []
    /// The bytes of each modifier.
    var modifierRanges: [String: Range<Int>] = [:]
    /// The word that introduces it: `class`, `var`, `init`, or the name of a freestanding macro with its `#`.
    var keyword: Token
    var condition: CompilationCondition = CompilationCondition()

    /// The name of a type or a function.
    var name: Token?
    /// A type's superclass, raw type and protocols: the last word of each, without generic arguments.
    var inherited: [Token] = []
    /// The tokens between the braces of a type, a function or an initializer.
    var body: Range<Int>?
    /// The parameters of a function or an initializer.
    var parameters: [Parameter] = []
    var isAsync: Bool = false
    /// What a `var` or `let` declares.
    var properties: [Property] = []
    /// What a `case` declares.
    var cases: [Case] = []

    var modifiers: Set<String> { Set(modifierRanges.keys) }

    var isStatic: Bool { modifiers.contains("static") || modifiers.contains("class") }

    func attribute(named name: String) -> Attribute? {
        attributes.first { $0.name == name }
    }

    /// Whether the inheritance clause holds one of `names`.
    func lists(anyOf names: Set<String>) -> Bool {
        inherited.contains { names.contains($0.name) }
    }
}

extension Declaration {
    struct Attribute {
        /// The last word of the name: `Array` for `@SmartCompact.Array<Int>`.
        let name: String
        let offset: Int
        /// Nil if no parentheses follow the name.
        let arguments: [Argument]?
        /// Whether the attribute stands in an `#if` of its own.
        var isConditional: Bool = false
    }

    struct Argument {
        let label: String?
        let value: [Token]
        /// The value as it was written.
        let text: String
        let offset: Int
    }

    /// A parameter of a function, or an associated value of a case.
    struct Parameter {
        /// Nil for `_` and for a bare type.
        let label: Token?
        let type: TypeText
        let defaultValue: String?
    }

    struct Property {
        let name: Token
        var type: TypeText?
        var hasInitialValue: Bool = false
        var isInitiallyNil: Bool = false
        var isComputed: Bool = false
    }

    struct Case {
        let name: Token
        let values: [Parameter]
        /// The first token of the raw value.
        var rawValue: Token?
    }
}
