/// Turns the events of a call into diagnostics. They mostly come in the order of the document, so it keeps the path of
/// the last one and changes only its end.
struct ReportBuilder: ~Copyable {
    struct Step: BitwiseCopyable {
        /// The events keep their sources alive, so no other source can have this address.
        let source: ObjectIdentifier
        let node: Int
        let position: DiagnosticLog.Position
    }

    private var log: DiagnosticLog
    private let showsValues: Bool
    private var steps: RawBuffer<Step> = RawBuffer()
    /// The nodes from an event up to the last step that it shares with the one before.
    private var upward: RawBuffer<Int> = RawBuffer()
    private var typeNames: TypeTable<Int> = TypeTable()
    private var names: [String] = []

    /// The report leaves the caller's hands, so it has nothing of the payload: no value, no error that might quote one,
    /// and `*` for each key that is data.
    private let isAnonymous: Bool

    init(level: SmartSentinel.Level, showsValues: Bool, isAnonymous: Bool = false) {
        log = DiagnosticLog(level: level)
        (self.showsValues, self.isAnonymous) = (showsValues && !isAnonymous, isAnonymous)
    }

    mutating func add(_ events: [Event]) {
        events.withUnsafeBufferPointer { events in
            for position in events.indices { borrow(events.baseAddress.unsafelyUnwrapped + position) { add($0) } }
        }
    }

    private mutating func add(_ event: Event) {
        move(to: event.node, in: event.source)
        let (depth, document): (Int, Document) = (steps.count, event.source.document)
        for key in event.absentKey?.keyPieces ?? event.absentKeys {
            append(.key(key), isData: false, node: event.node, in: event.source)
        }
        let (remarks, isSent): (Event.Remarks?, Bool) = (event.remarks, event.kind != .missing)
        let quotes: Bool = showsValues && event.kind != .unreadKey && event.kind != .repairedText
        log.add(
            SmartDiagnostic(
                path: SmartPath(), kind: event.kind, expected: remarks?.expected ?? typeName(event.expected),
                found: remarks?.found ?? (isSent ? event.source.kindName(at: event.node) : "nothing"),
                action: event.action,
                value: quotes ? remarks?.value ?? (isSent ? document.shallowValue(at: event.node).excerpt : nil) : nil,
                detail: showsValues || remarks?.error == nil ? remarks?.detail : nil,
                error: isAnonymous ? nil : remarks?.error,
                isNote: event.isNote), at: position, count: remarks?.count ?? 1)
        steps.count = depth
    }

    /// Adds why the whole call failed. If `isExplained`, an event has just told the cause in full.
    mutating func add(failure error: any Error, of type: Any.Type, isExplained: Bool) {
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

    private var position: DiagnosticLog.Position { steps.contents.last?.position ?? .root }

    /// Makes the steps lead to a node.
    private mutating func move(to node: Int, in source: Source) {
        // A source's steps follow those of the node that it stands in place of, so those are made anew with it.
        if !source.isInput || steps.contents.last.map({ $0.source != ObjectIdentifier(source) }) == true {
            steps.count = 0
            for origin in sequence(first: source.origin, next: { $0?.source.origin }).compactMap({ $0 }).reversed() {
                descend(to: origin.node, in: origin.source)
                if let key = origin.key { append(.key(key.stringValue), isData: false, node: origin.node, in: source) }
            }
        }
        descend(to: node, in: source)
    }

    private mutating func descend(to node: Int, in source: Source) {
        let (identity, document): (ObjectIdentifier, Document) = (ObjectIdentifier(source), source.document)
        guard node != 0 else {
            while source.isInput, steps.contents.last?.source == identity { steps.count &-= 1 }
            return
        }
        let ancestry: Ancestry = source.paths.ancestry
        var current: Int = ancestry.value(for: node, in: document)
        upward.count = 0
        while true {
            while source.isInput, let last = steps.contents.last, last.source == identity, last.node > current {
                steps.count &-= 1
            }
            if current == 0 || (source.isInput && steps.contents.last?.node == current) { break }
            upward.append(current)
            current = ancestry.parent(of: current)
        }
        for node in upward.contents.reversed() {
            let marks: Entry.Marks = document[ancestry.parent(of: node)].marks
            let isData: Bool =
                marks.contains(.dataKeys) || (marks.contains(.sharedKeys) && !document[node].marks.contains(.read))
            append(ancestry.component(for: node, in: document), isData: isData, node: node, in: source)
        }
    }

    private mutating func append(_ component: SmartPath.Component, isData: Bool, node: Int, in source: Source) {
        let shown: SmartPath.Component = if isAnonymous, isData, case .key = component { .key("*") } else { component }
        let below: DiagnosticLog.Position = log.position(below: position, shown, isData: isData)
        steps.append(Step(source: ObjectIdentifier(source), node: node, position: below))
    }
}

extension Source {
    /// What a report calls a value: its kind in JSON, or a type that JSON does not have, such as `Date`.
    fileprivate func kindName(at node: Int) -> String {
        if document[node].flags.contains(.native), let original = originals[node] {
            return name(of: type(of: original))
        }
        return document[node].kind.name
    }
}

extension DecodingContext {
    /// Makes the reports of a call that is ending: one for the caller and the Sentinel, and one for the handler.
    func makeReports(of type: Any.Type, failure: (any Error)?) {
        func make(_ level: SmartSentinel.Level, isAnonymous: Bool) -> SmartReport {
            var builder: ReportBuilder = ReportBuilder(
                level: level, showsValues: settings.showsValues, isAnonymous: isAnonymous)
            builder.add(journal.events)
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
        builder.add(journal.events[position...].first { !$0.isNote }.map { [$0] } ?? [])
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
