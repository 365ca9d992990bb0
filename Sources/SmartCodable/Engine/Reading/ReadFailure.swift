/// Why a value could not be read. It costs nothing to make: path and message are built only if it leaves the library.
package struct ReadFailure: Error {
    package enum Cause: UInt8, Sendable {
        case missing, null, wrongType, outOfRange, invalid, unknownCase
        /// A number with a fraction, where an integer is wanted.
        case fraction
        /// `error` says it.
        case thrown
        /// An object has nothing that its type reads. The type's default would be just as made up, so none stands in.
        case unrecognized
        /// A model lacks a value for one of its fields.
        case incomplete
        /// A model failed a required field or its validation. Nothing but nil may stand in for it.
        case rejected
    }

    /// It never leaves the call's thread, although an error is `Sendable`.
    private final class Details: @unchecked Sendable {
        let error: any Error
        let origin: Event?

        init(error: any Error, origin: Event?) { (self.error, self.origin) = (error, origin) }
    }

    package let cause: Cause
    private var details: Details?

    package init(_ cause: Cause) { self.cause = cause }

    /// - Parameters:
    ///   - error: What the call throws if the failure reaches the root.
    ///   - cause: The sort of failure.
    ///   - origin: What went wrong inside the value, for the report of whatever falls back.
    package init(_ error: any Error, cause: Cause = .thrown, origin: Event? = nil) {
        (self.cause, details) = (cause, Details(error: error, origin: origin))
    }

    /// The failure for an object of which nothing is read. It throws what the exact read did, as Foundation would.
    init(unrecognized exact: ReadFailure) {
        (cause, details) = (.unrecognized, exact.error.map { Details(error: $0, origin: nil) })
    }

    package var error: (any Error)? { details?.error }
    var origin: Event? { details?.origin }
    var isAbsence: Bool { cause == .missing || cause == .null }
}

extension DecodingContext {
    /// The error to throw into the user's code, which must see only a `DecodingError`.
    func surfacing(_ failure: ReadFailure, as error: any Error) -> any Error {
        if isRunning, failure.error != nil, failure.cause != .thrown { thrownFailure = failure }
        return error
    }

    /// The failure for an error that came out of the user's code. One of ours that has only passed through keeps its
    /// meaning.
    @inline(never)
    package func failure(for error: any Error) -> ReadFailure {
        if let failure = error as? ReadFailure { return failure }
        guard let thrown = thrownFailure.take(), let mine = (thrown.error as? DecodingError)?.context,
            let theirs = (error as? DecodingError)?.context, mine.debugDescription == theirs.debugDescription,
            mine.codingPath.count == theirs.codingPath.count
        else { return ReadFailure(error) }
        // The value that held nothing recognisable was further in. The one around it has merely failed.
        return thrown.cause == .unrecognized ? ReadFailure(error, cause: .incomplete) : thrown
    }
}

extension Cursor {
    /// The error that Foundation would throw for a failure at this value.
    @inline(never)
    package func error(for failure: ReadFailure, expected: Any.Type, path: [any CodingKey]? = nil) -> any Error {
        if let error = failure.error { return context.surfacing(failure, as: error) }
        let found: SmartValue = document.shallowValue(at: node)
        let shown: String = (context.settings.showsValues ? found.excerpt : nil) ?? "The value"
        let wanted: String = name(of: expected)
        func place(_ reason: String) -> DecodingError.Context {
            DecodingError.Context(codingPath: path ?? codingPath, debugDescription: reason)
        }
        // Foundation takes null for the wrong type where a Bool is wanted, and for a missing value everywhere else.
        switch failure.cause == .null && expected == Bool.self ? .wrongType : failure.cause {
        case .null, .missing:
            return DecodingError.valueNotFound(expected, place("Expected \(wanted) but found null instead."))
        case .outOfRange, .fraction: return DecodingError.dataCorrupted(place("\(shown) does not fit in \(wanted)."))
        case .wrongType:
            let reason: String = "Expected to decode \(wanted) but found \(found.kindName) instead."
            return DecodingError.typeMismatch(expected, place(reason))
        default: return DecodingError.dataCorrupted(place("\(shown) is not a valid \(wanted)."))
        }
    }

    func missingKeyError(_ key: any CodingKey) -> DecodingError {
        let reason: String = "No value associated with key \(key.stringValue.quoted)."
        return .keyNotFound(key, DecodingError.Context(codingPath: codingPath, debugDescription: reason))
    }
}

extension DecodingError {
    package init(unreadable error: any Error) {
        let reason: String = "The given data was not valid JSON: \(error)"
        self = .dataCorrupted(Context(codingPath: [], debugDescription: reason, underlyingError: error))
    }

    package var context: Context? {
        switch self {
        case .typeMismatch(_, let context), .valueNotFound(_, let context), .keyNotFound(_, let context),
            .dataCorrupted(let context):
            context
        @unknown default: nil
        }
    }
}
