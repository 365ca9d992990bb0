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
    /// The small choices that have a process-wide default. Nil means that nobody has made the choice.
    struct Inherited: Sendable {
        var numberStrategy: SmartPatchPolicy.NumberStrategy?
        var ignoreNull: Bool?
        var usesTypeDefaults: Bool?
        var wrapsSingleValues: Bool?
        var skipsSurroundingText: Bool?
        var showsValues: Bool?
    }

    /// The choices that are slow to copy, and that most calls leave alone.
    private struct Rare: Sendable {
        var smartKeyDecodingStrategy: JSONDecoder.SmartKeyDecodingStrategy = .useDefaultKeys
        var keyDecodingStrategy: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys
        var dateDecodingStrategy: JSONDecoder.DateDecodingStrategy?
        var dataDecodingStrategy: JSONDecoder.DataDecodingStrategy = .base64
        var nonConformingFloatDecodingStrategy: JSONDecoder.NonConformingFloatDecodingStrategy = .throw
        var logContext: (header: String, footer: String)?
        var userInfo: [CodingUserInfoKey: any Sendable] = [:]
        // These two have a process-wide default, which applies while they are nil.
        var timeZone: TimeZone??
        var onReport: (@Sendable (SmartReport) -> Void)??
    }

    /// What ``SmartCodableOptions`` has set.
    static let process: Locked<SmartDecodingSettings> = Locked(SmartDecodingSettings())

    private var rare: Shared<Rare>?
    var own: Inherited = Inherited()
    /// Whether the process-wide defaults have been taken in, so that later changes to them no longer apply.
    private var isFixed: Bool = false
    /// How much of the report the Sentinel logs. It is known once the settings are fixed.
    private(set) var logLevel: SmartSentinel.Level = .none
    /// What the two key strategies come to.
    private(set) var keyStyle: KeyStyle = .unchanged

    /// Whether everything that would be repaired throws a `DecodingError` instead, as in Foundation.
    public var isStrict: Bool = false
    /// What becomes of an element of an array, set or dictionary that cannot be read.
    ///
    /// With nil it is dropped, unless its position has a meaning or no element at all can be read.
    public var badElements: SmartDecodingOption.BadElementStrategy?
    /// Whether JSON5 is read.
    public var allowsJSON5: Bool = false
    /// Whether the braces around the root may be left out.
    public var assumesTopLevelDictionary: Bool = false
    /// Whether the report also lists keys that no property read.
    public var reportsUnreadKeys: Bool = false

    /// Tolerant settings with no strategy.
    public init() {}

    /// How keys are matched with properties. Anything but `.useDefaultKeys` takes the place of `keyDecodingStrategy`.
    public var smartKeyDecodingStrategy: JSONDecoder.SmartKeyDecodingStrategy {
        get { rare?.value.smartKeyDecodingStrategy ?? .useDefaultKeys }
        set { change { $0.smartKeyDecodingStrategy = newValue } }
    }

    /// Foundation's way to say how keys are matched with properties.
    public var keyDecodingStrategy: JSONDecoder.KeyDecodingStrategy {
        get { rare?.value.keyDecodingStrategy ?? .useDefaultKeys }
        set { change { $0.keyDecodingStrategy = newValue } }
    }

    /// How dates are read. With nil they are guessed inside models and unions, and count from 2001 elsewhere.
    public var dateDecodingStrategy: JSONDecoder.DateDecodingStrategy? {
        get { rare?.value.dateDecodingStrategy }
        set { change { $0.dateDecodingStrategy = newValue } }
    }

    /// How data is read.
    public var dataDecodingStrategy: JSONDecoder.DataDecodingStrategy {
        get { rare?.value.dataDecodingStrategy ?? .base64 }
        set { change { $0.dataDecodingStrategy = newValue } }
    }

    /// Which strings stand for NaN and the infinities.
    public var nonConformingFloatDecodingStrategy: JSONDecoder.NonConformingFloatDecodingStrategy {
        get { rare?.value.nonConformingFloatDecodingStrategy ?? .throw }
        set { change { $0.nonConformingFloatDecodingStrategy = newValue } }
    }

    /// Lines to put before and after the Sentinel's log.
    public var logContext: (header: String, footer: String)? {
        get { rare?.value.logContext }
        set { change { $0.logContext = newValue } }
    }

    /// What an `init(from:)` finds in its decoder's `userInfo`.
    public var userInfo: [CodingUserInfoKey: any Sendable] {
        get { rare?.value.userInfo ?? [:] }
        set { change { $0.userInfo = newValue } }
    }

    /// What becomes of a fraction when an integer is wanted.
    public var numberStrategy: SmartPatchPolicy.NumberStrategy {
        get { inherited.numberStrategy ?? .strict }
        set { own.numberStrategy = newValue }
    }

    /// Whether null counts as absent. Otherwise it makes an optional nil and an `Any` NSNull.
    ///
    /// Until it is set, null makes an optional nil except in a `SmartCodableX` model.
    public var ignoreNull: Bool {
        get { inherited.ignoreNull ?? true }
        set { own.ignoreNull = newValue }
    }

    /// Whether a type's default, such as 0 or `""`, may stand in for a value that has no initial one.
    ///
    /// Until it is set, that happens only inside a `SmartCodableX` model and in `smartDecode`.
    public var usesTypeDefaults: Bool {
        get { inherited.usesTypeDefaults ?? false }
        set { own.usesTypeDefaults = newValue }
    }

    /// Whether one value where a list is wanted is a list of one.
    public var wrapsSingleValues: Bool {
        get { inherited.wrapsSingleValues ?? false }
        set { own.wrapsSingleValues = newValue }
    }

    /// Whether the JSON is looked for in a Markdown fence or in prose, as a language model writes it.
    ///
    /// JSON in a fence wins over JSON that starts a line, and that over JSON inside a sentence. Among equals the first
    /// wins. Text with no JSON is an error. While this is on, `assumesTopLevelDictionary` has no effect.
    public var skipsSurroundingText: Bool {
        get { inherited.skipsSurroundingText ?? false }
        set { own.skipsSurroundingText = newValue }
    }

    /// Whether diagnostics quote the values that were sent.
    ///
    /// Until it is set, they do for the caller and the Sentinel, but what goes to `onReport` has no value or dictionary key.
    public var showsValues: Bool {
        get { inherited.showsValues ?? true }
        set { own.showsValues = newValue }
    }

    /// The zone of date text that names none; nil for the process's.
    public var defaultTimeZone: TimeZone? {
        get { inheritedRare?.value.timeZone ?? nil }
        set { change { $0.timeZone = .some(newValue) } }
    }

    /// Is given the report of each call that had a fault or that failed, on that call's thread.
    public var onReport: (@Sendable (SmartReport) -> Void)? {
        get { inheritedRare?.value.onReport ?? nil }
        set { change { $0.onReport = .some(newValue) } }
    }

    var givenUserInfo: [CodingUserInfoKey: Any]? {
        rare?.value.userInfo.isEmpty == false ? userInfo.mapValues { $0 as Any } : nil
    }

    /// Whether keeping the settings keeps no closure of the user's alive.
    var holdsNoCode: Bool {
        if case .custom = dateDecodingStrategy { return false }
        if case .custom = dataDecodingStrategy { return false }
        return keyStyle != .custom && onReport == nil
    }

    private mutating func change(_ edit: (inout Rare) -> Void) {
        var changed: Rare = rare?.value ?? Rare()
        edit(&changed)
        (rare, keyStyle) = (Shared(changed), KeyStyle(changed.smartKeyDecodingStrategy))
        guard keyStyle == .unchanged else { return }
        if case .convertFromSnakeCase = changed.keyDecodingStrategy { keyStyle = .fromSnakeCase }
        if case .custom = changed.keyDecodingStrategy { keyStyle = .custom }
    }

    /// These settings with the process-wide defaults as they are now, so that a call or a stream has the same from start
    /// to end.
    package var fixed: SmartDecodingSettings { @inline(__always) get { isFixed ? self : takingInDefaults() } }

    private var inherited: Inherited { @inline(__always) get { isFixed ? own : takingInDefaults().own } }
    private var inheritedRare: Shared<Rare>? { @inline(__always) get { isFixed ? rare : takingInDefaults().rare } }

    @inline(never)
    private func takingInDefaults() -> SmartDecodingSettings {
        let (process, sentinel): (Self, SmartSentinel.Settings) = (Self.process.withLock { $0 }, SmartSentinel.settings)
        var result: SmartDecodingSettings = self
        result.own = Inherited(
            numberStrategy: own.numberStrategy ?? process.own.numberStrategy,
            ignoreNull: own.ignoreNull ?? process.own.ignoreNull,
            usesTypeDefaults: own.usesTypeDefaults ?? process.own.usesTypeDefaults,
            wrapsSingleValues: own.wrapsSingleValues ?? process.own.wrapsSingleValues,
            skipsSurroundingText: own.skipsSurroundingText ?? process.own.skipsSurroundingText,
            showsValues: own.showsValues ?? sentinel.showsValues)
        if let defaults = process.rare { result.takeIn(defaults) }
        (result.logLevel, result.isFixed) = (sentinel.level, true)
        return result
    }

    @inline(never)
    private mutating func takeIn(_ defaults: Shared<Rare>) {
        change { rare in
            if rare.timeZone == nil { rare.timeZone = defaults.value.timeZone }
            if rare.onReport == nil { rare.onReport = defaults.value.onReport }
        }
    }

    /// The defaults, for a call that the library makes for its own ends and that nobody should hear of.
    package static var unreported: SmartDecodingSettings { SmartDecodingSettings().unreported }

    var unreported: SmartDecodingSettings {
        var settings: SmartDecodingSettings = fixed
        settings.logLevel = .none
        if settings.onReport != nil { settings.onReport = nil }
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
        guard rare != nil else { return conversions }
        conversions.timeZone = defaultTimeZone
        if case .convertFromString(let up, let down, let nan) = nonConformingFloatDecodingStrategy {
            conversions.nonFiniteWords = (up, down, nan)
        }
        return conversions
    }

    /// These settings without the strategies that say how one kind of model is spelt, for a model of another kind.
    package var withoutStrategies: SmartDecodingSettings {
        guard rare != nil else { return self }
        var settings: SmartDecodingSettings = self
        settings.change { rare in
            (rare.smartKeyDecodingStrategy, rare.keyDecodingStrategy) = (.useDefaultKeys, .useDefaultKeys)
            (rare.dateDecodingStrategy, rare.dataDecodingStrategy) = (nil, .base64)
        }
        return settings
    }
}

/// A value that never changes, so that copies of whatever holds it can share it.
final class Shared<Value: Sendable>: Sendable {
    let value: Value

    init(_ value: Value) { self.value = value }
}
