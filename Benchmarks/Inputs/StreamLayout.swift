import Foundation
import SmartStreams

/// A way to write records as a stream, and to read them back in chunks.
enum StreamLayout: String, CaseIterable {
    case lines, array, documents, events

    static let chunkSize: Int = 64 << 10

    private var framing: SmartFraming {
        switch self {
        case .lines: .lines
        case .array: .array
        case .documents: .documents
        case .events: .events
        }
    }

    private var punctuation: (start: String, separator: String, end: String) {
        switch self {
        case .lines, .documents: ("", "\n", "\n")
        case .array: ("[", ",", "]")
        case .events: ("data: ", "\n\ndata: ", "\n\n")
        }
    }

    /// The records and what stands between them, without the start and the end of the stream.
    func body(of people: [some Encodable]) throws -> Data {
        let encoder: SmartJSONEncoder = SmartJSONEncoder()
        return Data(try people.map(encoder.encode).joined(separator: punctuation.separator.utf8))
    }

    /// Reads a stream that holds `body` so many times. Each chunk is a fresh copy, as one from a file would be.
    func read<Record: Decodable>(_ body: Data, times: Int = 1, each: (Record) -> Void) throws {
        var reader: SmartStreamReader<Record> = SmartStreamReader(framing)
        for round in 0..<times {
            reader.append(Data((round == 0 ? punctuation.start : punctuation.separator).utf8))
            for start in stride(from: 0, to: body.count, by: StreamLayout.chunkSize) {
                reader.append(body.subdata(in: start..<min(body.count, start + StreamLayout.chunkSize)))
                while let person = try reader.next() { each(person) }
            }
        }
        reader.append(Data(punctuation.end.utf8))
        reader.finish()
        while let person = try reader.next() { each(person) }
    }
}
