import Foundation

/// A `JSONDecoder` that converts what it safely can and falls back for the rest. It honours every inherited setting.
///
/// Valid JSON that Foundation reads into types that are only `Decodable` gives the same values here. Text that is not
/// JSON throws `DecodingError.dataCorrupted`, with a `SmartParseError` as its underlying error.
open class SmartJSONDecoder: JSONDecoder, @unchecked Sendable {
    private struct Choices {
        var date: DateDecodingStrategy?
        var hasInheritedDate: Bool = false
        /// Some other inherited setting has been set. Until then none is asked for, since each takes a lock.
        var hasInheritedOthers: Bool = false
        var data: SmartDataDecodingStrategy = .base64
        var key: SmartKeyDecodingStrategy = .useDefaultKeys
        var isStrict: Bool = false
        var options: Set<SmartDecodingOption> = []
    }

    private let choices: Locked<Choices> = Locked(Choices())

    /// A tolerant decoder with no strategy set.
    public override init() { super.init() }

    /// How dates are read. Until it is set, they are guessed inside models, and count from 2001 elsewhere.
    open override var dateDecodingStrategy: DateDecodingStrategy {
        didSet { choices.withLock { $0.hasInheritedDate = true } }
    }

    /// How data is read.
    open override var dataDecodingStrategy: DataDecodingStrategy { didSet { noteInheritedSetting() } }
    /// Which strings stand for NaN and the infinities.
    open override var nonConformingFloatDecodingStrategy: NonConformingFloatDecodingStrategy {
        didSet { noteInheritedSetting() }
    }
    /// How keys are matched with properties, unless `smartKeyDecodingStrategy` says.
    open override var keyDecodingStrategy: KeyDecodingStrategy { didSet { noteInheritedSetting() } }
    /// Whether JSON5 is read.
    open override var allowsJSON5: Bool { didSet { noteInheritedSetting() } }
    /// Whether the braces around the root may be left out.
    open override var assumesTopLevelDictionary: Bool { didSet { noteInheritedSetting() } }

    private func noteInheritedSetting() { choices.withLock { $0.hasInheritedOthers = true } }

    /// How dates are read, in place of `dateDecodingStrategy`.
    open var smartDateDecodingStrategy: DateDecodingStrategy? {
        get { choices.withLock { $0.date } }
        set { choices.withLock { $0.date = newValue } }
    }

    /// Base64, which is the default. For another form, set `dataDecodingStrategy`.
    open var smartDataDecodingStrategy: SmartDataDecodingStrategy {
        get { choices.withLock { $0.data } }
        set { choices.withLock { $0.data = newValue } }
    }

    /// How keys are matched with properties. Anything but `.useDefaultKeys` takes the place of `keyDecodingStrategy`.
    open var smartKeyDecodingStrategy: SmartKeyDecodingStrategy {
        get { choices.withLock { $0.key } }
        set { choices.withLock { $0.key = newValue } }
    }

    /// Whether everything that would be repaired throws a `DecodingError` instead, as in Foundation.
    open var isStrict: Bool {
        get { choices.withLock { $0.isStrict } }
        set { choices.withLock { $0.isStrict = newValue } }
    }

    /// Further settings, which win over the strategies and over `SmartCodableOptions`.
    ///
    /// Replace one with `update(with:)`: `insert` keeps an option of the same case that is already there.
    open var smartOptions: Set<SmartDecodingOption> {
        get { choices.withLock { $0.options } }
        set { choices.withLock { $0.options = newValue } }
    }

    /// Decodes a value with tolerance.
    /// - Throws: `DecodingError` if the text is not JSON, or the root cannot be read as `type`.
    open override func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T {
        try DecodingSession(settings).decode(type, from: .data(data))
    }

    /// Decodes, with tolerance, a value that needs a configuration.
    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    open override func decode<T: DecodableWithConfiguration>(
        _ type: T.Type, from data: Data, configuration: T.DecodingConfiguration
    ) throws -> T {
        var settings: DecodingSettings = settings
        settings.userInfo = Configured<T>.userInfo(settings.userInfo, with: configuration)
        return try DecodingSession(settings).decode(Configured<T>.self, from: .data(data)).value
    }

