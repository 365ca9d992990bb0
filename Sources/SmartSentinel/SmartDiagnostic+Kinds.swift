extension SmartDiagnostic {
    /// What was the matter. Later releases may add kinds.
    public struct Kind: RawRepresentable, Hashable, Codable, Sendable, CustomStringConvertible {
        /// The name under which the kind is stored.
        public let rawValue: String
        /// The kind with this name.
        public init(rawValue: String) { self.rawValue = rawValue }
        /// The name of the kind.
        public var description: String { rawValue }

        /// The key was not there.
        public static let missing: Kind = Kind(rawValue: "missing")
        /// The value was null.
        public static let null: Kind = Kind(rawValue: "null")
        /// The value was of another type.
        public static let wrongType: Kind = Kind(rawValue: "wrongType")
        /// The number does not fit the type.
        public static let outOfRange: Kind = Kind(rawValue: "outOfRange")
        /// The enum has no such case.
        public static let unknownCase: Kind = Kind(rawValue: "unknownCase")
        /// The text was not strictly JSON.
        public static let repairedText: Kind = Kind(rawValue: "repairedText")
        /// The value was refused: by a required field, by validation, by a transformer or by its own `init(from:)`.
        public static let invalid: Kind = Kind(rawValue: "invalid")
        /// The value breaks a rule of its property.
        public static let brokenRule: Kind = Kind(rawValue: "brokenRule")
        /// The value has two readings.
        public static let ambiguous: Kind = Kind(rawValue: "ambiguous")
        /// The key was sent, but no property read it.
        public static let unreadKey: Kind = Kind(rawValue: "unreadKey")
        /// An object has members, but its model reads none of them.
        public static let unrecognized: Kind = Kind(rawValue: "unrecognized")
        /// A subclass has stored properties, but only its superclass's are decoded.
        public static let undecodedSubclass: Kind = Kind(rawValue: "undecodedSubclass")
    }

    /// What was done. Later releases may add actions.
    public struct Action: RawRepresentable, Hashable, Codable, Sendable, CustomStringConvertible {
        /// The action in words, as it is stored.
        public let rawValue: String
        /// The action with these words.
        public init(rawValue: String) { self.rawValue = rawValue }
        /// The action in words.
        public var description: String { rawValue }

        /// The value was converted to the wanted type.
        public static let converted: Action = Action(rawValue: "converted")
        /// The more usual of two readings was taken.
        public static let guessed: Action = Action(rawValue: "guessed")
        /// The property kept the value that the model declares.
        public static let keptInitialValue: Action = Action(rawValue: "kept the initial value")
        /// In an update, the property kept the value that it had.
        public static let keptCurrentValue: Action = Action(rawValue: "kept the current value")
        /// The type's default stood in.
        public static let usedDefault: Action = Action(rawValue: "used the type's default")
        /// The optional became nil.
        public static let usedNil: Action = Action(rawValue: "used nil")
        /// The element was left out of its collection.
        public static let dropped: Action = Action(rawValue: "dropped")
        /// The model that holds the value failed.
        public static let failedModel: Action = Action(rawValue: "failed the model")
        /// The text was read as it was evidently meant.
        public static let repaired: Action = Action(rawValue: "repaired")
        /// The value was kept as it was sent.
        public static let keptAsSent: Action = Action(rawValue: "kept as it was sent")
        /// The document was refused, by `validate`.
        public static let refused: Action = Action(rawValue: "refused")
        /// Nothing was done.
        public static let ignored: Action = Action(rawValue: "ignored")
    }
}
