/// The diagnostics of one conversion, and the path to the value that is being converted.
final class Trail {
    private let log: DiagnosticLog
    private let showsValues: Bool
    private var path: [SmartPath.Component] = []
    /// The positions in `path` of a dictionary's keys.
    private var dataKeys: [Int] = []
    /// Why the latest value was refused, where that is more than its type.
    var refusal: SmartDiagnostic.Kind?

    init(showsValues: Bool, level: SmartSentinel.Level = .verbose) {
        (self.showsValues, log) = (showsValues, DiagnosticLog(level: level))
    }

    func push(_ component: SmartPath.Component, isData: Bool = false) {
        if isData { dataKeys.append(path.count) }
        path.append(component)
        refusal = nil
    }

    func pop() {
        path.removeLast()
        if dataKeys.last == path.count { dataKeys.removeLast() }
    }

    /// Records what became of a value, which is nil for a missing key.
    func add(_ found: Boxed.Content?, for codec: Codec, action: SmartDiagnostic.Action) {
        let kind: SmartDiagnostic.Kind = found.map { $0.isNull ? .null : refusal ?? .wrongType } ?? .missing
        add(
            SmartDiagnostic(
                path: [], kind: kind, expected: String(describing: codec.dataType), found: found?.name ?? "nothing",
                action: action, value: showsValues ? found?.scalar?.excerpt : nil,
                isNote: codec.isOptional && (kind == .missing || kind == .null)))
    }

    func addProblem(expected: String, detail: String, action: SmartDiagnostic.Action) {
        add(SmartDiagnostic(path: [], kind: .invalid, expected: expected, found: "", action: action, detail: detail))
    }

    /// Records a diagnostic whose path starts at the present value.
    func add(_ diagnostic: SmartDiagnostic) {
        var placed: SmartDiagnostic = diagnostic
        placed.path = SmartPath(path + diagnostic.path.components)
        log.add(placed, dataKeys: dataKeys)
        refusal = nil
    }

    func report(for type: Any.Type) -> SmartReport { log.report(typeName: String(describing: type)) }

    func publish(for type: Any.Type, level: SmartSentinel.Level) {
        SmartSentinel.publish(report(for: type), level: level)
    }
}
