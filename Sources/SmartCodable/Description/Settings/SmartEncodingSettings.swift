import Foundation

/// Every choice of an encoding call, as one value that threads can share.
public struct SmartEncodingSettings: Sendable {
    /// The choices that are slow to copy, and that most calls leave alone.
    private struct Rare: Sendable {
        var outputFormatting: JSONEncoder.OutputFormatting = []
        var smartKeyEncodingStrategy: JSONEncoder.SmartKeyEncodingStrategy = .useDefaultKeys
        var keyEncodingStrategy: JSONEncoder.KeyEncodingStrategy = .useDefaultKeys
        var dateEncodingStrategy: JSONEncoder.DateEncodingStrategy?
        var dataEncodingStrategy: JSONEncoder.DataEncodingStrategy = .base64
        var nonConformingFloatEncodingStrategy: JSONEncoder.NonConformingFloatEncodingStrategy = .throw
        var userInfo: [CodingUserInfoKey: any Sendable] = [:]
    }

    private var rare: Shared<Rare>?
    /// What the two key strategies and the formatting come to.
    private(set) var keyStyle: KeyStyle = .unchanged
    private(set) var layout: SmartValue.WritingOptions = []
    private(set) var escapesSlashes: Bool = true

    /// Whether a mapped property is written under its first key, a dotted one as nested objects.
    public var useMappedKeys: Bool
    /// Whether nil is written as null, at every depth, and not left out.
    public var explicitNulls: Bool = false

    /// Settings with no strategy.
    public init(useMappedKeys: Bool = false) { self.useMappedKeys = useMappedKeys }

    /// Whether the text is indented, has its keys sorted, and has its slashes escaped.
    public var outputFormatting: JSONEncoder.OutputFormatting {
        get { rare?.value.outputFormatting ?? [] }
        set { change { $0.outputFormatting = newValue } }
    }

    /// How names become keys. Anything but `.useDefaultKeys` takes the place of `keyEncodingStrategy`.
    public var smartKeyEncodingStrategy: JSONEncoder.SmartKeyEncodingStrategy {
        get { rare?.value.smartKeyEncodingStrategy ?? .useDefaultKeys }
        set { change { $0.smartKeyEncodingStrategy = newValue } }
    }

    /// Foundation's way to say how names become keys.
    public var keyEncodingStrategy: JSONEncoder.KeyEncodingStrategy {
        get { rare?.value.keyEncodingStrategy ?? .useDefaultKeys }
        set { change { $0.keyEncodingStrategy = newValue } }
    }

    /// How dates are written. With nil they count from 1970 inside models, and from 2001 elsewhere.
    public var dateEncodingStrategy: JSONEncoder.DateEncodingStrategy? {
        get { rare?.value.dateEncodingStrategy }
        set { change { $0.dateEncodingStrategy = newValue } }
    }

    /// How data is written.
    public var dataEncodingStrategy: JSONEncoder.DataEncodingStrategy {
        get { rare?.value.dataEncodingStrategy ?? .base64 }
        set { change { $0.dataEncodingStrategy = newValue } }
    }

    /// The strings to write for NaN and the infinities, which are otherwise errors.
    public var nonConformingFloatEncodingStrategy: JSONEncoder.NonConformingFloatEncodingStrategy {
        get { rare?.value.nonConformingFloatEncodingStrategy ?? .throw }
        set { change { $0.nonConformingFloatEncodingStrategy = newValue } }
    }

    /// What an `encode(to:)` finds in its encoder's `userInfo`.
    public var userInfo: [CodingUserInfoKey: any Sendable] {
        get { rare?.value.userInfo ?? [:] }
        set { change { $0.userInfo = newValue } }
    }

    var givenUserInfo: [CodingUserInfoKey: Any]? {
        rare?.value.userInfo.isEmpty == false ? userInfo.mapValues { $0 as Any } : nil
    }

    /// Whether keeping the settings keeps no closure of the user's alive.
    var holdsNoCode: Bool {
        if case .custom = dateEncodingStrategy { return false }
        if case .custom = dataEncodingStrategy { return false }
        return keyStyle != .custom
    }

    private mutating func change(_ edit: (inout Rare) -> Void) {
        var changed: Rare = rare?.value ?? Rare()
        edit(&changed)
        (rare, keyStyle) = (Shared(changed), KeyStyle(changed.smartKeyEncodingStrategy))
        layout = changed.outputFormatting.contains(.sortedKeys) ? .sortedKeys : []
        if changed.outputFormatting.contains(.prettyPrinted) { layout.insert(.prettyPrinted) }
        escapesSlashes = !changed.outputFormatting.contains(.withoutEscapingSlashes)
        guard keyStyle == .unchanged else { return }
        if case .convertToSnakeCase = changed.keyEncodingStrategy { keyStyle = .toFoundationSnakeCase }
        if case .custom = changed.keyEncodingStrategy { keyStyle = .custom }
    }
}
