import Foundation

/// Every choice of a decoding call, as one value that threads can share.
///
///     var settings = SmartDecodingSettings()
///     settings.smartKeyDecodingStrategy = .fromSnakeCase
///     let repo = Repo.deserialize(from: data, settings: settings)
///
/// A choice that has a process-wide default in ``SmartCodableOptions`` or `SmartSentinel` follows that default until it
/// is set here.
public struct SmartDecodingSettings: Sendable {
    /// The choices that have a process-wide default. Nil means that nobody has made the choice.
    struct Inherited: Sendable {
        var numberStrategy: SmartPatchPolicy.NumberStrategy?
        var ignoreNull: Bool?
        var usesTypeDefaults: Bool?
        var wrapsSingleValues: Bool?
        var skipsSurroundingText: Bool?
        var showsValues: Bool?
        var timeZone: TimeZone??
        var onReport: (@Sendable (SmartReport) -> Void)??
    }

    /// What ``SmartCodableOptions`` has set.
    static let process: Locked<Inherited> = Locked(Inherited())

    var own: Inherited = Inherited()
    /// Whether `own` has taken in the process-wide defaults, which then no longer apply.
    private var isFixed: Bool = false
    /// How much of the report the Sentinel logs. It is known once the settings are fixed.
    private(set) var logLevel: SmartSentinel.Level = .none

    /// Whether everything that would be repaired throws a `DecodingError` instead, as in Foundation.
    public var isStrict: Bool = false
    /// What becomes of an element of an array, set or dictionary that cannot be read.
    public var badElements: SmartDecodingOption.BadElementStrategy = .drop
    /// How keys are matched with properties. Anything but `.useDefaultKeys` takes the place of `keyDecodingStrategy`.
    public var smartKeyDecodingStrategy: JSONDecoder.SmartKeyDecodingStrategy = .useDefaultKeys {
        didSet { chooseKeyStyle() }
    }
    /// Foundation's way to say how keys are matched with properties.
    public var keyDecodingStrategy: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys { didSet { chooseKeyStyle() } }
    /// How dates are read. With nil they are guessed inside models, and count from 2001 elsewhere.
    public var dateDecodingStrategy: JSONDecoder.DateDecodingStrategy?
    /// How data is read.
    public var dataDecodingStrategy: JSONDecoder.DataDecodingStrategy = .base64
    /// Which strings stand for NaN and the infinities.
    public var nonConformingFloatDecodingStrategy: JSONDecoder.NonConformingFloatDecodingStrategy = .throw
    /// Whether JSON5 is read.
    public var allowsJSON5: Bool = false
    /// Whether the braces around the root may be left out.
    public var assumesTopLevelDictionary: Bool = false
    /// Whether the report also lists keys that no property read.
    public var reportsUnreadKeys: Bool = false
    /// Lines to put before and after the Sentinel's log.
    public var logContext: (header: String, footer: String)?
    /// What an `init(from:)` finds in its decoder's `userInfo`.
    public var userInfo: [CodingUserInfoKey: any Sendable] = [:]

    /// What the two key strategies come to.
    private(set) var keyStyle: KeyStyle = .unchanged

    /// Tolerant settings with no strategy.
    public init() {}

    /// What becomes of a fraction when an integer is wanted.
    public var numberStrategy: SmartPatchPolicy.NumberStrategy {
        get { choice { $0.numberStrategy } ?? .strict }
        set { own.numberStrategy = newValue }
    }

    /// Whether null counts as absent. Otherwise it makes an optional nil and an `Any` NSNull.
    public var ignoreNull: Bool {
        get { choice { $0.ignoreNull } ?? true }
        set { own.ignoreNull = newValue }
    }

    /// Whether a type's default, such as 0 or `""`, may stand in for a value that has no initial one.
    ///
    /// Until it is set, that happens only inside a `SmartCodableX` model and in `smartDecode`.
    public var usesTypeDefaults: Bool {
        get { choice { $0.usesTypeDefaults } ?? false }
        set { own.usesTypeDefaults = newValue }
    }

    /// Whether one value where a list is wanted is a list of one.
    public var wrapsSingleValues: Bool {
        get { choice { $0.wrapsSingleValues } ?? false }
        set { own.wrapsSingleValues = newValue }
    }

