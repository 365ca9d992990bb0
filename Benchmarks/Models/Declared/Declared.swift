/// The main models once more, as `@SmartModel` and `@SmartUnion` types with `let` properties.
enum Declared {
    /// The twin of a shape's model, if it has one.
    static func model(of shape: Shape) -> (any Model.Type)? {
        switch shape {
        case .people, .pretty, .shuffled: People.self
        case .airports: [Airport].self
        case .twitter: Timeline.self
        case .person: Person.self
        case .canada: Outline.self
        case .message: Message.self
        case .enums: [Ticket].self
        case .classes: [Product].self
        case .subclasses: [Van].self
        case .escaped, .nonASCII: [Note].self
        case .issues, .linkedIssues: [Issue].self
        case .dictionaries: [Host].self
        case .modelUnions, .lateTags: [Block].self
        case .labelledUnions: [LabelledBlock].self
        default: nil
        }
    }
}
