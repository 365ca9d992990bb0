import Foundation

/// A `JSONDecoder` that converts what it safely can and falls back for the rest. It honours every inherited setting.
///
/// Valid JSON that Foundation reads into types that are only `Decodable` gives the same values here. Text that is not
/// JSON throws `DecodingError.dataCorrupted`, with a `SmartParseError` as its underlying error.
///
/// In a hand-written `init(from:)` that is read with tolerance, a bad or missing value is treated as follows.
///
/// | Call | What it does |
/// |---|---|
/// | Keyed `decode` and `decodeIfPresent` | Fall back, as a property does |
/// | `decodeNil(forKey:)`, nested containers | Throw if the key is missing |
/// | Unkeyed `decode` | Converts, or throws and stays at the element; gives the default under `.useDefault` |
/// | Unkeyed `decodeIfPresent` | Converts, or gives nil and moves on |
/// | Single-value `decode` | Converts, or throws |
///
/// `contains` and `allKeys` show the keys after mapping. Ask for a wrapped property as its wrapper, as in `_id = try
/// container.decode(SmartRequired<Int>.self, forKey: .id)`. If you ask for the plain value, this package's wrappers
/// have their say only when its own key is missing or holds an unusable scalar. A `Decoder` that you keep stays usable
/// after the call, from one thread at a time.
open class SmartJSONDecoder: JSONDecoder, @unchecked Sendable {
    /// The settings, and the two properties that lie over them: clearing one of those uncovers what was set before.
    private struct State {
        var settings: SmartDecodingSettings = SmartDecodingSettings()
        var date: DateDecodingStrategy?
        var options: Set<SmartDecodingOption> = []
        /// What the three come to, so that a call has only this to copy.
        var overlaid: SmartDecodingSettings = SmartDecodingSettings()
    }

    private let state: Locked<State> = Locked(State())
    private let revision: Revision = Revision()

    /// A tolerant decoder with no strategy set.
    public override init() { super.init() }

    /// Every choice of this decoder as one value. Each of its other properties reads and writes a part of it.
    public var settings: SmartDecodingSettings {
        get {
            var settings: SmartDecodingSettings = state.withLock { $0.overlaid }
            if type(of: self) != SmartJSONDecoder.self { askProperties(for: &settings) }
            if !userInfo.isEmpty { settings.userInfo = recast(userInfo) ?? [:] }
            return settings
        }
        set {
            change { $0 = State(settings: newValue) }
            userInfo = newValue.userInfo
            change { $0.settings.userInfo = [:] }
        }
    }

    /// Asks each open property in turn, since a subclass may override its getter.
    @inline(never)
    private func askProperties(for settings: inout SmartDecodingSettings) {
        // Foundation's default says nothing unless it was set, which the settings know.
        if case .deferredToDate = dateDecodingStrategy {} else { settings.dateDecodingStrategy = dateDecodingStrategy }
        settings.dataDecodingStrategy = dataDecodingStrategy
        settings.nonConformingFloatDecodingStrategy = nonConformingFloatDecodingStrategy
        settings.keyDecodingStrategy = keyDecodingStrategy
        settings.smartKeyDecodingStrategy = smartKeyDecodingStrategy
        (settings.allowsJSON5, settings.assumesTopLevelDictionary) = (allowsJSON5, assumesTopLevelDictionary)
        settings.isStrict = isStrict
        if let date = smartDateDecodingStrategy { settings.dateDecodingStrategy = date }
        settings.apply(smartOptions)
    }

    /// The old state is released outside the lock, since releasing a closure can run the user's code.
    private func change(_ edit: (inout State) -> Void) {
        withExtendedLifetime(state.withLock { $0 }) {
            state.withLock { state in
                edit(&state)
                state.overlaid = state.settings
                if let date = state.date { state.overlaid.dateDecodingStrategy = date }
                state.overlaid.apply(state.options)
            }
        }
        revision.advance()
    }

    /// How dates are read. Until it is set, they are guessed inside models, and count from 2001 elsewhere.
    open override var dateDecodingStrategy: DateDecodingStrategy {
        get { state.withLock { $0.settings }.dateDecodingStrategy ?? .deferredToDate }
        set { change { $0.settings.dateDecodingStrategy = newValue } }
    }

    /// How dates are read, in place of `dateDecodingStrategy`.
    open var smartDateDecodingStrategy: DateDecodingStrategy? {
        get { state.withLock { $0.date } }
        set { change { $0.date = newValue } }
    }

    /// Base64, which is the default. For another form, set `dataDecodingStrategy`.
    open var smartDataDecodingStrategy: SmartDataDecodingStrategy = .base64

