import Foundation

/// Every choice of an encoding call, as one value that threads can share.
public struct SmartEncodingSettings: Sendable {
    /// Whether a mapped property is written under its first key, a dotted one as nested objects.
    public var useMappedKeys: Bool
    /// Whether nil is written as null, at every depth, and not left out.
    public var explicitNulls: Bool = false
    /// Whether the text is indented, has its keys sorted, and has its slashes escaped.
    public var outputFormatting: JSONEncoder.OutputFormatting = []
    /// How names become keys. Anything but `.useDefaultKeys` takes the place of `keyEncodingStrategy`.
    public var smartKeyEncodingStrategy: JSONEncoder.SmartKeyEncodingStrategy = .useDefaultKeys {
        didSet { chooseKeyStyle() }
    }
    /// Foundation's way to say how names become keys.
    public var keyEncodingStrategy: JSONEncoder.KeyEncodingStrategy = .useDefaultKeys { didSet { chooseKeyStyle() } }
    /// How dates are written. With nil they count from 1970 inside models, and from 2001 elsewhere.
    public var dateEncodingStrategy: JSONEncoder.DateEncodingStrategy?
    /// How data is written.
    public var dataEncodingStrategy: JSONEncoder.DataEncodingStrategy = .base64
    /// The strings to write for NaN and the infinities, which are otherwise errors.
    public var nonConformingFloatEncodingStrategy: JSONEncoder.NonConformingFloatEncodingStrategy = .throw
    /// What an `encode(to:)` finds in its encoder's `userInfo`.
    public var userInfo: [CodingUserInfoKey: any Sendable] = [:]

    /// What the two key strategies come to.
    private(set) var keyStyle: KeyStyle = .unchanged

    /// Settings with no strategy.
    public init(useMappedKeys: Bool = false) { self.useMappedKeys = useMappedKeys }

    private mutating func chooseKeyStyle() {
        keyStyle = KeyStyle(smartKeyEncodingStrategy)
        guard keyStyle == .unchanged else { return }
        if case .convertToSnakeCase = keyEncodingStrategy { keyStyle = .toSnakeCase }
        if case .custom = keyEncodingStrategy { keyStyle = .custom }
    }
}
