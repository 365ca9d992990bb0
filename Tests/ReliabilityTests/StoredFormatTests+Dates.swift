// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SmartCompat
import Testing

/// Dates in each form that can be written.
extension StoredFormatTests {
    struct Event: SmartCodableX, Equatable {
        var at = Date(timeIntervalSince1970: 1)
        var maybe: Date?
        var list: [Date] = []
        var named: [String: Date] = [:]
    }

    @Test(arguments: [
        (
            Date.distantPast,
            #"{"at":-62135769600,"maybe":-62135769600,"list":[-62135769600],"named":{"a":-62135769600}}"#
        ),
        (Date.distantFuture, #"{"at":64092211200,"maybe":64092211200,"list":[64092211200],"named":{"a":64092211200}}"#),
        (moment, #"{"at":1700000000,"maybe":1700000000,"list":[1700000000],"named":{"a":1700000000}}"#),
        (
            fraction,
            #"""
            {"at":1700000000.125,"maybe":1700000000.125,"list":[1700000000.125],"named":{"a":1700000000.125}}
            """#
        ),
        (
            microseconds,
            #"""
            {"at":1700000000.123456,"maybe":1700000000.123456,"list":[1700000000.123456],\#
            "named":{"a":1700000000.123456}}
            """#
        ),
        (before1970, #"{"at":-86400.5,"maybe":-86400.5,"list":[-86400.5],"named":{"a":-86400.5}}"#),
        (early1970, #"{"at":5,"maybe":5,"list":[5],"named":{"a":5}}"#),
        (likeADay, #"{"at":20240301,"maybe":20240301,"list":[20240301],"named":{"a":20240301}}"#),
        (likeAYear, #"{"at":1995,"maybe":1995,"list":[1995],"named":{"a":1995}}"#),
    ])
    func datesInAModel(date: Date, stored: String) throws {
        try expectModel(Event(at: date, maybe: date, list: [date], named: ["a": date]), stored)
    }

    struct PlainEvent: Codable, Equatable { var at: Date }
    struct Diary: SmartCodableX, Equatable { var event: PlainEvent? }

    @Test(arguments: [
        (Date.distantPast, #"{"at":-63114076800}"#, #"{"event":{"at":-62135769600}}"#),
        (Date.distantFuture, #"{"at":63113904000}"#, #"{"event":{"at":64092211200}}"#),
        (fraction, #"{"at":721692800.125}"#, #"{"event":{"at":1700000000.125}}"#),
        (before1970, #"{"at":-978393600.5}"#, #"{"event":{"at":-86400.5}}"#),
    ])
    func datesInAPlainType(date: Date, alone: String, inAModel: String) throws {
        try expectEncoded(PlainEvent(at: date), alone)
        try expectModel(Diary(event: PlainEvent(at: date)), inAModel)
    }

    struct Stamps: SmartCodableX, Equatable {
        @SmartDate var unstated: Date?
        @SmartDate(encodeFormat: .timestamp) var seconds: Date?
        @SmartDate(encodeFormat: .timestampMilliseconds) var milliseconds: Date?
        @SmartDate(encodeFormat: .iso8601) var iso: Date?
        @SmartDate(encodeFormat: .formatted(formatter())) var formatted: Date?

        static func formatter() -> DateFormatter {
            let formatter = DateFormatter()
            formatter.locale = Locale(identifier: "en_US_POSIX")
            formatter.timeZone = TimeZone(secondsFromGMT: 0)
            formatter.dateFormat = "dd.MM.yyyy HH:mm:ss.SSS"
            return formatter
        }
    }

    @Test(
        arguments: [
            (
                Date.distantFuture,
                #"""
                {"unstated":64092211200,"seconds":64092211200,"milliseconds":64092211200000,\#
                "iso":"4001-01-01T00:00:00Z","formatted":"01.01.4001 00:00:00.000"}
                """#
            ),
            (
                moment,
                #"""
                {"unstated":1700000000,"seconds":1700000000,"milliseconds":1700000000000,\#
                "iso":"2023-11-14T22:13:20Z","formatted":"14.11.2023 22:13:20.000"}
                """#
            ),
            (
                fraction,
                #"""
                {"unstated":1700000000.125,"seconds":1700000000.125,"milliseconds":1700000000125,\#
                "iso":"2023-11-14T22:13:20.125Z","formatted":"14.11.2023 22:13:20.125"}
                """#
            ),
            (
                before1970,
                #"""
                {"unstated":-86400.5,"seconds":-86400.5,"milliseconds":-86400500,"iso":"1969-12-30T23:59:59.500Z",\#
                "formatted":"30.12.1969 23:59:59.500"}
                """#
            ),
            (
                year1960,
                #"""
                {"unstated":-315619200,"seconds":-315619200,"milliseconds":-315619200000,\#
                "iso":"1960-01-01T00:00:00Z","formatted":"01.01.1960 00:00:00.000"}
                """#
            ),
            (
                early1970,
                #"""
                {"unstated":5,"seconds":5,"milliseconds":5000,"iso":"1970-01-01T00:00:05Z",\#
                "formatted":"01.01.1970 00:00:05.000"}
                """#
            ),
            (
                likeADay,
                #"""
                {"unstated":20240301,"seconds":20240301,"milliseconds":20240301000,"iso":"1970-08-23T06:18:21Z",\#
                "formatted":"23.08.1970 06:18:21.000"}
                """#
            ),
            (nil, #"{"unstated":null,"seconds":null,"milliseconds":null,"iso":null,"formatted":null}"#),
        ] as [(Date?, String)])
    func eachDateFormat(date: Date?, stored: String) throws {
        var stamps = Stamps()
        stamps.unstated = date
        stamps.seconds = date
        stamps.milliseconds = date
        stamps.iso = date
        stamps.formatted = date
        try expectModel(stamps, stored)
    }

    @Test func datesWithAStrategy() throws {
        let event = Event(at: Self.year1960, maybe: Self.moment, list: [Self.early1970])
        try expectModel(
            event, writing: [.date(.iso8601)], reading: [.date(.iso8601)],
            #"""
            {"at":"1960-01-01T00:00:00Z","maybe":"2023-11-14T22:13:20Z","list":["1970-01-01T00:00:05Z"],\#
            "named":{}}
            """#)
        try expectModel(
            event, writing: [.date(.millisecondsSince1970)], reading: [.date(.millisecondsSince1970)],
            #"{"at":-315619200000,"maybe":1700000000000,"list":[5000],"named":{}}"#)
        try expectModel(
            event, writing: [.date(.deferredToDate)], reading: [.date(.deferredToDate)],
            #"{"at":-1293926400,"maybe":721692800,"list":[-978307195],"named":{}}"#)
    }
}
