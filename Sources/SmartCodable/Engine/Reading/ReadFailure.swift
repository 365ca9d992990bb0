/// Why a value could not be read. It costs nothing to make: it becomes a `DecodingError`, with a path and a message,
/// only where it leaves the engine, for the caller or for somebody's `init(from:)`.
package struct ReadFailure: Error {
    package enum Cause: UInt8, Sendable {
        case missing, null, wrongType, outOfRange, invalid, unknownCase, ambiguous
        /// A number with a fraction, where an integer is wanted.
        case fraction
        /// The value breaks a rule of its field.
        case brokenRule
        /// Something inside the value has failed, or the type's own code has thrown.
        case inside
        /// An object has nothing that its type reads. The type's default would be just as made up, so none stands in.
        case unrecognized
        /// A model lacks a required field.
        case rejected
        /// A model has failed its own `validate()`.
        case refused
    }

    /// Where a failure began, and what was wanted there.
    struct Place {
        /// Nil if the key is missing.
        let value: Cursor?
        /// With `key`, the object that has or lacks it. Without, the value itself.
        let holder: Cursor
        let key: (any CodingKey)?
        let expected: Any.Type
        /// The model of ours that needs the value, and the name of its property.
        var owner: (type: Any.Type, name: String)?
    }

    /// It never leaves the call's thread, although an error is `Sendable`.
    private final class Details: @unchecked Sendable {
        /// What some code has thrown, or else what `start` was turned into.
        var error: (any Error)?
        let start: (cause: Cause, place: Place)?
        let origin: Event?

        init(error: (any Error)?, start: (cause: Cause, place: Place)?, origin: Event?) {
            (self.error, self.start, self.origin) = (error, start, origin)
        }
    }

    package let cause: Cause
    private var details: Details?

    /// A failure of the value that the catcher was reading, which therefore knows its place.
    package init(_ cause: Cause) { self.cause = cause }

    /// - Parameters:
    ///   - error: What the call throws if the failure reaches the root.
    ///   - cause: The sort of failure.
    ///   - origin: What went wrong inside the value, for the report of whatever falls back.
    package init(_ error: any Error, cause: Cause = .inside, origin: Event? = nil) {
        (self.cause, details) = (cause, Details(error: error, start: nil, origin: origin))
    }

    /// The failure of a value because of another, which began at `place` unless it knows of a place further in.
    init(_ cause: Cause, because inner: ReadFailure, at place: Place?, origin: Event? = nil) {
        self.cause = cause
        let start: (Cause, Place)? = inner.details == nil ? place.map { (inner.cause, $0) } : inner.details?.start
        details = Details(error: inner.details?.error, start: start, origin: origin)
    }

    /// The error that Foundation would throw; nil if the failure has no place of its own.
    package var error: (any Error)? {
        if let details, details.error == nil { details.error = details.start.map { $1.error(for: $0) } }
        return details?.error
    }

    var origin: Event? { details?.origin }
    /// Nothing but nil may stand in for such a model.
    var isRejection: Bool { cause == .rejected || cause == .refused }
    var isAbsence: Bool { cause == .missing || cause == .null }
}

/// Takes a failure through somebody's `init(from:)`, as the underlying error of the `DecodingError` that it is thrown
/// as. If that error comes back, the engine has the failure again, with all that a `DecodingError` cannot say.
private struct PassingFailure: Error, CustomStringConvertible {
    let failure: ReadFailure

    var description: String { (failure.error as? DecodingError)?.context?.debugDescription ?? "\(failure.cause)" }
}

extension ReadFailure {
    /// The failure for an error that came out of the user's code.
    @inline(never)
    package init(caught error: any Error) {
        let isOurs: Bool = type(of: error) == ReadFailure.self
        let passing: (any Error)? = isOurs ? nil : (error as? DecodingError)?.context?.underlyingError
        self =
            (isOurs ? error as? ReadFailure : passing.flatMap { $0 as? PassingFailure }?.failure) ?? ReadFailure(error)
    }

