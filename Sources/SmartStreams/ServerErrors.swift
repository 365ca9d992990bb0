import Foundation

extension Bytes {
    /// Whether the text may have a key `error`. Most records do not, and are spared a closer look.
    var mentionsError: Bool {
        guard let base = baseAddress else { return false }
        var offset: Int = 0
        // Two `r` in a row are rare, and can be looked for in eight bytes at a time.
        while let pair = firstPair(of: UInt8(ascii: "r"), from: offset) {
            if pair >= 2, Bytes(start: base + pair - 2, count: count - pair + 2).starts(with: #""error""#.utf8) {
                return true
            }
            offset = pair + 1
        }
        return false
    }
}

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