    /// Decodes a value straight from a tree, with no trip through text.
    @_disfavoredOverload
    public func decode<T: Decodable>(_ type: T.Type, from value: SmartValue) throws -> T {
        try DecodingSession(settings).decode(type, from: .tree(value))
    }

    /// Decodes a value, and tells what was converted, kept or dropped on the way.
    public func decodeWithReport<T: Decodable>(_ type: T.Type, from data: Data) throws -> (
        value: T, report: SmartReport
    ) {
        try decodeWithReport(type, input: .data(data))
    }

    /// Decodes a value from a tree, and tells what was converted, kept or dropped on the way.
    @_disfavoredOverload
    public func decodeWithReport<T: Decodable>(
        _ type: T.Type, from value: SmartValue
    ) throws -> (value: T, report: SmartReport) {
        try decodeWithReport(type, input: .tree(value))
    }

    /// Decodes a value from `Data`, a `String`, a `[String: Any]` or an `[Any]`.
    ///
    /// With no strategy set, dates are guessed in every type. `didFinishMapping()` is not called on the root itself.
    public func smartDecode<T: Decodable>(_ type: T.Type, from input: Any) throws -> T {
        var settings: DecodingSettings = settings
        settings.isSmartDecode = true
        let source: DecodingInput =
            (input as? Data).map { .data($0) } ?? (input as? String).map { .text($0) } ?? .native(input)
        return try DecodingSession(settings).decode(type, from: source)
    }

    private func decodeWithReport<T: Decodable>(_ type: T.Type, input: DecodingInput) throws -> (T, SmartReport) {
        let session: DecodingSession = DecodingSession(settings, isReporting: true)
        return (try session.decode(type, from: input), session.report(for: type))
    }

    private var settings: DecodingSettings {
        let choices: Choices = choices.withLock { $0 }
        // A subclass may override the getters of the open properties.
        let isSubclass: Bool = type(of: self) != SmartJSONDecoder.self
        var settings: DecodingSettings = DecodingSettings()
        settings.isStrict = isSubclass ? isStrict : choices.isStrict
        settings.date = isSubclass ? smartDateDecodingStrategy : choices.date
        if settings.date == nil, choices.hasInheritedDate || isSubclass {
            settings.date = dateDecodingStrategy
            if case .deferredToDate = settings.date, !choices.hasInheritedDate { settings.date = nil }
        }
        settings.keyStyle = KeyStyle(isSubclass ? smartKeyDecodingStrategy : choices.key)
        if choices.hasInheritedOthers || isSubclass {
            settings.data = dataDecodingStrategy
            settings.set(nonConformingFloatDecodingStrategy)
            if settings.keyStyle == .unchanged { settings.set(keyDecodingStrategy) }
            if allowsJSON5 { settings.syntax.insert(.json5) }
            if assumesTopLevelDictionary { settings.syntax.insert(.impliedRootObject) }
        }
        if !userInfo.isEmpty { settings.userInfo = userInfo }
        if isSubclass || !choices.options.isEmpty { settings.apply(isSubclass ? smartOptions : choices.options) }
        return settings
    }
}

/// A value whose configuration travels in `userInfo`, so that it can be read like any `Decodable`.
private struct Configured<Value: DecodableWithConfiguration>: Decodable {
    private struct Box { let configuration: Value.DecodingConfiguration }

    private static var key: CodingUserInfoKey? { CodingUserInfoKey(rawValue: "SmartCodable.configuration") }

    let value: Value

    static func userInfo(_ others: [CodingUserInfoKey: Any]?, with configuration: Value.DecodingConfiguration)
        -> [CodingUserInfoKey: Any]
    {
        var result: [CodingUserInfoKey: Any] = others ?? [:]
        if let key { result[key] = Box(configuration: configuration) }
        return result
    }

    init(from decoder: any Decoder) throws {
        guard let key = Self.key, let box = decoder.userInfo[key] as? Box else {
            throw DecodingError.dataCorrupted(.init(codingPath: [], debugDescription: "The configuration is missing."))
        }
        value = try Value(from: decoder, configuration: box.configuration)
    }
}
