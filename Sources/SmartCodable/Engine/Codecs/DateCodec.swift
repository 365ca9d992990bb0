extension Date: CodecSource {
    package static func makeCodec(in catalog: Catalog) -> AnyCodec {
        catalog.formats.dates.map(FormattedDateCodec.init) ?? DateCodec()
    }
}

private final class DateCodec: Codec<Date> {
    init() { super.init(traits: .scalar) }
    override func shape(at output: Output) -> Shape { .seconds(since: output.isInsideModel ? 1970 : 2001) }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Date {
        if cursor.isNative, let date: Date = cursor.original() { return date }
        switch cursor.context.settings.dateDecodingStrategy {
        case nil where cursor.mode.contains(.insideModel):
            // An exact read is Foundation's, to which text is no date. Strict mode has no second pass to leave it to.
            guard cursor.converts || cursor.kind == .number || cursor.context.settings.isStrict else {
                throw cursor.mismatch
            }
            return try cursor.guessDate()
        case nil where cursor.converts && !isInterval(at: cursor):
            let date: Date = try cursor.guessDate()
            // Foundation would have refused the text, but nothing is wrong with it.
            if cursor.context.journal.events.last?.isAbout(cursor) != true {
                cursor.note(.wrongType, expected: Date.self, action: .converted, isNote: true)
            }
            return date
        case nil, .deferredToDate: return Date(timeIntervalSinceReferenceDate: try interval(at: cursor))
        case .secondsSince1970: return Date(timeIntervalSince1970: try interval(at: cursor))
        case .millisecondsSince1970: return Date(timeIntervalSince1970: try interval(at: cursor) / 1000)
        case .iso8601:
            let isPlain: Bool = cursor.kind == .string && cursor.entry.flags.isEmpty
            if isPlain, let parts = Self.plainISO8601(cursor.document.text(of: cursor.entry)) { return parts.date }
            return try parse(at: cursor, by: Self.iso8601)
        case .custom(let read): return try cursor.context.catalog.read(at: cursor, by: read)
        #if canImport(Darwin)
        case .formatted(let formatter): return try parse(at: cursor, by: formatter.date(from:))
        #endif
        @unknown default: throw ReadFailure(.invalid)
        }
    }

    override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        let readsISO8601: Bool = pass.withContext { context in
            switch context.settings.dateDecodingStrategy {
            case nil: mode.contains([.insideModel, .converts])
            case .iso8601: true
            default: false
            }
        }
        if !readsISO8601 || !pass.takeISO8601(into: slot) { try readPiece(into: slot, from: pass, mode: mode) }
    }

    override func write(_ date: Date, to output: Output) throws {
        switch output.context.settings.dateEncodingStrategy {
        case nil where output.isInsideModel && !date.readsBackAsSeconds:
            try output.write(iso8601: date)
        case nil where output.isInsideModel, .secondsSince1970: try output.write(scalar: date.timeIntervalSince1970)
        case nil, .deferredToDate: try output.write(scalar: date.timeIntervalSinceReferenceDate)
        case .millisecondsSince1970: try output.write(scalar: 1000 * date.timeIntervalSince1970)
        case .iso8601: try output.write(scalar: Self.foundationISO8601(date))
        case .custom(let write): try output.context.catalog.write(to: output) { try write(date, $0) }
        #if canImport(Darwin)
        case .formatted(let formatter): try output.write(scalar: formatter.string(from: date))
        #endif
        @unknown default: throw output.context.end("The date strategy is not known.", at: output.node)
        }
    }

    /// Whether the value is a number, or text that spells one and is not as long as a year, a day, or a day and time.
    private func isInterval(at cursor: Cursor) -> Bool {
        let value: SmartValue = cursor.document.shallowValue(at: cursor.node)
        let calendarLengths: [Int] = ["yyyy".count, "yyyyMMdd".count, "yyyyMMddHHmmss".count]
        if let text = value.string, text.utf8.allSatisfy(\.isDigit), calendarLengths.contains(text.utf8.count) {
            return false
        }
        return value.number != nil || value.converted(to: Double.self) != nil
    }

    private func interval(at cursor: Cursor) throws(ReadFailure) -> Double {
        if let exact = cursor.document.plainDouble(at: cursor.node) { return exact }
        let value: SmartValue = cursor.document.shallowValue(at: cursor.node)
        let conversion: SmartConversion<Double> = Double.conversion(
            from: value, policy: cursor.context.conversions)
        // Only the words of a float strategy may give a date that is not finite, as they do in Foundation.
        if case .converted(let interval) = conversion, !interval.isFinite { throw ReadFailure(.outOfRange) }
        if value.number?.isFinite == false { throw ReadFailure(.outOfRange) }
        return try cursor.accept(conversion, as: Date.self)
    }

    private func parse(at cursor: Cursor, by read: (String) -> Date?) throws(ReadFailure) -> Date {
        guard cursor.kind == .string else { throw cursor.mismatch }
        guard let date = read(cursor.document.string(at: cursor.node)) else { throw ReadFailure(.invalid) }
        return date
    }

    fileprivate static func iso8601(_ text: String) -> Date? {
        text.withBytes(plainISO8601)?.date ?? (try? Date.ISO8601FormatStyle().parse(text))
    }

    /// The parts of a text that is ISO 8601, and whose day is the same in Foundation's calendar as in ours.
    fileprivate static func plainISO8601(_ text: Bytes) -> DateText? {
        DateText(text).flatMap { $0.isISO8601 && !$0.isJulianToFoundation ? $0 : nil }
    }

    /// Foundation's strategy keeps Foundation's calendar, which is Julian before 1582.
    private static func foundationISO8601(_ date: Date) -> String {
        let year1601: Double = -12_622_780_800
        return date.timeIntervalSinceReferenceDate < year1601
            ? Date.ISO8601FormatStyle().format(date) : date.iso8601(keepingFraction: false)
    }
}

