/// The process-wide defaults, which are read once at the start of each call. They may be set from any thread.
///
/// To change one for a single call, set it in that call's ``SmartDecodingSettings``.
public struct SmartCodableOptions {
    /// What becomes of a fraction when an integer is wanted.
    public typealias NumberConversionStrategy = SmartPatchPolicy.NumberStrategy

    /// What becomes of a fraction when an integer is wanted. The default, `.strict`, refuses it.
    public static var numberStrategy: NumberConversionStrategy {
        get { SmartDecodingSettings().numberStrategy }
        set { change { $0.numberStrategy = newValue } }
    }

    /// See ``SmartDecodingSettings/ignoreNull``.
    public static var ignoreNull: Bool {
        get { SmartDecodingSettings().ignoreNull }
        set { change { $0.ignoreNull = newValue } }
    }

    /// See ``SmartDecodingSettings/usesTypeDefaults``.
    public static var usesTypeDefaults: Bool {
        get { SmartDecodingSettings().usesTypeDefaults }
        set { change { $0.usesTypeDefaults = newValue } }
    }

    /// Whether one value where a list is wanted is a list of one. It is off by default. Null, `""` and an unwanted
    /// `false` never are, since servers send them to mean none.
    public static var wrapsSingleValues: Bool {
        get { SmartDecodingSettings().wrapsSingleValues }
        set { change { $0.wrapsSingleValues = newValue } }
    }

    /// Whether the JSON is looked for in a Markdown fence or in prose. It is off by default.
    /// See ``SmartDecodingSettings/skipsSurroundingText``.
    public static var skipsSurroundingText: Bool {
        get { SmartDecodingSettings().skipsSurroundingText }
        set { change { $0.skipsSurroundingText = newValue } }
    }

    /// The zone of date text that names none. The default, nil, stands for the process's.
    public static var defaultTimeZone: TimeZone? {
        get { SmartDecodingSettings().defaultTimeZone }
        set { change { $0.defaultTimeZone = newValue } }
    }

    /// Is given the report of each call that had a fault or that failed, from any entry point, on that call's thread.
    ///
    /// The handler may itself decode. The reports of those calls are not handed to it.
    public static var onReport: (@Sendable (SmartReport) -> Void)? {
        get { SmartDecodingSettings().onReport }
        set { change { $0.onReport = newValue } }
    }

    /// The old settings are released outside the lock, since releasing a handler can run the user's code.
    private static func change(_ edit: (inout SmartDecodingSettings) -> Void) {
        withExtendedLifetime(SmartDecodingSettings.process.withLock { $0 }) {
            SmartDecodingSettings.process.withLock(edit)
        }
        Revision.process.advance()
    }
}
