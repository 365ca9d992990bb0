// Turning what happened into diagnostics. Unless a report is being made, none of this runs.

extension ValueDecoder {
    var isReporting: Bool { session.log != nil }

    func record(_ diagnostic: SmartDiagnostic) {
        guard let log = session.log else { return }
        let (placed, dataKeys): (SmartDiagnostic, [Int]) = placed(diagnostic)
        log.add(placed, dataKeys: dataKeys)
    }

    /// A diagnostic whose path starts here, with its full path and without what the call keeps private.
    func placed(_ diagnostic: SmartDiagnostic) -> (SmartDiagnostic, dataKeys: [Int]) {
        let (path, dataKeys): (SmartPath, [Int]) = source.path(to: node)
        var result: SmartDiagnostic = diagnostic
        result.path = SmartPath(path.components + diagnostic.path.components)
        if !session.settings.showsValues {
            result.value = nil
            if result.error != nil { result.detail = nil }
        }
        return (result, dataKeys)
    }

    /// A diagnostic about the value here, with an empty path.
    func diagnostic(_ kind: SmartDiagnostic.Kind, expected: Any.Type, action: SmartDiagnostic.Action) -> SmartDiagnostic
    {
        let found: SmartValue = document.shallowValue(at: node)
        return SmartDiagnostic(
            path: [], kind: kind, expected: name(of: expected), found: found.kindName, action: action,
            value: found.excerpt)
    }

    @inline(__always)
    func note(_ kind: SmartDiagnostic.Kind, expected: Any.Type, action: SmartDiagnostic.Action) {
        if isReporting { record(diagnostic(kind, expected: expected, action: action)) }
    }

    func note(_ failure: ReadFailure, _ reader: AnyReader, _ action: SmartDiagnostic.Action) {
        guard let log = session.log else { return }
        if let rejection = failure.rejection { log.add(rejection.diagnostic, dataKeys: rejection.dataKeys) }
        record(diagnostic(for: failure, reader, action))
    }

    func diagnostic(for failure: ReadFailure, _ reader: AnyReader, _ action: SmartDiagnostic.Action) -> SmartDiagnostic
    {
        var result: SmartDiagnostic = diagnostic(.invalid, expected: reader.expectedType, action: action)
        switch failure.cause {
        case .missing: (result.kind, result.found, result.value) = (.missing, "nothing", nil)
        case .null: result.kind = .null
        case .wrongType, .fraction: result.kind = .wrongType
        case .outOfRange: result.kind = .outOfRange
        case .invalid: break
        case .thrown: if !failure.isRejection, let error = failure.error { explain(error, reader, in: &result) }
        }
        result.isNote = reader.isOptional && (result.kind == .missing || result.kind == .null)
        return result
    }

    /// Sorts what some `init(from:)` threw.
    private func explain(_ error: any Error, _ reader: AnyReader, in diagnostic: inout SmartDiagnostic) {
        guard let error = error as? DecodingError, let context = error.context else {
            (diagnostic.error, diagnostic.detail) = (error, "\(error)")
            return
        }
        let inner: SmartPath = SmartPath(context.codingPath.dropFirst(source.depth(of: node)))
        switch error {
        case .typeMismatch where inner == []: diagnostic.kind = .wrongType
        case .valueNotFound where kind == .null: diagnostic.kind = .null
        case .dataCorrupted where inner == [] && Runtime.kind(of: reader.expectedType) == 0x201:
            diagnostic.kind = .unknownCase
        default:
            diagnostic.error = error
            diagnostic.detail = (inner == [] ? "" : "At \(inner): ") + context.debugDescription
        }
    }
}

extension PropertySlot {
    /// The path of an absent value from its object.
    private var absentPath: SmartPath { SmartPath((keys?.first?.keyPieces ?? [key.stringValue]).map { .key($0) }) }

    @inline(never)
    func note(_ failure: ReadFailure, _ reader: AnyReader, _ action: SmartDiagnostic.Action) {
        guard session.log != nil else { return }
        if isPresent { return value.note(failure, reader, action) }
        var diagnostic: SmartDiagnostic = members.site.diagnostic(for: failure, reader, action)
        diagnostic.path = absentPath
        members.site.record(diagnostic)
    }

    /// The failure of the model whose required field this is.
    @inline(never)
    func rejection(for failure: ReadFailure, _ reader: AnyReader) -> ReadFailure {
        if failure.isRejection { return failure }
        let site: ValueDecoder = isPresent ? value : members.site
        var diagnostic: SmartDiagnostic = site.diagnostic(for: failure, reader, .failedModel)
        diagnostic.isNote = false
        if !isPresent { diagnostic.path = absentPath }
        let cause: any Error = error(for: failure, expected: reader.expectedType)
        let path: [any CodingKey] = members.site.codingPath + [key]
        let error: DecodingError =
            cause as? DecodingError
            ?? .dataCorrupted(.init(codingPath: path, debugDescription: "\(cause)", underlyingError: cause))
        return ReadFailure(ModelRejection(error, diagnostic, at: site))
    }
}

extension Source {
    func record(_ repairs: [TextRepair]) {
        for repair in repairs {
            let (path, dataKeys): (SmartPath, [Int]) = path(to: repair.node)
            let diagnostic: SmartDiagnostic = SmartDiagnostic(
                path: path, kind: .repairedText, expected: "JSON", found: repair.kind.rawValue, action: .repaired)
            session.log?.add(diagnostic, dataKeys: dataKeys, count: repair.count)
        }
    }
}

extension DecodingSession {
    func report(for type: Any.Type) -> SmartReport {
        log?.report(typeName: name(of: type)) ?? SmartReport(typeName: name(of: type), diagnostics: [])
    }

    @inline(never)
    func publish(for type: Any.Type) {
        let (header, footer): (String, String) = settings.logContext ?? ("", "")
        SmartSentinel.publish(report(for: type), level: settings.logLevel, header: header, footer: footer)
    }

    /// Says why the whole call failed, for the Sentinel.
    @inline(never)
    func recordFailure(_ error: any Error, of type: Any.Type) {
        guard let log else { return }
        if let rejection = error as? ModelRejection { log.add(rejection.diagnostic, dataKeys: rejection.dataKeys) }
        let context: DecodingError.Context? = (error as? DecodingError)?.context
        let isShown: Bool = settings.showsValues || context?.underlyingError is SmartParseError
        let path: SmartPath = SmartPath(context?.codingPath ?? [])
        // A rejection has just been told in full.
        let reason: String? = isShown && !(error is ModelRejection) ? context?.debugDescription ?? "\(error)" : nil
        log.add(
            SmartDiagnostic(
                path: [], kind: .invalid, expected: name(of: type), found: "nothing", action: .failedModel,
                detail: path == [] ? reason : "At \(path)" + (reason.map { ": \($0)" } ?? ""), error: error))
    }
}

/// The name of a type, without its module.
func name(of type: Any.Type) -> String { _typeName(type, qualified: false) }
