@_exported import SmartCore

/// One thing that was not as the model expected, and what was done about it.
public struct SmartDiagnostic: Sendable, CustomStringConvertible {
    /// Where in the document.
    public var path: SmartPath
    /// What was the matter.
    public var kind: Kind
    /// The Swift type that was wanted, such as `Int`.
    public var expected: String
    /// What was there: `String`, `Number`, `Bool`, `Array`, `Dictionary`, `null` or `nothing`; for repaired text, the flaw.
    public var found: String
    /// What was done.
    public var action: Action
    /// The value that was sent, shortened, if it is a scalar and values are shown.
    public var value: String?
    /// More about the cause, if there is more to say.
    public var detail: String?
    /// The error that the model's own code threw, if one did.
    public var error: (any Error)?
    /// Whether this is only a note, such as an optional that was absent or null, and not a fault.
    public var isNote: Bool

    /// A diagnostic with the given parts.
    public init(
        path: SmartPath, kind: Kind, expected: String, found: String, action: Action, value: String? = nil,
        detail: String? = nil, error: (any Error)? = nil, isNote: Bool = false
    ) {
        (self.path, self.kind, self.expected, self.found, self.action) = (path, kind, expected, found, action)
        (self.value, self.detail, self.error, self.isNote) = (value, detail, error, isNote)
    }

    /// What happened and what was done, on one line and without the path.
    public var message: String {
        // A rule says in its own words what is wrong.
        var sentences: [String] = kind == .brokenRule && detail != nil ? [] : [problem]
        if let value { sentences.append("Got \(value).") }
        if let detail { sentences.append((detail.hasSuffix(".") ? detail : "\(detail).").shortened(to: 500)) }
        if action != .refused {
            sentences.append("\(action.rawValue.prefix(1).uppercased())\(action.rawValue.dropFirst()).")
        }
        return sentences.joined(separator: " ").printable
    }

    /// The path and the message.
    public var description: String { path.components.isEmpty ? message : "\(path): \(message)" }

    private var problem: String {
        switch kind {
        case .missing: "No value associated with key."
        case .outOfRange: "The number does not fit in '\(expected)'."
        case .unknownCase: "Unknown case of '\(expected)'."
        case .repairedText: "The text has \(found)."
        case .invalid, .brokenRule: "Could not make a valid '\(expected)'."
        case .ambiguous: "The date has more than one reading."
        case .unreadKey: "No property reads this key."
        case .unrecognized: "Nothing in the object was recognised: '\(expected)' reads none of its keys."

        default: "Expected to decode '\(expected)' but found '\(found)' instead."
        }
    }

}

extension Entry.Kind {
    /// The kind of a value, as diagnostics name it.
    package var name: String {
        switch self {
        case .null: "null"
        case .false, .true: "Bool"
        case .number: "Number"
        case .string: "String"
        case .array: "Array"
        case .object: "Dictionary"
        }
    }
}

extension SmartValue {
    /// A scalar, short enough for a log line.
    package var excerpt: String? {
        switch self {
        case .string(let text): text.shortened(to: 60).quoted
        case .bool, .number: description.shortened(to: 60)
        default: nil
        }
    }
}
