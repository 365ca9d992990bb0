import Foundation

/// Turns the bytes of one record into a value. It is the only place where a stream meets the decoder.
///
/// It may be sent: its settings may, and no two copies ever use the same state of the engine.
struct RecordDecoder: @unchecked Sendable {
    /// Makes the value from the text of a record, and keeps it.
    typealias Read = RepeatedDecoder.Read

    let type: Any.Type
    private var engine: RepeatedDecoder

    init(_ type: Any.Type, settings: SmartDecodingSettings) {
        (self.type, engine) = (type, RepeatedDecoder(settings))
    }

    var isStrict: Bool { engine.settings.isStrict }
    var allowsJSON5: Bool { engine.settings.allowsJSON5 }
    /// Whether a record that cannot be read is thrown for, and not only dropped.
    var throwsAtBadRecord: Bool { isStrict || engine.settings.badElements == .failCollection }

    var collectsDiagnostics: Bool = false { didSet { engine.purpose = collectsDiagnostics ? .report : [] } }

    /// What was repaired in the last record, if diagnostics are collected.
    var repairs: SmartReport? { collectsDiagnostics ? engine.report : nil }

    /// Decodes a record, and reports its faults or its failure to whoever listens.
    mutating func decode(_ bytes: Bytes, in event: SmartServerEvent?, by read: Read) throws(RecordFailure) {
        // Most records have no key `error`, and are spared a closer look.
        guard event?.name == "error" || bytes.contains(quoted: "error") else {
            do { return try engine.decode(bytes, by: read) } catch { throw RecordFailure(error) }
        }
        let (body, isNamed): (SmartValue, Bool) = (SmartValue(body: bytes), event?.name == "error")
        guard body.hasError || isNamed else {
            do { return try engine.decode(bytes, by: read) } catch { throw RecordFailure(error) }
        }
        guard body.hasError else { throw RecordFailure(serverSaid: body) }
        let (keys, error): ([String]?, (any Error)?) = engine.decodeNotingKeys(bytes, by: read)
        // A log's record may tell of an error beside its other fields. In events, a gateway adds its own to a usual chunk.
        let isFromGateway: Bool = event != nil && body["error"]?["message"] != nil
        if keys.map({ !$0.contains("error") && ($0.isEmpty || isNamed || isFromGateway) }) ?? isNamed {
            throw RecordFailure(serverSaid: body)
        }
        if let error { throw RecordFailure(error) }
    }

    /// Reports a fault that the framing has found.
    func report(_ error: SmartStreamError) { DecodingContext(engine.settings).report(failure: error, of: type) }
}

/// What the decoder threw for one record.
struct RecordFailure: Error {
    private(set) var error: (any Error)?
    /// The record, if it is an error that the server has sent.
    private(set) var serverBody: SmartValue?

    init(_ error: any Error) { self.error = error }
    init(serverSaid body: SmartValue) { serverBody = body }

    private var context: DecodingError.Context? { (error as? DecodingError)?.context }

    /// Nil if the record is JSON, and only does not fit the type.
    var parseError: SmartParseError? { context?.underlyingError as? SmartParseError }

    /// The cause in words. The parser's own position is left out, since it counts from the record, not the stream.
    var reason: String {
        if let parseError { return parseError.reason }
        guard let context else { return error.map { "\($0)" } ?? "" }
        let path: SmartPath = SmartPath(
            context.codingPath.map { $0.intValue.map { .index($0) } ?? .key($0.stringValue) })
        return path.components.isEmpty ? context.debugDescription : "\(path): \(context.debugDescription)"
    }
}