    /// Whether the JSON is looked for in a Markdown fence or in prose, as a language model writes it.
    ///
    /// JSON in a fence wins over JSON that starts a line, and that over JSON inside a sentence. Among equals the first
    /// wins. Text with no JSON is an error. While this is on, `assumesTopLevelDictionary` has no effect.
    public var skipsSurroundingText: Bool {
        get { choice { $0.skipsSurroundingText } ?? false }
        set { own.skipsSurroundingText = newValue }
    }

    /// The zone of date text that names none; nil for the process's.
    public var defaultTimeZone: TimeZone? {
        get { choice { $0.timeZone } ?? nil }
        set { own.timeZone = .some(newValue) }
    }

    /// Is given the report of each call that had a fault or that failed, on that call's thread.
    public var onReport: (@Sendable (SmartReport) -> Void)? {
        get { choice { $0.onReport } ?? nil }
        set { own.onReport = .some(newValue) }
    }

    /// Whether diagnostics quote the values that were sent.
    public var showsValues: Bool {
        get { own.showsValues ?? SmartSentinel.showsValues }
        set { own.showsValues = newValue }
    }

    @inline(__always)
    private func choice<Value>(_ pick: (Inherited) -> Value?) -> Value? {
        isFixed ? pick(own) : pick(own) ?? pick(Self.processDefaults)
    }

    private static var processDefaults: Inherited { @inline(never) get { process.withLock { $0 } } }

    private mutating func chooseKeyStyle() {
        keyStyle = KeyStyle(smartKeyDecodingStrategy)
        guard keyStyle == .unchanged else { return }
        if case .convertFromSnakeCase = keyDecodingStrategy { keyStyle = .fromSnakeCase }
        if case .custom = keyDecodingStrategy { keyStyle = .custom }
    }

    /// Takes in the process-wide defaults as they are now, so that a call or a stream has the same from start to end.
    package mutating func fix() {
        guard !isFixed else { return }
        let (process, sentinel): (Inherited, SmartSentinel.Settings) = (Self.processDefaults, SmartSentinel.settings)
        own.numberStrategy = own.numberStrategy ?? process.numberStrategy
        own.ignoreNull = own.ignoreNull ?? process.ignoreNull
        own.usesTypeDefaults = own.usesTypeDefaults ?? process.usesTypeDefaults
        own.wrapsSingleValues = own.wrapsSingleValues ?? process.wrapsSingleValues
        own.skipsSurroundingText = own.skipsSurroundingText ?? process.skipsSurroundingText
        own.showsValues = own.showsValues ?? sentinel.showsValues
        if own.timeZone == nil { own.timeZone = process.timeZone }
        if own.onReport == nil { own.onReport = process.onReport }
        (logLevel, isFixed) = (sentinel.level, true)
    }

    /// The defaults, for a call that the library makes for its own ends and that nobody should hear of.
    package static var unreported: SmartDecodingSettings {
        var settings: SmartDecodingSettings = SmartDecodingSettings()
        settings.fix()
        (settings.logLevel, settings.onReport) = (.none, nil)
        return settings
    }
}

/// What the settings come to for the parser and for conversions.
extension SmartDecodingSettings {
    /// The syntax of any JSON in the call, also of that inside a string.
    var syntax: Syntax { (isStrict ? Syntax() : .repairs).union(allowsJSON5 ? .json5 : []) }

    /// The syntax of the call's own text, which alone may lack its braces or have prose around it.
    var inputSyntax: Syntax {
        syntax.union(skipsSurroundingText ? .surroundingText : assumesTopLevelDictionary ? .impliedRootObject : [])
    }

    var conversions: SmartPatchPolicy {
        var conversions: SmartPatchPolicy = SmartPatchPolicy(numberStrategy: numberStrategy)
        conversions.timeZone = defaultTimeZone
        if case .convertFromString(let up, let down, let nan) = nonConformingFloatDecodingStrategy {
            conversions.nonFiniteWords = (up, down, nan)
        }
        return conversions
    }

    /// These settings without the strategies that say how one kind of model is spelt, for a model of another kind.
    package var withoutStrategies: SmartDecodingSettings {
        var settings: SmartDecodingSettings = self
        (settings.smartKeyDecodingStrategy, settings.keyDecodingStrategy) = (.useDefaultKeys, .useDefaultKeys)
        (settings.dateDecodingStrategy, settings.dataDecodingStrategy) = (nil, .base64)
        return settings
    }
}