    /// Further settings, which win over the strategies and over `SmartCodableOptions`.
    ///
    /// Replace one with `update(with:)`: `insert` keeps an option of the same case that is already there.
    open var smartOptions: Set<SmartDecodingOption> {
        get { state.withLock { $0.options } }
        set { change { $0.options = newValue } }
    }

    /// How data is read.
    open override var dataDecodingStrategy: DataDecodingStrategy {
        get { state.withLock { $0.settings }.dataDecodingStrategy }
        set { change { $0.settings.dataDecodingStrategy = newValue } }
    }

    /// Which strings stand for NaN and the infinities.
    open override var nonConformingFloatDecodingStrategy: NonConformingFloatDecodingStrategy {
        get { state.withLock { $0.settings }.nonConformingFloatDecodingStrategy }
        set { change { $0.settings.nonConformingFloatDecodingStrategy = newValue } }
    }

    /// How keys are matched with properties, unless `smartKeyDecodingStrategy` says.
    open override var keyDecodingStrategy: KeyDecodingStrategy {
        get { state.withLock { $0.settings }.keyDecodingStrategy }
        set { change { $0.settings.keyDecodingStrategy = newValue } }
    }

    /// Whether JSON5 is read.
    open override var allowsJSON5: Bool {
        get { state.withLock { $0.settings }.allowsJSON5 }
        set { change { $0.settings.allowsJSON5 = newValue } }
    }

    /// Whether the braces around the root may be left out.
    open override var assumesTopLevelDictionary: Bool {
        get { state.withLock { $0.settings }.assumesTopLevelDictionary }
        set { change { $0.settings.assumesTopLevelDictionary = newValue } }
    }

    /// How keys are matched with properties. Anything but `.useDefaultKeys` takes the place of `keyDecodingStrategy`.
    open var smartKeyDecodingStrategy: SmartKeyDecodingStrategy {
        get { state.withLock { $0.settings }.smartKeyDecodingStrategy }
        set { change { $0.settings.smartKeyDecodingStrategy = newValue } }
    }

    /// Whether everything that would be repaired throws a `DecodingError` instead, as in Foundation.
    open var isStrict: Bool {
        get { state.withLock { $0.settings }.isStrict }
        set { change { $0.settings.isStrict = newValue } }
    }

    /// See ``SmartDecodingSettings/usesTypeDefaults``.
    public var usesTypeDefaults: Bool {
        get { state.withLock { $0.settings }.usesTypeDefaults }
        set { change { $0.settings.usesTypeDefaults = newValue } }
    }

    /// See ``SmartDecodingSettings/wrapsSingleValues``.
    public var wrapsSingleValues: Bool {
        get { state.withLock { $0.settings }.wrapsSingleValues }
        set { change { $0.settings.wrapsSingleValues = newValue } }
    }

    /// See ``SmartDecodingSettings/skipsSurroundingText``.
    public var skipsSurroundingText: Bool {
        get { state.withLock { $0.settings }.skipsSurroundingText }
        set { change { $0.settings.skipsSurroundingText = newValue } }
    }

    /// See ``SmartDecodingSettings/defaultTimeZone``.
    public var defaultTimeZone: TimeZone? {
        get { state.withLock { $0.settings }.defaultTimeZone }
        set { change { $0.settings.defaultTimeZone = newValue } }
    }

    /// See ``SmartDecodingSettings/onReport``.
    public var onReport: (@Sendable (SmartReport) -> Void)? {
        get { state.withLock { $0.settings }.onReport }
        set { change { $0.settings.onReport = newValue } }
    }

    /// Nil for a subclass, which may give other settings each time.
    final var revisionOfSettings: Int? { type(of: self) == SmartJSONDecoder.self ? revision.number : nil }

    /// Decodes a value with tolerance.
    /// - Throws: `DecodingError` if the text is not JSON, or the root cannot be read as `type`.
    open override func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T {
        try DecodingContext.lend(
            for: revisionOfSettings, of: self, settings: settings
        ) {
            try $0.decode(type, from: data)
        }
    }

    /// Decodes, with tolerance, a value that needs a configuration.
    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    open override func decode<T: DecodableWithConfiguration>(
        _ type: T.Type, from data: Data, configuration: T.DecodingConfiguration
    ) throws -> T {
        try DecodingContext(settings).run(type, on: .data(data)) { root throws(ReadFailure) in
            try root.context.catalog.read(at: root) { try T(from: $0, configuration: configuration) }
        }
    }
}

/// The value as a type that differs only in `Sendable`, as that of `userInfo` does from one SDK to the next.
func recast<Value, Result>(_ value: Value) -> Result? { value as? Result }
