/// Turns the events of a call into diagnostics. They mostly come in the order of the document, so it keeps the path of
/// the last one and changes only its end.
struct ReportBuilder: ~Copyable {
    private struct Step {
        let source: Source
        let node: Int
        let place: DiagnosticLog.Place
    }

    private let log: DiagnosticLog
    private let showsValues: Bool
    private var steps: [Step] = []
    private var path: [SmartPath.Component] = []
    private var typeNames: TypeTable<Int> = TypeTable()
    private var names: [String] = []

    /// The report leaves the caller's hands, so it has nothing of the payload: no value, no error that might quote one,
    /// and `*` for each key that is data.
    private let isAnonymous: Bool

    init(level: SmartSentinel.Level, showsValues: Bool, isAnonymous: Bool = false) {
        (log, self.showsValues, self.isAnonymous) = (
            DiagnosticLog(level: level), showsValues && !isAnonymous, isAnonymous
        )
    }

    mutating func add(_ event: Event) {
        var place: DiagnosticLog.Place = move(to: event.node, in: event.source)
        let absentKeys: [String] = event.absentKey?.keyPieces ?? event.absentKeys
        var components: [SmartPath.Component] = []
        components.reserveCapacity(path.count + absentKeys.count)
        components.append(contentsOf: path)
        for key in absentKeys {
            components.append(.key(key))
            place = place.child(.key(key))
        }
        let sent: SmartValue? = event.kind == .missing ? nil : event.source.document.shallowValue(at: event.node)
        let remarks: Event.Remarks? = event.remarks
        let quotes: Bool = showsValues && event.kind != .unreadKey && event.kind != .repairedText
        log.add(
            SmartDiagnostic(
                path: SmartPath(components), kind: event.kind, expected: remarks?.expected ?? typeName(event.expected),
                found: remarks?.found ?? originalName(of: event) ?? sent?.kindName ?? "nothing", action: event.action,
                value: quotes ? remarks?.value ?? sent?.excerpt : nil,
                detail: showsValues || remarks?.error == nil ? remarks?.detail : nil,
                error: isAnonymous ? nil : remarks?.error,
                isNote: event.isNote), at: place, count: remarks?.count ?? 1)
    }

    /// Adds why the whole call failed. If `isExplained`, an event has just told the cause in full.
    func add(failure error: any Error, of type: Any.Type, isExplained: Bool) {
        let place: DecodingError.Context? = (error as? DecodingError)?.context
        let isOfText: Bool = place?.underlyingError is SmartParseError || place?.underlyingError is SmartValueError
        let isShown: Bool = !isExplained && (showsValues || isOfText)
        let reason: String? = isShown ? place?.debugDescription ?? "\(error)" : nil
        let path: SmartPath = SmartPath(isExplained || isAnonymous ? [] : place?.codingPath ?? [])
        log.add(
            SmartDiagnostic(
                path: [], kind: .invalid, expected: name(of: type), found: "nothing", action: .failedModel,
                detail: path == [] ? reason : "At \(path)" + (reason.map { ": \($0)" } ?? ""),
                error: isAnonymous && !isOfText ? nil : error))
    }

    func report(of type: Any.Type) -> SmartReport { log.report(typeName: name(of: type)) }

    private mutating func typeName(_ type: Any.Type) -> String {
        if let known = typeNames[TypeKey(type)] { return names[known] }
        typeNames.insert(names.count, for: TypeKey(type))
        names.append(name(of: type))
        return names[names.count - 1]
    }

    /// The type of a value that JSON does not have, such as `Date`.
    private func originalName(of event: Event) -> String? {
        guard event.kind != .missing, event.source.document[event.node].flags.contains(.native) else { return nil }
        return event.source.originals[event.node].map { name(of: type(of: $0)) }
    }

