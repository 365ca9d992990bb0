import Foundation

/// A value that cannot be held or written as JSON.
public struct SmartValueError: Error, Sendable, Equatable, CustomStringConvertible, LocalizedError {
    package enum Cause: Sendable, Equatable {
        case tooDeep, tooLarge, stackExhausted, tooMuchEmbedded, tooMuchRepeated
        case notFinite(SmartPath)
        case unsupportedType(String)
    }

    package let cause: Cause

    package init(_ cause: Cause) { self.cause = cause }

    /// What is wrong, naming the limit or the place.
    public var description: String {
        switch cause {
        case .tooDeep: "the nesting is deeper than the limit of \(Limits.depth) levels"
        case .tooLarge: "the input is larger than the limit of 2 GiB"
        case .tooMuchEmbedded: "the JSON inside strings adds up to more than the limit of 64 MiB or 16 times the input"
        case .tooMuchRepeated: "the property list stands for more than the limit of 100,000 values or 16 for each byte"
        case .stackExhausted:
            "the nesting is too deep for this thread's stack (the limit is otherwise \(Limits.depth) levels)"
        case .notFinite(let path):
            "JSON has no NaN or infinity" + (path.components.isEmpty ? "" : ", but \(path) is one")
        case .unsupportedType(let name): "a value of type \(name) is not JSON"
        }
    }

    /// The same as `description`.
    public var errorDescription: String? { description }
}
