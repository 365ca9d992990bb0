/// A date that is written in one format, whatever the call's strategy, and read in that or, failing that, in any.
final class FormattedDateCodec: Codec<Date> {
    /// Nil for a wrapper that writes each date as it was read.
    private let format: SmartDate.DateStrategy?
    private let isISO8601: Bool

    init(_ format: SmartDate.DateStrategy?) {
        self.format = format
        isISO8601 = if case .iso8601 = format ?? .iso8601 { true } else { false }
        super.init(traits: [.scalar, .ownForm])
    }

    override func shape(at output: Output) -> Shape {
        format?.shape
            ?? .explained(.either([.text(nil), .number]), "A date: ISO 8601, or seconds since 1970-01-01 UTC.")
    }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Date {
        if cursor.mode.contains(.validates), let format { try check(format, at: cursor) }
        // Guessing reads ISO 8601, and does so without making a string.
        if case .iso8601 = format { return try cursor.guessDate() }
        try cursor.waitForEnd()
        if !cursor.isNative, let date = format?.date(from: cursor.dateCandidate) { return date }
        return try cursor.guessDate()
    }

    override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        if !isISO8601 || !pass.takeISO8601(into: slot) { try readPiece(into: slot, from: pass, mode: mode) }
    }

    /// A validation takes a date only in its declared format.
    private func check(_ format: SmartDate.DateStrategy, at cursor: Cursor) throws(ReadFailure) {
        let isText: Bool =
            switch format {
            case .timestamp, .timestampMilliseconds: false
            case .iso8601, .day, .formatted: true
            }
        guard cursor.kind == (isText ? .string : .number) else { throw cursor.mismatch }
        let sent: SmartValue = cursor.dateCandidate
        let fits: Bool =
            switch format {
            case .iso8601: sent.string?.withBytes(DateText.init)?.isISO8601 == true
            case .day: format.date(from: sent).map(format.json) == sent
            default: format.date(from: sent) != nil
            }
        guard fits else { throw ReadFailure(.invalid) }
    }

    override func write(_ date: Date, to output: Output) throws {
        guard isISO8601 else { return try output.write(format?.json(for: date) ?? .null) }
        try output.write(iso8601: date)
    }
}

extension Output {
    func write(iso8601 date: Date) throws {
        context.stream.claim(node)
        date.withISO8601(keepingFraction: true) { context.stream.writer.write(string: $0) }
    }
}
