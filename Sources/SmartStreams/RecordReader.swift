import Foundation

/// All of `SmartStreamReader` that need not know the type of the records, and so runs without generic metadata.
struct RecordReader: Sendable {
    /// Where a record stood in the stream.
    struct Place {
        let index: Int
        let line: Int
        let event: SmartServerEvent?
    }

    private(set) var report: SmartStreamReport = SmartStreamReport()
    var splitter: RecordSplitter
    var decoder: RecordDecoder
    /// The first line that was neither a record nor part of the framing.
    private var strayLine: Int?
    private var failure: SmartStreamError?

    init(_ framing: SmartFraming, decoder: RecordDecoder) {
        (self.decoder, splitter) = (decoder, RecordSplitter(framing.makeFramer(allowsJSON5: decoder.allowsJSON5)))
    }

    mutating func append(_ chunk: Data) {
        guard failure == nil, !report.sawDone else { return }
        report.bytesRead += Int64(chunk.count)
        splitter.append(chunk)
    }

    /// Gives records to `read` until one can be read; nil if the bytes so far hold no such record.
    mutating func next(by read: RecordDecoder.Read) throws -> Place? {
        if let failure { throw failure }
        do throws(SmartStreamError) {
            while !report.sawDone, let frame = try splitter.next() {
                if let place = try take(frame, by: read) { return place }
            }
            if hasEnded { try requireReadableRecord() }
            return nil
        } catch {
            if error.kind != .badRecord {
                failure = error
                // A fault with an index lies in a record, and was reported with it.
                if error.index == nil { decoder.report(error) }
            }
            throw error
        }
    }

    var hasEnded: Bool { splitter.isFinished || report.sawDone }

    private var nextIndex: Int { report.deliveredCount + report.droppedCount }

    private mutating func take(_ frame: Frame, by read: RecordDecoder.Read) throws(SmartStreamError) -> Place? {
        switch frame {
        case .record(let record): return try decode(record, by: read)
        case .broken(let record, let lastLine):
            let place: String = lastLine == record.line ? "the line" : "the text up to line \(lastLine)"
            let reason: String = "the record's brackets or quotes do not match, so \(place) was skipped"
            let fault: SmartStreamError = keeping(
                record, in: SmartStreamError(.badRecord, reason, line: record.line, index: nextIndex))
            decoder.report(fault)
            try drop(fault)
        case .repair(let kind, let line): try allow(kind, line: line)
        case .stray(let line): strayLine = strayLine ?? line
        case .eventID(let id): report.lastEventID = id
        case .retry(let milliseconds): report.retryInterval = milliseconds / 1000
        case .done: report.sawDone = true
        case .foreignText: break
        }
        return nil
    }

    private mutating func decode(_ record: RawRecord, by read: RecordDecoder.Read) throws(SmartStreamError) -> Place? {
        let index: Int = nextIndex
        do throws(RecordFailure) {
            try splitter.bytes(of: record).lend { bytes throws(RecordFailure) in
                try decoder.decode(bytes, in: record.event, by: read)
            }
            if let repairs = decoder.repairs { report.add(repairs, line: record.line, index: index) }
            report.deliveredCount += 1
            if let event = record.event { report.lastEventID = event.id }
            return Place(index: index, line: record.line, event: record.event)
        } catch {
            if let body = error.serverBody { throw .server(saying: body, line: record.line) }
            let isCutOff: Bool = error.parseError.map(record.ending.isCutOff) ?? false
            let fault: SmartStreamError = SmartStreamError(
                isCutOff ? .cutOff : .badRecord,
                isCutOff ? "the stream is cut off: it ends inside a record" : error.reason,
                line: record.line, index: index, underlyingError: error.error)
            if isCutOff { throw keeping(record, in: fault) }
            if let event = record.event { report.lastEventID = event.id }
            try drop(keeping(record, in: fault))
            return nil
        }
    }

    private func keeping(_ record: RawRecord, in error: SmartStreamError) -> SmartStreamError {
        splitter.bytes(of: record).withUnsafeBufferPointer(error.keeping)
    }

    private mutating func drop(_ error: SmartStreamError) throws(SmartStreamError) {
        report.drop(error)
        if decoder.throwsAtBadRecord { throw error }
    }

    /// Treats a comment or a trailing comma between records as the parser treats one inside a record.
    private mutating func allow(_ kind: TextRepair.Kind, line: Int) throws(SmartStreamError) {
        if decoder.allowsJSON5 { return }
        if decoder.isStrict {
            throw SmartStreamError(.malformed, "\(kind.rawValue) is not allowed in strict JSON", line: line)
        }
        guard decoder.collectsDiagnostics else { return }
        let repair: SmartDiagnostic = SmartDiagnostic(
            path: [], kind: .repairedText, expected: "JSON", found: kind.rawValue, action: .repaired)
        report.add(SmartReport(typeName: "\(decoder.type)", diagnostics: [repair]), line: line, index: nil)
    }

    /// Keeps an error page from passing for an empty stream.
    private func requireReadableRecord() throws(SmartStreamError) {
        guard report.deliveredCount == 0 else { return }
        let summary: String = "the stream has text, but not one readable record"
        if let first = report.dropped.first {
            throw SmartStreamError(
                .noRecords, "\(summary): \(first.reason)", line: first.line, underlyingError: first.underlyingError)
        }
        if let strayLine, !report.sawDone {
            let reason: String = "\(summary): this line is not part of a server-sent event; it may be an error page"
            throw SmartStreamError(.noRecords, reason, line: strayLine)
        }
    }
}
