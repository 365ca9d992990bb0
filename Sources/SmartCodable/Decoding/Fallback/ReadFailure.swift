/// Why a value could not be read. It costs nothing to make: path and message are built only if it leaves the library.
struct ReadFailure: Error {
    enum Cause {
        case missing, null, wrongType, outOfRange, invalid
        /// A number with a fraction, where an integer is wanted.
        case fraction
        /// `error` says it.
        case thrown
    }

    let cause: Cause
    var error: (any Error)?

    init(_ cause: Cause) { self.cause = cause }
    init(_ error: any Error) { (cause, self.error) = (.thrown, error) }

    var isRejection: Bool { @inline(__always) get { error.map { type(of: $0) == ModelRejection.self } ?? false } }
    var rejection: ModelRejection? { isRejection ? error as? ModelRejection : nil }
}

/// A model failed a required field or its validation. No initial value or default may stand in for it.
struct ModelRejection: Error, CustomStringConvertible {
    /// What the call throws if this reaches the root.
    let error: DecodingError
    /// The cause, with its full path, for the report of whatever drops the model.
    let diagnostic: SmartDiagnostic
    let dataKeys: [Int]

    var description: String { diagnostic.description }

    /// `diagnostic` has a path that starts at `site`.
    init(_ error: DecodingError, _ diagnostic: SmartDiagnostic, at site: ValueDecoder) {
        self.error = error
        (self.diagnostic, dataKeys) = site.placed(diagnostic)
    }
}

extension ValueDecoder {
    /// The error that Foundation would throw for a failure at this value.
    @inline(never)
    func error(for failure: ReadFailure, expected: Any.Type, path: [any CodingKey]? = nil) -> any Error {
        if let error = failure.error { return error }
        let found: SmartValue = document.shallowValue(at: node)
        let shown: String = (session.settings.showsValues ? found.excerpt : nil) ?? "The value"
        func context(_ reason: String) -> DecodingError.Context {
            DecodingError.Context(codingPath: path ?? codingPath, debugDescription: reason)
        }
        let wanted: String = name(of: expected)
        // Foundation takes null for the wrong type where a Bool is wanted, and for a missing value everywhere else.
        switch failure.cause == .null && expected == Bool.self ? .wrongType : failure.cause {
        case .null, .missing:
            return DecodingError.valueNotFound(expected, context("Expected \(wanted) but found null instead."))
        case .outOfRange, .fraction: return DecodingError.dataCorrupted(context("\(shown) does not fit in \(wanted)."))
        case .invalid, .thrown: return DecodingError.dataCorrupted(context("\(shown) is not a valid \(wanted)."))
        case .wrongType:
            return DecodingError.typeMismatch(
                expected, context("Expected to decode \(wanted) but found \(found.kindName) instead."))
        }
    }

    func missingKeyError(_ key: any CodingKey) -> DecodingError {
        let reason: String = "No value associated with key \(key.stringValue.quoted)."
        return .keyNotFound(key, DecodingError.Context(codingPath: codingPath, debugDescription: reason))
    }
}
