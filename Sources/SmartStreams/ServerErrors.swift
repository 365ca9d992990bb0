import Foundation

extension SmartValue {
    /// What a server has sent in place of a record: its JSON, or else its text.
    init(body bytes: Bytes) {
        self =
            (try? SmartValue(parsing: bytes, syntax: .repairs))
            ?? .string(String(decoding: bytes, as: UTF8.self).trimmingCharacters(in: .whitespacesAndNewlines))
    }

    /// Servers say that all is well with null, `false` or empty text.
    var hasError: Bool { self["error"].map { ![.null, false, ""].contains($0) } ?? false }
}

extension SmartStreamError {
    static func server(saying body: SmartValue, line: Int) -> SmartStreamError {
        let (fault, longest): (SmartValue, Int) = (body["error"] ?? body[0]?["error"] ?? body, 300)
        let text: String =
            (fault["message"] ?? body["message"] ?? fault["detail"])?.string ?? fault.string ?? fault.description
        let title: Substring? = text.range(of: "<title>", options: .caseInsensitive).map {
            text[$0.upperBound...].prefix { $0 != "<" }
        }
        let message: String = String(title ?? text[...])
        var error: SmartStreamError = SmartStreamError(
            .server, "the server sent an error: \(message.prefix(longest))", line: line)
        (error.serverMessage, error.body) = (message, body)
        return error
    }
}
