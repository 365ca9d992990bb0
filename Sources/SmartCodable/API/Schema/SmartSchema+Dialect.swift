extension SmartSchema {
    /// The part of JSON Schema that a reader of schemas understands.
    public struct Dialect: Hashable, Sendable, CustomStringConvertible {
        /// JSON Schema 2020-12. A key is required if decoding needs it, and unknown keys are allowed.
        public static let standard: Dialect = Dialect(
            description: "JSON Schema", metaschema: "https://json-schema.org/draft/2020-12/schema",
            requiredKeys: .needed, isClosed: false,
            formats: [
                .dateTime: ["format": "date-time"], .day: ["format": "date"], .uuid: ["format": "uuid"],
                .url: ["format": "uri-reference"],
                .base64: ["contentEncoding": "base64"], .wholeNumber: ["pattern": "^-?[0-9]+$"],
            ])

        /// The strict mode of OpenAI's structured outputs. Every key is required, so nil has to be null.
        public static let openAI: Dialect = Dialect(
            description: "OpenAI's strict mode", requiredKeys: .all, needsObjectAtRoot: true,
            keywords: [
                "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minItems", "maxItems", "pattern",
            ],
            describesReferences: false,
            formats: [.dateTime: ["format": "date-time"], .day: ["format": "date"], .uuid: ["format": "uuid"]],
            limits: [.properties: 5000, .enumValues: 1000, .characters: 120_000], mostLevels: 10,
            mostCharactersOfLargeEnum: 15_000)

        /// Anthropic's structured outputs. Nil is left out, and no type may hold itself.
        public static let anthropic: Dialect = Dialect(
            description: "Anthropic's structured output", requiredKeys: .alwaysWritten, hasRecursion: false,
            keywords: ["pattern"],
            formats: [
                .dateTime: ["format": "date-time"], .day: ["format": "date"], .uuid: ["format": "uuid"],
                .url: ["format": "uri"],
            ],
            limits: [.optionalProperties: 24, .unions: 16], countsEachUse: true, hasLookaround: false)

        /// Gemini's `responseJsonSchema` and `parametersJsonSchema`. A type may hold itself in a property that is not required.
        public static let gemini: Dialect = Dialect(
            description: "Gemini's JSON Schema", requiredKeys: .needed, isClosed: false,
            keywords: ["minimum", "maximum", "minItems", "maxItems", "propertyOrdering"], describesReferences: false,
            formats: [.dateTime: ["format": "date-time"], .day: ["format": "date"]], listsOnlyTextAndNumbers: true,
            hasRequiredCycles: false)

        enum RequiredKeys {
            /// Those without which decoding fails.
            case needed
            /// Also those that have an initial value, which would otherwise use up the few optional ones allowed.
            case alwaysWritten
            case all
        }

        /// What a dialect allows only so many of, in the words of its error.
        enum Counted: String {
            case properties
            case optionalProperties = "optional properties"
            case unions = "unions, nullable values included"
            case enumValues = "enum values"
            case characters = "characters in all names and enum values"
        }

        /// The dialect's name.
        public let description: String
        var metaschema: String?
        var requiredKeys: RequiredKeys
        /// Each value has a type, and each object lists all its keys.
        var isClosed: Bool = true
        var needsObjectAtRoot: Bool = false
        var hasRecursion: Bool = true
        /// The keywords that it has for rules and access; nil if it has them all.
        var keywords: Set<String>?
        /// A description may stand beside `$ref`.
        var describesReferences: Bool = true
        /// The keywords for each format of text that it knows. Any other is said in words.
        var formats: [Shape.Format: SmartValue]
        var limits: [Counted: Int] = [:]
        /// How many objects may lie inside one another.
        var mostLevels: Int = .max
        /// The limit on the text of an enum that has more than 250 values.
        var mostCharactersOfLargeEnum: Int = .max
        /// What a type has counts toward the limits wherever the type is used, and not just once.
        var countsEachUse: Bool = false
        /// A pattern may look ahead or back, and refer to a group.
        var hasLookaround: Bool = true
        var listsOnlyTextAndNumbers: Bool = false
        var hasRequiredCycles: Bool = true

        /// It tells a language model what to write, and does not judge documents.
        var isForModels: Bool { metaschema == nil }

        func knows(_ keyword: String) -> Bool { keyword == "enum" || keywords?.contains(keyword) ?? true }
    }
}

extension Shape.Format {
    /// The format in words, for a dialect that has no keyword for it.
    var sentence: String {
        switch self {
        case .dateTime: "A date and time in ISO 8601."
        case .day: "A day, as in 2024-03-01."
        case .url: "A URL."
        case .uuid: "A UUID."
        case .base64: "Data in Base64."
        case .wholeNumber: "A whole number."
        case .hexColor: "A colour in hexadecimal digits, as in FF8800."
        }
    }
}
