import Foundation

/// The process-wide log: when `debugMode` is on, each decoding call that had something to repair prints its tree.
///
/// Everything here may be used from any thread.
public struct SmartSentinel: Sendable {
    /// How much is logged.
    public enum Level: Int, Sendable {
        /// Nothing, at no cost.
        case none = 0
        /// Everything, missing keys and nulls included.
        case verbose = 1
        /// Everything but missing keys and nulls, unless they fail a model.
        case alert = 2

        func shows(_ kind: SmartDiagnostic.Kind, _ action: SmartDiagnostic.Action) -> Bool {
            self == .verbose || action == .failedModel || (kind != .missing && kind != .null)
        }
    }

    /// One level of the tree's indentation.
    public static let space: String = "   "
    /// What stands before an object in the tree.
    public static let keyContainerSign: String = "╆━ "
    /// What stands before an array in the tree.
    public static let unKeyContainerSign: String = "╆━ "
    /// What stands before a diagnostic in the tree.
    public static let attributeSign: String = "┆┄ "

    /// How much is logged. The default is `.none`.
    public static var debugMode: Level {
        get { settings.level }
        set { change { $0.level = newValue } }
    }

    /// Whether logs and reports quote the values that were sent. Turn it off where payloads hold personal data.
    ///
    /// A report that goes to `onReport` quotes none until this is set to true.
    public static var showsValues: Bool {
        get { settings.showsValues ?? true }
        set { change { $0.showsValues = newValue } }
    }

    /// Whether logs are printed to standard output. The default is true; with false, only the handler gets them.
    public static var printsLogs: Bool {
        get { settings.printsLogs }
        set { change { $0.printsLogs = newValue } }
    }

    /// Sets the function that receives each log, in place of any earlier one.
    ///
    /// It is called on a thread that decodes, for one log at a time, and needs no run loop. It may itself decode; what
    /// that logs is not handed back to it.
    public static func onLogGenerated(handler: @escaping (String) -> Void) {
        // The old handler is released outside the lock, since that can run the user's code.
        _ = state.withLock { state in
            defer { state.handler = handler }
            return state.handler
        }
    }

    package struct Settings: Sendable {
        package var level: Level = .none
        /// Nil until somebody has said.
        package var showsValues: Bool?
        var printsLogs: Bool = true
    }

    private struct State {
        var handler: ((String) -> Void)?
        var pending: [String] = []
        /// The thread that is calling the handler. Others leave their logs to it, so that none waits for another.
        var courier: pthread_t?
    }

    private static let state: Locked<State> = Locked(State())
    private static let switches: Locked<Settings> = Locked(Settings())

    private static func change(_ edit: (inout Settings) -> Void) {
        switches.withLock(edit)
        Revision.process.advance()
    }

    package static var settings: Settings { switches.withLock { $0 } }

    /// Hands what `level` shows of a report to standard output and the handler. An empty log is not sent.
    package static func publish(_ report: SmartReport, level: Level, header: String = "", footer: String = "") {
        let shown: [SmartDiagnostic] = report.diagnostics.filter { level.shows($0.kind, $0.action) }
        let total: Int = report.summary.entries.reduce(0) { $0 + (level.shows($1.kind, $1.action) ? $1.count : 0) }
        guard level != .none, total > 0 else { return }
        let tree: String = ReportTree(shown).text(typeName: report.typeName, omitted: total - shown.count)
        let text: String = [header, tree, footer].filter { !$0.isEmpty }.joined(separator: "\n")
        if settings.printsLogs { print(text) }
        deliver(text)
    }

    private static func deliver(_ text: String) {
        let isCourier: Bool = state.withLock { state in
            guard state.handler != nil, state.courier != pthread_self() else { return false }
            state.pending.append(text)
            guard state.courier == nil else { return false }
            state.courier = pthread_self()
            return true
        }
        while isCourier {
            let (batch, handler): ([String], ((String) -> Void)?) = state.withLock { state in
                defer { state.pending = [] }
                if state.pending.isEmpty { state.courier = nil }
                return (state.pending, state.handler)
            }
            if batch.isEmpty { return }
            for log in batch { handler?(log) }
        }
    }
}