extension OnePass {
    /// Stores the date here if it is plainly ISO 8601. False, without moving, says nothing.
    func takeISO8601(into slot: UnsafeMutableRawPointer) -> Bool {
        let start: Int = scanner.position
        // From the year 9999 on, how a fraction is rounded depends on the date strategy, which the general way knows.
        guard let (kind, text) = scanner.plainToken(), kind == .string, let parts = DateCodec.plainISO8601(text),
            parts.year < 9999
        else {
            scanner.position = start
            return false
        }
        slot.assumingMemoryBound(to: Date.self).initialize(to: parts.date)
        return true
    }
}

extension Cursor {
    /// The value here, if it is small enough to be a date. Some servers send one as an object.
    var dateCandidate: SmartValue {
        let mostNodes: Int = 32
        guard entry.isContainer, document.node(after: node) - node <= mostNodes else {
            return document.shallowValue(at: node)
        }
        return (try? document.value(at: node)) ?? .null
    }

    /// The date here, in whatever form it has.
    func guessDate() throws(ReadFailure) -> Date {
        if isNative, let date: Date = original() { return date }
        // Foundation's strategy brings Foundation's calendar, even to a property that has a format of its own.
        if case .iso8601 = context.settings.dateDecodingStrategy, kind == .string,
            let date = DateCodec.iso8601(document.string(at: node))
        {
            return date
        }
        guard kind == .string, entry.flags.isEmpty else {
            return try accept(date: Date.conversion(from: dateCandidate, policy: context.conversions))
        }
        return try accept(
            date: Date.conversion(fromText: document.text(of: entry).trimmed, localZone: context.conversions.timeZone))
    }

    /// The date of a conversion. One with two readings is taken only where the policy allows a guess.
    private func accept(date conversion: SmartConversion<Date>) throws(ReadFailure) -> Date {
        switch conversion {
        case .exact(let date): return date
        case .outOfRange where kind != .object:
            throw refusal(.outOfRange, "The count is no date from 1800 to 2200; declare its unit with a date format.")
        case .guessed(let date):
            let text: String = document.shallowValue(at: node).string ?? ""
            let doubt: String? = text.withBytes {
                DateText(anyForm: $0.trimmed, localZone: context.settings.defaultTimeZone)
            }?.doubt
            let readings: String = "It could be \(doubt ?? "nanoseconds or milliseconds in the last place")"
            guard converts, policy.contains(.guessesDates) else {
                throw refusal(.ambiguous, "\(readings); declare its format.")
            }
            note(.ambiguous, expected: Date.self, action: .guessed, detail: "\(readings); took the first.")
            return date
        default: return try accept(conversion)
        }
    }
}

extension Date {
    /// Whether a reader that has to guess the unit takes the date's seconds since 1970 for what they are. If not, it is
    /// written as text. Beyond the year 9999 neither would be read, and the number at least says it exactly.
    var readsBackAsSeconds: Bool {
        let startOfYear0: Double = -62_167_219_200
        return Timestamp.isPlausible(timeIntervalSince1970)
            || !(startOfYear0..<Timestamp.years.upperBound).contains(timeIntervalSince1970)
    }
}
