import Foundation

extension Decimal: ReaderSource { static func makeReader() -> AnyReader { DecimalReader() } }
extension URL: ReaderSource { static func makeReader() -> AnyReader { URLReader() } }
extension Data: ReaderSource { static func makeReader() -> AnyReader { DataReader() } }
extension Date: ReaderSource { static func makeReader() -> AnyReader { DateReader() } }

private final class DecimalReader: Reader<Decimal> {
    override func read(at site: ValueDecoder) throws(ReadFailure) -> Decimal { try site.convert() }
    override func defaultValue(at site: ValueDecoder) -> Decimal? { 0 }
}

private final class URLReader: Reader<URL> {
    override func read(at site: ValueDecoder) throws(ReadFailure) -> URL { try site.convertText() }
}

private final class DataReader: Reader<Data> {
    override func read(at site: ValueDecoder) throws(ReadFailure) -> Data {
        switch site.isNative ? nil : site.session.settings.data {
        case .custom(let read): try site.exactlyFirst(Data.self) { try read($0) }
        case .deferredToData: try site.exactlyFirst(Data.self) { try Data(from: $0) }
        default: try site.convertText()
        }
    }
}

private final class DateReader: Reader<Date> {
    override func read(at site: ValueDecoder) throws(ReadFailure) -> Date {
        if let date = site.nativeDate { return date }
        switch site.session.settings.date {
        case nil where site.mode.contains(.insideModel):
            // An exact read is Foundation's, to which a string is no date. Strict mode has no second pass to leave it to.
            guard site.tolerates || site.kind != .string || site.session.settings.isStrict else { throw site.mismatch }
            return try site.convert()
        case nil
        where site.kind == .string && site.tolerates
            && site.document.shallowValue(at: site.node).converted(to: Double.self) == nil:
            let guess: SmartConversion<Date> = Date.conversion(
                from: site.document.shallowValue(at: site.node), policy: SmartPatchPolicy())
            if case .exact(let date) = guess { return try site.accept(.converted(date)) }
            return try site.accept(guess)
        case nil, .deferredToDate: return Date(timeIntervalSinceReferenceDate: try interval(at: site))
        case .secondsSince1970: return Date(timeIntervalSince1970: try interval(at: site))
        case .millisecondsSince1970: return Date(timeIntervalSince1970: try interval(at: site) / 1000)
        case .iso8601: return try parse(at: site, by: DateReader.iso8601)
        case .custom(let read): return try site.exactlyFirst(Date.self) { try read($0) }
        #if canImport(Darwin)
        case .formatted(let formatter): return try parse(at: site, by: formatter.date(from:))
        #endif
        @unknown default: throw ReadFailure(.invalid)
        }
    }

    private func interval(at site: ValueDecoder) throws(ReadFailure) -> Double {
        if let plain = site.document.plainDouble(at: site.node) { return plain }
        let value: SmartValue = site.document.shallowValue(at: site.node)
        let conversion: SmartConversion<Double> = Double.conversion(from: value, policy: site.session.settings.policy)
        // Only the words of a float strategy may give a date that is not finite, as they do in Foundation.
        if case .converted(let interval) = conversion, !interval.isFinite { throw ReadFailure(.outOfRange) }
        if value.number?.isFinite == false { throw ReadFailure(.outOfRange) }
        return try site.accept(conversion, as: Date.self)
    }

    private func parse(at site: ValueDecoder, by read: (String) -> Date?) throws(ReadFailure) -> Date {
        guard site.kind == .string else { throw site.mismatch }
        guard let date = read(site.document.string(at: site.node)) else { throw ReadFailure(.invalid) }
        return date
    }

    private static func iso8601(_ text: String) -> Date? {
        if let parts = text.withBytes(DateText.init), parts.isISO8601 { return parts.date }
        return try? Date.ISO8601FormatStyle().parse(text)
    }
}

extension ValueDecoder {
    /// Whether this was a date or data in a property list.
    fileprivate var isNative: Bool { document[node].flags.contains(.native) }

    var nativeDate: Date? {
        isNative && kind == .number
            ? document.number(at: node).double.map(Date.init(timeIntervalSinceReferenceDate:)) : nil
    }

    /// Converts to a type that is sent as a string: one that it cannot read is invalid, not of the wrong type.
    fileprivate func convertText<Value: SmartPatchable>() throws(ReadFailure) -> Value {
        do { return try convert() } catch { throw kind == .string ? ReadFailure(.invalid) : error }
    }
}
