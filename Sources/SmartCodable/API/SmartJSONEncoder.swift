import Foundation

/// A `JSONEncoder` that knows mappings, transformers and wrappers. It honours every inherited setting.
///
/// Keys come out in the order in which the model writes them, unless `outputFormatting` sorts them.
///
/// A dictionary's order is not fixed. Transformers apply with or without `useMappedKeys`. With it, at every depth, a
/// key is written in its model's own style, and a key strategy is applied last. Beside a scalar `host`, the key
/// `host.ip` stays one key; a longer path through a scalar does not read back.
///
/// A hand-written `encode(to:)` may use its containers in any order that Foundation's encoder takes. Nested containers
/// and super encoders can be filled late, and of a key that is written twice the last value counts.
open class SmartJSONEncoder: JSONEncoder, @unchecked Sendable {
    /// The settings, and the options that lie over them: removing one uncovers what was set before.
    private struct State {
        var settings: SmartEncodingSettings = SmartEncodingSettings()
        var options: Set<SmartEncodingOption> = []
        /// What the two come to, so that a call has only this to copy.
        var overlaid: SmartEncodingSettings = SmartEncodingSettings()
    }

    private let state: Locked<State> = Locked(State())
    private let revision: Revision = Revision()

    /// An encoder with no strategy set.
    public override init() { super.init() }

    /// Every choice of this encoder as one value. Each of its other properties reads and writes a part of it.
    public var settings: SmartEncodingSettings {
        get {
            var settings: SmartEncodingSettings = state.withLock { $0.overlaid }
            if type(of: self) != SmartJSONEncoder.self { askProperties(for: &settings) }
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
    private func askProperties(for settings: inout SmartEncodingSettings) {
        // Foundation's default says nothing unless it was set, which the settings know.
        if case .deferredToDate = dateEncodingStrategy {} else { settings.dateEncodingStrategy = dateEncodingStrategy }
        (settings.outputFormatting, settings.useMappedKeys) = (outputFormatting, useMappedKeys)
        settings.dataEncodingStrategy = dataEncodingStrategy
        settings.nonConformingFloatEncodingStrategy = nonConformingFloatEncodingStrategy
        settings.keyEncodingStrategy = keyEncodingStrategy
        settings.smartKeyEncodingStrategy = smartKeyEncodingStrategy
        settings.apply(smartOptions)
    }

    /// The old state is released outside the lock, since releasing a closure can run the user's code.
    private func change(_ edit: (inout State) -> Void) {
        withExtendedLifetime(state.withLock { $0 }) {
            state.withLock { state in
                edit(&state)
                state.overlaid = state.settings
                state.overlaid.apply(state.options)
            }
        }
        revision.advance()
    }

    /// How dates are written. Until it is set, they count from 1970 inside models, and from 2001 elsewhere.
    open override var dateEncodingStrategy: DateEncodingStrategy {
        get { state.withLock { $0.settings.dateEncodingStrategy } ?? .deferredToDate }
        set { change { $0.settings.dateEncodingStrategy = newValue } }
    }

    /// Base64, which is the default. For another form, set `dataEncodingStrategy`.
    open var smartDataEncodingStrategy: SmartDataEncodingStrategy = .base64

    /// Further settings, which win over the strategies.
    open var smartOptions: Set<SmartEncodingOption> {
        get { state.withLock { $0.options } }
        set { change { $0.options = newValue } }
    }

    /// As in `JSONEncoder`.
    open override var outputFormatting: OutputFormatting {
        get { state.withLock { $0.settings.outputFormatting } }
        set { change { $0.settings.outputFormatting = newValue } }
    }

    /// As in `JSONEncoder`.
    open override var dataEncodingStrategy: DataEncodingStrategy {
        get { state.withLock { $0.settings.dataEncodingStrategy } }
        set { change { $0.settings.dataEncodingStrategy = newValue } }
    }

    /// As in `JSONEncoder`.
    open override var nonConformingFloatEncodingStrategy: NonConformingFloatEncodingStrategy {
        get { state.withLock { $0.settings.nonConformingFloatEncodingStrategy } }
        set { change { $0.settings.nonConformingFloatEncodingStrategy = newValue } }
    }

    /// As in `JSONEncoder`.
    open override var keyEncodingStrategy: KeyEncodingStrategy {
        get { state.withLock { $0.settings.keyEncodingStrategy } }
        set { change { $0.settings.keyEncodingStrategy = newValue } }
    }

    /// How names become keys. Anything but `.useDefaultKeys` takes the place of `keyEncodingStrategy`.
    open var smartKeyEncodingStrategy: SmartKeyEncodingStrategy {
        get { state.withLock { $0.settings.smartKeyEncodingStrategy } }
        set { change { $0.settings.smartKeyEncodingStrategy = newValue } }
    }

    /// Whether a mapped property is written under its first key, a dotted one as nested objects.
    open var useMappedKeys: Bool {
        get { state.withLock { $0.settings.useMappedKeys } }
        set { change { $0.settings.useMappedKeys = newValue } }
    }

    /// Writes a value as JSON.
    /// - Throws: `EncodingError`, naming the property, for NaN, infinity or a model that holds itself.
    open override func encode<T: Encodable>(_ value: T) throws -> Data {
        try EncodingContext.lend(
            for: type(of: self) == SmartJSONEncoder.self ? revision.number : nil, of: self, settings: settings
        ) {
            try $0.encode(value).text { $0.takeData() }
        }
    }

    /// Writes a value that needs a configuration.
    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    open override func encode<T: EncodableWithConfiguration>(_ value: T, configuration: T.EncodingConfiguration) throws
        -> Data
    {
        let context: EncodingContext = EncodingContext(settings)
        try context.run(T.self) { try value.encode(to: ValueEncoder($0), configuration: configuration) }
        return try context.text { $0.takeData() }
    }
}
