import Foundation

extension Date: WriterSource { static func makeWriter() -> AnyObject { DateWriter() } }
extension Data: WriterSource { static func makeWriter() -> AnyObject { DataWriter() } }

private final class DateWriter: Writer<Date> {
    override func write(_ date: Date, to encoder: ValueEncoder) throws {
        switch encoder.session.settings.date {
        case nil where encoder.isInsideModel, .secondsSince1970: try encoder.write(scalar: date.timeIntervalSince1970)
        case nil, .deferredToDate: try encoder.write(scalar: date.timeIntervalSinceReferenceDate)
        case .millisecondsSince1970: try encoder.write(scalar: 1000 * date.timeIntervalSince1970)
        case .iso8601: try encoder.write(scalar: date.iso8601(keepingFraction: false))
        case .custom(let write):
            try encoder.session.checkRoom(at: encoder.node)
            try write(date, encoder)
        #if canImport(Darwin)
        case .formatted(let formatter): try encoder.write(scalar: formatter.string(from: date))
        #endif
        @unknown default: throw encoder.session.fail("The date strategy is not known.", at: encoder.node)
        }
    }
}

private final class DataWriter: Writer<Data> {
    override func write(_ data: Data, to encoder: ValueEncoder) throws {
        try encoder.session.checkRoom(at: encoder.node)
        switch encoder.session.settings.data {
        case .custom(let write): try write(data, encoder)
        case .deferredToData: try data.encode(to: encoder)
        default: try encoder.write(scalar: data.base64EncodedString())
        }
    }
}
