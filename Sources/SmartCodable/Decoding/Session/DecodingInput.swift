import Foundation

/// What a call decodes from. Each form becomes a `Document`.
enum DecodingInput {
    case data(Data)
    case text(String)
    case tree(SmartValue)
    case native(Any)
    case propertyList(Data)

    /// Makes the document and gives it to `body`, which owns it. The input that it borrows lives until `body` returns.
    @inline(__always)
    func withDocument<Result>(
        syntax: Syntax, recordsRepairs: Bool, _ body: (Document, [TextRepair]?) throws -> Result
    ) throws -> Result {
        func parse(_ bytes: Bytes) throws -> Result {
            var repairs: [TextRepair]? = recordsRepairs ? [] : nil
            return try body(checked { try Document(parsing: bytes, syntax: syntax, repairs: &repairs) }, repairs)
        }
        switch self {
        case .data(let data): return try data.withBytes(parse)
        case .text(let text): return try text.withBytes(parse)
        case .tree(let value): return try body(checked { try DocumentBuilder.document(from: value) }, nil)
        case .native(let value): return try body(checked { try DocumentBuilder.document(fromNative: value) }, nil)
        case .propertyList(let data):
            let document: Document = try checked {
                let list: Any = try PropertyListSerialization.propertyList(from: data, format: nil)
                return try DocumentBuilder.document(fromNative: list, keepingDatesAndData: true)
            }
            return try body(document, nil)
        }
    }

    private func checked(_ make: () throws -> Document) throws -> Document {
        do { return try make() } catch { throw DecodingError(unreadable: error) }
    }
}

extension DecodingError {
    init(unreadable error: any Error) {
        let reason: String = "The given data was not valid JSON: \(error)"
        self = .dataCorrupted(Context(codingPath: [], debugDescription: reason, underlyingError: error))
    }

    var context: Context? {
        switch self {
        case .typeMismatch(_, let context), .valueNotFound(_, let context), .keyNotFound(_, let context),
            .dataCorrupted(let context):
            context
        @unknown default: nil
        }
    }
}
