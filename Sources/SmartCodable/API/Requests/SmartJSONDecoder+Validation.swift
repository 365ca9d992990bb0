import Foundation

extension SmartJSONDecoder {
    /// Reads a request that has to be exactly right, and tells all that is wrong with it otherwise.
    ///
    /// An absent key takes its declared value. Nothing is converted, dropped, repaired or replaced. The decoder's
    /// strategies apply, and nothing is reported or logged. For a body that is refused, hooks may run twice.
    ///
    /// - Parameters:
    ///   - type: What the body has to be.
    ///   - data: The body.
    ///   - maxProblems: How many problems are listed at most, up to 5,000.
    /// - Throws: ``SmartValidationError``, also for text that is not JSON.
    public func validate<T: Decodable>(_ type: T.Type, from data: Data, maxProblems: Int = 100) throws -> T {
        var failure: (any Error)?
        do {
            let (value, mayHaveRepeatedKeys): (T, Bool) = try DecodingContext.lend(
                for: revisionOfSettings, of: self, to: .validation, settings: settings.forValidation
            ) { (try $0.decode(type, from: .data(data)), $0.mayHaveRepeatedKeys) }
            if try !mayHaveRepeatedKeys || !hasRepeatedKeys(data) { return value }
        } catch { failure = error }
        throw refusal(of: data, as: type, after: failure, limit: min(max(1, maxProblems), 5000))
    }

    private func hasRepeatedKeys(_ data: Data) throws -> Bool {
        try DecodingContext(settings.forValidation).run(Any.self, on: .data(data)) { !$0.document.repeatedKeys.isEmpty }
    }

    /// Reads the body once more, with tolerance, since each thing that tolerance has to do marks a problem.
    private func refusal(of data: Data, as type: Any.Type, after failure: (any Error)?, limit: Int)
        -> SmartValidationError
    {
        var tolerant: SmartDecodingSettings = settings.forValidation
        (tolerant.isStrict, tolerant.usesTypeDefaults, tolerant.ignoreNull) = (false, true, false)
        let place: DecodingError.Context? = (failure as? DecodingError)?.context
        let isOfText: Bool = place?.underlyingError is SmartParseError || place?.underlyingError is SmartValueError
        let context: DecodingContext = DecodingContext(tolerant, to: [.validation, .problems, .report])
        let found: [SmartDiagnostic]? =
            isOfText
            ? nil
            : try? context.run(type, on: .data(data)) { root throws(ReadFailure) in
                try context.problems(of: context.catalog.anyCodec(for: type), at: root, limit: limit)
            }
        if let found, !found.isEmpty {
            return SmartValidationError(problems: Array(found.prefix(limit)), isTruncated: found.count > limit)
        }
        return SmartValidationError(problems: [
            SmartDiagnostic(
                path: SmartPath(place?.codingPath ?? []), kind: .invalid, expected: isOfText ? "JSON" : name(of: type),
                found: "nothing", action: .refused,
                detail: isOfText || tolerant.showsValues ? place?.debugDescription : nil)
        ])
    }
}

extension SmartDecodingSettings {
    fileprivate var forValidation: SmartDecodingSettings {
        var settings: SmartDecodingSettings = unreported
        (settings.isStrict, settings.showsValues) = (true, own.showsValues == true)
        (settings.skipsSurroundingText, settings.wrapsSingleValues, settings.reportsUnreadKeys) = (false, false, false)
        (settings.numberStrategy, settings.badElements) = (.strict, nil)
        return settings
    }
}
