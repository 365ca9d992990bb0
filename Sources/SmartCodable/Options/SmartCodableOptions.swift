/// The process-wide defaults, which are read once at the start of each call. They may be set from any thread.
///
/// To change one for a single call, pass a ``SmartDecodingOption``.
public struct SmartCodableOptions {
    /// What becomes of a fraction when an integer is wanted.
    public typealias NumberConversionStrategy = SmartPatchPolicy.NumberStrategy

    /// What becomes of a fraction when an integer is wanted. The default, `.strict`, refuses it.
    public static var numberStrategy: NumberConversionStrategy {
        get { current.numberStrategy }
        set { state.update { $0.numberStrategy = newValue } }
    }

    /// Whether null counts as absent, as it does by default. Otherwise it makes an optional nil and an `Any` NSNull.
    public static var ignoreNull: Bool {
        get { current.ignoreNull }
        set { state.update { $0.ignoreNull = newValue } }
    }

    struct State {
        var numberStrategy: NumberConversionStrategy = .strict
        var ignoreNull: Bool = true
    }

    static var current: State { state.value }

    private static let state: Replicated<State> = Replicated(State())
}