    /// The error to throw into the user's code, if `error` is what the failure would be at the root.
    func passing(as error: any Error) -> any Error {
        guard isRejection || origin != nil else { return error }
        let known: DecodingError.Context? = (error as? DecodingError)?.context
        let place: DecodingError.Context = DecodingError.Context(
            codingPath: known?.codingPath ?? [], debugDescription: known?.debugDescription ?? "\(error)",
            underlyingError: PassingFailure(failure: self))
        return switch error as? DecodingError {
        case .typeMismatch(let type, _): DecodingError.typeMismatch(type, place)
        case .valueNotFound(let type, _): DecodingError.valueNotFound(type, place)
        case .keyNotFound(let key, _): DecodingError.keyNotFound(key, place)
        case nil where !isRejection: error
        default: DecodingError.dataCorrupted(place)
        }
    }
}

extension ReadFailure.Place {
    fileprivate func error(for cause: ReadFailure.Cause) -> DecodingError {
        guard let value else { return holder.missingKeyError(key ?? PathKey.super, reason: owner.map(lack)) }
        let found: SmartValue = value.document.shallowValue(at: value.node)
        let shown: String = (value.context.settings.showsValues ? found.excerpt : nil) ?? "The value"
        let wanted: String = name(of: expected)
        func place(_ reason: String) -> DecodingError.Context {
            let path: [any CodingKey] = holder.codingPath + (key.map { [$0] } ?? [])
            let need: String =
                owner.map {
                    "\(name(of: $0.type)) needs `\($0.name)`\(path.count > 1 ? " at \(SmartPath(path))" : ""). "
                } ?? ""
            return DecodingError.Context(codingPath: path, debugDescription: need + reason)
        }
        // Foundation takes null for the wrong type where a Bool is wanted, and for a missing value everywhere else.
        return switch cause == .null && expected == Bool.self ? .wrongType : cause {
        case .null, .missing: .valueNotFound(expected, place("Expected \(wanted) but found null instead."))
        case .outOfRange, .fraction: .dataCorrupted(place("\(shown) does not fit in \(wanted)."))
        case .wrongType:
            .typeMismatch(expected, place("Expected to decode \(wanted) but found \(value.kind.name) instead."))
        default: .dataCorrupted(place("\(shown) is not a valid \(wanted)."))
        }
    }
}

extension ReadFailure.Place {
    /// Says what a model lacks, and what it has been sent that may be meant for that.
    private func lack(of owner: (type: Any.Type, name: String)) -> String {
        let (wanted, path): (String, SmartPath) = (key?.stringValue ?? owner.name, SmartPath(holder.codingPath))
        let start: String = "\(name(of: owner.type)) needs `\(wanted)`; the object\(path == [] ? "" : " at \(path)")"
        guard let sent = holder.unreadKey(like: wanted) else { return "\(start) has no such key." }
        let styles: [(KeyStyle, String)] = [
            (.toSnakeCase, "snakeCase"), (.toKebabCase, "kebabCase"), (.firstUpper, "firstLetterLower"),
        ]
        let advice: String =
            styles.first { $0.0.apply(to: owner.name) == sent }.map { "keys: .\($0.1)" }
            ?? "@SmartField(\(sent.quoted))"
        return "\(start) has `\(sent.printable)`. Add `\(advice)`."
    }
}

extension Cursor {
    func place(expecting type: Any.Type) -> ReadFailure.Place {
        ReadFailure.Place(value: self, holder: self, key: nil, expected: type)
    }

    /// The error that the caller gets for a failure at this value.
    func finalError(for failure: ReadFailure, expected: Any.Type) -> any Error {
        failure.error ?? place(expecting: expected).error(for: failure.cause)
    }

    /// The error to throw into the user's code for a failure at this value.
    @inline(never)
    package func error(for failure: ReadFailure, expected: Any.Type) -> any Error {
        let error: any Error = finalError(for: failure, expected: expected)
        // No engine waits for the error of a decoder that was kept beyond its call, or that a caller made itself.
        return context.isRunning && context.depth > 0 ? failure.passing(as: error) : error
    }

    func missingKeyError(_ key: any CodingKey, reason: String? = nil) -> DecodingError {
        let reason: String = reason ?? "No value associated with key \(key.stringValue.quoted)."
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
