import Foundation

/// All that is wrong with a request. Encoded, it is ready to be the body of a 422 response:
///
///     {"problems":[{"path":["age"],"kind":"brokenRule","message":"Must be at least 13.", …}],"isTruncated":false}
///
/// It quotes no value, unless the decoder's settings have `showsValues` set.
public struct SmartValidationError: Error, Codable, Sendable, CustomStringConvertible, LocalizedError {
    private struct Body: Codable {
        struct Problem: Codable {
            /// Strings for keys, and numbers for positions.
            let path: [SmartValue]
            let kind: SmartDiagnostic.Kind
            let message: String
            let expected: String
            let found: String
            let value: String?
            let detail: String?
        }

        let problems: [Problem]
        let isTruncated: Bool
    }

    /// The problems, in the order of the document. A missing key stands at the end of its object.
    public let problems: [SmartDiagnostic]
    /// Whether there were more problems than are listed.
    public let isTruncated: Bool

    /// An error with these problems.
    public init(problems: [SmartDiagnostic], isTruncated: Bool = false) {
        (self.problems, self.isTruncated) = (problems, isTruncated)
    }

    /// Reads what `encode(to:)` has written.
    public init(from decoder: any Decoder) throws {
        let body: Body = try decoder.singleValueContainer().decode(Body.self)
        isTruncated = body.isTruncated
        problems = body.problems.map { problem in
            let steps: [SmartPath.Component] = problem.path.map { step in
                step.number?.integer(as: Int.self).map { .index($0) } ?? .key(step.string ?? step.description)
            }
            return SmartDiagnostic(
                path: SmartPath(steps), kind: problem.kind, expected: problem.expected, found: problem.found,
                action: .refused, value: problem.value, detail: problem.detail)
        }
    }

    /// Writes each problem's path, kind and message, and the parts that the message is made of.
    public func encode(to encoder: any Encoder) throws {
        let problems: [Body.Problem] = problems.map { problem in
            let steps: [SmartValue] = problem.path.components.map { step in
                switch step {
                case .key(let key): .string(key)
                case .index(let index): .number(SmartNumber(index))
                }
            }
            return Body.Problem(
                path: steps, kind: problem.kind, message: problem.message, expected: problem.expected,
                found: problem.found, value: problem.value, detail: problem.detail)
        }
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        try container.encode(Body(problems: problems, isTruncated: isTruncated))
    }

    /// One line for each problem.
    public var description: String {
        (problems.map(\.description) + (isTruncated ? ["There are more problems."] : [])).joined(separator: "\n")
    }

    /// The same as `description`.
    public var errorDescription: String? { description }
}