    /// Makes `path` that of a node, and returns its place.
    private mutating func move(to node: Int, in source: Source) -> DiagnosticLog.Place {
        // A source's steps follow those of the node that it stands in place of, so those are made anew with it.
        if !source.isInput || steps.last.map({ $0.source !== source }) == true {
            (steps, path) = ([], [])
            for origin in sequence(first: source.origin, next: { $0?.source.origin }).compactMap({ $0 }).reversed() {
                descend(to: origin.node, in: origin.source)
                if let key = origin.key { append(.key(key.stringValue), isData: false, node: origin.node, in: source) }
            }
        }
        descend(to: node, in: source)
        return steps.last?.place ?? log.root
    }

    private mutating func descend(to node: Int, in source: Source) {
        var upward: [Int] = []
        var current: Int = node == 0 ? 0 : source.paths.ancestry.value(for: node, in: source.document)
        while true {
            while let last = steps.last, last.source === source, source.isInput, last.node > current {
                steps.removeLast()
                path.removeLast()
            }
            if current == 0 || (source.isInput && steps.last?.node == current) { break }
            upward.append(current)
            current = source.paths.ancestry.parent(of: current)
        }
        for node in upward.reversed() {
            let ancestry: Ancestry = source.paths.ancestry
            let marks: Entry.Marks = source.document[ancestry.parent(of: node)].marks
            let isData: Bool =
                marks.contains(.dataKeys)
                || (marks.contains(.sharedKeys) && !source.document[node].marks.contains(.read))
            append(ancestry.component(for: node, in: source.document), isData: isData, node: node, in: source)
        }
    }

    private mutating func append(_ component: SmartPath.Component, isData: Bool, node: Int, in source: Source) {
        let place: DiagnosticLog.Place = (steps.last?.place ?? log.root).child(component, isData: isData)
        steps.append(Step(source: source, node: node, place: place))
        if isAnonymous, isData, case .key = component { path.append(.key("*")) } else { path.append(component) }
    }
}

extension DecodingContext {
    /// Makes the reports of a call that is ending: one for the caller and the Sentinel, and one for the handler.
    func makeReports(of type: Any.Type, failure: (any Error)?) {
        func make(_ level: SmartSentinel.Level, isAnonymous: Bool) -> SmartReport {
            var builder: ReportBuilder = ReportBuilder(
                level: level, showsValues: settings.showsValues, isAnonymous: isAnonymous)
            for event in journal.events { builder.add(event) }
            if let failure {
                builder.add(failure: failure, of: type, isExplained: journal.events.last?.action == .failedModel)
            }
            return builder.report(of: type)
        }
        noteNearMisses()
        let isReturned: Bool = purpose.contains(.report)
        let isHandled: Bool = settings.onReport != nil && (failure != nil || journal.events.contains { !$0.isNote })
        reports = (
            isReturned || settings.logLevel != .none
                ? make(isReturned ? .verbose : settings.logLevel, isAnonymous: false) : nil,
            isHandled ? make(.verbose, isAnonymous: settings.own.showsValues != true) : nil
        )
    }

    /// The first event from a position on that is more than a note.
    package func firstFault(from position: Int) -> SmartDiagnostic? {
        var builder: ReportBuilder = ReportBuilder(level: .verbose, showsValues: settings.showsValues)
        if let event = journal.events[position...].first(where: { !$0.isNote }) { builder.add(event) }
        return builder.report(of: Any.self).diagnostics.first
    }

    /// Hands the report to the Sentinel and to the handler.
    func deliverReport() {
        isReporting = false

        let (header, footer): (String, String) = settings.logContext ?? ("", "")
        if let report, settings.logLevel != .none {
            SmartSentinel.publish(report, level: settings.logLevel, header: header, footer: footer)
        }
        // A handler that decodes something faulty would otherwise be called without end.
        guard let handler = settings.onReport, let report = reports?.handled,
            !chain.contains(where: \.isDeliveringReport)
        else { return }
        isDeliveringReport = true
        handler(report)
    }
}
